//! Changing a show's settings, which it may be half-way through using.

use super::act::{ActError, Programme};
use super::event::Stage;
use super::glider;
use super::state::Show;
use super::timing::Tempo;
use crate::board::Board;
use crate::board::kind::{HueCount, Kind, StateCount};
use crate::draw::style::has_shades;
use crate::draw::{Lighting, ShowColor, Spectrum, Style};
use crate::rule::{Edges, Family};
use crate::slot::Slot;

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind, P: Programme>
    Show<B, C, AGE_BITS, K, P>
{
    /// Plays these acts in turn, from the next game on. One that does not [fit](super::Act::fits) is
    /// skipped, and if none fits, soups play. Giving the programme in play does nothing.
    ///
    /// # Errors
    ///
    /// If an act needs a family of rules, states or hues that the show's
    /// [`CellKind`](crate::board::CellKind) does not have, or has text that the font cannot write. The programme then stays as it was.
    pub fn set_programme(&mut self, programme: P) -> Result<(), ActError> {
        if !core::ptr::eq(programme.acts(), self.settings.programme()) {
            for (index, act) in programme.acts().iter().enumerate() {
                act.check::<C, K>(index)?;
            }
            if self.stage == Stage::Entering {
                // The length of its entrance may depend on the act.
                self.finish_entering();
            }
            self.settings.programme = Slot::Full(programme);
            // The game on stage is no act of this programme, so it ends as a soup would.
            self.act = Slot::Empty;
            self.choose_next_act(0, self.audition.winner());
        }
        Ok(())
    }

    /// The rule of acts that name none, from the next game on.
    ///
    /// # Errors
    ///
    /// If it has more states than the show has room for. A rule of two states always fits.
    pub fn set_rule(&mut self, rule: K::Family) -> Result<(), <K::Family as Family>::Error> {
        rule.check_states(K::States::COUNT)?;
        if rule != self.settings.rule() {
            self.settings.rule = Slot::Full(rule);
            self.prepare_audition();
            self.audition.restart(self.audition.winner());
        }
        Ok(())
    }

    /// The edges of acts that name none, from the next game on.
    pub fn set_edges(&mut self, edges: Edges) {
        if edges != self.settings.edges {
            self.settings.edges = edges;
            self.prepare_audition();
            self.audition.restart(self.audition.winner());
        }
    }

    /// The most generations that auditions may run in a frame. Zero switches them off.
    /// The default is 16, and fewer on boards larger than 128x64. For the gallery it is from 2 to 4.
    pub const fn set_audition_steps(&mut self, steps: u16) {
        self.settings.audition_steps = Slot::Full(steps);
    }

    /// Says how many milliseconds your frames are apart. The default holds, change-overs and
    /// openings, and the scrolling of text, then take as long as they do at eight frames a second.
    pub fn set_frame_ms(&mut self, milliseconds: u32) {
        let tempo = Tempo::of_frame_ms(milliseconds);
        if tempo != self.settings.tempo {
            self.settings.tempo = tempo;
            self.retime_change_over();
        }
    }

    /// For how many frames a game's last picture is held. The default is 20, and less
    /// in the gallery.
    pub const fn set_hold(&mut self, frames: u16) {
        self.settings.hold = Slot::Full(frames);
    }

    /// The generation at which a game that has not settled ends. The default is 64 times the sum of
    /// the board's width and height.
    pub const fn set_time_limit(&mut self, generations: u32) {
        self.settings.time_limit = Slot::Full(generations);
    }

    /// Sends a glider into a board that has settled, up to `most` times in a game, and ends the
    /// game only after that or if there is no room for one.
    pub const fn set_gliders(&mut self, most: u16) {
        self.settings.gliders = Slot::Full((most, glider::send));
    }

    /// Corrects colours for LEDs, or with `None` leaves them as they are. A mono display is never
    /// dimmed.
    pub fn set_lighting(&mut self, lighting: Option<Lighting>) {
        self.player.set_lighting(lighting);
    }

    /// As [`Player::measure_frames`](crate::Player::measure_frames).
    pub fn measure_frames(&mut self) {
        self.player.measure_frames();
    }

    /// As [`Player::set_frames_per_generation`](crate::Player::set_frames_per_generation). Call
    /// [`set_frame_ms`](Self::set_frame_ms) too, or more frames make holds and change-overs shorter.
    pub const fn set_frames_per_generation(&mut self, frames: u8) {
        self.player.set_frames_per_generation(frames);
    }

    /// For how many frames a game goes out, and the next one comes in. Zero is a cut, with no blank
    /// picture between the two, as e-paper wants. The default is 23, or 16 on a mono display, and less
    /// in the gallery.
    pub fn set_change_over(&mut self, frames: u8) {
        let frames = frames.into();
        if self.settings.change_over != Slot::Full(frames) {
            self.settings.change_over = Slot::Full(frames);
            self.retime_change_over();
        }
    }

    fn retime_change_over(&mut self) {
        // Under the new timing, some cells of a game that is coming in might miss their turn.
        if self.stage == Stage::Entering {
            self.finish_entering();
        }
        self.invalidate();
    }

    /// With `true`, the built-in programmes play in the colours of the show's style, and not in
    /// their own. Acts that you have given a theme or a spectrum keep it.
    pub fn set_imposing_style(&mut self, imposes_style: bool) {
        self.settings.imposes_style = imposes_style;
        self.apply_theme();
    }

    /// The spectrum of every act, unless you have given it colours of its own. In a show with no hues, it does not compile.
    pub fn set_spectrum(&mut self, spectrum: Option<&Spectrum>) {
        const { assert!(K::Hues::BITS > 0, "a spectrum needs hues, as in `CellKind<Rule, 2, 16>`") };
        self.chosen_spectrum.as_mut()[0] = spectrum.copied().into();
        self.apply_theme();
    }

    /// Changes the style. An act with a theme takes only its position and sizes.
    pub fn set_style(&mut self, style: Style<C>) {
        self.settings.style = style;
        if has_shades::<C>() && self.stage != Stage::Waiting {
            self.apply_theme();
            self.invalidate();
        } else {
            self.player.set_style(style);
        }
    }
}
