//! Verdicts on boards whose fate is known.

use embedded_life::{Board, Edges, Pattern, Rule, patterns, watch::Verdict, watch::Watch};
use life_tests::boards::{Cells, empty};

fn board_with(width: usize, height: usize, parts: &[(Pattern<'_>, usize, usize)]) -> Cells {
    let mut board = empty(width, height);
    parts.iter().for_each(|(pattern, x, y)| pattern.place(&mut board, *x, *y).unwrap());
    board
}

/// The verdict at each generation, from 0.
fn verdicts(mut board: Cells, rule: Rule) -> impl Iterator<Item = Option<Verdict>> {
    let mut watch = Watch::new();
    (0..40_000).map(move |_| {
        let verdict = watch.observe(&board);
        board.step_with(rule, Edges::Wrap);
        verdict
    })
}

fn first_verdict(board: Cells) -> (usize, Verdict) {
    verdicts(board, Rule::LIFE)
        .enumerate()
        .find_map(|(generation, verdict)| Some((generation, verdict?)))
        .unwrap()
}

#[test]
fn extinct_still_and_cycling_boards() {
    let verdict_on = |pattern| first_verdict(board_with(64, 64, &[(pattern, 20, 20)])).1;
    assert_eq!(verdict_on(patterns::DIEHARD), Verdict::Extinct { since: 130 });
    assert_eq!(verdict_on(Pattern::parse("OO\nO.").unwrap()), Verdict::Still { since: 1 });
    assert_eq!(verdict_on(patterns::PI_HEPTOMINO), Verdict::Cycle { period: 2, since: 173 });
    assert_eq!(verdict_on(patterns::FIGURE_EIGHT), Verdict::Cycle { period: 8, since: 0 });
    assert_eq!(verdict_on(patterns::PENTADECATHLON), Verdict::Cycle { period: 15, since: 0 });
}

#[test]
fn an_empty_board_that_b0_revives_is_not_extinct() {
    let verdict = verdicts(empty(8, 8), Rule::new(&[0], &[])).flatten().next();
    assert_eq!(verdict, Some(Verdict::Cycle { period: 2, since: 0 }));
}

#[test]
fn a_lone_glider_is_noticed_soon_and_its_lap_is_found_in_the_end() {
    let board = board_with(240, 135, &[(patterns::GLIDER, 5, 5)]);
    assert!(matches!(first_verdict(board.clone()), (..=150, Verdict::Settled { since: 0 })));
    assert!(matches!(
        verdicts(board, Rule::LIFE).last(),
        Some(Some(Verdict::Cycle { period: 8640, .. }))
    ));
}

#[test]
fn a_glider_among_oscillators_is_noticed_soon() {
    use patterns::{BLINKER, GLIDER, PENTADECATHLON, PULSAR};
    let board = board_with(
        240,
        135,
        &[(GLIDER, 5, 5), (BLINKER, 100, 10), (PULSAR, 130, 10), (PENTADECATHLON, 170, 10)],
    );
    assert!(matches!(first_verdict(board), (..=150, Verdict::Settled { .. })));
}

#[test]
fn the_r_pentomino_is_not_called_finished_before_it_is() {
    let (generation, _) = first_verdict(board_with(640, 640, &[(patterns::R_PENTOMINO, 320, 320)]));
    assert!((1103..1103 + 150).contains(&generation), "{generation}");
}

#[test]
fn a_forecast_is_taken_back_when_a_ship_hits_something() {
    let board = board_with(99, 99, &[(patterns::GLIDER, 0, 0), (patterns::BLOCK, 50, 50)]);
    let mut later = verdicts(board, Rule::LIFE).skip(150);
    assert!(matches!(later.next(), Some(Some(Verdict::Settled { .. }))));
    assert!(later.take(100).any(|verdict| verdict.is_none()));
}
