//! A show as a snapshot.

use super::act::Programme;
use super::audition::Audition;
use super::event::Stage;
use super::state::Show;
use crate::board::Board;
use crate::board::grid::Grid;
use crate::board::kind::Kind;
use crate::board::row::Row;
use crate::draw::ShowColor;
use crate::player::Player;
use crate::player::game::Game;
use crate::slot::Slot;
use crate::snapshot::{Envelope, SnapshotError};

/// The bytes that [`Show::save`] writes between the audition and the player.
const COURSE_LEN: usize = 3 * size_of::<u8>() + 6 * size_of::<u16>() + 3 * size_of::<u32>();

impl<
    const W: usize,
    const H: usize,
    R: Row,
    C: ShowColor,
    const AGE_BITS: usize,
    K: Kind,
    P: Programme,
> Show<Grid<W, H, R>, C, AGE_BITS, K, P>
{
    /// The bytes that [`save`](Self::save) needs.
    pub const SNAPSHOT_LEN: usize = Self::snapshot_len_for(size_of::<Grid<W, H, R>>());
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind, P: Programme>
    Show<B, C, AGE_BITS, K, P>
{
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
        let index = |index: Slot<usize>| index.get().map_or(u16::MAX, |index| index as u16);
        self.envelope().write(bytes, |out| {
            self.audition.save(out);
            out.u8(self.stage as u8);
            out.u32(self.frames);
            out.u16(index(self.act));
            out.u16(self.ticket);
            out.u16(index(self.next_act));
            out.u16(self.next_ticket);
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
        // Today's programme may lack an act that was saved. That then means a plain soup.
        let (acts, board) = (self.settings.programme(), self.player.board());
        let fits = |&index: &usize| acts.get(index).is_some_and(|act| act.fits(board));
        let index = |index: u16| Some(index.into()).filter(fits).into();
        let saved = &mut self.envelope().open(bytes)?;
        self.audition.restore(saved);
        self.stage = *Stage::ALL.get(usize::from(saved.u8())).unwrap_or(&Stage::Waiting);
        self.frames = saved.u32();
        // Where an index has all 32 bits, as in snapshots from before the tickets, its top half reads as ticket 0.
        (self.act, self.ticket) = (index(saved.u16()), saved.u16());
        (self.next_act, self.next_ticket) = (index(saved.u16()), saved.u16());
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
