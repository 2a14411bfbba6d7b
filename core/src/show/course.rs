//! The course of a game: it enters, opens, plays, is held, and leaves.
//!
//! [`Show::advance`] is a state machine over those stages, and takes one step of it in each frame.
//! What time is left goes to the audition for the next game.

use rand_core::Rng;

use super::act::Programme;
use super::event::{Ending, Event, Stage};
use super::gallery::Ticket;
use super::movement::{self, Judge, QUIET_GENERATIONS};
use super::seed::{BorrowedGrid, Opening, Start};
use super::state::Show;
use super::transition::Transition;
use crate::board::Board;
use crate::board::kind::{HueCount, Kind, StateCount};
use crate::board::sealed::{Seal, Storage};
use crate::draw::style::has_shades;
use crate::draw::{ShowColor, hues};
use crate::slot::Slot;
use crate::watch::Verdict;

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind, P: Programme>
    Show<B, C, AGE_BITS, K, P>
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
            Stage::Opening | Stage::Playing => self.play(rng),
            Stage::Holding if self.is_dismissed || self.frames >= self.hold() => {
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
            let act = self.settings.act(self.next_act);
            act.seed_board(&act.start, self.audition.trial.cells_mut(), &mut || rng.next_u32());
            if self.is_drawn_on {
                self.audition.trial.cells_mut().clear();
            }
            self.begin_game(rng.next_u32());
            self.finish_entering();
        }
    }

    /// Brings in all the cells that are still to come, at once.
    pub(super) fn finish_entering(&mut self) {
        let cells = self.audition.trial.cells().words();
        // Adding, not copying, keeps a pattern that was dropped before the first frame.
        let board = self.player.board_mut().words_mut(Seal);
        for (word, cells) in board.iter_mut().zip(cells) {
            *word |= cells;
        }
        self.enter(Stage::Playing);
    }

    /// Whether the game in play has an opening, and has not yet come alive.
    pub(super) fn is_opening(&self) -> bool {
        let has_opening = self.settings.act(self.act).open.is_some();
        has_opening && self.player.generation() == 0 && !self.skips_opening
    }

    pub(super) fn transition(&self) -> Transition {
        let (settings, act) = (&self.settings, self.settings.act(self.act));
        let default = act.default_times.in_color::<C>().change_over.on(self.player.board());
        Transition::new::<C>(settings.tempo.frames(
            &act.timing.change_over,
            settings.change_over,
            default,
        ))
    }

    fn hold(&self) -> u32 {
        let (settings, act) = (&self.settings, self.settings.act(self.act));
        let default = act.default_times.in_color::<C>().hold.on(self.player.board());
        settings.tempo.frames(&act.timing.hold, settings.hold, default).into()
    }

    pub(super) const fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.frames = 0;
        if matches!(stage, Stage::Leaving) {
            // The game is ending, as was asked.
            self.is_dismissed = false;
        }
    }

    fn come_in(&mut self) {
        let transition = self.transition();
        if self.frames > transition.frames.into() {
            return self.enter(Stage::Playing);
        }
        let source = self.audition.trial.cells().words();
        transition.move_cells(self.player.board_mut(), Some(source), self.frames - 1);
    }

    fn play<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let act = self.settings.act(self.act);
        let generation = u32::try_from(self.player.generation()).unwrap_or(u32::MAX);
        let between = self.player.display_state.effects.frames_between;
        let tempo = self.settings.tempo;
        if let Some(open) = act.open.filter(|_| self.is_opening()) {
            let own_time = act.timing.opening;
            let opening = Opening {
                elapsed: self.frames,
                own_time,
                tempo,
                frames_between_generations: between,
            };
            if open(
                &act.start,
                &mut BorrowedGrid::borrowing(self.player.game.cells_mut()),
                &opening,
            ) {
                return;
            }
        }
        let frames_played = generation.wrapping_mul(u32::from(between) + 1);
        let is_seen = frames_played >= tempo.frames_to_be_seen(&None);
        let verdict = self.player.verdict().filter(|verdict| match verdict {
            Verdict::Extinct { .. } => true,
            // Somebody chose these cells, so they stay until they have been seen.
            Verdict::Still { .. } if act.is_pattern() || self.skips_opening => is_seen,
            _ => !act.is_pattern(),
        });
        let why = match verdict {
            // The first frame may have an event already.
            _ if self.frames == 1 => return self.step(act.judge),
            _ if self.is_dismissed => Ending::Dismissed,
            _ if generation >= self.settings.time_limit(act, self.player.board()) => Ending::TimeUp,
            Some(verdict) => Ending::Finished(verdict),
            _ if self.player.game.quiet_for >= QUIET_GENERATIONS => Ending::Quiet,
            _ => return self.step(act.judge),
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
        let is_worth_holding = !self.is_dismissed && self.player.board().population() > 0;
        self.enter(if is_worth_holding { Stage::Holding } else { Stage::Leaving });
    }

    fn step(&mut self, judge: Option<Judge>) {
        self.player.prepare_step();
        movement::step(&mut self.player.game, judge);
        self.player.display_state.start_cross_fade();
    }

    fn send_glider<R: Rng + ?Sized>(&mut self, rng: &mut R) -> bool {
        let Slot::Full((most, send)) = self.settings.gliders else {
            return false;
        };
        if self.gliders_sent >= most {
            return false;
        }
        let is_sent = send(&mut BorrowedGrid::borrowing(self.player.board_mut()), rng.next_u32());
        if is_sent {
            self.gliders_sent += 1;
            self.event = Slot::Full(Event::GliderSent);
        }
        is_sent
    }

    fn go_out<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let transition = self.transition();
        let has_blanks = self.settings.act(self.act).default_times.in_color::<C>().has_blank_frames;
        let skips_blanks = !has_blanks && transition.frames > 0;
        // For a cut, all the cells go at once. So do any that a restored show has left over.
        let last_frame = u32::from(transition.frames) - u32::from(skips_blanks);
        if transition.frames == 0 || self.frames > last_frame {
            self.player.board_mut().clear();
        }
        if self.player.board().population() == 0 {
            // The trails of cells that faded out were never seen, and must not appear now.
            if AGE_BITS > 0 && self.frames > 1 {
                self.player.display_state.forget_ages();
                self.invalidate();
            }
            self.skips_opening = false;
            let act = self.settings.act(self.next_act);
            let winner = self.audition.winner();
            act.seed_game(&mut self.audition.trial, winner);
            self.begin_game(rng.next_u32());
            if transition.frames == 0 {
                self.finish_entering();
            } else if skips_blanks {
                self.frames = 1;
                self.come_in();
            }
            return;
        }
        // A cell is killed once it has faded away.
        if let Some(frame) = self.frames.checked_sub(transition.fade_frames.into()) {
            transition.move_cells(self.player.board_mut(), None, frame);
        }
    }

    /// Brings on the game whose cells are on the audition's board. The next audition starts from
    /// `seed`.
    fn begin_game(&mut self, seed: u32) {
        self.act = self.next_act;
        if K::States::BITS > 0 {
            self.ticket = self.next_ticket;
        }
        self.player.set_generation(0);
        self.settings.prepare(&mut self.player.game, self.settings.act(self.act), self.ticket);
        self.apply_theme();
        if K::Hues::BITS > 0 {
            self.give_hues(seed);
        }
        self.gliders_sent = 0;
        self.event = Slot::Full(Event::Began { act: self.act.get() });
        self.choose_next_act(self.act.get().map_or(0, |index| index + 1), seed);
        self.enter(Stage::Entering);
    }

    /// A picture has hues of its own. Any other game gets patches of them.
    fn give_hues(&mut self, seed: u32) {
        let act = self.settings.act(self.act);
        let Start::Picture(text, _) = act.start else {
            return self.player.scatter_hues(seed, act.is_symmetric());
        };
        // With fewer than 16 hues, the lowest digits are left out.
        for (digit, plane) in ((hues::MAX_BITS - K::Hues::BITS) as u8..).zip(self.player.hues_mut())
        {
            act.seed_board(&Start::Picture(text, Some(digit)), plane, &mut || seed);
        }
    }

    /// Gives the player the colours of the act on stage.
    pub(super) fn apply_theme(&mut self) {
        if has_shades::<C>() {
            let act = self.settings.act(self.act);
            let gives_way = act.has_default_colors && self.settings.imposes_style;
            if K::Hues::BITS > 0 {
                let chosen = self.chosen_spectrum.as_ref()[0].as_ref().get();
                let drawn;
                let spectrum = match act.start {
                    _ if !act.has_default_colors => act.spectrum,
                    _ if gives_way || chosen.is_some() => chosen,
                    Start::Drawn(pool) => {
                        drawn = (pool.spectrum)(self.ticket);
                        Some(&drawn)
                    }
                    _ => act.spectrum,
                };
                self.player.display_state.set_spectrum(spectrum);
            }
            let theme = act.theme.filter(|_| !gives_way);
            let own = self.settings.style;
            // An act that would have had a theme keeps its trails, and so does inherited colour.
            let own =
                if act.theme.is_some() || act.spectrum.is_some() { own.with_ages() } else { own };
            let style = theme.map_or(own, |theme| own.with_colors_of(theme.aged_style()));
            if style != *self.player.display_state.style() {
                self.player.set_style(style);
            }
        }
    }

    /// Starts to audition for the first act from `index` on that fits, or else for a plain soup.
    pub(super) fn choose_next_act(&mut self, index: usize, seed: u32) {
        let programme = self.settings.programme();
        let mut indices = (index..index + programme.len()).map(|index| index % programme.len());
        self.next_act = indices.find(|&index| programme[index].fits(self.player.board())).into();
        // Only the gallery has a use for it, and that has dying states.
        if K::States::BITS > 0 {
            self.next_ticket = (seed >> 16) as Ticket;
        }
        self.prepare_audition();
        self.audition.restart(seed);
    }

    /// Gives the audition the rule and the edges of the next act.
    pub(super) fn prepare_audition(&mut self) {
        let act = self.settings.act(self.next_act);
        self.settings.prepare(&mut self.audition.trial, act, self.next_ticket);
    }

    fn audition(&mut self) {
        let act = self.settings.act(self.next_act);
        if act.is_random() {
            let steps = self
                .settings
                .audition_steps(self.player.board(), K::Hues::BITS > 0 && act.spectrum.is_some());
            let done =
                self.audition.work(act, self.settings.time_limit(act, self.player.board()), steps);
            self.audition_steps = self.audition_steps.wrapping_add(done.into());
        }
    }
}
