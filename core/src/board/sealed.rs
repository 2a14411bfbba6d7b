//! What keeps [`Board`](super::Board) closed to other crates.
//!
//! `Board` requires [`Storage`], and nobody outside this crate can name that trait or [`Seal`]. So
//! nobody can implement `Board`, or write to the words in a way that sets a row's spare bits.

use crate::rule::{Edges, TableRule};

/// A token that only this crate can make.
pub struct Seal;

pub trait Storage {
    #[doc(hidden)]
    fn words_mut(&mut self, _: Seal) -> &mut [u32];
}

pub trait TableStep {
    /// Each kind of board has its own scratch rows to do this in.
    #[doc(hidden)]
    fn step_table(&mut self, rule: &TableRule, edges: Edges, _: Seal);
}
