//! The one loop.

use std::sync::Mutex;

use embedded_graphics::mono_font::ascii::FONT_4X6;
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::{
    Edges, Grid, Player, Rule, Style, draw::Caption, draw::Picture, patterns, watch::Verdict,
};
use life_tests::boards::rng;

const STYLE: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);
type Small = Player<Grid<16, 16>, BinaryColor>;

/// Fails when it has drawn `budget` pixels.
struct Flaky {
    pixels: SimulatorDisplay<BinaryColor>,
    budget: usize,
}

impl Flaky {
    fn new() -> Self {
        Self { pixels: SimulatorDisplay::new(Size::new(16, 16)), budget: usize::MAX }
    }

    fn showing(grid: &Grid<16, 16>) -> Self {
        let mut display = Self::new();
        Picture::new(grid, &STYLE).draw(&mut display).unwrap();
        display
    }
}

impl OriginDimensions for Flaky {
    fn size(&self) -> Size {
        self.pixels.size()
    }
}

impl DrawTarget for Flaky {
    type Color = BinaryColor;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), &'static str> {
        for pixel in pixels {
            self.budget = self.budget.checked_sub(1).ok_or("bus error")?;
            let Ok(()) = pixel.draw(&mut self.pixels);
        }
        Ok(())
    }
}

#[test]
fn a_static_player_seeds_itself_and_shows_each_generation_in_turn() {
    static PLAYER: Mutex<Small> = Mutex::new(Player::new(STYLE));
    let (mut display, mut grid) = (Flaky::new(), Grid::random(&mut rng(3)));
    for _ in 0..10 {
        PLAYER.lock().unwrap().frame(&mut display, &mut rng(3)).unwrap();
        assert!(display.pixels == Flaky::showing(&grid).pixels);
        grid.step();
    }
}

#[test]
fn after_a_display_error_the_same_generation_is_drawn_whole() {
    let (mut player, mut display, mut rng) = (Small::new(STYLE), Flaky::new(), rng(1));
    player.frame(&mut display, &mut rng).unwrap();
    display.budget = 5;
    assert_eq!(player.frame(&mut display, &mut rng), Err("bus error"));
    assert_eq!(player.generation(), 1);

    let expected = Flaky::showing(player.board());
    display.budget = 1000;
    player.frame(&mut display, &mut rng).unwrap();
    assert_eq!(display.budget, 1000 - 16 * 16);
    assert!(display.pixels == expected.pixels);
}

#[test]
fn a_finished_board_is_reseeded_unless_that_is_switched_off() {
    for reseeds in [true, false] {
        let mut player = Small::new(STYLE);
        player.set_reseeding(reseeds);
        patterns::BLINKER.load(player.board_mut()).unwrap();
        player.set_generation(400);
        (0..3).for_each(|_| player.advance(&mut rng(9)));
        if reseeds {
            assert_eq!(
                (player.generation(), player.board(), player.verdict()),
                (0, &Grid::random(&mut rng(9)), None)
            );
        } else {
            assert_eq!(
                (player.generation(), player.verdict()),
                (403, Some(Verdict::Cycle { period: 2, since: 400 }))
            );
        }
    }
}

#[test]
fn left_alone_the_picture_never_stays_finished() {
    let (mut player, mut rng, mut oldest) = (Small::new(STYLE), rng(1), 0);
    for _ in 0..200_000 {
        player.advance(&mut rng);
        oldest = oldest.max(player.generation());
    }
    assert!((200..3000).contains(&oldest), "{oldest}");
}

#[test]
fn the_generation_stops_at_its_end() {
    let (mut player, mut display, mut rng) = (Small::new(STYLE), Flaky::new(), rng(1));
    let caption = Caption::new(Point::zero(), 16, &FONT_4X6, BinaryColor::On, BinaryColor::Off);
    player.reseed(&mut rng);
    player.set_generation(u64::MAX - 1);
    for _ in 0..3 {
        player.frame_with_caption(&mut display, &mut rng, &caption).unwrap();
    }
    assert_eq!(player.generation(), u64::MAX);
}

#[test]
fn polling_an_unchanged_rule_and_edges_does_not_stop_reseeding() {
    let mut player = Small::new(STYLE);
    patterns::BLINKER.load(player.board_mut()).unwrap();
    for _ in 0..3 {
        player.set_rule(Rule::LIFE);
        player.set_edges(Edges::Wrap);
        player.advance(&mut rng(9));
    }
    assert_eq!(player.board(), &Grid::random(&mut rng(9)));
}

#[test]
fn a_player_that_never_reseeds_is_still_seeded_once() {
    let (mut player, mut display) = (Small::new(STYLE), Flaky::new());
    player.set_reseeding(false);
    player.frame(&mut display, &mut rng(3)).unwrap();
    assert!(display.pixels == Flaky::showing(&Grid::random(&mut rng(3))).pixels);
}

#[test]
fn a_plain_step_never_reseeds() {
    let mut player = Small::new(STYLE);
    patterns::BLOCK.load(player.board_mut()).unwrap();
    (0..9).for_each(|_| player.step());
    assert_eq!((player.generation(), player.verdict()), (9, Some(Verdict::Still { since: 0 })));
}

#[test]
fn an_extreme_caption_paints_its_strip_and_no_more() {
    let places = [i32::MIN, -70_000, -3, 0, i32::MAX];
    for (x, y) in places.into_iter().flat_map(|x| places.map(|y| (x, y))) {
        for width in [0, 5, i32::MAX as u32, u32::MAX] {
            let (mut display, on) = (Flaky::new(), BinaryColor::On);
            let caption = Caption::new(Point::new(x, y), width, &FONT_4X6, on, on);
            caption.draw(u64::MAX, usize::MAX, &mut display).unwrap();
            let covers = |start: i32, len: u32, at: i32| {
                (0..i64::from(len)).contains(&(i64::from(at) - i64::from(start)))
            };
            for point in display.bounding_box().points() {
                let expected = covers(x, width, point.x) && covers(y, 6, point.y);
                assert_eq!(display.pixels.get_pixel(point).is_on(), expected, "{x} {y} {width}");
            }
        }
    }
}
