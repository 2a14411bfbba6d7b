//! `Grid`, `DynGrid` and `Runner` against the naive reference.

use std::ops::ControlFlow;

use embedded_life::{
    Board, Edges, Grid, Rule, board::Density, board::DynGrid, board::Runner, board::SizeError,
    board::Threads, board::words_needed,
};
use life_tests::boards::{empty, from_naive, picker, rng, soup};
use life_tests::naive::Naive;
use rand_core::Rng;

fn assert_steps_as_naive(mut board: impl Board, seed: u64) {
    let mut pick = picker(seed);
    for wrap in [true, false].repeat(4) {
        let mut naive = Naive::random(board.width(), board.height(), wrap, &mut pick);
        let (start, rule, edges) = from_naive(&naive);
        board.copy_from(&start);
        board.simulate_with(3, rule, edges);
        naive.simulate(3);
        assert_eq!(
            board.words(),
            naive.words(),
            "{}x{} {rule} {edges:?}",
            board.width(),
            board.height()
        );
    }
}

#[test]
fn grids_of_many_sizes_step_as_the_reference_does() {
    assert_steps_as_naive(Grid::<1, 1>::new(), 1);
    assert_steps_as_naive(Grid::<31, 2>::new(), 2);
    assert_steps_as_naive(Grid::<33, 17>::new(), 3);
    assert_steps_as_naive(Grid::<128, 64>::new(), 4);
    assert_steps_as_naive(Grid::<1024, 3>::new(), 5);
    assert_steps_as_naive(Grid::<2000, 9, [u32; 63]>::new(), 6);
    assert_steps_as_naive(empty(3, 1000), 7);
}

#[test]
fn the_runner_equals_the_reference_on_both_sides_of_each_hand_over() {
    let mut pick = picker(1);
    for (width, height) in [(32, 20), (33, 8), (33, 9), (70, 21)] {
        for generations in [0, 1, 31, 32, 33] {
            for wrap in [true, false] {
                let mut naive = Naive::random(width, height, wrap, &mut pick);
                let (mut board, rule, edges) = from_naive(&naive);
                let runner = Runner::new(rule, edges);
                let mut scratch = vec![1; runner.scratch_words(&board)];
                runner.run(&mut board, &mut scratch, generations).unwrap();
                naive.simulate(generations);
                assert_eq!(
                    board.words(),
                    naive.words(),
                    "{width}x{height} {rule} {edges:?} {generations}"
                );
            }
        }
    }
}

struct Scoped(usize);

impl Threads for Scoped {
    fn count(&self) -> usize {
        self.0
    }

    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        std::thread::scope(|scope| {
            scope.spawn(a);
            b();
        });
    }
}

#[test]
fn a_threaded_run_that_is_stopped_holds_the_generation_that_it_reports() {
    for threads in [Scoped(2), Scoped(3)] {
        let (mut board, mut expected) = (soup(4001, 3200, 1), soup(4001, 3200, 1));
        let runner = Runner::new(Rule::LIFE, Edges::Wrap).with_threads(&threads);
        let mut scratch = vec![0; runner.scratch_words(&board)];
        let stop = |done| {
            if done > 10 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let done = runner.run_with_progress(&mut board, &mut scratch, u64::MAX, stop).unwrap();
        assert!(done > 10);
        expected.simulate_with(done, Rule::LIFE, Edges::Wrap);
        assert!(board == expected);
    }
}

#[test]
fn the_classroom_loop_equals_step() {
    let mut current = Grid::<37, 5>::random(&mut rng(1));
    let (mut next, mut stepped) = (Grid::<37, 5>::new(), Grid::<37, 5>::random(&mut rng(2)));
    for _ in 0..20 {
        current.step_into(&mut stepped);
        for (x, y) in (0..5).flat_map(|y| (0..37).map(move |x| (x, y))) {
            next.set(x, y, current.is_alive(x, y));
        }
        next.copy_and_zero_out(&mut current);
        assert_eq!((&current, &next), (&stepped, &Grid::default()));
    }
}

#[test]
fn coordinates_wrap() {
    let mut grid = Grid::<10, 7>::new();
    grid.set(23, 7, true);
    assert!(grid.get(3, 0) && grid.get(13, 14) && !grid.is_alive(usize::MAX, usize::MAX));
}

#[test]
fn a_board_takes_its_packed_size_and_at_most_a_few_rows() {
    assert_eq!((size_of::<Grid<128, 64>>(), size_of::<Grid<50, 50>>()), (1024, 400));
    assert_eq!(words_needed(1024, 1024), 32 * (1024 + 5));
}

#[test]
fn impossible_sizes_are_errors() {
    assert_eq!(DynGrid::new(0, 5, [0; 9]), Err(SizeError::Empty));
    assert_eq!(DynGrid::new(33, 5, [0; 9]), Err(SizeError::TooFewWords { needed: 20, given: 9 }));
    assert!(DynGrid::new(usize::MAX, usize::MAX, [0; 9]).is_err());
    assert!(Runner::new(Rule::LIFE, Edges::Wrap).run(&mut empty(64, 64), &mut [0; 9], 99).is_err());
}

#[test]
fn a_random_board_is_the_generators_words_row_by_row() {
    let mut source = rng(42);
    let expected: Vec<u32> =
        [u32::MAX, 0xff].repeat(3).iter().map(|mask| source.next_u32() & mask).collect();
    assert_eq!(Grid::<40, 3>::random(&mut rng(42)).words(), expected);
}

/// Worked out from the published SplitMix64 and xoshiro128++ algorithms.
#[test]
fn seed_1_is_pinned() {
    assert_eq!(soup(32, 3, 1).words(), [0x7ff7_8de4, 0x9a17_0265, 0xdac1_27b8]);
}

#[test]
fn density_sets_the_share_of_live_cells() {
    let mut board = empty(500, 400);
    for (probability, expected) in
        [(0.0, 0..1), (0.1, 19_400..20_600), (0.85, 169_300..170_700), (1.0, 200_000..200_001)]
    {
        board.randomize_with(&mut rng(1), Density::new(probability).unwrap());
        assert!(expected.contains(&board.population()), "{probability}: {}", board.population());
    }
    assert_eq!([-0.1, 1.1, f32::NAN].map(Density::new), [None; 3]);
}
