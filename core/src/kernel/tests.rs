//! Every back end, on both layouts, against the naive reference.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::circuit::{Circuit, Conway, Polynomial};
use super::lanes::{Job, Lanes};
use super::naive::{Naive, map_entry, map_text, random_map, step_states};
use super::{SCRATCH_ROWS, dying, quad, rows, state_quad, table_rows, tiles};
use crate::kernel::shape::Shape;
use crate::kernel::threads::OneThread;
use crate::rule::family::sealed::{LiveRule, Parts};
use crate::rule::{AnyRule, Edges, Family, Rule};

const GENERATIONS: u64 = 3;

/// The whole check, as a job, so that it runs on whichever back end it is given.
struct EqualsNaive;

impl Job for EqualsNaive {
    fn run<V: Lanes>(self) {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        for generations in (0..=quad::REACH).cycle().take(100) {
            check_quad::<V>(Naive::random(64, 64, false, |n| rng.next_u32() % n), generations);
        }
        for case in 0..140 {
            let states = [2, 3, 4, 5, 8, 17, 256][case % 7];
            check_families::<V>(states, case % 17, |n| rng.next_u32() % n);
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
                    check::<V>(naive, Polynomial::new(rule), slabs);
                }
            }
        }
    }
}

/// One binary digit of some states, as words.
fn digit_words(rows: &[Vec<u8>], is_set: impl Fn(u8) -> bool) -> Vec<u32> {
    let pack = |cells: &[u8]| {
        cells.iter().rev().fold(0, |word, &state| word << 1 | u32::from(is_set(state)))
    };
    rows.iter().flat_map(|row| row.chunks(32).map(pack)).collect()
}

