//! The show: its course, its programme, its orders and its lighting.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_life::show::{Act, Ending, Event, Lighting, ShowColor, Stage, Symmetry, programmes};
use embedded_life::{
    Board, Grid, Pattern, Rule, Show, Style, Theme, board::Density, patterns, watch::Verdict,
};
use life_tests::boards::{Cells, empty, live, rng, soup};
use life_tests::showing::{Glow, follows, show_on};
use rand_xoshiro::Xoshiro128PlusPlus;

const MONO: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);
const WHITE: Style<Rgb888> = Style::new(Rgb888::WHITE, Rgb888::BLACK);

struct Shelf<C> {
    show: Show<Cells, C>,
    display: Glow<C>,
    rng: Xoshiro128PlusPlus,
}

impl<C: ShowColor> Shelf<C> {
    fn new(width: usize, height: usize, style: Style<C>, programme: &'static [Act]) -> Self {
        let mut show = show_on(width, height, style);
        show.set_programme(programme).unwrap();
        Self { show, display: Glow::new(width, height), rng: rng(1) }
    }

    /// Plays a frame, and returns its picture.
    fn frame(&mut self) -> Cells {
        let Ok(()) = self.show.frame(&mut self.display, &mut self.rng);
        self.display.lit(0)
    }

    fn next_event(&mut self) -> Event {
        let event = (0..20_000).find_map(|_| {
            self.frame();
            self.show.take_event()
        });
        event.expect("the show has stalled")
    }

    fn play_until(&mut self, stage: Stage) {
        while self.show.stage() != stage {
            self.frame();
        }
    }
}

#[test]
fn the_first_game_starts_at_once_and_runs_a_generation_a_frame() {
    let mut shelf = Shelf::new(16, 16, MONO, programmes::SOUPS);
    let mut before = shelf.frame();
    assert_eq!(before, soup(16, 16, 1));
    for _ in 0..10 {
        let now = shelf.frame();
        assert!(follows(&before, &now));
        before = now;
    }
}

#[test]
fn the_last_picture_is_held_then_only_fades_and_the_next_only_brightens() {
    const ACTS: &[Act] = &[Act::soup(Density::HALF).with_time_limit(5)];
    fn check<C: ShowColor>(style: Style<C>, levels: usize) {
        let mut shelf = Shelf::new(16, 16, style, ACTS);
        shelf.play_until(Stage::Holding);
        let held = shelf.display.lit(0);
        assert!((0..20).all(|_| shelf.frame() == held));
        for (stage, is_falling) in [(Stage::Leaving, true), (Stage::Entering, false)] {
            let mut seen = std::collections::BTreeSet::new();
            assert_eq!(shelf.show.stage(), stage);
            while shelf.show.stage() == stage {
                let before = shelf.display.levels.clone();
                shelf.frame();
                let mut pairs = before.iter().zip(&shelf.display.levels);
                assert!(pairs.all(|(old, new)| old == new || (new < old) == is_falling));
                seen.extend(shelf.display.levels.clone());
            }
            assert_eq!(seen.len(), levels);
        }
        let first = shelf.display.levels.clone();
        assert_eq!(shelf.show.player().board().clone(), shelf.frame());
        assert_eq!(shelf.display.levels, first);
    }
    check(MONO, 2);
    check(WHITE, 9);
}

#[test]
fn a_blank_board_is_not_held() {
    const ACTS: &[Act] = &[Act::pattern(&Pattern::from_rle("o!"), 99), Act::soup(Density::HALF)];
    let mut shelf = Shelf::new(16, 16, MONO, ACTS);
    assert_eq!(shelf.frame().population(), 1);
    assert!((0..).take_while(|_| shelf.frame().population() == 0).count() <= 4);
}

#[test]
fn games_end_only_when_finished_and_events_say_so() {
    let mut shelf = Shelf::new(16, 16, MONO, programmes::SOUPS);
    let mut longest = 0;
    for _ in 0..20 {
        assert!(matches!(shelf.next_event(), Event::Began { act: Some(0), .. }));
        let Event::Ended { why: Ending::Finished(verdict), length, record, .. } =
            shelf.next_event()
        else {
            panic!("a soup on 16x16 settles");
        };
        longest = longest.max(length);
        assert_eq!((u64::from(length), record), (verdict.since(), longest));
        if let Verdict::Still { .. } = verdict {
            assert!(follows(shelf.show.player().board(), shelf.show.player().board()));
        }
    }
}

