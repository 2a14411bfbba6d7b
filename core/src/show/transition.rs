//! The timing of a change-over: when each turn of cells comes, and how long they take to fade.
//!
//! A third of the time goes on a cell's own fade, and the 16 turns are spread over the rest. A mono
//! display cannot fade, so there the turns have all of it.

use embedded_graphics::prelude::PixelColor;

use crate::board::Board;
use crate::board::sealed::Seal;
use crate::draw::change_over::{ChangeOver, FULL, TURNS, cells_with_turn};
use crate::draw::style::has_shades;
use crate::kernel::shape::WORD_BITS;

/// One half of a change-over: a game going out, or one coming in.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    /// How many frames it takes.
    pub frames: u16,
    /// How many of them one cell takes to fade.
    pub fade_frames: u16,
}

impl Transition {
    pub fn new<C: PixelColor>(frames: u16) -> Self {
        let fade_frames = if has_shades::<C>() { frames / 3 + 1 } else { 1 };
        Self { frames, fade_frames }
    }

    /// The frame in which the cells of a turn start to move.
    fn start_of(self, turn: u8) -> u32 {
        let spread = (u32::from(self.frames) + 1).saturating_sub(self.fade_frames.into());
        u32::from(turn) * spread / u32::from(TURNS)
    }

    /// How far each turn has got, `frames` into the transition.
    pub fn levels(self, frames: u32, is_leaving: bool) -> ChangeOver {
        let fade_frames = u32::from(self.fade_frames);
        let level_of = |turn: usize| {
            let faded = frames.saturating_sub(self.start_of(turn as u8)).min(fade_frames);
            let risen = (faded * u32::from(FULL) / fade_frames) as u8;
            if is_leaving { FULL - risen } else { risen }
        };
        ChangeOver { levels: core::array::from_fn(level_of), is_leaving }
    }

    /// Of the cells whose turn starts at `frame`, adds those alive in `source`. With no `source`,
    /// kills them.
    pub fn move_cells(self, board: &mut impl Board, source: Option<&[u32]>, frame: u32) {
        for turn in (0..TURNS).filter(|&turn| self.start_of(turn) == frame) {
            move_turn(board, source, turn);
        }
    }
}

/// The same for the cells of one turn.
pub(super) fn move_turn(board: &mut impl Board, source: Option<&[u32]>, turn: u8) {
    let mut i = 0;
    for y in 0..board.height() {
        for word in 0..board.width().div_ceil(WORD_BITS) {
            let due = cells_with_turn(turn, word * WORD_BITS, y);
            let (live, dying) = board.planes_mut(Seal);
            match source {
                Some(source) => live[i] |= source[i] & due,
                None => live[i] &= !due,
            }
            dying.for_each(|plane| plane[i] &= !due);
            i += 1;
        }
    }
}
