//! The course of a game: it enters, plays, is held, and leaves.
//!
//! [`Show::advance`] is a state machine over those stages, and takes one step of it in each frame.
//! What time is left goes to the audition for the next game.

use rand_core::Rng;

use super::act::Act;
use super::event::{Ending, Event, Stage};
use super::movement::{self, QUIET_GENERATIONS};
use super::settings::Settings;
use super::transition::Transition;
use super::{Show, ShowColor};
use crate::board::Board;
use crate::board::sealed::Seal;
use crate::draw::style::has_shades;
use crate::rule::Family;
use crate::state::slot::Slot;
use crate::watch::Verdict;

impl<
    B: Board,
    C: ShowColor,
    const AGE_BITS: usize,
    A: Family,
    const STATE_BITS: usize,
    const HUE_BITS: usize,
> Show<B, C, AGE_BITS, A, STATE_BITS, HUE_BITS>
{
    /// The second half of a frame: moves the show on, and works on the audition.
    // Out of line, its stack is not added to that of drawing.
    #[inline(never)]
    pub fn advance<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        self.open_if_waiting(rng);
        if self.is_paused {
            return;
        }
        if !self.player.display_state.continue_cross_fade() {
            self.move_on(rng);
        }
        // While a game enters, the audition's board holds its cells.
        if self.stage != Stage::Entering {
            self.audition();
        }
    }

    fn move_on<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        self.player.display_state.let_time_pass();
        self.frames = self.frames.saturating_add(1);
        match self.stage {
            Stage::Waiting | Stage::Entering => self.come_in(),
            Stage::Playing => self.play(rng),
            Stage::Holding if self.is_dismissed || self.frames >= self.settings.hold() => {
                self.enter(Stage::Leaving);
            }
            Stage::Holding => {}
            Stage::Leaving => self.go_out(rng),
        }
    }

    /// The first game has had no audition and needs no change-over. It is the one that a player
    /// would draw from the same generator.
    pub(super) fn open_if_waiting<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        if self.stage == Stage::Waiting {
            self.choose_next_act(0, 0);
            let act = self.act_at(self.next_act);
            act.seed_board(self.audition.trial.board_mut(), &mut || rng.next_u32());
            if self.is_drawn_on {
                self.audition.trial.board_mut().clear();
            }
            self.begin_game(rng.next_u32());
            self.finish_entering();
        }
    }

    /// Brings in all the cells that are still to come, at once.
    pub(super) fn finish_entering(&mut self) {
        let cells = self.audition.trial.board().words();
        // Adding, not copying, keeps a pattern that was dropped before the first frame.
        let board = self.player.board_mut().words_mut(Seal);
        for (word, cells) in board.iter_mut().zip(cells) {
            *word |= cells;
        }
        self.enter(Stage::Playing);
    }

    pub(super) fn transition(&self) -> Transition {
        Transition::new::<C>(self.settings.change_over.or(Transition::usual_frames::<C>()))
    }

    pub(super) const fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.frames = 0;
        if matches!(stage, Stage::Leaving) {
            // The order to end the game has been carried out.
            self.is_dismissed = false;
        }
    }

    fn come_in(&mut self) {
        let transition = self.transition();
        if self.frames > transition.frames.into() {
            return self.enter(Stage::Playing);
        }
        let source = self.audition.trial.board();
        transition.move_cells(self.player.board_mut(), Some(source), self.frames - 1);
    }

    fn play<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let act = self.act_at(self.act);
        let generation = u32::try_from(self.player.generation()).unwrap_or(u32::MAX);
        let verdict = self.player.verdict();
        let is_extinct = matches!(verdict, Some(Verdict::Extinct { .. }));
        let why = match verdict {
            // The first frame may have an event already.
            _ if self.frames == 1 => return self.step(act),
            _ if self.is_dismissed => Ending::Dismissed,
            _ if generation >= self.time_limit(act) => Ending::TimeUp,
            Some(verdict) if act.is_soup() || is_extinct => Ending::Finished(verdict),
            _ if self.player.game.quiet_for >= QUIET_GENERATIONS => Ending::Quiet,
            _ => return self.step(act),
        };
        let mut length = generation;
        if let Ending::Finished(verdict) = why {
            if self.send_glider(rng) {
                return;
            }
            length = verdict.since() as u32;
            self.record = self.record.max(length);
        }
        self.event = Slot::Full(Event::Ended { why, length, record: self.record });
        let is_worth_holding = !self.is_dismissed && self.player.cells().population() > 0;
        self.enter(if is_worth_holding { Stage::Holding } else { Stage::Leaving });
    }

    fn step(&mut self, act: &Act<A>) {
        self.player.prepare_step();
        movement::step(&mut self.player.game, act.floor);
        self.player.display_state.start_cross_fade();
    }

    fn send_glider<R: Rng + ?Sized>(&mut self, rng: &mut R) -> bool {
        let Slot::Full((most, send)) = self.settings.gliders else {
            return false;
        };
        if self.gliders_sent >= most {
            return false;
        }
        let is_sent = send(self.player.board_mut(), rng.next_u32());
        if is_sent {
            self.gliders_sent += 1;
            self.event = Slot::Full(Event::GliderSent);
        }
        is_sent
    }

    fn go_out<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let transition = self.transition();
        // For a cut, all the cells go at once. So do any that a restored show has left over.
        if transition.frames == 0 || self.frames > transition.frames.into() {
            self.player.cells_mut().clear();
        }
        if self.player.cells().population() == 0 {
            // The trails of cells that faded out were never seen, and must not appear now.
            if AGE_BITS > 0 && self.frames > 1 {
                self.player.display_state.forget_ages();
                self.invalidate();
            }
            let act = self.act_at(self.next_act);
            let winner = self.audition.winner();
            act.seed_board_from(self.audition.trial.board_mut(), winner);
            self.begin_game(rng.next_u32());
            if transition.frames == 0 {
                self.finish_entering();
            }
            return;
        }
        // A cell is killed once it has faded away.
        if let Some(frame) = self.frames.checked_sub(transition.fade_frames.into()) {
            transition.move_cells(self.player.board_mut(), None, frame);
            for plane in self.player.cells_mut().planes_mut() {
                transition.move_cells(plane, None, frame);
            }
        }
    }

    /// Brings on the game whose cells are on the audition's board. The next audition starts from
    /// `seed`.
    fn begin_game(&mut self, seed: u32) {
        let act = self.act_at(self.next_act);
        self.act = self.next_act;
        self.player.set_generation(0);
        self.player.set_rule(act.rule.unwrap_or(self.settings.rule()));
        self.player.set_edges(act.edges.unwrap_or(self.settings.edges));
        self.apply_theme();
        self.player.scatter_hues(seed, act.is_symmetric());
        self.gliders_sent = 0;
        let is_listed = self.act < self.settings.programme().len();
        self.event = Slot::Full(Event::Began { act: is_listed.then_some(self.act) });
        self.choose_next_act(self.act.saturating_add(1), seed);
        self.enter(Stage::Entering);
    }

    /// Gives the player the colours of the act on stage.
    pub(super) fn apply_theme(&mut self) {
        if has_shades::<C>() {
            let act = self.act_at(self.act);
            if HUE_BITS > 0 {
                self.player.set_spectrum(act.spectrum.or(self.settings.spectrum.get()));
            }
            let own = self.settings.style;
            let style = act.theme.map_or(own, |theme| own.with_colors_of(theme.aged_style()));
            if style != *self.player.display_state.style() {
                self.player.set_style(style);
            }
        }
    }

    /// Starts to audition for the first act from `place` on that fits. If there is none, the
    /// place is just past the programme's end.
    pub(super) fn choose_next_act(&mut self, place: usize, seed: u32) {
        let programme = self.settings.programme();
        let mut places = (place..programme.len()).chain(0..programme.len());
        let fitting = places.find(|&place| self.can_play(&programme[place]));
        self.next_act = fitting.unwrap_or(programme.len());
        self.audition.restart(seed);
    }

    fn audition(&mut self) {
        let act = self.act_at(self.next_act);
        if act.is_soup() {
            self.audition.trial.set_rule(act.rule.unwrap_or(self.settings.rule()));
            self.audition.trial.set_edges(act.edges.unwrap_or(self.settings.edges));
            let steps = self.settings.audition_steps(self.player.board());
            let done = self.audition.work(act, self.time_limit(act), steps);
            self.audition_steps = self.audition_steps.wrapping_add(done.into());
        }
    }

    /// A place that is not in the programme, or whose act does not fit, means a plain soup.
    fn act_at(&self, place: usize) -> &'static Act<A> {
        let listed = self.settings.programme().get(place);
        listed.filter(|act| self.can_play(act)).unwrap_or(&Settings::<B, C, A>::SOUPS[0])
    }

    fn can_play(&self, act: &Act<A>) -> bool {
        act.fits(self.player.board()) && act.rule.is_none_or(|rule| rule.state_bits() <= STATE_BITS)
    }

    fn time_limit(&self, act: &Act<A>) -> u32 {
        act.time_limit.unwrap_or(self.settings.time_limit(self.player.board()))
    }
}
