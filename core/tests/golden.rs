//! Patterns whose behaviour has long been known.

use std::collections::BTreeSet;

use embedded_life::board::{DynGrid, Runner, words_needed};
use embedded_life::{Board, Edges, Grid, Pattern, Rule, patterns};

type Cells = DynGrid<Vec<u32>>;

fn empty(width: usize, height: usize) -> Cells {
    Cells::new(width, height, vec![0; words_needed(width, height)]).unwrap()
}

/// From rows of `.` and `O`.
fn from_art(art: &[&str]) -> Cells {
    let mut board = empty(art[0].len(), art.len());
    for (y, row) in art.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            board.set(x, y, symbol == 'O');
        }
    }
    board
}

/// The box around a pattern's live cells, with `/` between its rows.
fn art_of(pattern: &Pattern<'_>) -> String {
    let mut board = empty(pattern.width(), pattern.height());
    pattern.place(&mut board, 0, 0).unwrap();
    board.to_string().trim_end().replace('\n', "/")
}

fn live(board: &Cells) -> BTreeSet<(usize, usize)> {
    board.live_cells().collect()
}

fn after(board: &Cells, generations: u64) -> Cells {
    let (mut board, runner) = (board.clone(), Runner::new(Rule::LIFE, Edges::Wrap));
    let mut scratch = vec![0; runner.scratch_words(&board)];
    runner.run(&mut board, &mut scratch, generations).unwrap();
    board
}

fn centred(pattern: Pattern<'_>, side: usize) -> Cells {
    let mut board = empty(side, side);
    pattern.load(&mut board).unwrap();
    board
}

fn shifted(board: &Cells, dx: isize, dy: isize) -> Cells {
    let mut moved = empty(board.width(), board.height());
    for (x, y) in live(board) {
        moved.set(
            (x + board.width()).wrapping_add_signed(dx),
            (y + board.height()).wrapping_add_signed(dy),
            true,
        );
    }
    moved
}

#[rustfmt::skip]
const VERTICAL: [[u8; 5]; 5] = [
    [0, 0, 0, 0, 0],
    [0, 0, 1, 0, 0],
    [0, 0, 1, 0, 0],
    [0, 0, 1, 0, 0],
    [0, 0, 0, 0, 0],
];

#[test]
fn classroom_a_vertical_blinker_is_vertical_after_10_steps() {
    let mut grid = Grid::<5, 5>::from(VERTICAL);
    grid.simulate(10);
    assert_eq!(grid, Grid::from(VERTICAL));
}

#[test]
fn classroom_a_horizontal_blinker_is_vertical_after_11_steps() {
    let mut grid = Grid::<5, 5>::from([[0; 5], [0; 5], [0, 1, 1, 1, 0], [0; 5], [0; 5]]);
    grid.simulate(11);
    assert_eq!(grid, Grid::from(VERTICAL));
}

#[test]
#[rustfmt::skip]
fn still_lifes_stay_while_a_toad_and_a_beacon_beat() {
    let start = from_art(&[
        ".............................",
        ".OO...OO...OO..........OO....",
        ".OO..O..O..O.O...OOO...O.....",
        "......OO....O...OOO.......O..",
        ".........................OO..",
        ".............................",
    ]);
    assert_eq!(after(&start, 1), from_art(&[
        ".............................",
        ".OO...OO...OO.....O....OO....",
        ".OO..O..O..O.O..O..O...OO....",
        "......OO....O...O..O.....OO..",
        ".................O.......OO..",
        ".............................",
    ]));
    assert_eq!(after(&start, 2), start);
}

#[test]
#[rustfmt::skip]
fn a_glider_crosses_a_corner_of_the_torus_and_becomes_a_block_in_a_dead_one() {
    let mut board = from_art(&[
        "......",
        "......",
        "......",
        "....O.",
        ".....O",
        "...OOO",
    ]);
    assert_eq!(after(&board, 4), from_art(&[
        "O...OO",
        "......",
        "......",
        "......",
        ".....O",
        "O.....",
    ]));
    board.simulate_with(4, Rule::LIFE, Edges::Dead);
    assert_eq!(live(&board), [(4, 4), (5, 4), (4, 5), (5, 5)].into());
}

