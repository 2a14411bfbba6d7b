//! One entry of a programme.

use core::fmt;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::movement::Floor;
use super::seed::{self, BorrowedGrid, Random, Start, Symmetry};
use crate::board::Board;
use crate::board::density::Density;
use crate::draw::{Spectrum, Theme};
use crate::pattern::Pattern;
use crate::rule::Edges;
use crate::rule::{AnyRule, Family, Rule};

/// One kind of game: how it starts, and its rule and colours. A programme is a list of these.
///
/// ```
/// use embedded_life::show::{Act, Symmetry};
/// use embedded_life::{Density, Pattern, Rule, Theme, patterns};
///
/// const PROGRAMME: &[Act] = &[
///     Act::soup(Density::HALF).with_theme(Theme::FIRE),
///     Act::symmetric(Density::HALF, Symmetry::Mirror).with_rule(Rule::new(&[3, 6], &[2, 3])),
///     Act::pattern(&patterns::PULSAR, 60),
///     Act::pattern(&Pattern::from_rle("3o$obo$obo!"), 200),
/// ];
/// ```
#[derive(Clone, Copy)]
pub struct Act<A = Rule> {
    pub(super) start: Start,
    /// Fills a board. It is a pointer, so that a firmware links only the kinds of
    /// start that its programme has.
    pub(super) fill: fn(&Start, &mut BorrowedGrid<'_>, Random<'_>),
    pub(super) rule: Option<A>,
    pub(super) edges: Option<Edges>,
    pub(super) theme: Option<Theme>,
    pub(super) spectrum: Option<&'static Spectrum>,
    pub(super) floor: Option<Floor>,
    pub(super) time_limit: Option<u32>,
    least_size: (usize, usize),
}

impl Act {
    /// A random board. The show plays the liveliest of those that it has tried.
    pub const fn soup(density: Density) -> Self {
        Self { start: Start::Soup(density, None), ..Self::PLAIN_SOUP }
    }

    /// A soup with a symmetry.
    pub const fn symmetric(density: Density, symmetry: Symmetry) -> Self {
        let start = Start::Soup(density, Some(symmetry));
        Self { start, fill: seed::symmetric_soup, ..Self::soup(density) }
    }

    /// A pattern in the middle of the board. It stays for `generations`, unless it dies out.
    pub const fn pattern(pattern: &'static Pattern<'static>, generations: u32) -> Self {
        Self {
            start: Start::Pattern(pattern),
            fill: seed::centred,
            rule: pattern.rule(),
            time_limit: Some(generations),
            least_size: (pattern.width(), pattern.height()),
            ..Self::PLAIN_SOUP
        }
    }
}

impl<A: Family> Act<A> {
    /// What plays when no act of the programme can.
    pub(super) const PLAIN_SOUP: Self = Self {
        start: Start::Soup(Density::HALF, None),
        fill: seed::soup,
        rule: None,
        edges: None,
        theme: None,
        spectrum: None,
        floor: None,
        time_limit: None,
        least_size: (0, 0),
    };

    /// Plays under this rule, and not the show's.
    #[must_use]
    pub const fn with_rule(self, rule: A) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The same act for a show of another [`Family`], under a rule of that family.
    pub const fn under<F: Family>(self, rule: F) -> Act<F> {
        self.with_any_rule(Some(rule))
    }

    /// The same act for a show that chooses its family at run time.
    pub fn to_any(&self) -> Act<AnyRule> {
        self.with_any_rule(self.rule.as_ref().map(AnyRule::new))
    }

    const fn with_any_rule<F>(self, rule: Option<F>) -> Act<F> {
        let Self { start, fill, edges, theme, spectrum, floor, time_limit, least_size, .. } = self;
        Act { start, fill, rule, edges, theme, spectrum, floor, time_limit, least_size }
    }

    /// Colours its cells by inherited hue, in a show that has `HUE_BITS`.
    #[must_use]
    pub const fn with_spectrum(self, spectrum: &'static Spectrum) -> Self {
        Self { spectrum: Some(spectrum), ..self }
    }

    /// Ends once fewer than `percent` of the board's cells have been born or died in each of 16
    /// generations. Soups are then auditioned for how long they keep that much moving.
    #[must_use]
    pub const fn with_least_movement(self, percent: u8) -> Self {
        Self { floor: Some(Floor::new(percent)), ..self }
    }

    /// Plays with these edges, and not the show's.
    #[must_use]
    pub const fn with_edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Plays in these colours, and not the show's. A mono display keeps its own.
    #[must_use]
    pub const fn with_theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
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

    pub(super) const fn is_symmetric(&self) -> bool {
        matches!(self.start, Start::Soup(_, Some(_)))
    }

    pub(super) const fn is_soup(&self) -> bool {
        matches!(self.start, Start::Soup(..))
    }

    pub(super) fn seed_board(&self, board: &mut impl Board, random: Random<'_>) {
        (self.fill)(&self.start, &mut BorrowedGrid::borrowing(board), random);
    }

    /// A seed always gives the same board, so an audition need keep only seeds.
    pub(super) fn seed_board_from(&self, board: &mut impl Board, seed: u32) {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed.into());
        self.seed_board(board, &mut || rng.next_u32());
    }
}

impl<A: fmt::Debug> fmt::Debug for Act<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut act = f.debug_struct("Act");
        act.field("start", &self.start).field("rule", &self.rule).finish_non_exhaustive()
    }
}
