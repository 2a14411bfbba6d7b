//! The step kernel: one [`circuit`], fed from a board's [`rows`] or from [`tiles`], on whichever
//! [`lanes`] the processor has.

mod circuit;
mod lanes;
#[cfg(test)]
mod naive;
mod rows;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use crate::{Edges, Rule, shape::Shape};
use circuit::{AnyRule, Conway};
use lanes::Job;
pub(crate) use rows::SCRATCH_ROWS;

/// Steps `cells` once. Inlined, so that a `Grid` gets a kernel made for its size, and so that a
/// constant rule links only its own circuit.
#[inline(always)]
pub(crate) fn step(shape: Shape, cells: &mut [u32], scratch: &mut [u32], rule: Rule, edges: Edges) {
    if rule == Rule::LIFE {
        run_on_best_lanes(rows::Step { shape, cells, scratch, circuit: Conway, edges });
    } else {
        run_on_best_lanes(rows::Step { shape, cells, scratch, circuit: AnyRule::new(rule), edges });
    }
}

pub(crate) fn run_tiled(run: tiles::Run<'_>, rule: Rule) {
    if rule == Rule::LIFE {
        run_on_best_lanes((run, Conway));
    } else {
        run_on_best_lanes((run, AnyRule::new(rule)));
    }
}

#[inline(always)]
fn run_on_best_lanes(job: impl Job) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    x86::with_avx2(job).unwrap_or_else(Job::run::<x86::Sse2>);
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    job.run::<u32>();
}