#[test]
fn built_in_still_lifes_and_oscillators_have_their_exact_periods() {
    use patterns::*;
    let still = [BLOCK, BEEHIVE, LOAF, BOAT, TUB, EATER].map(|pattern| (pattern, 1));
    let beating = [
        (BLINKER, 2),
        (TOAD, 2),
        (BEACON, 2),
        (PULSAR, 3),
        (FIGURE_EIGHT, 8),
        (PENTADECATHLON, 15),
    ];
    for (pattern, period) in still.into_iter().chain(beating) {
        let start = centred(pattern, 30);
        assert_eq!((1..=20).find(|&n| after(&start, n) == start), Some(period), "{start:?}");
    }
}

#[test]
fn gliders_in_all_headings_cross_every_edge_and_corner() {
    let mut glider = patterns::GLIDER;
    for (dx, dy) in [(1, 1), (-1, 1), (-1, -1), (1, -1)] {
        // The sides share no factor, so one lap takes the glider over every cell.
        let mut board = empty(35, 9);
        glider.load(&mut board).unwrap();
        for _ in 0..35 * 9 {
            let expected = shifted(&board, dx, dy);
            board = after(&board, 4);
            assert_eq!(board, expected);
        }
        glider = glider.rotated();
    }
}

#[test]
fn spaceships_go_two_cells_in_four_generations() {
    for ship in [patterns::LWSS, patterns::MWSS, patterns::HWSS] {
        for (ship, dx) in [(ship, -2), (ship.flipped(), 2)] {
            let start = centred(ship, 20);
            assert_eq!(after(&start, 4), shifted(&start, dx, 0));
        }
    }
}

#[test]
fn the_gosper_gun_adds_a_glider_every_30_generations() {
    let gun = centred(patterns::GOSPER_GUN, 200);
    for gliders in 0..10 {
        assert_eq!(after(&gun, 30 * gliders).population() as u64, 36 + 5 * gliders);
    }
}

#[test]
fn diehard_is_gone_at_generation_130() {
    let start = centred(patterns::DIEHARD, 64);
    assert!(after(&start, 129).population() > 0);
    assert_eq!(after(&start, 130).population(), 0);
}

#[test]
fn methuselahs_settle_when_they_are_known_to() {
    let cases = [
        (patterns::PI_HEPTOMINO, 128, 173, 55),
        (patterns::R_PENTOMINO, 640, 1103, 116),
        (patterns::ACORN, 2700, 5206, 633),
    ];
    for (pattern, side, lifespan, population) in cases {
        let before = after(&centred(pattern, side), lifespan - 1);
        let populations = [0, 1, 3].map(|more| after(&before, more).population());
        assert_ne!(populations[0], population);
        assert_eq!(populations[1..], [population; 2]);
    }
}

#[test]
fn every_built_in_pattern_touches_all_sides_of_its_stated_box() {
    for patterns::Entry { pattern, .. } in patterns::ALL {
        let art = art_of(pattern);
        assert_eq!(art_of(&Pattern::parse(&art.replace('/', "\n")).unwrap()), art);
        pattern.for_each_run(|xs, y, _| assert!(xs.end <= pattern.width() && y < pattern.height()));
    }
}

#[test]
fn patterns_turn_flip_and_wrap() {
    let ell = Pattern::parse("O..\nOOO").unwrap();
    assert_eq!(art_of(&ell.rotated()), "OO/O./O.");
    assert_eq!(art_of(&ell.rotated().rotated()), "OOO/..O");
    assert_eq!(art_of(&ell.flipped()), "..O/OOO");
    assert_eq!(art_of(&ell.flipped().rotated()), "O./O./OO");
    assert_eq!(art_of(&ell.rotated().flipped()), "OO/.O/.O");

    let mut board = from_art(&["....", "..O.", "...."]);
    ell.place(&mut board, 7, 2).unwrap();
    assert_eq!(board, from_art(&["OO.O", "..O.", "...O"]));
}
