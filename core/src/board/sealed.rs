//! What keeps [`Board`](super::Board) closed to other crates.
//!
//! `Board` requires [`Storage`], and nobody outside this crate can name that trait or [`Seal`]. So
//! nobody can implement `Board`, or write to the words in a way that sets a row's spare bits.

use crate::rule::{Edges, Rule, TableRule};

/// A token that only this crate can make.
pub struct Seal;

#[doc(hidden)]
pub trait Storage {
    /// One word of the live cells, with the fewest checks that this kind of board allows.
    fn word(&self, i: usize, _: Seal) -> u32;

    /// The live cells.
    fn words_mut(&mut self, _: Seal) -> &mut [u32];

    /// The live cells, and each bit plane of the dying ones.
    #[inline(always)]
    fn planes_mut(&mut self, _: Seal) -> (&mut [u32], impl Iterator<Item = &mut [u32]>) {
        (self.words_mut(Seal), core::iter::empty())
    }

    /// Steps the live cells. Each kind of board has its own scratch rows to do this in.
    fn step_counted(&mut self, rule: Rule, edges: Edges, _: Seal);
    fn step_table(&mut self, rule: &TableRule, edges: Edges, _: Seal);
}
