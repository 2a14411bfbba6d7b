//! Getting cells onto a board and off it.

use std::sync::atomic::{AtomicUsize, Ordering};

use embedded_graphics::primitives::{Line, PrimitiveStyle};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use embedded_life::{Board, Edges, Grid, Rule, board::Runner, board::SizeError, board::Threads};
use life_tests::boards::{empty, from_art, live, soup};

#[test]
fn shapes_seed_a_board_and_are_clipped() {
    let line = Line::new(Point::new(-2, -2), Point::new(9, 9));
    let line = line.into_styled(PrimitiveStyle::with_stroke(BinaryColor::On, 1));
    let (mut grid, mut board) = (Grid::<4, 2>::new(), empty(4, 2));
    let (Ok(()), Ok(())) = (line.draw(&mut grid), line.draw(&mut board));
    assert_eq!([grid.to_string(), board.to_string()], ["O...\n.O..\n"; 2]);

    // `Board` and `DrawTarget` both have a `clear`, and both are in scope here.
    grid.clear();
    board.clear();
    assert_eq!(grid.population() + board.population(), 0);
}

#[test]
fn live_cells_come_row_by_row() {
    let board = soup(70, 9, 1);
    let mut expected = Vec::from_iter(live(&board));
    expected.sort_by_key(|&(x, y)| (y, x));
    assert!(board.live_cells().eq(expected));
}

#[test]
fn a_region_replaces_what_it_covers_and_wraps() {
    let mut board = from_art(&["OOOO", "OOOO", "OOOO"]);
    board.copy_region(&from_art(&["...", ".O.", "..O"]), 1..3, 1..3, 3, 2);
    assert_eq!(board, from_art(&["OOO.", "OOOO", ".OOO"]));
    board.copy_region(&empty(1, 1), 0..usize::MAX, 0..usize::MAX, usize::MAX, 0);
    assert_eq!(board.population(), 0);
}

#[test]
fn words_load_back_and_spare_bits_are_dropped() {
    let (saved, mut board) = (soup(40, 3, 1), empty(40, 3));
    assert_eq!(board.load_words(saved.words()), Ok(()));
    assert_eq!(board.load_words(&[0; 5]), Err(SizeError::TooFewWords { needed: 6, given: 5 }));
    assert_eq!(board.load_words(&[0; 7]), Err(SizeError::TooManyWords { needed: 6, given: 7 }));
    assert_eq!(board, saved);
    board.load_words(&[u32::MAX; 6]).unwrap();
    assert_eq!(board.population(), 120);
}

#[test]
fn a_thread_count_that_grows_during_a_run_changes_nothing() {
    struct Growing(AtomicUsize);
    impl Threads for Growing {
        fn count(&self) -> usize {
            self.0.fetch_add(1, Ordering::Relaxed).max(1)
        }
        fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
            a();
            b();
        }
    }
    let (mut board, threads) = (soup(4096, 2048, 1), Growing(AtomicUsize::new(0)));
    let mut expected = board.clone();
    expected.simulate_with(32, Rule::LIFE, Edges::Wrap);
    let runner = Runner::new(Rule::LIFE, Edges::Wrap).with_threads(&threads);
    let mut scratch = vec![0; runner.scratch_words(&board)];
    assert_eq!(runner.run(&mut board, &mut scratch, 32), Ok(()));
    assert!(board == expected);
}
