//! A player as a snapshot.

use embedded_graphics::prelude::PixelColor;

use super::Player;
use super::game::Game;
use crate::board::kind::Kind;
use crate::board::row::Row;
use crate::board::{Board, Density, Grid};
use crate::draw::ShowColor;
use crate::draw::display_state::DisplayState;
use crate::slot::Slot;
use crate::snapshot::{Envelope, Reader, SnapshotError, Writer};

impl<const W: usize, const H: usize, R: Row, C: PixelColor, const AGE_BITS: usize, K: Kind>
    Player<Grid<W, H, R>, C, AGE_BITS, K>
{
    /// The bytes that [`save`](Self::save) needs.
    pub const SNAPSHOT_LEN: usize = Self::snapshot_len_for(size_of::<Grid<W, H, R>>());
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize, K: Kind> Player<B, C, AGE_BITS, K> {
    pub(crate) const fn snapshot_len_for(board_bytes: usize) -> usize {
        let halves = Game::<B, K>::SNAPSHOT_LEN + DisplayState::<B, C, AGE_BITS, K>::SNAPSHOT_LEN;
        let settings = size_of::<Density>() + 2 * size_of::<bool>();
        Envelope::LEN + Self::BOARDS * board_bytes + halves + settings
    }

    /// The bytes that [`save`](Self::save) needs.
    pub fn snapshot_len(&self) -> usize {
        Self::snapshot_len_for(size_of_val(self.board().words()))
    }

    /// Writes all but the style to the start of `bytes`, as a [snapshot](crate::snapshot), and
    /// returns how many that took.
    ///
    /// # Errors
    ///
    /// If `bytes` is too short.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        self.envelope().write(bytes, |out| self.save_state(out))
    }

    pub(crate) fn save_state(&self, out: &mut Writer<'_>) {
        self.game.save(out);
        self.display_state.save(out);
        out.u32(self.density.or(Density::HALF).to_bits());
        out.flag(self.keeps_finished_board);
        out.flag(self.is_seeded);
    }

    /// Carries on from the snapshot at the start of `bytes`. The next picture is drawn whole.
    /// The saved lighting and slow play come back, unless this player has been given its own.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or not from a player of this size. Nothing then changes.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>
    where
        C: ShowColor,
    {
        self.restore_state(&mut self.envelope().open(bytes)?);
        Ok(())
    }

    pub(crate) fn restore_state(&mut self, saved: &mut Reader<'_>)
    where
        C: ShowColor,
    {
        self.game.restore(saved);
        self.display_state.restore(saved);
        self.density = Slot::Full(Density::from_bits(saved.u32()));
        self.keeps_finished_board = saved.flag();
        self.is_seeded = saved.flag();
    }

    /// Says, straight after [`restore`](Self::restore), that the display has kept its picture
    /// since the save, as e-paper does. The next frame then holds only changes.
    pub const fn trust_display(&mut self) {
        self.display_state.trust_display();
    }

    fn envelope(&self) -> Envelope {
        Envelope::new::<K>(*b"LifP", self.board(), AGE_BITS, self.snapshot_len())
    }
}
