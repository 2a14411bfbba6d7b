//! The one loop that the simulator and every firmware run: draw, then step.
//!
//! A player is two halves. Its [`Game`] evolves the cells and knows nothing of displays. Its
//! [`DisplayState`] remembers what the display holds, so that a frame need send only what differs.

mod building;
pub(crate) mod game;
mod saving;

use embedded_graphics::prelude::{DrawTarget, PixelColor};
use embedded_graphics::primitives::Rectangle;
use rand_core::Rng;

use crate::board::kind::{BoardOf, HueCount, Kind, Plain, StateCount};
use crate::board::{Board, Density};
use crate::draw::display_state::{DisplayState, FrameCells};
use crate::draw::{Caption, Frame, Level, Lighting, ShowColor, Spectrum, Style, hues};
use crate::rule::{Edges, Family};
use crate::slot::Slot;
use crate::watch::Verdict;
use game::Game;

/// Plays Life on a display: draws what changed, steps, and reseeds when the board has finished.
///
/// It never sleeps, so call [`frame`](Self::frame) as often as you want a generation. That waits
/// for the display's bus; an async task uses [`begin_frame`](Self::begin_frame) instead. It holds
/// two boards, the current one and the one on the display, and never puts either on the stack, so
/// it can live in a `static`: see [`Style::blank`].
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use embedded_life::{Grid, Player, Style};
/// use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
///
/// let mut display = MockDisplay::new();
/// display.set_allow_overdraw(true);
/// let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
/// let mut player = Player::<Grid<64, 64>, _>::new(Style::new(BinaryColor::On, BinaryColor::Off));
/// for _ in 0..10 {
///     player.frame(&mut display, &mut rng).unwrap();
/// }
/// assert_eq!(player.generation(), 10);
/// ```
///
/// # Ages
///
/// With `AGE_BITS` of 2, 3 or 4 and a style from [`Theme::aged_style`](crate::Theme::aged_style),
/// new cells glow and dead ones leave a trail, for 2, 6 or 14 frames. Each bit takes one more
/// board of memory. Ages only colour the picture; they never touch the cells.
///
/// # Other rules, and inherited colour
///
/// The last parameter is a [`CellKind`](crate::board::CellKind). It names the [`Family`] of rules,
/// and makes room for dying states and for hues that a newborn takes from its parents.
pub struct Player<B, C, const AGE_BITS: usize = 0, K: Kind = Plain> {
    pub(crate) game: Game<B, K>,
    pub(crate) display_state: DisplayState<B, C, AGE_BITS, K>,
    // The rest starts as zeros, as the two halves above do, so that a `static` player takes no
    // flash.
    density: Slot<Density>,
    keeps_finished_board: bool,
    /// Something has been put on the board.
    is_seeded: bool,
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize, K: Kind> Player<B, C, AGE_BITS, K> {
    /// The frame that a display with this bounding box needs.
    pub(crate) fn frame_for(&mut self, display: Rectangle) -> Frame<'_, B, C> {
        let cells = self.game.cells();
        let rule = self.game.rule();
        let dying = &cells.planes()[..rule.state_bits().min(K::States::BITS)];
        if K::States::BITS > 0 {
            self.display_state.note_states(rule.states());
        }
        self.display_state
            .begin_frame(FrameCells { live: cells.live(), dying, states: rule.states() }, display)
    }

    /// Draws the current generation, then moves on to the next. It blocks while the display does.
    /// Afterwards [`board`](Self::board) is one generation ahead of the panel.
    ///
    /// # Errors
    ///
    /// The display's own. The board then stays where it is, and the next frame is drawn whole.
    pub fn frame<D, R>(&mut self, display: &mut D, rng: &mut R) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = C>,
        R: Rng + ?Sized,
    {
        self.seed_if_blank(rng);
        self.draw(display)?;
        self.advance(rng);
        Ok(())
    }