#[test]
fn a_game_that_never_settles_ends_at_the_time_limit() {
    let mut shelf = Shelf::new(16, 16, MONO, programmes::SOUPS);
    shelf.show.set_rule(Rule::new(&[2], &[]));
    shelf.next_event();
    assert!(matches!(shelf.next_event(), Event::Ended { why: Ending::TimeUp, length: 2048, .. }));
}

#[test]
fn auditions_keep_to_their_budget() {
    for steps in [0, 3] {
        let mut shelf = Shelf::new(16, 16, MONO, programmes::SOUPS);
        shelf.show.set_audition_steps(steps);
        (0..10).for_each(|_| drop(shelf.frame()));
        assert_eq!(shelf.show.audition_steps(), 10 * u32::from(steps));
    }
}

#[test]
fn acts_play_in_turn_with_their_own_rule_and_those_too_large_are_skipped() {
    const MAZE: Rule = Rule::new(&[3], &[1, 2, 3, 4, 5]);
    const ACTS: &[Act] = &[
        Act::pattern(&patterns::GOSPER_GUN, 10),
        Act::pattern(&patterns::PULSAR, 60),
        Act::symmetric(Density::HALF, Symmetry::QuarterTurn),
        Act::soup(Density::HALF).with_rule(MAZE),
    ];
    let mut shelf = Shelf::new(20, 16, MONO, ACTS);
    for _ in 0..2 {
        assert!(matches!(shelf.next_event(), Event::Began { act: Some(1), .. }));
        assert!(matches!(shelf.next_event(), Event::Ended { why: Ending::TimeUp, length: 60, .. }));
        assert_eq!(shelf.display.lit(0).population(), 48);
        assert!(matches!(shelf.next_event(), Event::Began { act: Some(3), .. }));
        assert_eq!(shelf.show.player().rule(), MAZE);
        shelf.next_event();
    }
    let mut tiny = Shelf::new(5, 5, MONO, &ACTS[..2]);
    assert!(matches!(tiny.next_event(), Event::Began { act: None, .. }));
    assert_eq!(tiny.display.lit(0), soup(5, 5, 1));
}

#[test]
fn symmetric_soups_have_their_symmetry_and_no_other() {
    type Move = fn((usize, usize)) -> (usize, usize);
    const MOVES: [Move; 4] = [
        |(x, y)| (14 - x, y),
        |(x, y)| (x, 14 - y),
        |(x, y)| (14 - x, 14 - y),
        |(x, y)| (14 - y, x),
    ];
    for (symmetry, expected) in [
        (Symmetry::Mirror, [true, false, false, false]),
        (Symmetry::Kaleidoscope, [true, true, true, false]),
        (Symmetry::HalfTurn, [false, false, true, false]),
        (Symmetry::QuarterTurn, [false, false, true, true]),
    ] {
        let acts = vec![Act::symmetric(Density::HALF, symmetry)].leak();
        let cells = live(&Shelf::new(15, 15, MONO, acts).frame());
        assert_eq!(MOVES.map(|to| cells.iter().all(|&cell| cells.contains(&to(cell)))), expected);
    }
}

#[test]
fn an_acts_theme_colours_it_and_the_next_has_the_shows_own() {
    const BLOCK: Act = Act::pattern(&patterns::BLOCK, 5);
    const ACTS: &[Act] = &[BLOCK.with_theme(Theme::ICE), BLOCK];
    let mut shelf = Shelf::new(4, 4, WHITE, ACTS);
    for level in [0x20 + 0xa8 + 0xff, 3 * 0xff] {
        shelf.play_until(Stage::Playing);
        shelf.frame();
        assert_eq!(shelf.display.levels.iter().sum::<u32>(), 4 * level);
        shelf.play_until(Stage::Entering);
    }
}

#[test]
fn a_glider_is_sent_into_a_settled_board_and_hits_it() {
    let mut shelf = Shelf::new(40, 30, MONO, programmes::SOUPS);
    shelf.show.set_gliders(2);
    shelf.show.set_time_limit(20_000);
    shelf.next_event();
    for _ in 0..2 {
        assert_eq!(shelf.next_event(), Event::GliderSent);
        let (ash, mut board) = (shelf.display.lit(0), shelf.show.player().board().clone());
        assert_eq!(board.population(), ash.population() + 5);
        let mut alone = ash.clone();
        let mut later =
            |board: &mut Cells| board.simulate_with(200, Rule::LIFE, Default::default());
        [&mut board, &mut alone].into_iter().for_each(&mut later);
        assert!(!live(&board).is_superset(&live(&alone)), "the glider missed");
    }
    assert!(matches!(shelf.next_event(), Event::Ended { .. }));
}

