//! The one loop that the simulator and every firmware run: draw, then step.
//!
//! A player is two halves. Its [`Game`] evolves the cells and knows nothing of displays. Its
//! [`DisplayState`] remembers what the display holds, so that a frame need send only what differs.

pub(crate) mod game;

use embedded_graphics::prelude::{DrawTarget, PixelColor};
use embedded_graphics::primitives::Rectangle;
use rand_core::Rng;

use crate::board::density::Density;
use crate::board::grid::Grid;
use crate::board::row::Row;
use crate::board::{Board, StateGrid, shape_of};
use crate::draw::display_state::{self, DisplayState, Subject};
use crate::draw::{Caption, Frame, Lighting, ShowColor, Spectrum, Style, hues};
use crate::rule::Edges;
use crate::rule::{Family, Rule};
use crate::state::slot::Slot;
use crate::state::snapshot::{Envelope, Extras, Reader, SnapshotError, Writer};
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
/// # let mut display = MockDisplay::new();
/// # display.set_allow_overdraw(true);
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
/// `A` is the [`Family`] of rules that it plays, and only that family's code is linked. A
/// Generations rule needs `STATE_BITS` for its dying cells, each of which takes two boards. With
/// `HUE_BITS` of 1 to 4 and a [`Spectrum`], a newborn takes its colour from its parents.
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb565;
/// use embedded_life::{Grid, Player, Theme, draw::Spectrum, rule::Generations};
///
/// let mut player = Player::<Grid<64, 32>, Rgb565, 0, Generations, 2, 4>::of_family(Theme::FIRE.aged_style());
/// player.set_rule(Generations::STAR_WARS);
/// player.set_spectrum(Some(&Spectrum::SUNSET));
/// ```
#[derive(Clone, Debug)]
pub struct Player<
    B,
    C,
    const AGE_BITS: usize = 0,
    A = Rule,
    const STATE_BITS: usize = 0,
    const HUE_BITS: usize = 0,
> {
    pub(crate) game: Game<B, A, STATE_BITS>,
    pub(crate) display_state: DisplayState<B, C, AGE_BITS, STATE_BITS, HUE_BITS>,
    // The rest starts as zeros, as the two halves above do, so that a `static` player takes no
    // flash.
    density: Slot<Density>,
    keeps_finished_board: bool,
    /// Something has been put on the board.
    is_seeded: bool,
}

impl<const W: usize, const H: usize, R: Row, C: PixelColor, const AGE_BITS: usize>
    Player<Grid<W, H, R>, C, AGE_BITS>
{
    /// A player of Conway's rule on a torus, which seeds its grid at random in the first frame.
    pub const fn new(style: Style<C>) -> Self {
        Self::of_family(style)
    }
}

impl<
    const W: usize,
    const H: usize,
    R: Row,
    C: PixelColor,
    const AGE_BITS: usize,
    A: Family,
    const STATE_BITS: usize,
    const HUE_BITS: usize,
> Player<Grid<W, H, R>, C, AGE_BITS, A, STATE_BITS, HUE_BITS>
{
    /// The bytes that [`save`](Self::save) needs.
    pub const SNAPSHOT_LEN: usize = Self::snapshot_len_for(size_of::<Grid<W, H, R>>());

    /// As [`new`](Player::new), for a player whose type names a family of rules or more bit planes.
    pub const fn of_family(style: Style<C>) -> Self {
        let ages = [const { Grid::new() }; AGE_BITS];
        let shown_dying = [const { Grid::new() }; STATE_BITS];
        let hues = [const { Grid::new() }; HUE_BITS];
        Self::assemble(
            StateGrid::EMPTY,
            DisplayState::new(Grid::new(), ages, shown_dying, hues, style),
        )
    }
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize> Player<B, C, AGE_BITS> {
    /// A player that starts from `board`, and works in `spare` and `ages`.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    pub fn from_boards(board: B, spare: B, ages: [B; AGE_BITS], style: Style<C>) -> Self {
        let mut others = core::iter::once(spare).chain(ages);
        Self::from_board_with(board, || others.next().expect("there is one for each use"), style)
    }
}

impl<
    B: Board,
    C: PixelColor,
    const AGE_BITS: usize,
    A: Family,
    const STATE_BITS: usize,
    const HUE_BITS: usize,