    /// Like [`frame`](Self::frame), with a caption. Only this method links text drawing.
    ///
    /// # Errors
    ///
    /// As for [`frame`](Self::frame).
    pub fn frame_with_caption<D, R>(
        &mut self,
        display: &mut D,
        rng: &mut R,
        caption: &Caption<'_, C>,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = C>,
        R: Rng + ?Sized,
    {
        self.seed_if_blank(rng);
        self.draw(display)?;
        caption
            .draw(self.generation(), self.board().population(), display)
            .inspect_err(|_| self.invalidate())?;
        self.advance(rng);
        Ok(())
    }

    /// The first half of a frame: brings the display up to date.
    ///
    /// # Errors
    ///
    /// The display's own. The next picture is then drawn whole.
    pub fn draw<D: DrawTarget<Color = C>>(&mut self, display: &mut D) -> Result<(), D::Error> {
        self.frame_for(display.bounding_box()).draw(display)
    }

    /// The first half of a frame, for you to send: what a display with this bounding box needs.
    /// `rng` seeds the very first board. Follow it with [`advance`](Self::advance).
    pub fn begin_frame<R: Rng + ?Sized>(
        &mut self,
        display: Rectangle,
        rng: &mut R,
    ) -> Frame<'_, B, C> {
        self.seed_if_blank(rng);
        self.frame_for(display)
    }

