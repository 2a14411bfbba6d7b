//! Making boards, and describing them.

use std::collections::BTreeSet;

use embedded_life::{
    Board, Edges, Pattern, Rule, board::Density, board::DynGrid, board::words_needed,
};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::naive::Naive;

pub type Cells = DynGrid<Vec<u32>>;
/// Live cells as (x, y).
pub type Live = BTreeSet<(usize, usize)>;

pub fn rng(seed: u64) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed)
}

/// A seeded source of numbers below a bound.
pub fn picker(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut rng = rng(seed);
    move |bound| rng.next_u32() % bound
}

pub fn empty(width: usize, height: usize) -> Cells {
    Cells::new(width, height, vec![0; words_needed(width, height)]).unwrap()
}

pub fn soup(width: usize, height: usize, seed: u64) -> Cells {
    let mut board = empty(width, height);
    board.randomize_with(&mut rng(seed), Density::HALF);
    board
}

pub fn from_rows(rows: &[Vec<bool>]) -> Cells {
    let mut board = empty(rows[0].len(), rows.len());
    for (y, row) in rows.iter().enumerate() {
        for (x, &alive) in row.iter().enumerate() {
            board.set(x, y, alive);
        }
    }
    board
}

/// From rows of `.` and `O`.
pub fn from_art(art: &[&str]) -> Cells {
    from_rows(&art.iter().map(|row| row.chars().map(|c| c == 'O').collect()).collect::<Vec<_>>())
}

pub fn from_naive(naive: &Naive) -> (Cells, Rule, Edges) {
    let edges = if naive.wrap { Edges::Wrap } else { Edges::Dead };
    (from_rows(&naive.rows), Rule::new(&naive.birth, &naive.survival), edges)
}

/// A saved board, on its own bounds.
pub fn from_saved(text: &str) -> Cells {
    let pattern = Pattern::parse(text).unwrap();
    let bounds = pattern.bounds().unwrap();
    let mut board = empty(bounds.width, bounds.height);
    pattern.load(&mut board).unwrap();
    board
}

pub fn live(board: &impl Board) -> Live {
    let all = (0..board.height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)));
    all.filter(|&(x, y)| board.get(x, y)).collect()
}

/// The box around a pattern's live cells, with `/` between its rows.
pub fn art_of(pattern: &Pattern<'_>) -> String {
    let mut board = empty(pattern.width(), pattern.height());
    pattern.place(&mut board, 0, 0).unwrap();
    board.to_string().trim_end().replace('\n', "/")
}
