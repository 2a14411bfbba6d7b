//! The unbounded plane, against the naive reference and the published figures.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use embedded_life::board::{Density, DynGrid, StateGrid, words_needed};
use embedded_life::rule::{AnyRule, Family, TableRule};
use embedded_life::{Board, Edges, Grid, Pattern, Rule, patterns};
use embedded_life_plane::{Area, Error, Plane};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The state of each cell that is not dead, by (y, x), so that they are in reading order.
type Cells = BTreeMap<(i64, i64), u8>;

fn cells(plane: &Plane) -> Cells {
    plane.cells().map(|(x, y, state)| ((y, x), state)).collect()
}

/// One generation, a cell at a time. Only the rule's table is taken from the product.
fn naive_step(cells: &Cells, rule: AnyRule) -> Cells {
    let around =
        |&(y, x): &(i64, i64)| [-1, 0, 1].map(|down| [-1, 0, 1].map(|right| (y + down, x + right)));
    let near: BTreeSet<_> = cells.keys().flat_map(around).flatten().collect();
    let table = rule.table();
    let lives = |place| {
        table.next_state(around(&place).map(|row| row.map(|cell| cells.get(&cell) == Some(&1))))
    };
    let next = |place| match u16::from(*cells.get(&place).unwrap_or(&0)) {
        0 | 1 if lives(place) => 1,
        0 => 0,
        state => ((state + 1) % rule.states()) as u8,
    };
    near.into_iter().map(|place| (place, next(place))).filter(|&(_, state)| state > 0).collect()
}

/// A seeded source of numbers below a bound.
fn picker(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    move |bound| rng.next_u32() % bound
}

fn empty(width: usize, height: usize) -> DynGrid<Vec<u32>> {
    DynGrid::new(width, height, vec![0; words_needed(width, height)]).unwrap()
}

fn soup(width: usize, height: usize, seed: u64) -> DynGrid<Vec<u32>> {
    let mut board = empty(width, height);
    board.randomize_with(&mut Xoshiro128PlusPlus::seed_from_u64(seed), Density::HALF);
    board
}

fn live(board: &impl Board) -> BTreeSet<(usize, usize)> {
    board.live_cells().collect()
}

fn plane_of(pattern: Pattern<'_>) -> Plane {
    let mut plane = Plane::new(Rule::LIFE).unwrap();
    plane.add_pattern(&pattern, 0, 0).unwrap();
    plane
}

#[test]
fn any_rule_place_and_run_equals_the_naive_reference() {
    let mut pick = picker(1);
    let others =
        ["B2-a3/S23-i", "B2/S34H", "B13/S012V", "/2/3", "345/2/4", "2/13/21", "12/2-a/256"];
    for case in 0..40 {
        let mut counts = |least| Vec::from_iter((least..=8).filter(|_| pick(3) == 0));
        let counted = Rule::new(&counts(1), &counts(0)).into();
        let rule: AnyRule = others.get(case / 2).map_or(counted, |text| text.parse().unwrap());
        let far = [0, 0, 1 << 20, -(1 << 61)][pick(4) as usize];
        let (left, top) = (far + i64::from(pick(200)) - 100, i64::from(pick(200)) - 100 - far);
        let mut board = StateGrid::<Grid<40, 24>, [_; 8]>::EMPTY;
        let mut expected = Cells::new();
        for _ in 0..400 {
            let (x, y, state) = (pick(40), pick(24), pick(rule.states().into()) * pick(2));
            board.set_state(x as usize, y as usize, state.max(1) as u8);
            expected.insert((top + i64::from(y), left + i64::from(x)), state.max(1) as u8);
        }
        let mut plane = Plane::new(rule).unwrap();
        plane.add_board(&board, left, top).unwrap();
        let mut copy = StateGrid::<Grid<40, 24>, [_; 8]>::EMPTY;
        plane.copy_to(&mut copy, left, top, 0);
        assert_eq!(copy, board);

        // Half of the planes have so little memory that they must forget as they go.
        plane.set_memory_limit(if case % 2 == 0 {
            1 << 30
        } else {
            (96 << 10) * rule.state_bits().max(1)
        });
        for generations in [1, pick(18), pick(40)] {
            plane.advance(generations.into()).unwrap();
            (0..generations).for_each(|_| expected = naive_step(&expected, rule));
            plane.set_state(left, top, 1).unwrap();
            expected.insert((top, left), 1);
        }
        assert_eq!(cells(&plane), expected, "case {case}: {rule}");
        assert!(plane.cells().is_sorted_by_key(|(x, y, _)| (y, x)));
        assert_eq!(plane.population(), expected.len() as u128);
        assert!(plane.memory_used() <= plane.memory_limit());

        plane.set_rule(Rule::LIFE).unwrap();
        expected.retain(|_, state| *state == 1);
        assert_eq!(cells(&plane), expected);
        assert_eq!(plane.set_state(0, 0, 2), Err(Error::StateOutsideRule));
    }
}