    /// The second half of a frame: steps, or reseeds if the board has finished.
    /// Call it several times between draws to play faster than the display can.
    pub fn advance<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        if self.display_state.continue_cross_fade() {
            return;
        }
        let is_over = !self.keeps_finished_board && self.verdict().is_some();
        if is_over || !self.is_seeded {
            self.display_state.let_time_pass();
            self.reseed(rng);
        } else {
            self.step();
        }
        self.display_state.start_cross_fade();
    }

    /// Runs one generation, with no cross-fade, and never reseeds.
    pub fn step(&mut self) {
        self.prepare_step();
        self.game.step();
    }

    /// All of a step that concerns the display.
    pub(crate) fn prepare_step(&mut self) {
        self.display_state.cut_cross_fade();
        self.display_state.let_time_pass();
        self.display_state.pass_hues_on(self.game.cells().live(), self.edges(), self.generation());
    }

    /// Counts one generation, which `work_out` puts on the board. This is for cells that are
    /// stepped elsewhere, so that their ages still fade. Neither the watch nor hues follow them.
    pub fn step_by_hand(&mut self, work_out: impl FnOnce(&mut BoardOf<K, B>)) {
        self.display_state.let_time_pass();
        work_out(self.board_mut());
        self.set_generation(self.generation().saturating_add(1));
    }

    /// Starts again from a random board at generation 0.
    pub fn reseed<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let density = self.density.or(Density::HALF);
        self.board_mut().randomize_with(rng, density);
        self.set_generation(0);
        self.scatter_hues(self.board().words()[0], false);
    }

    /// Drops all glow and trails.
    pub(crate) fn settle(&mut self) {
        self.display_state.settle(self.game.cells().live());
    }

    pub(crate) fn scatter_hues(&mut self, seed: u32, is_mirrored: bool) {
        if K::Hues::BITS > 0 {
            hues::scatter(self.hues_mut(), seed, is_mirrored);
        }
    }

    /// Makes the next picture a whole one. Call this when the display has lost its contents:
    /// after a reset, after drawing over the board, or when a buffered driver fails to flush.
    pub const fn invalidate(&mut self) {
        self.display_state.invalidate();
    }

    /// The current generation's cells. With two states that is a `B`, and with more it is a
    /// [`StateGrid`](crate::board::StateGrid) of them.
    pub fn board(&self) -> &BoardOf<K, B> {
        K::States::board(self.game.cells())
    }

    /// The cells, to edit; keep their size. The player forgets its verdict, and will not seed
    /// over them until they have finished.
    pub fn board_mut(&mut self) -> &mut BoardOf<K, B> {
        self.is_seeded = true;
        self.display_state.cut_cross_fade();
        K::States::board_mut(self.game.cells_mut())
    }

    /// The binary digits of each cell's hue, the lowest first.
    pub fn hues(&self) -> &[B] {
        self.display_state.boards.hues.as_ref()
    }

    /// The same, to edit; keep their size. The next picture is drawn whole.
    pub fn hues_mut(&mut self) -> &mut [B] {
        self.invalidate();
        self.display_state.boards.hues.as_mut()
    }

    /// Generations since the board was seeded. It stops at `u64::MAX`.
    pub const fn generation(&self) -> u64 {
        self.game.generation()
    }

    /// Renumbers the current generation, as when resuming a saved board.
    pub const fn set_generation(&mut self, generation: u64) {
        self.game.set_generation(generation);
    }

    /// What has become of the board, if it has finished. `since` is a generation of this player.
    pub fn verdict(&self) -> Option<Verdict> {
        self.game.verdict()
    }

    /// The rule in play.
    pub const fn rule(&self) -> K::Family {
        self.game.rule()
    }

    /// Changes the rule. Giving the rule in play does nothing, so a switch can be polled.
    ///
    /// # Errors
    ///
    /// If it has more states than the player has room for. A rule of two states always fits.
    pub fn set_rule(&mut self, rule: K::Family) -> Result<(), <K::Family as Family>::Error> {
        rule.check_states(K::States::COUNT)?;
        self.game.set_rule(rule);
        Ok(())
    }

    /// The edges in play.
    pub const fn edges(&self) -> Edges {
        self.game.edges()
    }

    /// Changes the edges. Giving the edges in play does nothing.
    pub const fn set_edges(&mut self, edges: Edges) {
        self.game.set_edges(edges);
    }

    /// Changes how full a reseeded board is.
    pub const fn set_density(&mut self, density: Density) {
        self.density = Slot::Full(density);
    }

    /// Says whether a finished board gives way to a random one, as it does by default.
    /// A player that was given no cells is seeded once either way.
    pub const fn set_reseeding(&mut self, reseeds: bool) {
        self.keeps_finished_board = !reseeds;
    }

    /// Changes the style. The next picture is drawn whole; what the old one covered is left.
    pub fn set_style(&mut self, style: Style<C>) {
        self.display_state.set_style(style);
    }

    fn seed_if_blank<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        if !self.is_seeded {
            self.reseed(rng);
        }
    }
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind> Player<B, C, AGE_BITS, K> {
    /// Colours each cell by its inherited hue, or with `None` by the style.
    ///
    /// In a player with no hues, it does not compile:
    ///
    /// ```compile_fail,E0080
    /// use embedded_graphics::pixelcolor::Rgb565;
    /// use embedded_life::{Grid, Player, Theme, draw::Spectrum};
    ///
    /// Player::<Grid<8, 8>, Rgb565>::new(Theme::FIRE.style()).set_spectrum(Some(&Spectrum::NEON));
    /// ```
    pub fn set_spectrum(&mut self, spectrum: Option<&Spectrum>) {
        const { assert!(K::Hues::BITS > 0, "a spectrum needs hues, as in `CellKind<Rule, 2, 16>`") };
        self.display_state.set_spectrum(spectrum);
    }

    /// Corrects colours for LEDs, or with `None` leaves them as they are. A mono display is never
    /// dimmed.
    pub fn set_lighting(&mut self, lighting: Option<Lighting>) {
        self.display_state.set_lighting(lighting);
    }

    /// Whether the last frame was dimmer than its brightness, to keep to its cap.
    pub const fn is_capped(&self) -> bool {
        self.display_state.effects.dimming > 0
    }

    /// From now on, works out the [`level`](Self::level) of each frame, from the colours that are sent.
    pub fn measure_frames(&mut self) {
        self.display_state.measure_frames();
    }

    /// How much light the frame that was last begun gives. Ask before the next step.
    ///
    /// For LEDs, full is what an eye takes for white at their brightness and under their cap.
    /// Until [`measure_frames`](Self::measure_frames) is called, cells count only as alive or dead.
    pub fn level(&self) -> Level {
        self.display_state.level(self.game.cells().live())
    }

    /// Slows the game to one generation in this many frames, which fade from each picture to the
    /// next. A mono display cannot fade, and only waits. The default is 1.
    pub const fn set_frames_per_generation(&mut self, frames: u8) {
        self.display_state.set_frames_per_generation(frames);
    }
}
