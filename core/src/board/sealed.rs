//! What keeps [`Board`](super::Board) closed to other crates.
//!
//! `Board` requires [`Storage`], and nobody outside this crate can name that trait or [`Seal`]. So
//! nobody can implement `Board`, or write to the words in a way that sets a row's spare bits.

/// A token that only this crate can make.
pub struct Seal;

pub trait Storage {
    #[doc(hidden)]
    fn words_mut(&mut self, _: Seal) -> &mut [u32];
}
