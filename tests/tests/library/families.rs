//! Rules that are not Life-like, from their spelling to shows and snapshots.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::board::{CellKind, Density, DynGrid, Runner, SizeError};
use embedded_life::rule::{AnyRule, Family, Generations, RuleError, TableRule};
use embedded_life::show::programmes::{GALLERY, VARIETY, join};
use embedded_life::show::{Act, ActError, Event};
use embedded_life::watch::{Verdict, Watch};
use embedded_life::{Board, Edges, Grid, Player, Show, Theme};
use life_tests::boards::rng;
use life_tests::states::States;

fn rule(text: &str) -> AnyRule {
    text.parse().unwrap()
}

#[test]
fn rules_are_spelt_as_golly_spells_them() {
    for (typed, spelt) in [
        ("B2-3/S", "B23/S"),
        ("B2ceik/S12", "B2-an/S12"),
        ("b2/s34h", "B2/S34H"),
        ("B13/S012V", "B13/S012V"),
        ("B2/S345/C4", "345/2/4"),
        ("Brian's Brain", "/2/3"),
        ("345/2/4H", "345/2/4H"),
        ("B2/S345C4", "345/2/4"),
        ("b2/s345c4", "345/2/4"),
        ("B2/S23C5H", "23/2/5H"),
        ("B2/SC3", "/2/3"),
        ("B2-a/S1C10", "1/2-a/10"),
        ("B3/S23c4", "B3/S23c4"),
        ("B2-A/S3C4", "B2-a/S3c4"),
        ("12_2-a_3", "12/2-a/3"),
        ("B2-a2-c/S1", "B2-ac/S1"),
        ("B2a2c/S11", "B2ac/S1"),
        ("Conway--", "B3/S2-ei3"),
        ("Day-and-Night", "B3678/S34678"),
        ("Conway’s Life", "B3/S23"),
        ("LeapLife", "B2n3/S23-q"),
        ("Ebb & Flow II", "012468/37/18"),
        ("Prairie on fire", "345/34/6"),
    ] {
        assert_eq!(rule(typed).to_string(), spelt);
    }
    for (typed, cause) in [
        ("WireWorld", "no rule of that name"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("345/2/257", "256"),
        ("Conway++", "no rule of that name"),
        ("Life-", "no rule of that name"),
        ("B2o/S2m34H", "hexagonal"),
        ("B1a/S", "'a' does not go with the count 1, which takes ce"),
        ("B2a2-c/S", "the count 2 comes twice"),
    ] {
        let error = typed.parse::<AnyRule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_cell_that_is_drawn_over_is_no_longer_dying() {
    let plain = States::from_fn(4, 1, |x, _| [1, 0, 1, 3][x]).grid();
    let mut drawn_over = States::from_fn(4, 1, |x, _| [2, 3, 2, 3][x]).grid();
    drawn_over.set(0, 0, true);
    drawn_over.copy_region(&Grid::<2, 1>::from([[0, 1]]), 0..2, 0..1, 1, 0);
    assert_eq!(drawn_over, plain);
}

#[test]
fn every_family_steps_and_runs_as_the_reference_does() {
    const JUST_FRIENDS: TableRule = TableRule::from_notation("B2-a/S12");
    let mut grid = Grid::<64, 32>::random(&mut rng(1));
    let mut expected = States::of(&grid);
    grid.step_with(JUST_FRIENDS, Edges::Wrap);
    expected.simulate(1, rule("B2-a/S12"), true);
    assert_eq!(States::of(&grid), expected);

    for rule in ["B2-a/S12", "345/2/4", "12/2-a/9"].map(rule) {
        let mut board = expected.grid();
        let runner = Runner::new(rule, Edges::Dead);
        let mut scratch = vec![0; runner.scratch_words(&board)];
        runner.run(&mut board, &mut scratch, 40).unwrap();
        expected.simulate(40, rule, false);
        assert_eq!(States::of(&board), expected, "{rule}");
        assert_eq!(runner.run(&mut grid, &mut scratch, 1).is_ok(), rule.states() == 2);
    }
}

#[test]
fn a_programme_plays_under_its_own_rules_in_any_show_that_has_the_planes() {
    const OWN: &[Act] = &[Act::soup(Density::HALF).under_notation("12/2-a/4")];
    const ALL: [Act; VARIETY.len() + GALLERY.len() + 1] = join(&[VARIETY, GALLERY, OWN]);
    type Any<'a> = Show<DynGrid<&'a mut [u32]>, Rgb888, 3, CellKind<AnyRule, 8, 16>>;
    let mut arena = [u32::MAX; Any::arena_words(40, 40)];
    let style = Theme::FIRE.aged_style();
    let short = Any::in_arena(40, 40, &mut arena[1..], style).unwrap_err();
    assert_eq!(short, SizeError::TooFewWords { needed: arena.len(), given: arena.len() - 1 });
    let mut show = Any::in_arena(40, 40, &mut arena, style).unwrap();
    show.set_programme(&ALL).unwrap();
    let mut rules = Vec::new();
    while rules.len() < ALL.len() {
        show.advance(&mut rng(1));
        if let Some(Event::Began { .. }) = show.take_event() {
            rules.push(show.player().rule().to_string());
            show.next_game();
        }
    }
    assert_eq!([5, 6, 19].map(|act| &rules[act]), ["B36/S23", "B3/S12345", "12/2-a/4"]);

    let mut small = Show::<Grid<8, 8>, Rgb888, 0, CellKind<Generations, 4, 16>>::new(style);
    let cause = RuleError::TooManyStates { needed: 8, room: 4 };
    assert_eq!(small.set_programme(GALLERY), Err(ActError::Rule { act: 0, cause }));
    assert_eq!(
        small.set_programme(OWN),
        Err(ActError::Rule { act: 0, cause: RuleError::NeedsTable })
    );
    let mut plain = Show::<Grid<8, 8>, Rgb888, 0, CellKind<Generations, 8>>::new(style);
    assert_eq!(plain.set_programme(GALLERY), Err(ActError::NoHues { act: 0 }));
}

#[test]
fn the_watch_tells_dying_cells_apart() {
    let mut board = States::from_fn(4, 4, |x, y| u8::from((x, y) == (1, 1))).grid();
    let mut watch = Watch::new();
    // A lone cell passes through states 1 to 5, and is dead from generation 5 on.
    for _ in 0..=5 {
        assert_eq!(watch.observe(&board), None);
        board.step(&rule("/2/6"), Edges::Wrap);
    }
    assert!(matches!(watch.observe(&board), Some(Verdict::Extinct { since: 5, .. })));
}

#[test]
fn a_snapshot_of_version_2_keeps_the_rule_the_dying_cells_and_the_hues() {
    let player = || {
        Player::<Grid<12, 10>, Rgb888, 0, CellKind<Generations, 4, 16>>::new(
            Theme::FIRE.aged_style(),
        )
    };
    let mut original = player();
    original.set_rule(Generations::STAR_WARS).unwrap();
    original.reseed(&mut rng(5));
    let mut expected = States::of(original.board());
    (0..5).for_each(|_| original.step());
    expected.simulate(5, rule("Star Wars"), true);
    let mut today = vec![0; original.snapshot_len()];
    original.save(&mut today).unwrap();

    for bytes in [&today[..], include_bytes!("../../fixtures/player-2.snapshot")] {
        let mut restored = player();
        restored.restore(bytes).unwrap();
        assert_eq!(States::of(restored.board()), expected);
        assert_eq!((restored.rule(), restored.hues()), (Generations::STAR_WARS, original.hues()));
    }
    let mut plain = Player::<Grid<12, 10>, Rgb888>::new(Theme::FIRE.style());
    assert!(plain.restore(&today).is_err());
}
