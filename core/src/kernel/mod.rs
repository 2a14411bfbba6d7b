//! The step kernel: one [`circuit`], fed from a board's [`rows`], from [`tiles`] or from a [`quad`],
//! on whichever [`lanes`] the processor has.

mod circuit;
mod lanes;
#[cfg(test)]
mod naive;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", not(embedded_life_portable)))]
mod neon;
pub(crate) mod quad;
mod rows;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", not(embedded_life_portable))
))]
mod vector;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use crate::{edges::Edges, rule::Rule, shape::Shape};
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

/// A rule, with its circuit worked out once for many short runs.
#[derive(Clone, Copy)]
pub(crate) struct Prepared(Option<AnyRule>);

impl Prepared {
    pub fn new(rule: Rule) -> Self {
        Self((rule != Rule::LIFE).then(|| AnyRule::new(rule)))
    }

    pub fn run(&self, quad: quad::Quad<'_>) {
        match self.0 {
            None => run_on_best_lanes((quad, Conway)),
            Some(circuit) => run_on_best_lanes((quad, circuit)),
        }
    }
}

/// `--cfg embedded_life_portable` leaves NEON out, to measure what it gains.
#[inline(always)]
#[allow(unreachable_code)]
fn run_on_best_lanes(job: impl Job) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return x86::with_avx2(job).unwrap_or_else(Job::run::<x86::Sse2>);
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(embedded_life_portable)))]
    return job.run::<neon::Neon>();
    job.run::<u32>();
}
