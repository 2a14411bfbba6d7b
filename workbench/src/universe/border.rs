//! Borders that nobody asked for.
//!
//! A pattern that names no board means Golly's unbounded plane. Some places must put it on a board
//! all the same. That makes no difference until the pattern reaches the border, so the universe
//! records when it does.

use std::fmt;

use embedded_life_plane::Area;

use crate::settings::size::BoardSize;

/// Why a pattern is on a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BorderReason {
    Asked,
    Panel,
    Console,
    BirthOnZero,
    /// One has been stamped on a board that was there.
    Methuselah,
}

/// The moment at which a pattern first touched such a border.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BorderContact {
    pub reason: BorderReason,
    pub size: BoardSize,
    pub generation: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UnaskedBorder {
    Clear(BorderReason),
    Reached(BorderContact),
}

impl fmt::Display for BorderContact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { reason, size, generation } = self;
        let why = match reason {
            BorderReason::Asked => "this board has a border",
            BorderReason::Methuselah => "its famous result needs the plane",
            BorderReason::Panel => "a panel has a border",
            BorderReason::Console => "--edges open gives the console the plane",
            BorderReason::BirthOnZero => "a rule with B0 needs a border",
        };
        write!(
            f,
            "the pattern reached the border of the {size} board at generation {generation}, so from here it may differ from Golly's unbounded plane; {why}"
        )
    }
}

/// The fewest cells between `inner` and a side of `outer`.
pub(super) fn margin(outer: Area, inner: Area) -> u64 {
    let left = inner.x - outer.x;
    let top = inner.y - outer.y;
    let right = outer.right() - inner.right();
    let bottom = outer.bottom() - inner.bottom();
    left.min(top).min(right).min(bottom).max(0) as u64
}
