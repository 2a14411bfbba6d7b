//! Playing a config: the core's show, set up as that says, and paced so that it does not strobe.

use core::fmt;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_life::board::{CellKind, DynGrid, Kind};
use embedded_life::draw::{Frame, ShowColor, Spectrum};
use embedded_life::rule::AnyRule;
use embedded_life::show::{Act, Programme, programmes};
use embedded_life::{Board, Show, Style};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use crate::choices::Border;
use crate::config::{check::Key, table::Config};
use crate::flashes::FlashGuard;
use crate::memory::Memory;
use crate::panel::Colors;

const AGE_BITS: usize = 3;
/// The most states that a rule may have, in a wall that [`Wall::open`] makes.
pub const MAX_STATES: u16 = 8;

/// Why a wall cannot play a config.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfigError {
    /// This option is wrong. [`Config::check_panel`] and [`Config::check_show`] say how.
    Option(Key),
    /// A rule has more states than the wall has room for.
    TooManyStates,
    /// It needs this many bytes of memory.
    Memory(usize),
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(key) => write!(f, "the config's {key} is wrong"),
            Self::TooManyStates => f.write_str("a rule has more states than the wall has room for"),
            Self::Memory(bytes) => write!(f, "the wall needs {bytes} bytes of memory"),
        }
    }
}

impl core::error::Error for ConfigError {}

/// A colour type that a wall can be opened in.
pub trait PanelColor: ShowColor {
    /// No light.
    const DARK: Self;
}

impl PanelColor for BinaryColor {
    const DARK: Self = Self::Off;
}

impl PanelColor for Gray4 {
    const DARK: Self = Self::BLACK;
}

impl PanelColor for Rgb565 {
    const DARK: Self = Self::BLACK;
}

impl PanelColor for Rgb888 {
    const DARK: Self = Self::BLACK;
}

/// Plays a [`Config`] in the panel's colour type `C`.
///
/// The other parameters are those of its [`Show`]. Only a program that has an allocator needs them.
pub struct Wall<
    'a,
    C,
    B = DynGrid<&'a mut [u32]>,
    K: Kind = CellKind<AnyRule, 8, 16>,
    P = &'a [Act<'a>],
> {
    show: Show<B, C, AGE_BITS, K, P>,
    /// No generator can be made in a `const`, so this is `None` until the wall is started.
    rng: Option<Xoshiro128PlusPlus>,
    panel: Rectangle,
    frame_ms: u32,
    /// The time of the present frame.
    now_ms: u64,
    guard: Option<FlashGuard>,
    /// Its LEDs are only on or off, and are red.
    is_red: bool,
    memory: PhantomData<&'a ()>,
}

impl<C: Copy, B: Clone, K: Kind, P: Clone> Clone for Wall<'_, C, B, K, P> {
    fn clone(&self) -> Self {
        Self { show: self.show.clone(), rng: self.rng.clone(), guard: self.guard.clone(), ..*self }
    }
}

impl<'a, C: PanelColor> Wall<'a, C> {
    /// The words that its boards take, at this size.
    pub const fn board_words(width: usize, height: usize) -> usize {
        Show::<DynGrid<&'a mut [u32]>, C, AGE_BITS, CellKind<AnyRule, 8, 16>>::arena_words(
            width, height,
        )
    }

    /// The most memory that [`open`](Self::open) needs, for a board of this size and so many
    /// [acts](Config::act_count).
    pub const fn bytes_for(width: usize, height: usize, acts: usize) -> usize {
        let fixed = align_of::<Self>()
            + size_of::<Self>()
            + acts * (size_of::<Act<'a>>() + size_of::<Spectrum>());
        Self::board_words(width, height).saturating_mul(size_of::<u32>()).saturating_add(fixed)
    }

    /// What it needs for a config.
    pub fn bytes_needed(config: &Config<'_>) -> usize {
        let Size { width, height } = config.board();
        let acts = config.act_count();
        let unused_spectra = acts.saturating_sub(config.spectra().count());
        Self::bytes_for(width as usize, height as usize, acts)
            - unused_spectra * size_of::<Spectrum>()
    }

    /// Makes a wall in `memory`, with its acts and all of its boards. No large part of it is ever on
    /// the stack. A `seed` always gives the same frames.
    ///
    /// # Errors
    ///
    /// If the config is wrong, has a rule of more than [`MAX_STATES`], or needs more memory.
    // Out of line, its stack is not added to that of playing.
    #[inline(never)]
    pub fn open(
        config: &Config<'a>,
        seed: u64,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<&'a mut Self, ConfigError> {
        if let Some(key) = config.first_problem() {
            return Err(ConfigError::Option(key));
        }
        let too_small = || ConfigError::Memory(Self::bytes_needed(config));
        let (wall, acts) = Self::place(config, Memory(memory)).ok_or_else(too_small)?;
        wall.start(config, acts, seed)?;
        Ok(wall)
    }

    #[inline(never)]
    fn place(config: &Config<'a>, mut memory: Memory<'a>) -> Option<(&'a mut Self, &'a [Act<'a>])> {
        let wall = memory.take(1)?[0].write(const { Self::around(Show::without_boards(C::DARK)) });
        let acts = memory.filled(config.act_count(), programmes::SOUPS[0])?;
        let spectra = Self::place_spectra(config, &mut memory)?;
        let mut slots = acts.iter_mut();
        config.for_each_act(spectra, &mut |act| {
            slots.next().into_iter().for_each(|slot| *slot = act)
        });
        let (width, height) = (config.board().width as usize, config.board().height as usize);
        wall.show
            .attach_boards(width, height, memory.words(Self::board_words(width, height))?)
            .ok()?;
        Some((wall, acts))
    }

    #[inline(never)]
    fn place_spectra(config: &Config<'a>, memory: &mut Memory<'a>) -> Option<&'a [Spectrum]> {
        let spectra = memory.filled(config.spectra().count(), Spectrum::RAINBOW)?;
        spectra.iter_mut().zip(config.spectra()).for_each(|(slot, spectrum)| *slot = spectrum);
        Some(spectra)
    }
}

