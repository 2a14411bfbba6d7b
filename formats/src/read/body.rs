//! What every decoder gives: runs of cells, a size, or a fault.

use crate::error::Cause;
use crate::placement::Extent;

/// The largest size, count or coordinate. Two of them still add up within a `usize`.
pub(super) const MAX_EXTENT: i64 = 1_000_000_000;

/// Cells of one state side by side, from (`x`, `y`) rightwards.
#[derive(Clone, Copy)]
pub(crate) struct CellRun {
    pub x: i64,
    pub y: i64,
    pub len: i64,
    /// 1 is alive, and from 2 up is dying.
    pub state: u8,
}

impl CellRun {
    /// Gives it to a plane, on which the text starts at (`left`, `top`).
    #[inline]
    pub fn add_at(self, left: i64, top: i64, add: &mut dyn FnMut(std::ops::Range<i64>, i64, u8)) {
        let Self { x, y, len, state } = self;
        add(left.saturating_add(x)..left.saturating_add(x + len), top.saturating_add(y), state);
    }
}

/// Feeds each run of a body to a sink.
pub(crate) type Decoder = for<'a> fn(&'a str, &mut dyn FnMut(CellRun)) -> Result<'a, BodySize>;

/// What a decoder learns of a body's size.
#[derive(Clone, Copy)]
pub(crate) enum BodySize {
    /// Only the live cells tell.
    Unknown,
    /// It spells out this many columns and rows, dead ones included.
    Framed(Extent),
    /// It stops after this many rows, without the mark that should end it.
    Unclosed(usize),
}

/// An error whose line and column have not been counted yet.
pub(crate) struct Fault<'a> {
    pub cause: Cause,
    /// A part of the text that starts at the fault.
    pub at: &'a str,
}

pub(crate) type Result<'a, T> = std::result::Result<T, Fault<'a>>;

impl Cause {
    pub(crate) fn at(self, at: &str) -> Fault<'_> {
        Fault { cause: self, at }
    }
}
