//! The one loop that the simulator and every firmware run.

use embedded_graphics::prelude::{DrawTarget, Drawable, PixelColor};
use rand_core::Rng;

use crate::board::{Board, shape_of};
use crate::draw::ages;
use crate::grid::Row;
use crate::{Caption, Density, Edges, Grid, Picture, Rule, Style, Verdict, Watch};

/// Plays Life on a display: draws what changed, steps, and reseeds when the board has finished.
///
/// It never blocks or sleeps. Call [`frame`](Self::frame) from a loop, an interrupt or an async
/// task, as often as you want a generation. It holds two boards, the current one and the one on
/// the display, and never puts either on the stack, so it can live in a `static`.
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
#[derive(Clone, Debug)]
pub struct Player<B, C, const AGE_BITS: usize = 0> {
    board: B,
    /// The board as last drawn.
    shown: B,
    ages: [B; AGE_BITS],
    style: Style<C>,
    rule: Rule,
    edges: Edges,
    density: Density,
    reseeds: bool,
    /// Nobody has put anything on the board yet.
    is_blank: bool,
    /// The display holds the picture of `shown`, in this style.
    display_is_known: bool,
    stepped_since_draw: bool,
    generation: u64,
    watch: Watch,
    /// The generation that the watch saw first, or `None` if it must start again.
    watched_from: Option<u64>,
}

impl<const W: usize, const H: usize, R: Row, C: PixelColor, const AGE_BITS: usize>
    Player<Grid<W, H, R>, C, AGE_BITS>
{
    /// A player of Conway's rule on a torus, which seeds its grid at random in the first frame.
    pub const fn new(style: Style<C>) -> Self {
        Self::assemble(Grid::new(), Grid::new(), [const { Grid::new() }; AGE_BITS], style)
    }
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize> Player<B, C, AGE_BITS> {
    /// A player that starts from `board`, and works in `spare` and `ages`.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    pub fn from_boards(board: B, mut spare: B, mut ages: [B; AGE_BITS], style: Style<C>) -> Self {
        spare.copy_from(&board);
        for plane in &mut ages {
            assert!(shape_of(plane) == shape_of(&board), "the boards differ in size");
            plane.clear();
        }
        let mut player = Self::assemble(board, spare, ages, style);
        player.is_blank = false;
        player
    }

    const fn assemble(board: B, shown: B, ages: [B; AGE_BITS], style: Style<C>) -> Self {
        const { assert!(matches!(AGE_BITS, 0 | 2..=4), "AGE_BITS must be 0, 2, 3 or 4") };
        Self {
            board,
            shown,
            ages,
            style,
            rule: Rule::LIFE,
            edges: Edges::Wrap,
            density: Density::HALF,
            reseeds: true,
            is_blank: true,
            display_is_known: false,
            stepped_since_draw: false,
            generation: 0,
            watch: Watch::new(),
            watched_from: None,
        }
    }

    /// Draws the current generation, then moves on to the next.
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
            .draw(self.generation, self.board.population(), display)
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
        let ages = if self.style.shows_ages() { &mut self.ages[..] } else { &mut [] };
        ages::update(ages, &self.board, &self.shown, self.stepped_since_draw);
        let picture = Picture::new(&self.board, &self.style).with_ages(ages);
        let result = if self.display_is_known {
            picture.draw_changes(&self.shown, display)
        } else {
            picture.draw(display)
        };
        self.shown.copy_from(&self.board);
        self.stepped_since_draw = false;
        self.display_is_known = result.is_ok();
        result
    }

    /// The second half of a frame: steps, or reseeds if the board has finished.
    /// Call it several times between draws to play faster than the display can.
    pub fn advance<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        self.stepped_since_draw = true;
        if self.reseeds && (self.is_blank || self.verdict().is_some()) {
            return self.reseed(rng);
        }
        if self.watched_from.is_none() {
            self.watch = Watch::new();
            self.watched_from = Some(self.generation);
            self.watch.observe(&self.board);
        }
        self.board.step_with(self.rule, self.edges);
        self.generation = self.generation.saturating_add(1);
        self.watch.observe(&self.board);
    }

    /// Starts again from a random board at generation 0.
    pub fn reseed<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let density = self.density;
        self.board_mut().randomize_with(rng, density);
        self.generation = 0;
    }

    /// Makes the next picture a whole one. Call this when the display has lost its contents:
    /// after a reset, after drawing over the board, or when a buffered driver fails to flush.
    pub const fn invalidate(&mut self) {
        self.display_is_known = false;
    }

    /// The current generation's cells.
    pub const fn board(&self) -> &B {
        &self.board
    }

    /// The cells, to edit; keep their size. The player forgets its verdict, and will not seed
    /// over them until they have finished.
    pub const fn board_mut(&mut self) -> &mut B {
        self.is_blank = false;
        self.restart_watch();
        &mut self.board
    }

    /// Generations since the board was seeded. It stops at `u64::MAX`.
    pub const fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the current generation, as when resuming a saved board.
    pub const fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.restart_watch();
    }

    /// What has become of the board, if it has finished. `since` is a generation of this player.
    pub fn verdict(&self) -> Option<Verdict> {
        Some(self.watch.verdict()?.counted_from(self.watched_from?))
    }

    /// The rule in play.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule.
    pub const fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
        self.restart_watch();
    }

    /// The edges in play.
    pub const fn edges(&self) -> Edges {
        self.edges
    }

    /// Changes the edges.
    pub const fn set_edges(&mut self, edges: Edges) {
        self.edges = edges;
        self.restart_watch();
    }

    /// Changes how full a reseeded board is.
    pub const fn set_density(&mut self, density: Density) {
        self.density = density;
    }

    /// Says whether a finished board gives way to a random one, as it does at first.
    pub const fn set_reseeding(&mut self, reseeds: bool) {
        self.reseeds = reseeds;
    }

    /// Changes the style. The next picture is drawn whole; what the old one covered is left.
    pub fn set_style(&mut self, style: Style<C>) {
        if self.style.shows_ages() && !style.shows_ages() {
            self.ages.iter_mut().for_each(B::clear);
        }
        self.style = style;
        self.invalidate();
    }

    fn seed_if_blank<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        if self.reseeds && self.is_blank {
            self.reseed(rng);
        }
    }

    const fn restart_watch(&mut self) {
        self.watched_from = None;
    }
}
