//! Patterns as text: reading them, putting them on a board, and writing a board out.
//!
//! A [`Pattern`] borrows its text and stores no cells, so it needs no memory of its own. [`Rle`]
//! and [`Plaintext`] go the other way: they borrow a board, and write it through `Display`.

mod any;
mod error;
mod extent;
// The docs list it at the root, as `patterns`.
#[cfg_attr(not(embedded_life_all_paths), doc(hidden))]
pub mod library;
mod literal;
mod place;
mod read;
mod write;

use crate::rule::{Edges, Rule};
pub use any::AnyPattern;
pub use error::{Excerpt, FitError, ParseError, ParseErrorKind};
pub use extent::Extent;
pub use read::Remark;
pub use write::{Plaintext, Rle, RleRuns};

/// A pattern that has been checked and measured, and that still lives in its text.
///
/// Nothing is copied or allocated: the cells are decoded again whenever they are placed, so
/// firmware can read a pattern straight from flash.
///
/// ```
/// use embedded_life::{Grid, Pattern};
///
/// let glider = Pattern::parse("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!").unwrap();
/// let mut grid = Grid::<5, 3>::new();
/// glider.rotated().place(&mut grid, 1, 0).unwrap();
/// assert_eq!(grid.to_string(), ".O...\n.O.O.\n.OO..\n");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pattern<'a> {
    /// All of the text, and the part of it from the first cells on.
    text: &'a str,
    body: &'a str,
    /// A pointer, so that a built-in pattern links only the decoder that it needs.
    decode: read::Decoder,
    /// The box around the live cells, in the body's coordinates.
    live: Area,
    /// The size that the text gives itself, dead border included, from the body's origin.
    frame: Extent,
    about: About,
    orientation: Orientation,
}

/// What a file says besides its cells.
#[derive(Clone, Copy, Debug)]
struct About {
    rule: Option<Rule>,
    bounds: Option<Bounds>,
    /// Where the body's origin lies, in Golly's coordinates.
    position: Option<(i64, i64)>,
    generation: u64,
    is_rle: bool,
    is_unclosed: bool,
}

impl About {
    const NOTHING: Self = Self {
        rule: None,
        bounds: None,
        position: None,
        generation: 0,
        is_rle: false,
        is_unclosed: false,
    };
}

#[derive(Clone, Copy, Debug, Default)]
struct Area {
    left: i64,
    top: i64,
    width: usize,
    height: usize,
}

/// The axes are swapped first, and mirrored afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Orientation {
    swap_axes: bool,
    mirror_x: bool,
    mirror_y: bool,
}

impl Orientation {
    const AS_WRITTEN: Self = Self { swap_axes: false, mirror_x: false, mirror_y: false };
}

/// The board that a file asks for, as in Golly's `B3/S23:T64,48`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Bounds {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// `:T` wraps, and `:P` has dead edges.
    pub edges: Edges,
}

impl Bounds {
    /// A board of this size, with these edges.
    pub const fn new(width: usize, height: usize, edges: Edges) -> Self {
        Self { width, height, edges }
    }
}

/// As Golly writes it after a rule and a colon: `T64,48`.
impl core::fmt::Display for Bounds {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let topology = match self.edges {
            Edges::Wrap => 'T',
            Edges::Dead => 'P',
        };
        write!(f, "{topology}{},{}", self.width, self.height)
    }
}

impl<'a> Pattern<'a> {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06, a table, an array or an apgcode, told apart by
    /// content.
    /// Forum tags, code fences, quote marks and prose around the pattern are passed over.
    /// It takes time in proportion to the text.
    ///
    /// # Errors
    ///
    /// If there is no pattern, it is damaged, or it needs a topology that this crate does not run.
    /// Also if its rule is not Life-like; [`AnyPattern`] reads those.
    pub fn parse(text: &'a str) -> Result<Self, ParseError> {
        read::parse(text, 2, &mut |name| {
            Ok(read::RuleFacts { life_like: Some(name.parse()?), states: 2 })
        })
    }

    /// The width of the box around the live cells.
    pub const fn width(&self) -> usize {
        if self.orientation.swap_axes { self.live.height } else { self.live.width }
    }

    /// The height of the box around the live cells.
    pub const fn height(&self) -> usize {
        if self.orientation.swap_axes { self.live.width } else { self.live.height }
    }

    /// The size that the text gives itself, if any, dead border included: an RLE header's, or
    /// that of plaintext's rows.
    pub const fn stated_size(&self) -> Option<Extent> {
        if matches!(self.frame, Extent::ZERO) { None } else { Some(self.frame) }
    }

    /// The rule, if the text names one.
    pub const fn rule(&self) -> Option<Rule> {
        self.about.rule
    }

    /// The board, if the text names one.
    pub const fn bounds(&self) -> Option<Bounds> {
        self.about.bounds
    }

    /// The generation at which the pattern was saved, or 0.
    pub const fn generation(&self) -> u64 {
        self.about.generation
    }

    /// Whether it is RLE with no closing `!`. Its last row may then have been cut short.
    pub const fn is_unclosed(&self) -> bool {
        self.about.is_unclosed
    }

    /// Whether a word is shaped like one of Catagolue's apgcodes, right or wrong.
    pub fn looks_like_apgcode(word: &str) -> bool {
        read::formats::apgcode::starts_here(word) && !word.contains('.')
    }

    /// The pattern turned a quarter turn clockwise.
    #[must_use]
    pub const fn rotated(self) -> Self {
        let Orientation { swap_axes, mirror_x, mirror_y } = self.orientation;
        Self {
            orientation: Orientation {
                swap_axes: !swap_axes,
                mirror_x: !mirror_y,
                mirror_y: mirror_x,
            },
            ..self
        }
    }

    /// The pattern with left and right exchanged.
    #[must_use]
    pub const fn flipped(mut self) -> Self {
        self.orientation.mirror_x = !self.orientation.mirror_x;
        self
    }
}