#[test]
fn orders_pause_dismiss_and_drop() {
    let mut shelf = Shelf::new(16, 16, MONO, programmes::SOUPS);
    shelf.next_event();
    shelf.show.set_paused(true);
    let paused = shelf.frame();
    assert!((0..50).all(|_| shelf.frame() == paused));

    shelf.show.next_game();
    assert!(matches!(shelf.next_event(), Event::Ended { why: Ending::Dismissed, .. }));
    assert_eq!(shelf.show.stage(), Stage::Leaving);

    let mut expected = empty(16, 16);
    expected.copy_from(shelf.show.player().board());
    patterns::GLIDER.place(&mut expected, 3, 4).unwrap();
    shelf.show.drop_pattern(&patterns::GLIDER, 3, 4).unwrap();
    assert_eq!(shelf.frame(), expected);
    assert!((0..3).all(|_| follows(&shelf.display.lit(0), &shelf.frame())));
    assert!(shelf.show.drop_pattern(&patterns::GOSPER_GUN, 0, 0).is_err());
}

#[test]
fn lighting_follows_gamma() {
    const BLOCK: &[Act] = &[Act::pattern(&patterns::BLOCK, 5)];
    for (grey, brightness) in [(255, 255), (128, 255), (255, 128), (200, 90), (255, 0)] {
        let style = Style::new(Rgb888::new(grey, 0, 0), Rgb888::BLACK);
        let mut shelf = Shelf::new(2, 2, style, BLOCK);
        shelf.show.set_lighting(Some(Lighting::new(brightness)));
        shelf.frame();
        let expected = 255.0 * (f64::from(grey) * f64::from(brightness) / 65_025.0).powf(2.2);
        assert!((f64::from(shelf.display.levels[0]) - expected).abs() < 3.0, "{expected}");
    }
}

#[test]
fn no_frame_exceeds_the_cap_and_the_cap_is_used() {
    fn check<C: ShowColor>(cap: u32) {
        let mut show = Show::<Grid<16, 16>, C, 3>::new(Theme::FIRE.aged_style());
        show.set_programme(programmes::VARIETY).unwrap();
        show.set_lighting(Some(Lighting::new(255).with_cap(cap)));
        let (mut display, mut rng) = (Glow::new(16, 16), rng(1));
        let sums = (0..3000).map(|_| {
            let Ok(()) = show.frame(&mut display, &mut rng);
            display.levels.iter().sum::<u32>()
        });
        assert!((cap * 9 / 10..=cap).contains(&sums.max().unwrap()));
    }
    for cap in [0, 2550, 20_000] {
        check::<Rgb888>(cap);
        check::<Rgb565>(cap);
    }
}

#[test]
fn changed_only_frames_equal_whole_ones_through_change_overs() {
    let mut show = Show::<Grid<16, 16>, Rgb888, 3>::new(Theme::OCEAN.aged_style().with_gap(1));
    show.set_programme(programmes::VARIETY).unwrap();
    show.set_time_limit(40);
    let mut twin = show.clone();
    let (mut changed, mut whole) = (Glow::new(31, 31), Glow::new(31, 31));
    for frame in 0..3000 {
        if frame % 97 == 0 {
            show.drop_pattern(&patterns::TUB, 1, 1).unwrap();
            twin.drop_pattern(&patterns::TUB, 1, 1).unwrap();
        }
        twin.invalidate();
        let Ok(()) = show.frame(&mut changed, &mut rng(frame));
        let Ok(()) = twin.frame(&mut whole, &mut rng(frame));
        assert_eq!(changed.levels, whole.levels, "frame {frame}");
    }
}

#[test]
fn a_literal_pattern_equals_the_parsed_one() {
    for text in ["2$3bo$2b2o 5b!", "!", "12o$\n o!"] {
        let file = format!("x = 0, y = 0\n{text}");
        let art = life_tests::boards::art_of;
        let (literal, parsed) = (Pattern::from_rle(text), Pattern::parse(&file).unwrap());
        assert_eq!((literal.width(), literal.height()), (parsed.width(), parsed.height()));
        assert!(literal.width() == 0 || art(&literal) == art(&parsed));
    }
}
