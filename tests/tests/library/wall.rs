//! Walls, judged by the pixels that they send.

use std::mem::MaybeUninit;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::draw::Wiring;
use embedded_life::show::{Lighting, Stage};
use embedded_life::{Board, Grid, Player, Show, Theme, patterns};
use embedded_life_wall::ProgrammeName::{self, Gallery, Soups, Variety};
use embedded_life_wall::{
    ActConfig, Acts, Cap, Coloring, Config, ConfigError, Key, Model, Panel, Span, SpectrumName,
    ThemeName, Wall,
};
use life_tests::boards::rng;

type Film = Vec<Vec<Rgb888>>;

/// With no cap.
fn matrix(width: u32, height: u32, programme: ProgrammeName) -> Config<'static> {
    let display = Some(Panel::new(Model::Ws2812, width, height));
    Config { display, programme: Some(programme), milliamps: Cap::Unlimited, ..Config::DEFAULT }
}

fn playing<'a>(width: u32, height: u32, acts: &'a [ActConfig<'a>]) -> Config<'a> {
    Config { programme: None, acts: Acts::List(acts), ..matrix(width, height, Soups) }
}

fn memory_for(config: &Config) -> Vec<MaybeUninit<u8>> {
    vec![MaybeUninit::uninit(); Wall::<Rgb888>::bytes_needed(config)]
}

/// Each frame's pixels, row by row.
fn film(config: &Config, seed: u64, frames: usize) -> Film {
    let mut memory = memory_for(config);
    let wall = Wall::open(config, seed, &mut memory).unwrap();
    let rows = Wiring::rows(config.board().width as u16, config.board().height as u16);
    let next = |_| {
        let frame = wall.begin_frame();
        let pixels = frame.strip(rows).collect();
        frame.finish();
        wall.advance();
        pixels
    };
    (0..frames).map(next).collect()
}

#[test]
fn a_wall_opens_in_the_memory_that_it_asks_for_at_any_address_and_says_what_is_wrong() {
    let config = matrix(24, 10, Gallery);
    let needed = Wall::<Rgb888>::bytes_needed(&config);
    let mut memory = vec![MaybeUninit::uninit(); needed + 8];
    let mut open = |config: &Config, bytes: std::ops::Range<usize>| {
        Wall::<Rgb888>::open(config, 1, &mut memory[bytes]).err()
    };
    for start in 0..8 {
        assert_eq!(open(&config, start..start + needed), None);
        assert_eq!(open(&config, start..start + needed - 9), Some(ConfigError::Memory(needed)));
    }
    for (wrong, key) in [
        (Config { tiles: (0, 1), ..config }, "tiles"),
        (Config { rule: Some("B9"), ..config }, "rule"),
        (Config { size: Some((25, 10)), ..config }, "size"),
    ] {
        assert_eq!(open(&wrong, 0..needed), Some(ConfigError::Option(Key::of_wall(key))));
    }
    assert_eq!(
        open(&Config { rule: Some("Fireworks"), ..matrix(24, 10, Soups) }, 0..needed),
        Some(ConfigError::TooManyStates)
    );
}

fn channels(color: Rgb888) -> [f32; 3] {
    [color.r(), color.g(), color.b()].map(f32::from)
}

fn milliamps(pixels: impl IntoIterator<Item = Rgb888>) -> f32 {
    pixels.into_iter().flat_map(channels).sum::<f32>() * 20.0 / 255.0
}

/// In degrees. `None` for a pixel that is dark.
fn hue(color: Rgb888) -> Option<usize> {
    let [r, g, b] = channels(color);
    let angle = (3f32.sqrt() * (g - b)).atan2(2.0 * r - g - b).to_degrees();
    (r.max(g).max(b) >= 8.0).then_some(angle.rem_euclid(360.0) as usize % 360)
}

/// Whether 90% of the lit pixels lie within 30 degrees of hue, and whether under 5% are lit.
fn is_one_colour_and_is_dark(pixels: &[Rgb888]) -> (bool, bool) {
    let mut counts = [0; 390];
    let mut lit = 0;
    for hue in pixels.iter().copied().filter_map(hue) {
        lit += 1;
        counts[hue] += 1;
    }
    counts.copy_within(..30, 360);
    let most: usize = counts.windows(31).map(|span| span.iter().sum()).max().unwrap();
    (lit > 0 && 10 * most >= 9 * lit, 20 * lit < pixels.len())
}

#[test]
fn the_gallery_is_colourful_and_lit_at_every_size() {
    let mut faults = Vec::new();
    for (width, height) in
        [(8, 8), (12, 12), (16, 8), (16, 16), (32, 8), (24, 24), (32, 16), (64, 32)]
    {
        let config = matrix(width, height, Gallery);
        let frames = (1..=3).flat_map(|seed| film(&config, seed, 6000));
        let (mut one_colour, mut dark) = (0.0, 0.0);
        for (is_one_colour, is_dark) in frames.map(|pixels| is_one_colour_and_is_dark(&pixels)) {
            one_colour += f32::from(is_one_colour) / 180.0;
            dark += f32::from(is_dark) / 180.0;
        }
        println!("{width}x{height}: {one_colour:.1}% of one colour, {dark:.1}% dark");
        faults.extend((one_colour > 20.0 || dark > 5.0).then_some((width, height)));
    }
    assert_eq!(faults, []);
}

/// The most rises and falls, each by a tenth of white, in any run of `frames`.
fn most_turns(film: &Film, frames: usize) -> usize {
    let luminance = |color| {
        let [r, g, b] = channels(color);
        (0.2126 * r + 0.7152 * g + 0.0722 * b) / 255.0
    };
    let levels = film
        .iter()
        .map(|pixels| pixels.iter().copied().map(luminance).sum::<f32>() / pixels.len() as f32);
    let (mut extreme, mut direction) = (0.0, 1.0);
    let turns = Vec::from_iter(levels.map(|level| {
        let onward = (level - extreme) * direction;
        if onward > 0.0 || onward <= -0.1 {
            extreme = level;
        }
        if onward <= -0.1 {
            direction = -direction;
        }
        usize::from(onward <= -0.1)
    }));
    turns.windows(frames).map(|second| second.iter().sum()).max().unwrap()
}

#[test]
fn no_wall_flashes_more_than_three_times_a_second_unless_it_is_allowed_to() {
    let fast = |config| Config { delay: 40, ..config };
    let mono =
        Config { theme: Some(Coloring::Named(ThemeName::Mono)), ..fast(matrix(32, 8, Soups)) };
    let strobe = Config { rule: Some("B017/S1"), ..mono };
    for config in [mono, strobe, fast(matrix(8, 8, Gallery)), fast(matrix(8, 8, Variety))] {
        let turns = most_turns(&film(&config, 1, 3000), 25);
        assert!(turns <= 6, "{turns} in {config:?}");
    }
    assert!(most_turns(&film(&Config { allow_flashes: true, ..strobe }, 1, 3000), 25) > 20);
}

#[test]
fn no_frame_passes_the_stated_worst() {
    for brightness in [None, Some(1), Some(110)] {
        for cap in [Cap::Safe, Cap::Milliamps(336), Cap::Unlimited] {
            let config = Config {
                brightness,
                milliamps: cap,
                frames_per_generation: 2,
                ..matrix(16, 16, Gallery)
            };
            let light = config.light();
            let worst = light.worst_milliamps(config.panel()).unwrap();
            let most = film(&config, 1, 400).into_iter().map(milliamps).fold(0.0, f32::max);
            assert!(0.0 < most && most <= worst as f32, "{most} mA in {light:?}");
        }
    }
}

fn lit(pixels: &[Rgb888]) -> Vec<bool> {
    pixels.iter().map(|&color| color != Rgb888::BLACK).collect()
}

#[test]
fn text_is_held_and_then_comes_alive() {
    const ACTS: &[ActConfig] =
        &[ActConfig { text: Some("HI"), opening: Some(Span::Frames(40)), ..ActConfig::DEFAULT }];
    let film = film(&playing(16, 8, ACTS), 1, 42);
    let drawn =
        String::from_iter(lit(&film[0]).iter().map(|&is_lit| if is_lit { 'O' } else { '.' }));
    assert_eq!(drawn[..16], *"..O...O..OOO....");
    assert_eq!(drawn[48..64], *"..OOOOO...O.....");
    assert!(film[..40].iter().all(|pixels| lit(pixels) == lit(&film[0])));
    assert!(lit(&film[40]) != lit(&film[0]));
}

#[test]
fn wide_text_scrolls_through_with_no_trails() {
    const ACTS: &[ActConfig] = &[ActConfig { text: Some("Grüße"), ..ActConfig::DEFAULT }];
    let of_width = |width| Config { ages: true, allow_flashes: true, ..playing(width, 8, ACTS) };
    let whole = film(&of_width(29), 1, 1).remove(0);
    let mut pictures = film(&of_width(8), 1, 6 + 21 + 20);
    pictures.dedup();
    let window =
        |left| Vec::from_iter(whole.chunks(29).flat_map(|row| &row[left..left + 8]).copied());
    assert!(pictures == Vec::from_iter((0..=21).map(window)));
}

#[test]
fn a_chosen_theme_or_spectrum_colours_every_built_in_programme() {
    const OWN: &[ActConfig] = &[ActConfig {
        text: Some("A"),
        theme: Some(Coloring::Named(ThemeName::Fire)),
        ..ActConfig::DEFAULT
    }];
    let is_cool = |config: Config| {
        film(&config, 1, 700)
            .concat()
            .into_iter()
            .filter_map(hue)
            .all(|hue| (80..290).contains(&hue))
    };
    for (plain, follows) in [
        (matrix(16, 16, Gallery), true),
        (matrix(16, 16, Variety), true),
        (playing(16, 16, OWN), false),
    ] {
        assert!(!is_cool(plain));
        assert_eq!(
            is_cool(Config { theme: Some(Coloring::Named(ThemeName::Ice)), ..plain }),
            follows
        );
        assert_eq!(
            is_cool(Config { spectrum: Some(Coloring::Named(SpectrumName::Lagoon)), ..plain }),
            follows
        );
    }
}

#[test]
fn a_turned_tile_starts_in_the_next_corner() {
    let wiring = Wiring::rows(2, 2).tiled(4, 1).turning(1, 1).turning(2, 2).turning(3, 3);
    let mut order = [[0; 8]; 2];
    for (led, at) in wiring.points().enumerate() {
        order[at.y as usize][at.x as usize] = led;
    }
    assert_eq!(order, [[0, 1, 6, 4, 11, 10, 13, 15], [2, 3, 7, 5, 9, 8, 12, 14]]);
}

#[test]
fn a_strip_has_the_pictures_colours_in_any_wiring() {
    let config = Config { frames_per_generation: 3, ..matrix(40, 12, Gallery) };
    let mut memory = memory_for(&config);
    let wall = Wall::<Rgb888>::open(&config, 1, &mut memory).unwrap();
    let wirings = [
        Wiring::rows(40, 12).serpentine().starting_right(),
        Wiring::rows(20, 6).serpentine().tiled(2, 2).turning(1, 1).turning(2, 2),
        Wiring::rows(45, 13).starting_bottom(),
        Wiring::columns(40, 12).serpentine(),
    ];
    for number in 0..600 {
        let frame = wall.begin_frame();
        let wiring = wirings[number % 7 % 4];
        let expected =
            wiring.points().map(|led| frame.picture().color_at(led).unwrap_or(Rgb888::BLACK));
        assert!(frame.strip(wiring).eq(expected), "frame {number}");
        frame.finish();
        wall.advance();
        if number % 70 == 69 {
            wall.show_mut().next_game();
        }
    }
}

type Small = Player<Grid<16, 16>, Rgb888, 3>;
const ROWS: Wiring = Wiring::rows(16, 16);

fn next_strip(player: &mut Small) -> Vec<Rgb888> {
    let frame = player.begin_frame(ROWS.bounding_box(), &mut rng(1));
    let pixels = frame.strip(ROWS).collect();
    frame.finish();
    player.advance(&mut rng(1));
    pixels
}

#[test]
fn a_strip_is_capped_until_its_owner_says_otherwise() {
    let full = Lighting::new(255);
    for (lighting, range) in
        [(None, 150.0..194.1), (Some(full), 150.0..194.1), (Some(full.uncapped()), 5000.0..9000.0)]
    {
        let mut player = Small::new(Theme::MONO.style());
        player.set_lighting(lighting);
        assert!(range.contains(&milliamps(next_strip(&mut player))), "{lighting:?}");
    }
}

#[test]
fn a_restored_player_keeps_its_cap_and_its_place_in_slow_play() {
    let mut player = Small::new(Theme::FIRE.aged_style());
    player.set_lighting(Some(Lighting::new(200).with_milliamps(100)));
    player.set_frames_per_generation(8);
    (0..11).for_each(|_| drop(next_strip(&mut player)));
    let mut bytes = [0; Small::SNAPSHOT_LEN];
    player.save(&mut bytes).unwrap();
    let mut woken = Small::new(Theme::FIRE.aged_style());
    woken.restore(&bytes).unwrap();
    for frame in 0..30 {
        assert!(next_strip(&mut woken) == next_strip(&mut player), "frame {frame}");
    }
}

#[test]
fn a_paused_show_that_is_drawn_on_shows_only_the_drawing() {
    let mut show = Show::<Grid<16, 16>, Rgb888, 3>::new(Theme::FIRE.aged_style());
    for _ in 0..10 {
        show.begin_frame(ROWS.bounding_box(), &mut rng(1)).finish();
        show.advance(&mut rng(1));
    }
    show.set_paused(true);
    Board::clear(show.board_mut());
    patterns::GLIDER.place(show.board_mut(), 2, 2).unwrap();
    assert_eq!(show.stage(), Stage::Playing);
    let frame = show.begin_frame(ROWS.bounding_box(), &mut rng(1));
    assert_eq!(frame.strip(ROWS).filter(|&color| color != Rgb888::BLACK).count(), 5);
}

#[test]
fn a_strip_of_any_length_keeps_its_live_cells_lit() {
    let rows = Wiring::rows(128, 64);
    let mut player = Player::<Grid<128, 64>, Rgb888>::new(Theme::MONO.style());
    let lit = player
        .begin_frame(rows.bounding_box(), &mut rng(1))
        .strip(rows)
        .filter(|&color| color != Rgb888::BLACK)
        .count();
    assert_eq!(lit, player.board().population());
}
