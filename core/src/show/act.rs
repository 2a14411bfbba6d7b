//! One entry of a programme.

use core::fmt;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::movement::LeastMovement;
use super::seed::{self, BorrowedGrid, Random, Start, Symmetry};
use super::tempo::{TIME_TO_BE_SEEN, Tempo};
use super::text;
use crate::board::kind::{HueCount, Kind, StateCount};
use crate::board::{self, Board, Density};
use crate::draw::style::has_shades;
use crate::draw::{ShowColor, Spectrum, Theme};
use crate::pattern::Pattern;
use crate::rule::family::check_states;
use crate::rule::family::sealed::{LiveRule, Parts};
use crate::rule::notation::Notation;
use crate::rule::{Edges, Family, Generations, Rule, RuleError};

/// One kind of game: how it starts, and its rule and colours. A programme is a list of these.
///
/// ```
/// use embedded_life::show::{Act, Symmetry};
/// use embedded_life::{Pattern, Rule, Theme, board::Density, patterns};
///
/// const PROGRAMME: &[Act] = &[
///     Act::soup(Density::HALF).with_theme(Theme::FIRE),
///     Act::symmetric(Density::HALF, Symmetry::Mirror).with_rule(Rule::new(&[3, 6], &[2, 3])),
///     Act::pattern(&patterns::PULSAR, 60),
///     Act::pattern(&Pattern::from_rle("3o$obo$obo!"), 200),
/// ];
/// ```
#[derive(Clone, Copy)]
pub struct Act {
    pub(super) start: Start,
    /// Fills a board. It is a pointer, so that a firmware links only the kinds of
    /// start that its programme has.
    pub(super) fill: fn(&Start, &mut BorrowedGrid<'_>, Random<'_>),
    rule: Option<ActRule>,
    pub(super) edges: Option<Edges>,
    pub(super) theme: Option<Theme>,
    pub(super) spectrum: Option<&'static Spectrum>,
    /// Its colours give way to those that the show's owner chooses.
    pub(super) has_default_colors: bool,
    /// In frames. With `None`, an opening has the default length.
    opening: Option<u16>,
    /// A pointer, so that only a firmware with an opening links the code for one.
    pub(super) open: Option<Open>,
    pub(super) least_movement: Option<LeastMovement>,
    pub(super) time_limit: Option<u32>,
    least_size: (usize, usize),
}

/// Works on the board, and says whether the opening goes on.
pub(super) type Open = fn(&Act, &mut BorrowedGrid<'_>, Opening) -> bool;

/// How many frames an opening has had, and how fast they come.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub elapsed: u32,
    pub tempo: Tempo,
    pub frames_between_generations: u8,
}

fn hold(act: &Act, _: &mut BorrowedGrid<'_>, opening: Opening) -> bool {
    opening.elapsed < act.opening_frames(opening.tempo)
}

/// An act's rule, in a form that a show of any family can take.
#[derive(Clone, Copy, Debug)]
enum ActRule {
    Counted(Generations),
    /// A table is large, so it is made only when the act comes on.
    Table {
        notation: &'static str,
        states: u16,
    },
}

/// Why a show cannot play an act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ActError {
    /// Its rule is of another family, or has too many states.
    Rule {
        /// Its place in the programme, from 0.
        act: usize,
        /// What the rule needs.
        cause: RuleError,
    },
    /// It has a spectrum, and the show is in colour but has no hues.
    NoHues {
        /// Its place in the programme, from 0.
        act: usize,
    },
}

impl fmt::Display for ActError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule { act, cause } => write!(f, "cannot run the rule of act {act}: {cause}"),
            Self::NoHues { act } => write!(f, "act {act} has a spectrum, and the show has no hues"),
        }
    }
}

impl core::error::Error for ActError {}