impl<C: ShowColor, B: Board, K: Kind<Family = AnyRule>, P: Programme> Wall<'_, C, B, K, P> {
    /// A wall that owns its boards, each of which it gets from `board`. They must have the config's
    /// size, and `acts` must be [its acts](Config::for_each_act).
    ///
    /// # Errors
    ///
    /// If the config is wrong, or has a rule of more states than `K` has.
    pub fn from_fn(
        config: &Config<'_>,
        acts: P,
        seed: u64,
        board: impl FnMut() -> B,
    ) -> Result<Self, ConfigError> {
        if let Some(key) = config.first_problem() {
            return Err(ConfigError::Option(key));
        }
        let mut wall = Self::around(Show::from_fn(board, style(config)));
        wall.start(config, acts, seed)?;
        Ok(wall)
    }

    const fn around(show: Show<B, C, AGE_BITS, K, P>) -> Self {
        Self {
            show,
            rng: None,
            panel: Rectangle::zero(),
            frame_ms: 0,
            now_ms: 0,
            guard: None,
            is_red: false,
            memory: PhantomData,
        }
    }

    fn start(&mut self, config: &Config<'_>, acts: P, seed: u64) -> Result<(), ConfigError> {
        self.show.set_edges(config.edges.and_then(Border::edges).unwrap_or_default());
        self.show.set_programme(acts).map_err(|_| ConfigError::TooManyStates)?;
        self.take_look(config);
        self.set_pace(config);
        self.rng = Some(Xoshiro128PlusPlus::seed_from_u64(seed));
        // An empty frame puts the first game on the board.
        drop(self.show.begin_frame(Rectangle::zero(), generator(&mut self.rng)));
        Ok(())
    }

    #[inline(never)]
    fn take_look(&mut self, config: &Config<'_>) {
        let panel = config.panel();
        self.panel.size = panel.size;
        self.is_red = panel.colors() == Colors::Red;
        self.show.set_style(style(config));
        self.show.set_imposing_style(config.theme.is_some());
        self.show.set_spectrum(config.show_spectrum().as_ref());
        self.show.set_lighting(config.light().lighting(panel));
        if !config.allow_flashes {
            self.guard = Some(FlashGuard::default());
            self.show.measure_frames();
        }
    }

    /// Takes a config's `delay` and `frames_per_generation`, and plays on.
    pub fn set_pace(&mut self, config: &Config<'_>) {
        self.frame_ms = config.frame_ms();
        self.show.set_frames_per_generation(config.frames_per_generation);
        self.show.set_frame_ms(self.frame_ms);
    }

    /// What the panel needs now. Send it, finish it, and then [`advance`](Self::advance).
    pub fn begin_frame(&mut self) -> Frame<'_, B, C> {
        self.show.begin_frame(self.panel, generator(&mut self.rng))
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
            self.show.advance(generator(&mut self.rng));
        }
    }

    /// Draws for a display of another size, as a window does when it has changed the show's style.
    pub const fn set_panel_size(&mut self, size: Size) {
        self.panel.size = size;
    }

    /// The show: its stage, and the game on it.
    pub const fn show(&self) -> &Show<B, C, AGE_BITS, K, P> {
        &self.show
    }

    /// The show, to take its events or to give it commands, as from a button.
    pub const fn show_mut(&mut self) -> &mut Show<B, C, AGE_BITS, K, P> {
        &mut self.show
    }
}

fn generator(rng: &mut Option<Xoshiro128PlusPlus>) -> &mut Xoshiro128PlusPlus {
    rng.get_or_insert_with(|| Xoshiro128PlusPlus::seed_from_u64(0))
}

fn style<C: ShowColor>(config: &Config<'_>) -> Style<C> {
    let panel = config.panel();
    let colors =
        config.theme.map_or(panel.model.spec().theme.theme(), |chosen| chosen.theme()).aged_style();
    config.arrange(if config.ages { colors } else { colors.without_ages() })
}
