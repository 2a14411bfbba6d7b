//! Themes on any colour type, lighting, cross-fades and the length of a change-over.

use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::draw::{Lighting, ShowColor};
use embedded_life::show::{Stage, programmes};
use embedded_life::{Board, Grid, Player, Show, Style, Theme, patterns};
use life_tests::boards::{live, picker, rng, soup};
use life_tests::showing::{Glow, follows, show_on};

const MONO: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);
const WHITE: Style<Rgb888> = Style::new(Rgb888::WHITE, Rgb888::BLACK);
const NAVY: Theme = Theme::new(Rgb888::new(0, 0, 40), Rgb888::BLACK);
const THEMES: [Theme; 10] = [
    Theme::CLASSROOM,
    Theme::MONO,
    Theme::PHOSPHOR,
    Theme::EMBER,
    Theme::OCEAN,
    Theme::FIRE,
    Theme::ICE,
    Theme::AURORA,
    Theme::ORCHID,
    NAVY,
];

fn square(side: u32) -> Rectangle {
    Rectangle::new(Point::zero(), Size::new_equal(side))
}

#[test]
fn live_and_dead_cells_differ_in_every_theme_on_every_colour_type() {
    fn check<C: PixelColor + From<Rgb888>>() {
        for theme in THEMES {
            let mut player = Player::<Grid<8, 8>, C, 3>::new(theme.aged_style());
            patterns::BLOCK.place(player.board_mut(), 0, 0).unwrap();
            // Through every age of a live cell.
            for _ in 0..10 {
                let frame = player.begin_frame(square(8), &mut rng(0));
                let [alive, dead] = [0, 5].map(|x| frame.picture().color_at(Point::new(x, 0)));
                assert!(alive != dead, "{theme:?}");
                frame.finish();
                player.step();
            }
        }
    }
    check::<BinaryColor>();
    check::<Gray2>();
    check::<Gray4>();
    check::<Rgb565>();
    check::<epd_waveshare::color::Color>();
    check::<epd_waveshare::color::TriColor>();
    assert_eq!(Theme::ORCHID.style(), MONO);
}

#[test]
fn the_faintest_lighting_still_lights_live_cells_and_a_player_keeps_to_its_cap() {
    fn summed<C: ShowColor>(lighting: Lighting) -> (usize, u32) {
        let mut player = Player::<Grid<16, 16>, C>::new(Theme::ICE.style());
        player.set_lighting(Some(lighting));
        let mut display = Glow::new(16, 16);
        let Ok(()) = player.frame(&mut display, &mut rng(1));
        (display.lit(0).population(), display.levels.iter().sum())
    }
    let population = soup(16, 16, 1).population();
    for brightness in [1, 15, 40] {
        assert_eq!(summed::<Rgb888>(Lighting::new(brightness)).0, population);
        assert_eq!(summed::<Rgb565>(Lighting::new(brightness)).0, population);
    }
    assert_eq!(summed::<Rgb888>(Lighting::new(0)), (0, 0));
    let (_, sum) = summed::<Rgb888>(Lighting::new(255).with_cap(9000));
    assert!((8000..=9000).contains(&sum), "{sum}");
}

#[test]
fn a_cross_fade_takes_the_light_evenly_from_each_picture_to_the_next() {
    fn check<const AGE_BITS: usize>() {
        const FRAMES: u8 = 4;
        let mut stepped = Player::<Grid<40, 9>, Rgb888, AGE_BITS>::new(Theme::OCEAN.aged_style());
        let mut smooth = stepped.clone();
        smooth.set_frames_per_generation(FRAMES);
        let mut from = SimulatorDisplay::new(Size::new(40, 9));
        let mut shown = from.clone();
        let Ok(()) = stepped.frame(&mut from, &mut rng(1));
        let Ok(()) = smooth.frame(&mut shown, &mut rng(1));
        for generation in 1..25 {
            let mut to = from.clone();
            let Ok(()) = stepped.frame(&mut to, &mut rng(1));
            for done in 1..=u32::from(FRAMES) {
                let Ok(()) = smooth.frame(&mut shown, &mut rng(1));
                for point in shown.bounding_box().points() {
                    let green = |display: &SimulatorDisplay<Rgb888>| {
                        (f64::from(display.get_pixel(point).g()) / 255.0).powf(2.2)
                    };
                    let expected =
                        green(&from) + (green(&to) - green(&from)) * f64::from(done) / 4.0;
                    let error = (green(&shown) - expected).abs();
                    assert!(error < 0.012, "{error} in generation {generation}, frame {done}");
                }
            }
            from = to;
        }
    }
    check::<0>();
    check::<2>();
    check::<3>();
    check::<4>();
}