impl Act {
    /// A random board. The show plays the liveliest of those that it has tried.
    pub const fn soup(density: Density) -> Self {
        Self {
            start: Start::Soup(density, None),
            fill: seed::soup,
            rule: None,
            edges: None,
            theme: None,
            spectrum: None,
            has_default_colors: true,
            opening: None,
            open: None,
            least_movement: None,
            time_limit: None,
            least_size: (0, 0),
        }
    }

    /// A soup with a symmetry.
    pub const fn symmetric(density: Density, symmetry: Symmetry) -> Self {
        let start = Start::Soup(density, Some(symmetry));
        Self { start, fill: seed::symmetric_soup, ..Self::soup(density) }
    }

    /// A pattern in the middle of the board. It stays for `generations`, unless it dies out or
    /// stops moving.
    pub const fn pattern(pattern: &'static Pattern<'static>, generations: u32) -> Self {
        let act = Self {
            start: Start::Pattern(pattern),
            fill: seed::centred,
            time_limit: Some(generations),
            least_size: (pattern.width(), pattern.height()),
            ..Self::soup(Density::HALF)
        };
        if let Some(rule) = pattern.rule() { act.with_rule(rule) } else { act }
    }

    /// A line of Latin-1 text, as large as fits. It is held for 20 frames, and then comes alive.
    /// If it is wider than the board, it scrolls through first.
    pub const fn text(text: &'static str) -> Self {
        Self {
            start: Start::Text(text),
            fill: text::write,
            open: Some(text::open),
            least_size: (1, text::LEAST_HEIGHT),
            ..Self::soup(Density::HALF)
        }
    }

    /// Holds its first picture for this many frames, before it comes alive.
    #[must_use]
    pub const fn with_opening(self, frames: u16) -> Self {
        let open = if self.open.is_some() { self.open } else { Some(hold as Open) };
        Self { opening: Some(frames), open, ..self }
    }

    /// Plays under this Life-like rule, and not the show's.
    #[must_use]
    pub const fn with_rule(self, rule: Rule) -> Self {
        self.under(Generations::new(rule, 2))
    }

    /// Plays under this rule with dying states, which needs a show that has room for them.
    #[must_use]
    pub const fn under(self, rule: Generations) -> Self {
        Self { rule: Some(ActRule::Counted(rule)), ..self }
    }

    /// Plays under a rule of any family, as Golly writes it: `B2-a/S12` or `345/2/4H`.
    ///
    /// # Panics
    ///
    /// If the text is no rule. In a `const`, that does not compile.
    #[must_use]
    pub const fn under_notation(self, text: &'static str) -> Self {
        let Ok(notation) = Notation::read(text.as_bytes()) else { panic!("this is not a rule") };
        let states = notation.states;
        match notation.life_like() {
            Some(rule) => self.under(Generations::new(rule, states)),
            None => Self { rule: Some(ActRule::Table { notation: text, states }), ..self },
        }
    }

    /// Colours its cells by inherited hue, which needs a show that has hues.
    #[must_use]
    pub const fn with_spectrum(self, spectrum: &'static Spectrum) -> Self {
        Self { spectrum: Some(spectrum), has_default_colors: false, ..self }
    }

    /// Ends once fewer than `percent` of the board's cells have been born or died in each of 16
    /// generations. Soups are then auditioned for how long they keep that much moving.
    #[must_use]
    pub const fn with_least_movement(self, percent: u8) -> Self {
        Self { least_movement: Some(LeastMovement::new(percent)), ..self }
    }

    /// Plays with these edges, and not the show's.
    #[must_use]
    pub const fn with_edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Plays in these colours, and not the show's. A mono display keeps its own.
    #[must_use]
    pub const fn with_theme(self, theme: Theme) -> Self {
        // A spectrum that was only a default would hide the theme.
        let spectrum = if self.has_default_colors { None } else { self.spectrum };
        Self { theme: Some(theme), spectrum, has_default_colors: false, ..self }
    }

