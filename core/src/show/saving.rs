//! A show as a snapshot.

use super::audition::Audition;
use super::event::Stage;
use super::{Show, ShowColor};
use crate::board::Board;
use crate::board::grid::Grid;
use crate::board::kind::Kind;
use crate::board::row::Row;
use crate::player::Player;
use crate::player::game::Game;
use crate::slot::Slot;
use crate::snapshot::{Envelope, SnapshotError};

/// The bytes that [`Show::save`] writes between the audition and the player.
const COURSE_LEN: usize = 3 * size_of::<u8>() + 2 * size_of::<u16>() + 5 * size_of::<u32>();

impl<const W: usize, const H: usize, R: Row, C: ShowColor, const AGE_BITS: usize, K: Kind>
    Show<Grid<W, H, R>, C, AGE_BITS, K>
{
    /// The bytes that [`save`](Self::save) needs.
    pub const SNAPSHOT_LEN: usize = Self::snapshot_len_for(size_of::<Grid<W, H, R>>());
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind> Show<B, C, AGE_BITS, K> {
    /// The bytes that [`save`](Self::save) needs.
    pub fn snapshot_len(&self) -> usize {
        Self::snapshot_len_for(size_of_val(self.player.board().words()))
    }

    const fn snapshot_len_for(board_bytes: usize) -> usize {
        let player = Player::<B, C, AGE_BITS, K>::snapshot_len_for(board_bytes);
        let audition = Game::<B, K>::BOARDS * board_bytes + Audition::<B, K>::SNAPSHOT_LEN;
        player + audition + COURSE_LEN
    }

    /// Writes the game, the audition and the record to the start of `bytes`, as a
    /// [snapshot](crate::snapshot), and returns how many that took. Of the settings, only the
    /// lighting and slow play are saved.
    ///
    /// # Errors
    ///
    /// If `bytes` is too short.
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        let place = |place: Slot<usize>| place.get().map_or(u32::MAX, |place| place as u32);
        self.envelope().write(bytes, |out| {
            self.audition.save(out);
            out.u8(self.stage as u8);
            out.u32(self.frames);
            out.u32(place(self.act));
            out.u32(place(self.next_act));
            out.u16(self.gliders_sent);
            out.flag(self.is_paused);
            out.flag(self.is_dismissed);
            out.u32(self.record);
            out.u32(self.audition_steps);
            out.u16(self.player.display_state.effects.dimming);
            self.player.save_state(out);
        })
    }

    /// Carries on from the snapshot at the start of `bytes`. Make the settings first.
    /// The next picture is drawn whole.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or not from a show of this size. Nothing then changes.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        let acts = self.settings.programme().len();
        let place = |place: u32| usize::try_from(place).ok().filter(|&place| place < acts).into();
        let saved = &mut self.envelope().open(bytes)?;
        self.audition.restore(saved);
        self.stage = *Stage::ALL.get(usize::from(saved.u8())).unwrap_or(&Stage::Waiting);
        self.frames = saved.u32();
        self.act = place(saved.u32());
        self.next_act = place(saved.u32());
        self.gliders_sent = saved.u16();
        self.is_paused = saved.flag();
        self.is_dismissed = saved.flag();
        self.record = saved.u32();
        self.audition_steps = saved.u32();
        self.player.display_state.effects.dimming = saved.u16();
        self.event = Slot::Empty;
        self.prepare_audition();
        // A change of colours forgets what the display holds, so it comes before the player.
        self.apply_theme();
        self.player.restore_state(saved);
        Ok(())
    }

    /// As [`Player::trust_display`](crate::Player::trust_display).
    pub const fn trust_display(&mut self) {
        self.player.trust_display();
    }

    fn envelope(&self) -> Envelope {
        Envelope::new::<K>(*b"LifS", self.player.board(), AGE_BITS, self.snapshot_len())
    }
}