> Player<B, C, AGE_BITS, A, STATE_BITS, HUE_BITS>
{
    /// What a snapshot says of this type.
    pub(crate) const EXTRAS: Extras = [A::SNAPSHOT_CODE, STATE_BITS as u8, HUE_BITS as u8];

    /// A player of any family that starts from `board`, and calls `another` for each of the other
    /// boards that it needs.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    pub fn from_board_with(board: B, mut another: impl FnMut() -> B, style: Style<C>) -> Self {
        let shape = shape_of(&board);
        let mut blank = |_| {
            let mut plane = another();
            assert!(shape_of(&plane) == shape, "the boards differ in size");
            plane.clear();
            plane
        };
        let mut shown = blank(0);
        shown.copy_from(&board);
        let ages = core::array::from_fn(&mut blank);
        let shown_dying = core::array::from_fn(&mut blank);
        let hues = core::array::from_fn(&mut blank);
        let cells = StateGrid::new(board, core::array::from_fn(&mut blank));
        let mut player =
            Self::assemble(cells, DisplayState::new(shown, ages, shown_dying, hues, style));
        player.is_seeded = true;
        hues::scatter(&mut player.display_state.hues, 0, false);
        player
    }

    const fn assemble(
        cells: StateGrid<B, [B; STATE_BITS]>,
        display_state: DisplayState<B, C, AGE_BITS, STATE_BITS, HUE_BITS>,
    ) -> Self {
        Self {
            game: Game::new(cells),
            display_state,
            density: Slot::Empty,
            keeps_finished_board: false,
            is_seeded: false,
        }
    }

    pub(crate) const fn snapshot_len_for(board_bytes: usize) -> usize {
        let boards = 2 + AGE_BITS + 2 * STATE_BITS + HUE_BITS;
        let numbers = game::snapshot_len::<A>() + display_state::SNAPSHOT_LEN + 6;
        Envelope::len(Self::EXTRAS) + numbers + boards * board_bytes
    }

    /// The frame that a display with this bounding box needs.
    pub(crate) fn frame_for(&mut self, display: Rectangle) -> Frame<'_, B, C> {
        let cells = self.game.cells();
        let rule = self.game.rule();
        let dying = &cells.planes()[..rule.state_bits().min(STATE_BITS)];
        if STATE_BITS > 0 {
            self.display_state.note_states(rule.states());
        }
        self.display_state
            .begin_frame(Subject { live: cells.live(), dying, states: rule.states() }, display)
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
            .draw(self.generation(), self.cells().population(), display)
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
        self.display_state.pass_hues_on(self.game.board(), self.edges(), self.generation());
    }

    /// Counts one generation, which `work_out` puts on the board. This is for cells that are
    /// stepped elsewhere, so that their ages still fade. Neither the watch nor hues follow them.
    pub fn step_by_hand(&mut self, work_out: impl FnOnce(&mut B)) {
        self.display_state.let_time_pass();
        work_out(self.board_mut());
        self.set_generation(self.generation().saturating_add(1));
    }

    /// Starts again from a random board at generation 0.
    pub fn reseed<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let density = self.density.or(Density::HALF);
        self.cells_mut().clear_dying();
        self.board_mut().randomize_with(rng, density);
        self.set_generation(0);
        self.scatter_hues(self.board().words()[0], false);
    }

    pub(crate) fn scatter_hues(&mut self, seed: u32, is_mirrored: bool) {
        if HUE_BITS > 0 {
            hues::scatter(self.hues_mut(), seed, is_mirrored);
        }
    }

    /// Makes the next picture a whole one. Call this when the display has lost its contents:
    /// after a reset, after drawing over the board, or when a buffered driver fails to flush.
    pub const fn invalidate(&mut self) {
        self.display_state.invalidate();
    }

    /// The current generation's cells.
    pub const fn board(&self) -> &B {
        self.game.board()
    }

    /// The cells, to edit; keep their size. The player forgets its verdict, and will not seed
    /// over them until they have finished.
    pub const fn board_mut(&mut self) -> &mut B {
        self.cells_mut().live_mut()
    }

    /// The live cells together with the dying ones.
    pub const fn cells(&self) -> &StateGrid<B, [B; STATE_BITS]> {
        self.game.cells()
    }

    /// The same, to edit, as for [`board_mut`](Self::board_mut).
    pub const fn cells_mut(&mut self) -> &mut StateGrid<B, [B; STATE_BITS]> {
        self.is_seeded = true;
        self.display_state.cut_cross_fade();
        self.game.cells_mut()
    }

    /// The binary digits of each cell's hue, the lowest first.
    pub const fn hues(&self) -> &[B; HUE_BITS] {
        &self.display_state.hues
    }

    /// The same, to edit; keep their size. The next picture is drawn whole.
    pub const fn hues_mut(&mut self) -> &mut [B; HUE_BITS] {
        self.invalidate();
        &mut self.display_state.hues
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
    pub const fn rule(&self) -> A {
        self.game.rule()
    }

    /// Changes the rule. Giving the rule in play does nothing, so a switch can be polled.
    /// The next step panics if it has more states than `STATE_BITS` can count.
    pub fn set_rule(&mut self, rule: A) {
        self.game.set_rule(rule);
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

    /// Says whether a finished board gives way to a random one, as it does at first.
    /// A player that was given no cells is seeded once either way.
    pub const fn set_reseeding(&mut self, reseeds: bool) {
        self.keeps_finished_board = !reseeds;
    }

    /// Changes the style. The next picture is drawn whole; what the old one covered is left.
    pub fn set_style(&mut self, style: Style<C>) {
        self.display_state.set_style(style);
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
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or not from a player of this size. Nothing then changes.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.restore_state(&mut self.envelope().open(bytes)?);
        Ok(())
    }

    pub(crate) fn restore_state(&mut self, saved: &mut Reader<'_>) {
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
        Envelope::new(*b"LifP", self.board(), AGE_BITS, Self::EXTRAS, self.snapshot_len())
    }

    fn seed_if_blank<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        if !self.is_seeded {
            self.reseed(rng);
        }
    }
}

impl<
    B: Board,
    C: ShowColor,
    const AGE_BITS: usize,
    A: Family,
    const STATE_BITS: usize,
    const HUE_BITS: usize,
> Player<B, C, AGE_BITS, A, STATE_BITS, HUE_BITS>
{
    /// Colours each cell by its inherited hue, or with `None` by the style. It needs `HUE_BITS`.
    pub fn set_spectrum(&mut self, spectrum: Option<&'static Spectrum>) {
        self.display_state.set_spectrum(spectrum);
    }

    /// Corrects colours for LEDs, or with `None` leaves them as they are. A mono display is never
    /// dimmed.
    pub fn set_lighting(&mut self, lighting: Option<Lighting>) {
        self.display_state.set_lighting(lighting);
    }

    /// Slows the game to one generation in this many frames, which fade from each picture to the
    /// next. A mono display cannot fade, and only waits. It starts at 1.
    pub const fn set_frames_per_generation(&mut self, frames: u8) {
        self.display_state.set_frames_per_generation(frames);
    }
}
