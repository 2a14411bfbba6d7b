//! One entry of a programme.

use core::fmt;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::gallery::{self, Ticket};
use super::movement::{self, Judge};
use super::picture;
use super::seed::{self, BorrowedGrid, Opening, Random, Start, Symmetry};
use super::text::{self, Words};
use super::timing::{DefaultTimes, Span, Timing};
use crate::board::kind::{HueCount, Kind, StateCount};
use crate::board::{self, Board, Density};
use crate::draw::style::has_shades;
use crate::draw::{ShowColor, Spectrum, Theme};
use crate::pattern::Pattern;
use crate::player::game::Game;
use crate::rule::family::check_states;
use crate::rule::family::sealed::{LiveRule, Parts};
use crate::rule::{Edges, Family, Generations, Rule, RuleError, TableRule};
use crate::rule::{names, notation::Notation};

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
pub struct Act<'a> {
    pub(super) start: Start<'a>,
    /// Fills a board. It is a pointer, so that a firmware links only the kinds of
    /// start that its programme has.
    pub(super) fill: fn(&Start<'_>, &mut BorrowedGrid<'_>, Random<'_>),
    rule: Option<ActRule<'a>>,
    pub(super) edges: Option<Edges>,
    pub(super) theme: Option<Theme>,
    pub(super) spectrum: Option<&'a Spectrum>,
    /// Its colours give way to those that the show's owner chooses.
    pub(super) has_default_colors: bool,
    pub(super) timing: Timing,
    pub(super) default_times: DefaultTimes,
    /// A pointer, so that only a firmware with an opening links the code for one.
    pub(super) open: Option<Open>,
    pub(super) judge: Option<Judge>,
    pub(super) time_limit: Option<u32>,
    least_size: (usize, usize),
}

/// Works on the board, and says whether the opening goes on.
type Open = fn(&Start<'_>, &mut BorrowedGrid<'_>, &Opening) -> bool;

/// A list of acts, which a show borrows or owns.
pub trait Programme {
    /// They must be the same each time.
    fn acts(&self) -> &[Act<'_>];
}

impl Programme for &[Act<'_>] {
    #[inline(always)]
    fn acts(&self) -> &[Act<'_>] {
        self
    }
}

/// An act's rule, in a form that a show of any family can take.
#[derive(Clone, Copy, Debug)]
enum ActRule<'a> {
    Counted(Generations),
    /// A table is large, so it is made only when the act comes on.
    Table {
        notation: &'a [u8],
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
        /// Its index in the programme, from 0.
        act: usize,
        /// What the rule needs.
        cause: RuleError,
    },
    /// It has a spectrum, and the show is in colour but has no hues.
    NoHues {
        /// Its index in the programme, from 0.
        act: usize,
    },
    /// Its text has a character that the font lacks. [`Act::text_with`] can add it.
    NoGlyph {
        /// Its index in the programme, from 0.
        act: usize,
        /// The first such character.
        character: char,
    },
}

impl fmt::Display for ActError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule { act, cause } => write!(f, "cannot run the rule of act {act}: {cause}"),
            Self::NoHues { act } => write!(f, "act {act} has a spectrum, and the show has no hues"),
            Self::NoGlyph { act, character } => {
                write!(f, "act {act} has no glyph for {character:?}")
            }
        }
    }
}

impl core::error::Error for ActError {}

impl<'a> Act<'a> {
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
            timing: Timing { opening: None, hold: None, change_over: None },
            default_times: DefaultTimes::USUAL,
            open: None,
            judge: None,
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
    pub const fn pattern(pattern: &'a Pattern<'a>, generations: u32) -> Self {
        let act = Self {
            start: Start::Pattern(pattern),
            fill: seed::centred,
            time_limit: Some(generations),
            least_size: (pattern.width(), pattern.height()),
            ..Self::soup(Density::HALF)
        };
        if let Some(rule) = pattern.rule() { act.with_rule(rule) } else { act }
    }

    /// The same from the cells of an RLE file, with no header, for text that comes at run time.
    /// `None` unless [`Pattern::from_rle`] would take it.
    pub fn rle(text: &'a str, generations: u32) -> Option<Self> {
        let pattern = Pattern::read_rle(text)?;
        Some(Self {
            start: Start::Rle(text),
            fill: seed::centred_rle,
            time_limit: Some(generations),
            least_size: (pattern.width(), pattern.height()),
            ..Self::soup(Density::HALF)
        })
    }

