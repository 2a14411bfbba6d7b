//! Rules that are not Life-like, from their spelling to the plane, files and snapshots.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::pattern::AnyPattern;
use embedded_life::rule::{AnyRule, Family, Generations};
use embedded_life::watch::{Verdict, Watch};
use embedded_life::{Edges, Grid, Player, Theme};
use embedded_life_plane::{Area, Error, Plane, macrocell};
use life_tests::boards::{picker, rng};
use life_tests::states::States;

fn rule(text: &str) -> AnyRule {
    text.parse().unwrap()
}

fn cells_of(plane: &Plane<AnyRule>, corner: i64, side: usize) -> States {
    let mut grid = States::from_fn(side, side, |_, _| 0).grid();
    plane.copy_states_to(&mut grid, corner, corner);
    States::of_grid(&grid)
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
        ("WireWorld", "WireWorld"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("345/2/257", "256"),
        ("Conway++", "no rule of that name"),
        ("Life-", "no rule of that name"),
        ("B2o/S2m34H", "hexagonal"),
        ("B1a/S", "'a' does not go with the count 1, which takes ce"),
        ("B2a2-c/S", "the count 2 comes twice"),
    ] {
        let error = AnyPattern::parse(&format!("x = 1, y = 1, rule = {typed}\no!"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_plane_runs_edits_and_saves_every_family_as_the_reference_does() {
    const SIDE: usize = 100;
    let mut pick = picker(1);
    for name in ["B2-a3/S23-i", "B2/S34H", "B13/S012V", "/2/3", "345/2/4", "2/13/21", "12/2-a/256"]
    {
        let rule = rule(name);
        let is_sown = |at| (38..62).contains(&at);
        let mut state = |x, y| match pick(3) {
            _ if !is_sown(x) || !is_sown(y) => 0,
            2 => pick(rule.states().into()) as u8,
            low => low as u8,
        };
        let mut expected = States::from_fn(SIDE, SIDE, &mut state);
        let mut plane = Plane::of_family(rule).unwrap();
        plane.set_memory_limit(1 << 20);
        plane.add_states(&expected.grid(), -50, -50).unwrap();
        for generations in [1, 2, 17, 13] {
            plane.advance(generations).unwrap();
            expected.simulate(generations, rule, false);
            assert!(cells_of(&plane, -50, SIDE) == expected, "{name}");
            plane.clear(Area { x: -3, y: -2, width: 5, height: 4 }).unwrap();
            expected.rows[48..52].iter_mut().for_each(|row| row[47..52].fill(0));
            plane.set(7, 7, true).unwrap();
            expected.rows[57][57] = 1;
        }
        assert_eq!(plane.population(), expected.grid().population() as u128);
        let saved = macrocell::Text::new(&plane.clone()).to_string();
        let file = macrocell::read_any(&saved, 1 << 24).unwrap();
        assert!(file.rule == rule && cells_of(&file.plane, -50, SIDE) == expected, "{name}");

        plane.set_rule(AnyRule::LIFE).unwrap();
        let live = States::from_fn(SIDE, SIDE, |x, y| u8::from(expected.rows[y][x] == 1));
        assert!(cells_of(&plane, -50, SIDE) == live, "{name}");
        assert_eq!(plane.set_state(0, 0, 2), Err(Error::StateOutsideRule));
    }
}

#[test]
fn the_watch_tells_dying_cells_apart() {
    let mut board = States::from_fn(4, 4, |x, y| u8::from((x, y) == (1, 1))).grid();
    let mut watch = Watch::new();
    // A lone cell passes through states 1 to 5, and is dead from generation 5 on.
    for _ in 0..=5 {
        assert_eq!(watch.observe_states(&board), None);
        board.step(&rule("/2/6"), Edges::Wrap);
    }
    assert!(matches!(watch.observe_states(&board), Some(Verdict::Extinct { since: 5, .. })));
}

#[test]
fn a_snapshot_of_version_2_keeps_the_rule_the_dying_cells_and_the_hues() {
    let player = || {
        Player::<Grid<12, 10>, Rgb888, 0, Generations, 2, 4>::of_family(Theme::FIRE.aged_style())
    };
    let mut original = player();
    original.set_rule(Generations::STAR_WARS);
    original.reseed(&mut rng(5));
    let mut expected = States::of(original.board());
    (0..5).for_each(|_| original.step());
    expected.simulate(5, rule("Star Wars"), true);
    let mut today = vec![0; original.snapshot_len()];
    original.save(&mut today).unwrap();

    for bytes in [&today[..], include_bytes!("../../fixtures/player-2.snapshot")] {
        let mut restored = player();
        restored.restore(bytes).unwrap();
        assert_eq!(States::of_grid(restored.cells()), expected);
        assert_eq!((restored.rule(), restored.hues()), (Generations::STAR_WARS, original.hues()));
    }
    let mut plain = Player::<Grid<12, 10>, Rgb888>::new(Theme::FIRE.style());
    assert!(plain.restore(&today).is_err());
}
