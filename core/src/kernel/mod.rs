//! The step kernel, which works out the next generation.
//!
//! Every bit of a word is a different cell, so one pass through some logic gates steps a whole word
//! of cells. The work has three parts:
//!
//! - [`circuit`] has the gates of Life-like rules. [`table`] and [`dying`] add the other families.
//! - [`lanes`] is what they run on: a plain `u32`, or a SIMD vector of several.
//! - [`rows`], [`tiles`] and [`quad`] feed them, each from its own layout of cells.
//!
//! This file picks the circuit for a rule and the lanes for the processor.

mod circuit;
pub(crate) mod dying;
mod lanes;
mod look_up;
#[cfg(test)]
mod naive;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
pub(crate) mod quad;
mod rows;
pub(crate) mod shape;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
pub(crate) mod state_quad;
mod table;
mod table_rows;
#[cfg(test)]
mod tests;
pub(crate) mod threads;
pub mod tile;
pub(crate) mod tiles;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod vector;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use crate::kernel::shape::Shape;
use crate::rule::{Edges, Rule, TableRule};
use circuit::{Conway, Polynomial};
use lanes::Job;
pub(crate) use rows::SCRATCH_ROWS;

/// Steps `cells` once. Inlined, so that a `Grid` gets a kernel made for its size, and so that a
/// constant rule links only its own circuit.
#[inline(always)]
pub(crate) fn step(shape: Shape, cells: &mut [u32], scratch: &mut [u32], rule: Rule, edges: Edges) {
    if rule == Rule::LIFE {
        run_on_best_lanes(rows::Step { shape, cells, scratch, circuit: Conway, edges });
    } else {
        run_on_best_lanes(rows::Step {
            shape,
            cells,
            scratch,
            circuit: Polynomial::new(rule),
            edges,
        });
    }
}

/// Steps `cells` once, under a rule that needs its table.
#[inline(always)]
pub(crate) fn step_table(
    shape: Shape,
    cells: &mut [u32],
    scratch: &mut [u32],
    rule: &TableRule,
    edges: Edges,
) {
    run_on_best_lanes(table_rows::Step { shape, cells, scratch, rule, edges });
}

/// Follows a step of the live cells under a Generations rule.
pub(crate) fn age_dying(live: &mut [u32], planes: dying::Planes<'_, '_>, states: u16) {
    run_on_best_lanes(dying::AfterStep { live, planes, states });
}

pub(crate) fn run_tiled(run: tiles::LongRun<'_>, rule: Rule) {
    if rule == Rule::LIFE {
        run_on_best_lanes((run, Conway));
    } else {
        run_on_best_lanes((run, Polynomial::new(rule)));
    }
}

pub(crate) fn run_tiled_states(run: tiles::states::StateRun<'_, '_, '_>) {
    run_on_best_lanes(run);
}

/// A rule, with its circuit worked out once for many short runs.
#[derive(Clone, Copy)]
pub(crate) enum Prepared {
    Conway,
    Other(Polynomial),
}

impl Prepared {
    pub fn new(rule: Rule) -> Self {
        if rule == Rule::LIFE { Self::Conway } else { Self::Other(Polynomial::new(rule)) }
    }

    pub fn run(&self, quad: quad::Quad<'_>) {
        match *self {
            Self::Conway => run_on_best_lanes((quad, Conway)),
            Self::Other(circuit) => run_on_best_lanes((quad, circuit)),
        }
    }
}

/// Runs a square under a rule that is not Life-like.
pub(crate) fn run_state_quad(quad: state_quad::StateQuad<'_, '_>) {
    run_on_best_lanes(quad);
}

/// Runs `job` on the widest vectors that this processor has.
#[inline(always)]
#[allow(unreachable_code)]
fn run_on_best_lanes(job: impl Job) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return x86::with_avx2(job).unwrap_or_else(Job::run::<x86::Sse2>);
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    return job.run::<neon::Neon>();
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return job.run::<simd128::Simd128>();
    job.run::<u32>();
}
