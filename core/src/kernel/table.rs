//! The circuits for a [`TableRule`], which needs the nine cells of a block and not only their count.
//!
//! A hexagonal or von Neumann rule counts fewer of them. Any other is [looked up](super::look_up).

use super::circuit::{Circuit, Polynomial, Sum, Walk};
use super::lanes::Lanes;
use super::look_up::{ByBytes, ByShuffles};
use crate::rule::TableRule;
use crate::rule::table::Neighbourhood;

/// Three cells in a row, in the form that a circuit wants. Three blocks share each.
pub(super) trait Line<V>: Copy {
    fn of(left: V, middle: V, right: V) -> Self;
    /// The same, with each cell at the next higher bit.
    fn shifted_up(&self) -> Self;
    fn shifted_down(&self) -> Self;
}

pub(super) trait TableCircuit<V> {
    type Line: Line<V>;
    /// The next state of the middle of three lines.
    fn next(&self, above: &Self::Line, here: &Self::Line, below: &Self::Line) -> V;

    /// The same, where the cells of a line are neighbouring bits of a row.
    #[inline(always)]
    fn next_in_row(&self, above: &Self::Line, here: &Self::Line, below: &Self::Line) -> V {
        self.next(above, here, below)
    }

    /// The same for the middle two of four lines.
    #[inline(always)]
    fn next_two(&self, [a, b, c, d]: [&Self::Line; 4]) -> [V; 2] {
        [self.next(a, b, c), self.next(b, c, d)]
    }
}

/// Work that can be done with any such circuit.
pub(super) trait TableJob<V> {
    fn run_with(self, circuit: &impl TableCircuit<V>);
}

/// Runs `job` with the fastest circuit for `rule`.
#[inline(always)]
pub(super) fn run<V: Lanes>(rule: &TableRule, job: impl TableJob<V>) {
    match (rule.neighbourhood, rule.counts) {
        (Neighbourhood::Hexagonal, Some(counts)) => {
            job.run_with(&Hexagonal(Polynomial::new(counts)))
        }
        (Neighbourhood::VonNeumann, Some(counts)) => {
            job.run_with(&VonNeumann(Polynomial::new(counts)))
        }
        _ if V::HAS_SHUFFLE => job.run_with(&ByShuffles::new(rule)),
        _ => job.run_with(&ByBytes(&rule.answers)),
    }
}

impl<V: Lanes> Line<V> for [V; 3] {
    #[inline(always)]
    fn of(left: V, middle: V, right: V) -> Self {
        [left, middle, right]
    }

    #[inline(always)]
    fn shifted_up(&self) -> Self {
        let [a, b, c] = *self;
        [a.shift_left::<1>(), b.shift_left::<1>(), c.shift_left::<1>()]
    }

    #[inline(always)]
    fn shifted_down(&self) -> Self {
        let [a, b, c] = *self;
        [a.shift_right::<1>(), b.shift_right::<1>(), c.shift_right::<1>()]
    }
}

struct Hexagonal(Polynomial);

impl<V: Lanes> TableCircuit<V> for Hexagonal {
    type Line = [V; 3];

    #[inline(always)]
    fn next(&self, &[nw, n, _]: &[V; 3], &[w, cell, e]: &[V; 3], &[_, s, se]: &[V; 3]) -> V {
        let none = V::splat(0);
        let mut walk = Walk::start(Sum::of(nw, n, w), Sum::of(e, s, se));
        self.0.next(cell, walk.advance(Sum { ones: cell, twos: none }))
    }
}

struct VonNeumann(Polynomial);

impl<V: Lanes> TableCircuit<V> for VonNeumann {
    type Line = [V; 3];

    #[inline(always)]
    fn next(&self, &[_, n, _]: &[V; 3], &[w, cell, e]: &[V; 3], &[_, s, _]: &[V; 3]) -> V {
        let alone = |ones| Sum { ones, twos: V::splat(0) };
        self.0.next(cell, Walk::start(Sum::of(w, cell, e), alone(n)).advance(alone(s)))
    }
}