#[test]
fn methuselahs_end_with_their_published_populations_however_tight_the_memory() {
    for (pattern, generations, population) in
        [(patterns::R_PENTOMINO, 1103, 116), (patterns::ACORN, 5206, 633)]
    {
        for limit in [1 << 30, 100_000] {
            let mut plane = plane_of(pattern);
            plane.set_memory_limit(limit);
            plane.advance(generations).unwrap();
            assert_eq!((plane.generation(), plane.population()), (generations, population));
            assert!(plane.memory_used() <= limit);
        }
    }
}

#[test]
fn the_gun_adds_a_glider_every_30_generations_for_30_trillion() {
    let mut plane = plane_of(patterns::GOSPER_GUN);
    plane.advance(30_000_000_000_000).unwrap();
    assert_eq!(plane.population(), 36 + 5 * 1_000_000_000_000);
}

#[test]
fn out_of_memory_and_a_break_both_leave_a_whole_generation() {
    let start = || {
        let mut plane = Plane::new(Rule::new(&[3, 4], &[3, 4])).unwrap();
        plane.add_board(&soup(200, 200, 1), 0, 0).unwrap();
        plane
    };
    let (mut starved, mut stopped, mut polls) = (start(), start(), 0);
    starved.set_memory_limit(150_000);
    assert_eq!(starved.advance(1 << 40), Err(Error::OutOfMemory));
    let done = stopped.advance_with_progress(1 << 40, |_| {
        polls += 1;
        if polls < 9 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(done, Ok(stopped.generation()));
    for plane in [starved, stopped] {
        let mut unbroken = start();
        unbroken.advance(plane.generation()).unwrap();
        assert!(plane.generation() > 0 && cells(&plane) == cells(&unbroken));
    }
}

#[test]
fn a_run_that_is_stopped_again_and_again_still_comes_to_its_end() {
    let mut unbroken = Plane::new(Rule::LIFE).unwrap();
    let mut pick = picker(3);
    for _ in 0..4000 {
        let (x, y) = (pick(1 << 20).into(), pick(1 << 20).into());
        unbroken.add_board(&soup(6, 6, pick(1 << 20).into()), x, y).unwrap();
    }
    let cells_bytes = unbroken.clone().memory_used();
    for (limit, outcome) in [(cells_bytes * 100, Ok(())), (cells_bytes, Err(Error::OutOfMemory))] {
        let mut plane = unbroken.clone_within(limit * 11 / 10).unwrap();
        let ending = (0..1000).find_map(|_| {
            let mut polls = 0;
            let stop_soon = |_| {
                polls += 1;
                if polls < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            match plane.advance_with_progress(64 - plane.generation(), stop_soon) {
                Ok(_) => (plane.generation() == 64).then_some(Ok(())),
                Err(error) => Some(Err(error)),
            }
        });
        assert_eq!(ending, Some(outcome));
    }
}

#[test]
fn the_limits_are_errors_and_nothing_overflows() {
    assert_eq!(Plane::new(Rule::new(&[0], &[])).err(), Some(Error::BirthOnZero));
    let mut still = plane_of(patterns::BLOCK);
    assert_eq!((still.advance(u64::MAX), still.population()), (Ok(()), 4));
    assert_eq!(still.advance(1), Err(Error::TooManyGenerations));
    assert_eq!(still.set_state(i64::MAX, i64::MIN, 1), Err(Error::OutOfRange));

    let mut ship = plane_of(patterns::LWSS);
    assert_eq!(ship.advance(u64::MAX), Err(Error::OutOfRange));
    assert_eq!(ship.census().area.unwrap().x, -(1 << 62));
    assert!(ship.generation().abs_diff(1 << 63) < 4);
}

#[test]
fn edits_and_reads_agree_with_a_set_of_cells() {
    let (mut pick, mut plane, mut expected) =
        (picker(2), Plane::new(Rule::LIFE).unwrap(), BTreeSet::new());
    for round in 0..300 {
        let (x, y) = (i64::from(pick(300)) - 150, i64::from(pick(300)) - 150);
        let area = Area { x, y, width: 1 + u64::from(pick(70)), height: 1 + u64::from(pick(70)) };
        let within = |&(x, y): &(i64, i64)| area.covers(Area { x, y, width: 1, height: 1 });
        let mut board = soup(area.width as usize, area.height as usize, round);
        match pick(3) {
            0 => {
                plane.add_board(&board, x, y).unwrap();
                expected.extend(board.live_cells().map(|(dx, dy)| (x + dx as i64, y + dy as i64)));
            }
            1 => {
                plane.clear(area).unwrap();
                expected.retain(|cell| !within(cell));
            }
            _ => {
                plane.clone().copy_to(&mut board, x, y, 0);
                let inside = expected.iter().filter(|cell| within(cell));
                assert_eq!(
                    live(&board),
                    inside
                        .map(|&(at_x, at_y)| ((at_x - x) as usize, (at_y - y) as usize))
                        .collect()
                );
                assert_eq!(plane.state(x, y) == 1, expected.contains(&(x, y)));
            }
        }
    }
    assert_eq!(BTreeSet::from_iter(plane.cells().map(|(x, y, _)| (x, y))), expected);
    for shrink in [1, 3, 5, 6] {
        let mut board = empty(512 >> shrink, 512 >> shrink);
        plane.copy_to(&mut board, -256, -255, shrink);
        let square =
            |&(x, y): &(i64, i64)| ((x + 256) as usize >> shrink, (y + 255) as usize >> shrink);
        assert_eq!(live(&board), expected.iter().map(square).collect());
    }
}

#[test]
fn chaos_that_moves_to_a_board_and_back_equals_a_large_board() {
    let rule: TableRule = "B2-ak3/S135-c".parse().unwrap();
    let start = soup(200, 200, 1);
    let mut board = empty(1000, 1000);
    board.copy_region(&start, 0..200, 0..200, 400, 400);
    board.simulate_with(390, rule, Edges::Dead);

    for polls_between_stops in [u32::MAX, 2] {
        let mut plane = Plane::new(rule).unwrap();
        plane.add_board(&start, 400, 400).unwrap();
        while plane.generation() < 390 {
            let mut polls = 0;
            let progress = |_| {
                polls += 1;
                if polls > polls_between_stops {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            plane.advance_with_progress(390 - plane.generation(), progress).unwrap();
        }
        assert!(plane.cells().map(|(x, y, _)| (x as usize, y as usize)).eq(board.live_cells()));
    }
}

#[test]
fn a_sheet_of_a_few_things_in_many_orders_equals_a_large_board() {
    const GENERATIONS: usize = 130;
    const SIDE: usize = 20 * 32;
    let mut pick = picker(4);
    // The last is lopsided, so that a subtile in the wrong corner would show.
    for (seed, rule) in
        (0..).zip(["B2-a/S12", "B3/S2-i34q", "B2/S34H", "MAPFkY3aBZohkBo4EAgaICAEA"])
    {
        let rule: TableRule = rule.parse().unwrap();
        let things = [0, 1, 2, 3, 4].map(|kind| soup(5, 5, 10 * seed + kind));
        let mut board = empty(SIDE + 2 * GENERATIONS, SIDE + 2 * GENERATIONS);
        for y in (GENERATIONS..GENERATIONS + SIDE).step_by(32) {
            for x in (GENERATIONS..GENERATIONS + SIDE).step_by(32) {
                board.copy_region(&things[pick(5) as usize], 0..5, 0..5, x, y);
            }
        }
        let mut start = Plane::new(rule).unwrap();
        start.add_board(&board, 0, 0).unwrap();
        board.simulate_with(GENERATIONS as _, rule, Edges::Dead);

        for limit in [Plane::DEFAULT_MEMORY_LIMIT, 3 << 19] {
            let mut plane = start.clone_within(limit).unwrap();
            plane.advance(GENERATIONS as u64).unwrap();
            assert!(
                plane.cells().map(|(x, y, _)| (x as usize, y as usize)).eq(board.live_cells()),
                "{rule}"
            );
            assert!(plane.memory_used() <= limit, "{rule}");
        }
    }
}

#[test]
fn crowded_cells_that_repeat_are_still_leapt_with() {
    // With no birth on fewer than four, it cannot spread.
    let rule: TableRule = "B4-a/S2-a345".parse().unwrap();
    let mut plane = Plane::new(rule).unwrap();
    plane.add_board(&soup(200, 200, 1), 0, 0).unwrap();
    plane.advance(1 << 40).unwrap();
    assert!(plane.population() > 200 * 200 / 16);
}

#[test]
fn counting_gives_every_population_and_stops_where_it_is_told() {
    for (rule, side, generations) in
        [("B3/S23", 12, 500), ("B2-a/S12", 20, 70), ("B2/S", 120, 20), ("345/2/4", 8, 30)]
    {
        let rule: AnyRule = rule.parse().unwrap();
        let mut plane = Plane::new(rule).unwrap();
        plane.add_board(&soup(side, side, 3), -7, 5).unwrap();
        let mut expected = cells(&plane);
        let mut seen = 0;
        let each = |population| {
            expected = naive_step(&expected, rule);
            assert_eq!(population, expected.len() as u128, "{rule}");
            seen += 1;
            if seen == generations { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        plane.advance_counting(1000, each).unwrap();
        assert_eq!((plane.generation(), cells(&plane)), (generations, expected), "{rule}");
    }
}