    /// Plays in these colours unless the show's owner has chosen some.
    pub(super) const fn by_default_in(
        self,
        theme: Theme,
        spectrum: Option<&'static Spectrum>,
    ) -> Self {
        Self { theme: Some(theme), spectrum, has_default_colors: true, ..self }
    }

    /// Ends after this many generations at the latest, and not at the show's limit.
    #[must_use]
    pub const fn with_time_limit(self, generations: u32) -> Self {
        Self { time_limit: Some(generations), ..self }
    }

    /// Is skipped on a board smaller than this, as for a pattern that needs room to grow.
    #[must_use]
    pub const fn needing(self, width: usize, height: usize) -> Self {
        let (least_width, least_height) = self.least_size;
        let width = if width > least_width { width } else { least_width };
        let height = if height > least_height { height } else { least_height };
        Self { least_size: (width, height), ..self }
    }

    /// Whether a show on `board` plays this act. If not, it is skipped.
    pub fn fits(&self, board: &impl Board) -> bool {
        let needs_square = matches!(self.start, Start::Soup(_, Some(Symmetry::QuarterTurn)));
        let (width, height) = self.least_size;
        width <= board.width()
            && height <= board.height()
            && (!needs_square || board.width() == board.height())
    }

    /// Fails unless a show of these colours and cells can play it. `act` is its place.
    pub(super) fn check<C: ShowColor, K: Kind>(&self, act: usize) -> Result<(), ActError> {
        let states = match self.rule {
            None => 2,
            Some(ActRule::Counted(rule)) => rule.states(),
            Some(ActRule::Table { states, .. }) if K::Family::HAS_TABLE => states,
            Some(ActRule::Table { .. }) => {
                return Err(ActError::Rule { act, cause: RuleError::NeedsTable });
            }
        };
        let room = K::States::COUNT.min(K::Family::MOST_STATES);
        check_states(states, room).map_err(|cause| ActError::Rule { act, cause })?;
        let lacks_hues = self.spectrum.is_some() && has_shades::<C>() && K::Hues::BITS == 0;
        if lacks_hues { Err(ActError::NoHues { act }) } else { Ok(()) }
    }

    /// Its own rule, in a family that has passed the [`check`](Self::check).
    pub(super) fn rule<A: Family>(&self) -> Option<A> {
        match self.rule? {
            ActRule::Counted(rule) => A::from_parts(rule.live_rule(), rule.states()).ok(),
            ActRule::Table { notation, states } if A::HAS_TABLE => A::from_parts(
                LiveRule::Table(&Notation::read(notation.as_bytes()).ok()?.table()),
                states,
            )
            .ok(),
            ActRule::Table { .. } => None,
        }
    }

    /// How long its first picture is held, if it has an opening.
    pub(super) fn opening_frames(&self, tempo: Tempo) -> u32 {
        self.opening.unwrap_or(tempo.frames(TIME_TO_BE_SEEN)).into()
    }

    pub(super) const fn is_symmetric(&self) -> bool {
        matches!(self.start, Start::Soup(_, Some(_)))
    }

    pub(super) const fn is_soup(&self) -> bool {
        matches!(self.start, Start::Soup(..))
    }

    pub(super) const fn is_pattern(&self) -> bool {
        matches!(self.start, Start::Pattern(_))
    }

    pub(super) fn seed_board(&self, board: &mut impl Board, random: Random<'_>) {
        board::clear_dying(board);
        (self.fill)(&self.start, &mut BorrowedGrid::borrowing(board), random);
    }

    /// A seed always gives the same board, so an audition need keep only seeds.
    pub(super) fn seed_board_from(&self, board: &mut impl Board, seed: u32) {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed.into());
        self.seed_board(board, &mut || rng.next_u32());
    }
}

impl fmt::Debug for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut act = f.debug_struct("Act");
        act.field("start", &self.start).field("rule", &self.rule).finish_non_exhaustive()
    }
}
