//! The first cells of the gallery's games. Each is drawn on the left, and then made symmetric.

use crate::board::{Board, Density};
use crate::pattern::Pattern;
use crate::patterns::{GLIDER, LWSS};
use crate::rule::family::sealed::{LiveRule, Parts};
use crate::rule::{Family, Generations};
use crate::show::seed::{self, BorrowedGrid, Random, Start, Symmetry};

/// Where two neighbours give a birth, a pair of cells bursts into ships.
const PAIR: Pattern = Pattern::from_rle("o$o!");

pub(super) fn fill(start: &Start<'_>, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    let Start::Suiting(rule) = *start else {
        // The first game has no audition, and a soup never fails.
        let soup = Start::Soup(Density::HALF, Some(Symmetry::Kaleidoscope));
        return seed::symmetric_soup(&soup, board, random);
    };
    let is_explosive = is_born(rule, 2);
    let density =
        if is_explosive { const { Density::new(0.1875).unwrap() } } else { Density::HALF };
    let soup = Start::Soup(density, None);
    let mut symmetry = match random() % 16 {
        0 => Symmetry::HalfTurn,
        1..=2 => Symmetry::Mirror,
        3..=6 if board.width() == board.height() => Symmetry::QuarterTurn,
        _ => Symmetry::Kaleidoscope,
    };
    board.clear();
    match random() % 16 {
        0..=2 => seed::soup(&soup, board, random),
        3..=5 => {
            symmetry = Symmetry::Kaleidoscope;
            rings(board, random);
        }
        6..=7 => lines(board, random),
        8..=10 if has_conways_ships(rule) => fleet(&LWSS.flipped(), board, random),
        11..=13 if has_conways_ships(rule) => {
            // Those of the four quarters then meet in the middle.
            symmetry = Symmetry::Kaleidoscope;
            fleet(&GLIDER, board, random);
        }
        8..=10 if is_explosive => fleet(&PAIR, board, random),
        _ => {
            symmetry = Symmetry::Kaleidoscope;
            seeds(board, random);
        }
    }
    seed::make_symmetric(board, symmetry);
}

fn next_state(rule: Generations, is_alive: bool, neighbours: u8) -> bool {
    matches!(rule.live_rule(), LiveRule::Counted(rule) if rule.next_state(is_alive, neighbours))
}

fn is_born(rule: Generations, neighbours: u8) -> bool {
    next_state(rule, false, neighbours)
}

/// Small ships never have more than five neighbours, so they fly wherever a rule is Life up to there.
fn has_conways_ships(rule: Generations) -> bool {
    let is_as_in_life = |is_alive, neighbours| {
        next_state(rule, is_alive, neighbours)
            == next_state(Generations::LIFE, is_alive, neighbours)
    };
    rule.states() == 2
        && (0..=5)
            .all(|neighbours| is_as_in_life(false, neighbours) && is_as_in_life(true, neighbours))
}

/// A number from 0 up to, but not including, `limit`. It is 0 if the limit is.
fn below(limit: usize, random: Random<'_>) -> usize {
    ((u64::from(random()) * limit as u64) >> 32) as usize
}

/// The top-left quarter's columns and rows.
fn quarter(board: &BorrowedGrid<'_>) -> (usize, usize) {
    (board.width().div_ceil(2), board.height().div_ceil(2))
}

/// A small patch in the middle, which grows. A large board gets more, so that it is not dark for long.
fn seeds(board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    const SIDE: usize = 5;
    const CELLS_A_SEED: usize = 256;
    let (width, height) = quarter(board);
    let (room_across, room_down) = (width.saturating_sub(SIDE), height.saturating_sub(SIDE));
    let mut corner = (room_across, room_down);
    for _ in 0..=width * height / CELLS_A_SEED {
        let cells = random();
        for cell in (0..SIDE * SIDE).filter(|cell| cells >> cell & 1 == 1) {
            board.set(corner.0 + cell % SIDE, corner.1 + cell / SIDE, true);
        }
        corner = (below(room_across, random), below(room_down, random));
    }
}

/// Circles round the middle.
fn rings(board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    let (width, height) = quarter(board);
    // Lengths are in half cells, so that the middles of the board and of its cells are whole.
    let squared = |length: usize| (length as u64).pow(2);
    let mut inner = 2 + below(height.min(width), random);
    while inner < 2 * width.max(height) {
        let outer = inner + 2 + below(3, random);
        for y in 0..height {
            let down = squared(board.height() - 1 - 2 * y);
            let across = |radius| squared(radius).saturating_sub(down).isqrt() as usize;
            // The columns at which the row crosses the two circles.
            let column = |radius| board.width().saturating_sub(across(radius)) / 2;
            let last = if across(inner) == 0 && across(outer) > 0 { width } else { column(inner) };
            (column(outer)..last).for_each(|x| board.set(x, y, true));
        }
        inner = outer + 6 + below(width.max(height), random);
    }
}

/// Straight strokes: across, down and slanting.
fn lines(board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    let (width, height) = quarter(board);
    for _ in 0..2 + (width + height) / 8 {
        let (left, top) = (below(width, random), below(board.height(), random));
        let (right, down) = [(1, 0), (1, 0), (0, 1), (1, 1)][below(4, random)];
        for step in 0..3 + below(width.max(height), random) {
            board.set(left + step * right, top + step * down, true);
        }
    }
}

/// Ranks of a ship, with some places left empty. Their mirror images fly to meet them.
fn fleet(ship: &Pattern<'_>, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    let (across, down) = (ship.width().max(3) + 3, ship.height().max(3) + 3);
    for top in (1..board.height().saturating_sub(ship.height())).step_by(down) {
        let first = 1 + below(2, random);
        for left in (first..(board.width() / 2).saturating_sub(ship.width())).step_by(across) {
            if below(5, random) > 0 {
                // The loops have seen to it that the ship fits.
                ship.place(board, left, top).ok();
            }
        }
    }
}
