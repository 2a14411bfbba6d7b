//! Playing a config: the core's show, set up as that says, and paced so that it does not strobe.

use core::fmt;

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use embedded_life::board::{CellKind, DynGrid, Kind, SizeError};
use embedded_life::draw::{Frame, ShowColor};
use embedded_life::rule::{AnyRule, RuleError};
use embedded_life::show::ActError;
use embedded_life::{Board, Show, Style};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use crate::config::Config;
use crate::flashes::FlashGuard;
use crate::panel::{arrange, placement};

const AGE_BITS: usize = 3;

/// Why a wall cannot play a config.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfigError {
    /// The board is empty, or the arena is too small for it.
    Size(SizeError),
    /// The board has more cells along a side than the panel has pixels.
    BoardTooLarge,
    /// The rule has more states than the wall has room for.
    Rule(RuleError),
    /// So has the rule of an act.
    Act(ActError),
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(cause) => cause.fmt(f),
            Self::BoardTooLarge => f.write_str("the board does not fit the panel"),
            Self::Rule(cause) => write!(f, "cannot run the rule: {cause}"),
            Self::Act(cause) => cause.fmt(f),
        }
    }
}

impl core::error::Error for ConfigError {}

/// Plays a [`Config`] on boards `B`, in the panel's colour type `C`.
///
/// By default it has room for any rule of up to 8 states. `K` must have hues.
pub struct Wall<B, C, K: Kind = CellKind<AnyRule, 8, 16>> {
    show: Show<B, C, AGE_BITS, K>,
    rng: Xoshiro128PlusPlus,
    panel: Rectangle,
    frame_ms: u32,
    /// The time of the present frame.
    now_ms: u64,
    guard: Option<FlashGuard>,
    /// Its LEDs are only on or off, and are red.
    is_red: bool,
}

impl<B: Clone, C: Copy, K: Kind> Clone for Wall<B, C, K> {
    fn clone(&self) -> Self {
        Self { show: self.show.clone(), rng: self.rng.clone(), guard: self.guard.clone(), ..*self }
    }
}

impl<'a, C: ShowColor, K: Kind<Family = AnyRule>> Wall<DynGrid<&'a mut [u32]>, C, K> {
    /// The words that [`in_arena`](Self::in_arena) needs for a board of this size.
    pub const fn arena_words(width: usize, height: usize) -> usize {
        Show::<DynGrid<&'a mut [u32]>, C, AGE_BITS, K>::arena_words(width, height)
    }

    /// A wall whose boards are all made in `arena`. A `seed` always gives the same frames.
    ///
    /// # Errors
    ///
    /// If the config needs more room than the arena, the panel or `K` has.
    #[inline(always)]
    pub fn in_arena(config: &Config, seed: u64, arena: &'a mut [u32]) -> Result<Self, ConfigError> {
        let (width, height) = (config.board.width as usize, config.board.height as usize);
        let show =
            Show::in_arena(width, height, arena, style(config)).map_err(ConfigError::Size)?;
        Self::playing(show, config, seed)
    }
}

impl<B: Board, C: ShowColor, K: Kind<Family = AnyRule>> Wall<B, C, K> {
    /// A wall that calls `board` for each board that it needs. They must have the config's size.
    ///
    /// # Errors
    ///
    /// If the config needs more room than the panel or `K` has.
    #[inline(always)]
    pub fn from_fn(
        config: &Config,
        seed: u64,
        board: impl FnMut() -> B,
    ) -> Result<Self, ConfigError> {
        Self::playing(Show::from_fn(board, style(config)), config, seed)
    }

    #[inline(always)]
    fn playing(
        show: Show<B, C, AGE_BITS, K>,
        config: &Config,
        seed: u64,
    ) -> Result<Self, ConfigError> {
        let mut wall = Self {
            show,
            rng: Xoshiro128PlusPlus::seed_from_u64(seed),
            panel: Rectangle::new(Point::zero(), config.panel),
            frame_ms: config.frame_ms(),
            now_ms: 0,
            is_red: config.model.has_red_leds(),
            guard: (!config.allows_flashes).then(FlashGuard::default),
        };
        wall.start(config)?;
        Ok(wall)
    }

    fn start(&mut self, config: &Config) -> Result<(), ConfigError> {
        if placement(config.panel, config.board).1 == 0 {
            return Err(ConfigError::BoardTooLarge);
        }
        let show = &mut self.show;
        show.set_programme(config.programme).map_err(ConfigError::Act)?;
        show.set_rule(config.rule).map_err(ConfigError::Rule)?;
        show.set_edges(config.edges);
        show.set_imposing_style(config.theme.is_some());
        show.set_spectrum(config.spectrum);
        show.set_lighting(config.light.lighting(config.model, config.panel));
        show.set_frames_per_generation(config.frames_per_generation);
        show.set_frame_ms(config.frame_ms());
        if self.guard.is_some() {
            show.measure_frames();
        }
        config.hold.inspect(|&frames| show.set_hold(frames));
        if let Some(frames) = config.change_over {
            show.set_change_over_ms(config.frame_ms().saturating_mul(frames.into()));
        }
        // An empty frame puts the first game on the board.
        drop(show.begin_frame(Rectangle::zero(), &mut self.rng));
        Ok(())
    }

    /// What the panel needs now. Send it, finish it, and then [`advance`](Self::advance).
    pub fn begin_frame(&mut self) -> Frame<'_, B, C> {
        self.show.begin_frame(self.panel, &mut self.rng)
    }

    /// Moves on by one frame. Call it every [`Config::frame_ms`]. The picture stays for longer if
    /// it would otherwise flash more than three times a second.
    pub fn advance(&mut self) {
        let hold_until = self.guard.as_mut().map_or(0, |guard| {
            let mut level = self.show.player().level();
            if self.is_red {
                level.saturated_red = level.luminance;
            }
            guard.show(level, self.now_ms)
        });
        self.now_ms += u64::from(self.frame_ms);
        if self.now_ms >= hold_until {
            self.show.advance(&mut self.rng);
        }
    }

    /// Draws for a display of another size, as a window does when it has changed the show's style.
    pub const fn set_panel_size(&mut self, size: Size) {
        self.panel.size = size;
    }

    /// The show: its stage, and the game on it.
    pub const fn show(&self) -> &Show<B, C, AGE_BITS, K> {
        &self.show
    }

    /// The show, to take its events or to give it commands, as from a button.
    pub const fn show_mut(&mut self) -> &mut Show<B, C, AGE_BITS, K> {
        &mut self.show
    }
}

fn style<C: ShowColor>(config: &Config) -> Style<C> {
    let colors = config.theme.unwrap_or(config.model.default_theme()).aged_style();
    let colors = if config.ages { colors } else { colors.without_ages() };
    arrange(colors, config.model, config.panel, config.board)
}
