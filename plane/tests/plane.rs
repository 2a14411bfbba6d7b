//! The unbounded plane, against the naive reference and the published figures.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use embedded_life::{Board, Pattern, Rule, patterns};
use embedded_life_plane::{Area, Error, Plane};
use life_tests::boards::{empty, from_naive, live, picker, soup};
use life_tests::naive::Naive;

pub fn cells(plane: &Plane) -> Vec<(i64, i64)> {
    let mut cells = Vec::new();
    let Ok(()) = plane.try_for_each_cell::<std::convert::Infallible>(|x, y| {
        cells.push((x, y));
        Ok(())
    });
    cells
}

fn plane_of(pattern: Pattern<'_>) -> Plane {
    let mut plane = Plane::new(Rule::LIFE).unwrap();
    plane.add_pattern(&pattern, 0, 0).unwrap();
    plane
}

#[test]
fn any_rule_place_and_run_equals_the_naive_reference() {
    const MARGIN: usize = 70;
    let mut pick = picker(1);
    for case in 0..60 {
        let mut naive =
            Naive::random(1 + pick(40) as usize, 1 + pick(40) as usize, false, &mut pick);
        naive.birth.retain(|&count| count > 0);
        let (board, rule, _) = from_naive(&naive);
        let far = [0, 0, 1 << 20, -(1 << 61)][pick(4) as usize];
        let (x, y) = (far + i64::from(pick(200)) - 100, i64::from(pick(200)) - 100 - far);
        let mut plane = Plane::new(rule).unwrap();
        plane.add_board(&board, x, y).unwrap();
        // Half of the planes have so little memory that they must forget as they go.
        plane.set_memory_limit(if case % 2 == 0 { 1 << 30 } else { 96 << 10 });

        let pad = |row: &Vec<bool>| [&[false; MARGIN][..], row, &[false; MARGIN]].concat();
        let blank = vec![vec![false; board.width() + 2 * MARGIN]; MARGIN];
        naive.rows = [blank.clone(), naive.rows.iter().map(pad).collect(), blank].concat();
        for generations in [1, pick(18), pick(50)].map(u64::from) {
            plane.advance(generations).unwrap();
            naive.simulate(generations);
        }
        let place =
            |(right, down)| (x + right as i64 - MARGIN as i64, y + down as i64 - MARGIN as i64);
        let expected: Vec<_> = from_naive(&naive).0.live_cells().map(place).collect();
        assert_eq!(cells(&plane), expected, "case {case}: {rule}");
        assert_eq!(plane.population(), expected.len() as u128);
        assert!(plane.memory_used() <= plane.memory_limit());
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
    assert_eq!(still.set(i64::MAX, i64::MIN, true), Err(Error::OutOfRange));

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
                assert_eq!(plane.get(x, y), expected.contains(&(x, y)));
            }
        }
    }
    assert_eq!(BTreeSet::from_iter(cells(&plane)), expected);
    for shrink in [1, 3, 5, 6] {
        let mut board = empty(512 >> shrink, 512 >> shrink);
        plane.copy_to(&mut board, -256, -255, shrink);
        let square =
            |&(x, y): &(i64, i64)| ((x + 256) as usize >> shrink, (y + 255) as usize >> shrink);
        assert_eq!(live(&board), expected.iter().map(square).collect());
    }
}