/// A table or a Life-like rule with `states`, on a board's rows and on a square.
fn check_families<V: Lanes>(states: u16, generations: usize, mut pick: impl FnMut(u32) -> u32) {
    let (mut entries, _) = random_map(&mut pick);
    let mut text = map_text(&entries);
    // Hexagonal and von Neumann rules have circuits of their own.
    if let Some(&(letter, cells)) =
        [('H', 0b110_101_011), ('V', 0b010_101_010)].get(pick(4) as usize)
    {
        let count_in = |block: usize| (block & cells).count_ones();
        let [birth, survival] =
            [(); 2].map(|()| Vec::from_iter((0..=count_in(511)).filter(|_| pick(2) == 0)));
        let lives = |block: usize| {
            if block >> 4 & 1 == 1 { &survival } else { &birth }.contains(&count_in(block))
        };
        entries = Vec::from_iter((0..512).map(lives));
        let digits = |counts: &[u32]| String::from_iter(counts.iter().map(u32::to_string));
        text = format!("{}/{}/{states}{letter}", digits(&survival), digits(&birth));
    } else {
        text += &format!("/{states}");
    }
    let is_counted = pick(3) == 0;
    let text = if is_counted { format!("345/2/{states}") } else { text };
    let rule: AnyRule = text.parse().unwrap();
    let lives = |block: [bool; 9]| {
        let neighbours = block.iter().filter(|&&cell| cell).count() - usize::from(block[4]);
        match (is_counted, block[4]) {
            (true, true) => (3..=5).contains(&neighbours),
            (true, false) => neighbours == 2,
            (false, _) => entries[map_entry(block)],
        }
    };
    let width = [1, 2, 31, 32, 33, 64, 65, 129, 500, 1024, 1025, 1100, 2048][pick(13) as usize];
    let shape = Shape { width, height: 1 + pick(if width < 200 { 40 } else { 12 }) as usize };
    let edges = if pick(2) == 0 { Edges::Wrap } else { Edges::Dead };
    let [blank_above, blank_below] = [(); 2].map(|()| pick(50).saturating_sub(15) as usize);
    let mut random_rows = |width, height| -> Vec<Vec<u8>> {
        let mut state =
            || [0, 1, pick(states.into()), u32::from(states) - 1][pick(4) as usize] as u8;
        (0..height).map(|_| (0..width).map(|_| state()).collect()).collect()
    };
    let planes_of = |rows: &[Vec<u8>]| {
        let plane = |digit| digit_words(rows, |state| state > 1 && state >> digit & 1 == 1);
        (digit_words(rows, |state| state == 1), Vec::from_iter((0..rule.state_bits()).map(plane)))
    };

    let mut rows = random_rows(shape.width, shape.height);
    let (mut live, mut planes) = planes_of(&rows);
    let (mut tiled_live, mut tiled_planes) = planes_of(&rows);
    let scratch = &mut vec![0xdead_beef; SCRATCH_ROWS * shape.row_words()];
    for _ in 0..GENERATIONS {
        let planes = &mut Vec::from_iter(planes.iter_mut().map(Vec::as_mut_slice));
        dying::before_step(&live, planes);
        table_rows::Step { shape, cells: &mut live, scratch, rule: &rule.table(), edges }
            .run::<V>();
        if states > 2 {
            dying::AfterStep { live: &mut live, planes, states }.run::<V>();
        }
        rows = step_states(&rows, states, edges == Edges::Wrap, lives);
    }
    assert_eq!((live, planes), planes_of(&rows), "rows: {rule}, {shape:?}, {edges:?}");

    if let Some(words) = tiles::scratch_words(shape, 1) {
        let mut batches = [1, GENERATIONS - 1].into_iter();
        let live = tiles::LongRun {
            shape,
            cells: &mut tiled_live,
            scratch: &mut vec![0xdead_beef; words * (1 + tiled_planes.len())],
            edges,
            slabs: 1,
            threads: &OneThread,
            next_batch: &mut || batches.next().unwrap_or(0),
        };
        let planes = &mut Vec::from_iter(tiled_planes.iter_mut().map(Vec::as_mut_slice));
        tiles::states::StateRun { live, planes, rule: rule.live_rule(), states }.run::<V>();
        let found = (tiled_live, tiled_planes);
        assert_eq!(found, planes_of(&rows), "tiles: {rule}, {shape:?}, {edges:?}");
    }

    let mut rows = random_rows(64, 64);
    // Empty rows are skipped, so most squares have some above and below.
    let kept = blank_above..64 - blank_below;
    for (_, row) in rows.iter_mut().enumerate().filter(|(y, _)| !kept.contains(y)) {
        row.fill(0);
    }
    // So are those that have settled, which under some of these rules takes only a few steps.
    for _ in 0..generations % 3 * 4 {
        rows = step_states(&rows, states, false, lives);
    }
    let quarter = |rows: &[Vec<u8>], digit: usize, left: usize, top: usize| -> quad::Quarter {
        let bit = |x: usize, y: usize| u32::from(rows[top + y][left + x] >> digit & 1);
        core::array::from_fn(|y| (0..32).map(|x| bit(x, y) << (x / 2 + x % 2 * 16)).sum())
    };
    let digits = 0..rule.state_bits().max(1);
    let corners = [(0, 0), (32, 0), (0, 32), (32, 32)];
    let quarters = Vec::from_iter(
        digits.clone().map(|digit| corners.map(|(x, y)| quarter(&rows, digit, x, y))),
    );
    let planes = &Vec::from_iter(quarters.iter().map(|quarters| quarters.each_ref()));
    let middles = &mut vec![[0; 32]; digits.len()];
    assert_eq!(matches!(rule.live_rule(), LiveRule::Counted(_)), is_counted);
    let transposed = rule.table().transposed();
    let live_rule = if is_counted { rule.live_rule() } else { LiveRule::Table(&transposed) };
    let places = &mut Vec::from_iter(middles.iter_mut());
    state_quad::StateQuad { planes, generations, middles: places, rule: live_rule, states }
        .run::<V>();
    for _ in 0..generations {
        rows = step_states(&rows, states, false, lives);
    }
    let expected = Vec::from_iter(digits.map(|digit| quarter(&rows, digit, 16, 16)));
    assert_eq!(*middles, expected, "square: {rule}, {generations} generations");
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
        (job, Polynomial::new(rule)).run::<V>()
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
            tiles::LongRun { shape, cells, scratch, edges, slabs, threads: &OneThread, next_batch };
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

#[test]
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
fn simd128_equals_naive() {
    EqualsNaive.run::<super::simd128::Simd128>();
}