    /// Text in Latin-1, wrapped to be as large as fits. It is held for 20 frames, and then comes alive.
    /// If it cannot stand still on the board, it scrolls through first.
    ///
    /// A board needs five rows for it, or six for a few tall characters such as `j`. A show
    /// [refuses](ActError::NoGlyph) a character that the font lacks.
    pub const fn text(text: &'a str) -> Self {
        Self::text_with(text, "")
    }

    /// The same, with glyphs for characters beyond Latin-1. `life run -o wall.rs` writes those that a
    /// config's text needs.
    ///
    /// Each line is a character and its rows in three faces: 6x10, 5x8 and 4x6. A row is two hex
    /// digits, whose highest bit is at the left. The first face and the last may be left empty.
    ///
    /// ```
    /// use embedded_life::show::Act;
    ///
    /// const LOVE: Act = Act::text_with("I ♥ YOU", "♥::0050f8f870200000:");
    /// assert_eq!(LOVE.least_size(), (1, 8));
    /// ```
    pub const fn text_with(text: &'a str, glyphs: &'a str) -> Self {
        let (start, rows) = match text::least_rows(text, glyphs) {
            Ok(rows) => (Start::Text(Words { text, glyphs }), rows),
            Err(character) => (Start::Unwritable(character), 0),
        };
        Self {
            start,
            fill: text::write,
            open: Some(text::open),
            least_size: (1, rows),
            ..Self::soup(Density::HALF)
        }
    }

    /// The character of its text that there is no glyph for, if any.
    pub const fn missing_glyph(&self) -> Option<char> {
        if let Start::Unwritable(character) = self.start { Some(character) } else { None }
    }

    /// A picture, which is held for 20 frames and then comes alive. It is the cells of an RLE file,
    /// whose states `A` to `P` are the hues 0 to 15, so give it a [spectrum](Spectrum::between) of 16 colours.
    /// `None` if the text is anything else.
    pub const fn picture(text: &'a str) -> Option<Self> {
        let Some(cells) = picture::read(text) else { return None };
        Some(Self {
            start: Start::Picture(text, None),
            fill: picture::draw,
            open: Some(picture::open),
            least_size: (cells.width(), cells.height()),
            ..Self::soup(Density::HALF)
        })
    }

    /// Holds its first picture for this many frames, before it comes alive.
    #[must_use]
    pub const fn with_opening(self, frames: u16) -> Self {
        self.with_timing(Timing { opening: Some(Span::Frames(frames)), ..self.timing })
    }

    /// Plays with these times, where they are given, and not the show's.
    #[must_use]
    pub const fn with_timing(self, timing: Timing) -> Self {
        let needs_opening = timing.opening.is_some() && self.open.is_none();
        let open = if needs_opening { Some(seed::hold as Open) } else { self.open };
        Self { timing, open, ..self }
    }

