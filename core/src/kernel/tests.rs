//! Every back end, on both layouts, against the naive reference.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::circuit::{AnyRule, Circuit, Conway};
use super::lanes::{Job, Lanes};
use super::naive::Naive;
use super::{SCRATCH_ROWS, quad, rows, tiles};
use crate::kernel::shape::Shape;
use crate::kernel::threads::OneThread;
use crate::rule::{Edges, Rule};

const GENERATIONS: u64 = 3;

/// The whole check, as a job, so that it runs on whichever back end it is given.
struct EqualsNaive;

impl Job for EqualsNaive {
    fn run<V: Lanes>(self) {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        for generations in (0..=quad::REACH).cycle().take(100) {
            check_quad::<V>(Naive::random(64, 64, false, |n| rng.next_u32() % n), generations);
        }
        let around_word_ends = (1..=20).flat_map(|words| words * 32 - 1..=words * 32 + 1);
        for width in (1..=70).chain(around_word_ends).chain([1023, 1024, 1025, 1100]) {
            for height in [1, 2, 3, 8, 9, 16, 10 + rng.next_u32() as usize % 24] {
                for wrap in [true, false] {
                    let naive = Naive::random(width, height, wrap, |n| rng.next_u32() % n);
                    let slabs = 1 + rng.next_u32() as usize % 4;
                    let rule = Rule::new(&naive.birth, &naive.survival);
                    if rule == Rule::LIFE {
                        check::<V>(naive.clone(), Conway, slabs);
                    }
                    check::<V>(naive, AnyRule::new(rule), slabs);
                }
            }
        }
    }
}

fn check_quad<V: Lanes>(mut naive: Naive, generations: usize) {
    let quarter = |naive: &Naive, left: usize, top: usize| -> quad::Quarter {
        let bit = |x: usize, y: usize| u32::from(naive.rows[top + y][left + x]);
        core::array::from_fn(|y| (0..32).map(|x| bit(x, y) << (x / 2 + x % 2 * 16)).sum())
    };
    let quarters = [(0, 0), (32, 0), (0, 32), (32, 32)].map(|(x, y)| quarter(&naive, x, y));
    let rule = Rule::new(&naive.birth, &naive.survival);
    let middle = &mut [0; 32];
    let job = quad::Quad { quarters: quarters.each_ref(), generations, middle };
    if rule == Rule::LIFE {
        (job, Conway).run::<V>()
    } else {
        (job, AnyRule::new(rule)).run::<V>()
    }
    naive.simulate(generations as u64);
    assert_eq!(*middle, quarter(&naive, 16, 16), "{rule}, {generations} generations");
}

fn check<V: Lanes>(mut naive: Naive, circuit: impl Circuit, slabs: usize) {
    let shape = Shape { width: naive.rows[0].len(), height: naive.rows.len() };
    let edges = if naive.wrap { Edges::Wrap } else { Edges::Dead };
    let case = format!("{shape:?}, {edges:?}, B{:?}/S{:?}", naive.birth, naive.survival);
    let start = naive.words();
    naive.simulate(GENERATIONS);
    // Scratch space starts dirty, because callers are told that it may.
    let dirty = |words| vec![0xdead_beef; words];

    let cells = &mut start.clone();
    let scratch = &mut dirty(SCRATCH_ROWS * shape.row_words());
    for _ in 0..GENERATIONS {
        rows::Step { shape, cells, scratch, circuit, edges }.run::<V>();
    }
    assert_eq!(*cells, naive.words(), "rows: {case}");

    if let Some(words) = tiles::scratch_words(shape, slabs) {
        let cells = &mut start.clone();
        // Starting part-way in varies the alignment.
        let scratch = &mut dirty(slabs + words)[slabs..];
        let mut batches = [1, GENERATIONS - 1].into_iter();
        let next_batch = &mut || batches.next().unwrap_or(0);
        let run =
            tiles::Run { shape, cells, scratch, edges, slabs, threads: &OneThread, next_batch };
        (run, circuit).run::<V>();
        assert_eq!(*cells, naive.words(), "tiles in {slabs} slabs: {case}");
    }
}

#[test]
fn portable_words_equal_naive() {
    EqualsNaive.run::<u32>();
}

#[test]
#[cfg(target_arch = "x86_64")]
fn sse2_equals_naive() {
    EqualsNaive.run::<super::x86::Sse2>();
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs a processor with AVX2"]
fn avx2_equals_naive() {
    assert!(super::x86::with_avx2(EqualsNaive).is_ok(), "this processor has no AVX2");
}

#[test]
#[cfg(target_arch = "aarch64")]
fn neon_equals_naive() {
    EqualsNaive.run::<super::neon::Neon>();
}
