//! How late the verdict on a soup comes, and how often too early.
//!
//! A soup has truly finished at the first generation that later recurs, which is found here by
//! remembering every board.

use std::collections::HashMap;

use embedded_life::{Grid, watch::Watch};
use life_tests::boards::rng;

const SOUPS: u64 = 1000;

fn main() {
    let (mut delays, mut early) = (Vec::new(), 0);
    for seed in 0..SOUPS {
        let mut grid = Grid::<128, 64>::random(&mut rng(seed));
        let (mut seen, mut watch) = (HashMap::new(), Watch::new());
        let (mut noticed, mut finished) = (None, None);
        let (noticed, finished) = (0u64..)
            .find_map(|generation| {
                noticed = noticed.or(watch.observe(&grid).map(|_| generation));
                finished = finished.or(seen.insert(grid.clone(), generation));
                grid.step();
                noticed.zip(finished)
            })
            .unwrap();
        match noticed.checked_sub(finished) {
            Some(delay) => delays.push(delay),
            None => early += 1,
        }
    }
    delays.sort_unstable();
    let at = |percent: usize| delays[(delays.len() - 1) * percent / 100];
    println!("{early} of {SOUPS} verdicts came too early.");
    println!(
        "The others were late by {} generations at the median, {} at the 99th percentile and {} at worst.",
        at(50),
        at(99),
        at(100)
    );
}