    /// Has a short hold and change-over, unless it is given others.
    pub(super) const fn brisk(self) -> Self {
        Self { default_times: DefaultTimes::BRISK, ..self }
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
    pub const fn under_notation(self, text: &'a str) -> Self {
        let Ok(act) = self.under_bytes(text.as_bytes()) else { panic!("this is not a rule") };
        act
    }

    /// The same for text that comes at run time, which may also be a name such as `Star Wars`.
    ///
    /// # Errors
    ///
    /// If the text is no rule.
    pub fn try_under(self, text: &'a str) -> Result<Self, RuleError> {
        let text = text.as_bytes().trim_ascii();
        let named = |list| names::notation_of(text, list);
        self.under_bytes(named(names::LIFE_LIKE).or(named(names::OTHERS)).unwrap_or(text))
    }

    const fn under_bytes(self, text: &'a [u8]) -> Result<Self, RuleError> {
        let notation = match Notation::read(text) {
            Ok(notation) => notation,
            Err(error) => return Err(error),
        };
        let states = notation.states;
        Ok(match notation.life_like() {
            Some(rule) => self.under(Generations::new(rule, states)),
            None => Self { rule: Some(ActRule::Table { notation: text, states }), ..self },
        })
    }

    /// Colours its cells by inherited hue, which needs a show that has hues.
    #[must_use]
    pub const fn with_spectrum(self, spectrum: &'a Spectrum) -> Self {
        Self { spectrum: Some(spectrum), has_default_colors: false, ..self }
    }

    /// Ends once fewer than `percent` of the board's cells have been born or died in each of 16
    /// generations. Soups are then auditioned for how long they keep that much moving.
    #[must_use]
    pub const fn with_least_movement(self, percent: u8) -> Self {
        Self { judge: Some(Judge { percent, step: movement::judge_movement }), ..self }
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
        self.fits_size(board.width(), board.height())
    }

    /// The same, for a board of this size.
    pub const fn fits_size(&self, width: usize, height: usize) -> bool {
        let needs_square = matches!(self.start, Start::Soup(_, Some(Symmetry::QuarterTurn)));
        self.least_size.0 <= width
            && self.least_size.1 <= height
            && (!needs_square || width == height)
    }

    /// The width and height of the smallest board that it plays on.
    pub const fn least_size(&self) -> (usize, usize) {
        self.least_size
    }

    /// The states of its own rule, if it has one. For an act of the gallery, the most that it may draw.
    pub fn states(&self) -> Option<u16> {
        match self.rule {
            Some(ActRule::Counted(rule)) => Some(rule.states()),
            Some(ActRule::Table { states, .. }) => Some(states),
            None => matches!(self.start, Start::Drawn(_)).then_some(gallery::MAX_STATES),
        }
    }

    /// Fails unless a show of these colours and cells can play it. `act` is its index.
    pub(super) fn check<C: ShowColor, K: Kind>(&self, act: usize) -> Result<(), ActError> {
        if let Some(character) = self.missing_glyph() {
            return Err(ActError::NoGlyph { act, character });
        }
        if matches!(self.rule, Some(ActRule::Table { .. })) && !K::Family::HAS_TABLE {
            return Err(ActError::Rule { act, cause: RuleError::NeedsTable });
        }
        let room = K::States::COUNT.min(K::Family::MAX_STATES);
        check_states(self.states().unwrap_or(2), room)
            .map_err(|cause| ActError::Rule { act, cause })?;
        let lacks_hues = self.spectrum.is_some() && has_shades::<C>() && K::Hues::BITS == 0;
        if lacks_hues { Err(ActError::NoHues { act }) } else { Ok(()) }
    }

    /// Its own rule, in a family that has passed the [`check`](Self::check).
    pub(super) fn rule<A: Family>(&self, ticket: Ticket, board: &impl Board) -> Option<A> {
        let rule = match (self.rule, self.start) {
            (None, Start::Drawn(pool)) if A::MAX_STATES > 2 => {
                ActRule::Counted((pool.rule)(ticket, board.width().saturating_mul(board.height())))
            }
            (own, _) => own?,
        };
        match rule {
            ActRule::Counted(rule) => A::from_parts(rule.live_rule(), rule.states()).ok(),
            ActRule::Table { notation, states } if A::HAS_TABLE => {
                A::from_parts(LiveRule::Table(table_of(notation).as_ref()?), states).ok()
            }
            ActRule::Table { .. } => None,
        }
    }

    pub(super) const fn is_symmetric(&self) -> bool {
        matches!(self.start, Start::Soup(_, Some(_)) | Start::Drawn(_))
    }

    /// Whether its first cells are left to chance, so that an audition can choose among them.
    pub(super) const fn is_random(&self) -> bool {
        matches!(self.start, Start::Soup(..) | Start::Drawn(_))
    }

    pub(super) const fn is_pattern(&self) -> bool {
        matches!(self.start, Start::Pattern(_) | Start::Rle(_) | Start::Exhibit(_))
    }

    pub(super) fn seed_board(&self, start: &Start<'_>, board: &mut impl Board, random: Random<'_>) {
        board::clear_dying(board);
        (self.fill)(start, &mut BorrowedGrid::borrowing(board), random);
    }

    /// A seed always gives a game of the same rule the same board, so an audition need keep only seeds.
    pub(super) fn seed_game<K: Kind>(&self, game: &mut Game<impl Board, K>, seed: u32) {
        let suiting;
        let mut start = &self.start;
        if K::States::BITS > 0
            && let Start::Drawn(_) = start
            && let LiveRule::Counted(rule) = game.rule().live_rule()
        {
            suiting = Start::Suiting(Generations::new(rule, game.rule().states()));
            start = &suiting;
        }
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed.into());
        self.seed_board(start, game.cells_mut(), &mut || rng.next_u32());
    }
}

// Out of line, the stack for reading a rule is not added to that for copying it.
#[inline(never)]
fn table_of(notation: &[u8]) -> Option<TableRule> {
    Some(Notation::read(notation).ok()?.table())
}

impl fmt::Debug for Act<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut act = f.debug_struct("Act");
        act.field("start", &self.start).field("rule", &self.rule).finish_non_exhaustive()
    }
}