#[test]
fn changed_only_frames_equal_whole_ones_under_any_orders() {
    let mut pick = picker(1);
    let mut show = Show::<Grid<35, 8>, Rgb888, 2>::new(Theme::OCEAN.aged_style().with_gap(1));
    show.set_programme(programmes::VARIETY).unwrap();
    show.set_time_limit(10);
    show.set_hold(2);
    let mut display = SimulatorDisplay::new(Size::new(69, 15));
    let mut rng = rng(1);
    for number in 0..3000 {
        match pick(80) {
            0 => show.set_frames_per_generation(pick(4) as u8),
            1 => show.set_change_over(pick(30) as u8),
            2 => show.board_mut().clear(),
            3 => show.drop_pattern(&patterns::GLIDER, 1, 1).unwrap(),
            4 => show.set_lighting((pick(2) == 0).then_some(Lighting::new(200).with_cap(9000))),
            5 => show.next_game(),
            6 => show.advance(&mut rng),
            _ => {}
        }
        let frame = show.begin_frame(display.bounding_box(), &mut rng);
        let mut expected = SimulatorDisplay::new(display.size());
        let Ok(()) = frame.picture().draw(&mut expected);
        let Ok(()) = frame.draw(&mut display);
        assert!(display == expected, "frame {number}");
        show.advance(&mut rng);
    }
}

/// The stage and the picture of each frame of a show whose games are short.
fn film<C: ShowColor>(style: Style<C>, change_over: u8) -> Vec<(Stage, life_tests::boards::Cells)> {
    let mut show = show_on(32, 16, style);
    show.set_change_over(change_over);
    show.set_time_limit(5);
    show.set_hold(1);
    let mut display = Glow::new(32, 16);
    let mut rng = rng(1);
    let frame = |_| {
        let stage = show.stage();
        let Ok(()) = show.frame(&mut display, &mut rng);
        (stage, display.lit(0))
    };
    (0..300).map(frame).collect()
}

#[test]
fn a_change_over_takes_the_frames_that_it_is_given_and_leaves_the_games_whole() {
    let first_pictures = |film: &[(Stage, life_tests::boards::Cells)]| {
        let starts = film
            .windows(2)
            .filter(|pair| pair[0].0 != Stage::Playing && pair[1].0 == Stage::Playing);
        starts.skip(1).take(2).map(|pair| pair[1].1.clone()).collect::<Vec<_>>()
    };
    let usual = first_pictures(&film(MONO, 16));
    assert_eq!(usual.len(), 2);
    for frames in [1, 2, 5, 40] {
        for film in [film(MONO, frames), film(WHITE, frames)] {
            let entering = film.iter().skip_while(|(stage, _)| *stage != Stage::Entering);
            // The stage starts with one blank frame.
            assert_eq!(
                entering.take_while(|(stage, _)| *stage == Stage::Entering).count(),
                usize::from(frames) + 1
            );
            assert_eq!(first_pictures(&film), usual, "{frames} frames");
        }
    }
    for cut in [film(MONO, 0), film(WHITE, 0)] {
        assert!(
            cut.iter()
                .all(|(stage, picture)| *stage != Stage::Entering && picture.population() > 0)
        );
        assert_eq!(first_pictures(&cut), usual);
    }
}

#[test]
fn a_pattern_that_is_dropped_while_a_game_enters_is_seen_at_once() {
    for frames_in in 0..23 {
        let mut show = show_on(16, 16, WHITE);
        show.set_time_limit(3);
        let mut rng = rng(1);
        while show.stage() != Stage::Entering {
            show.advance(&mut rng);
        }
        (0..frames_in).for_each(|_| show.advance(&mut rng));
        show.drop_pattern(&patterns::BLOCK, 4, 4).unwrap();
        let mut display = Glow::new(16, 16);
        let Ok(()) = show.frame(&mut display, &mut rng);
        assert!(live(&display.lit(764)).is_superset(&[(4, 4), (5, 4), (4, 5), (5, 5)].into()));
    }
}

#[test]
fn what_is_drawn_on_a_shows_board_is_shown_and_then_lives() {
    for frames_before in [0, 3, 15, 35, 60] {
        let mut show = show_on(16, 16, WHITE);
        show.set_time_limit(8);
        let mut display = Glow::new(16, 16);
        let mut rng = rng(1);
        (0..frames_before).for_each(|_| show.advance(&mut rng));
        let drawing = soup(16, 16, 9);
        show.board_mut().copy_from(&drawing);
        let Ok(()) = show.frame(&mut display, &mut rng);
        assert_eq!(display.lit(764), drawing, "after {frames_before} frames");
        let Ok(()) = show.frame(&mut display, &mut rng);
        assert!(follows(&drawing, &display.lit(0)));
    }
}
