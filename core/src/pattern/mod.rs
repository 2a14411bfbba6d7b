//! Patterns as text: reading them, putting them on a board, and writing a board out.
//!
//! A [`Pattern`] borrows its text and stores no cells, so it needs no memory of its own. [`Rle`]
//! goes the other way: it borrows a board, and writes it through `Display`.
//!
//! This reads RLE and `.cells` as Golly and LifeWiki write them. For every other format, and for
//! text pasted from a forum, there is the crate `embedded-life-formats`.

mod bounds;
mod error;
mod header;
mod place;
mod runs;
mod write;

pub use bounds::Bounds;
pub use error::ParseError;
pub use write::{Rle, write_runs};

use crate::rule::{Family, Rule};
use error::{Cause, Fault};
use header::Header;
use runs::{Dialect, Runs};

/// A pattern that has been checked and measured, and that still lives in its text. `A` is the
/// [`Family`] of its rule.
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
pub struct Pattern<'a, A = Rule> {
    text: &'a str,
    /// A reader that stands at the first cell.
    cells: Runs<'a>,
    live: LiveBox,
    header: Header<A>,
    orientation: Orientation,
}

/// The box around the cells that are not dead, from the text's first row and column.
#[derive(Clone, Copy, Debug)]
struct LiveBox {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
    highest_state: u8,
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

impl<'a> Pattern<'a> {
    /// Reads RLE or `.cells` of a Life-like rule. It takes time in proportion to the text.
    ///
    /// # Errors
    ///
    /// If it is damaged or of another format, or needs another rule or a twisted board.
    pub fn parse(text: &'a str) -> Result<Self, ParseError> {
        Self::parse_under(text, Rule::LIFE)
    }

    /// A pattern from the cells of an RLE file, with no header. In a `const` it is checked at
    /// compile time, and links no reader of headers or rules.
    ///
    /// ```
    /// use embedded_life::Pattern;
    ///
    /// const PI: Pattern = Pattern::from_rle("3o$obo$obo!");
    /// assert_eq!((PI.width(), PI.height()), (3, 3));
    /// ```
    ///
    /// ```compile_fail,E0080
    /// const TYPO: embedded_life::Pattern = embedded_life::Pattern::from_rle("3o$0b0!");
    /// ```
    ///
    /// # Panics
    ///
    /// Unless it is counts, `b`, `o`, `$` and white space, and then `!`. For text that comes at run
    /// time, use [`parse`](Self::parse).
    pub const fn from_rle(text: &'a str) -> Self {
        Self::read_rle(text).expect("this is not RLE of b, o and $ that ends with !")
    }

    pub(crate) const fn read_rle(text: &'a str) -> Option<Self> {
        Self::read_rle_of(2, text)
    }

    pub(crate) const fn read_rle_of(states: u16, text: &'a str) -> Option<Self> {
        let cells = Runs::new(text.as_bytes(), Dialect::Rle { states });
        let Ok((live, end)) = cells.measure() else { return None };
        if !matches!(end.rest.trim_ascii(), b"!") {
            return None;
        }
        let header = Header::with_size(live.left + live.width, live.top + live.height);
        Some(Self { text, cells, live, header, orientation: Orientation::AS_WRITTEN })
    }
}

impl<'a, A: Family> Pattern<'a, A> {
    /// As [`parse`](Pattern::parse), for a rule of the same family as `rule`. Text that names no
    /// rule may have the states of that one.
    ///
    /// ```
    /// use embedded_life::{Board, Grid, Pattern, board::StateGrid, rule::Generations};
    ///
    /// let ship = Pattern::parse_under("AB$AB!", Generations::BRIANS_BRAIN).unwrap();
    /// let mut board = StateGrid::<Grid<2, 2>, [_; 2]>::EMPTY;
    /// ship.load(&mut board).unwrap();
    /// assert_eq!([board.state(0, 0), board.state(1, 0)], [1, 2]);
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`parse`](Pattern::parse).
    pub fn parse_under(text: &'a str, rule: A) -> Result<Self, ParseError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self::read(text, rule.states()).map_err(|fault| fault.locate(text.as_bytes()))
    }

    fn read(text: &'a str, states: u16) -> Result<Self, Fault<'a>> {
        let (mut header, cells) = Header::read(text.as_bytes(), states)?;
        let (live, end) = cells.measure()?;
        let is_whole = match cells.dialect {
            Dialect::Plaintext => {
                header.size = (end.widest, end.rows());
                header
                    .saved_size
                    .is_none_or(|(width, height)| width <= end.last_width && height <= end.rows())
            }
            _ => end.rest.starts_with(b"!") || end.rows() >= header.size.1,
        };
        if !is_whole {
            return Err(Cause::CutShort.at(end.rest));
        }
        Ok(Self { text, cells, live, header, orientation: Orientation::AS_WRITTEN })
    }

    /// The width of the box around the live cells.
    pub const fn width(&self) -> usize {
        if self.orientation.swap_axes { self.live.height } else { self.live.width }
    }

    /// The height of the box around the live cells.
    pub const fn height(&self) -> usize {
        if self.orientation.swap_axes { self.live.width } else { self.live.height }
    }

    /// The rule, if the text names one.
    pub const fn rule(&self) -> Option<A> {
        self.header.rule
    }

    /// The board, if the text names one.
    pub const fn bounds(&self) -> Option<Bounds> {
        self.header.bounds
    }

    /// The generation at which the pattern was saved, or 0.
    pub const fn generation(&self) -> u64 {
        self.header.generation
    }

    /// The comment lines above the cells, each with its mark, as in `#N Glider`. They are the
    /// file's own, so mind control codes.
    pub fn remarks(&self) -> impl Iterator<Item = &'a str> + use<'a, A> {
        let above = &self.text[..self.text.len() - self.cells.rest.len()];
        let lines = above.split(['\n', '\r']).map(str::trim_ascii);
        lines.filter(|line| line.starts_with(['#', '!']) && !header::is_directive(line.as_bytes()))
    }

    /// The pattern turned a quarter turn clockwise.
    #[must_use]
    pub const fn rotated(mut self) -> Self {
        let Orientation { swap_axes, mirror_x, mirror_y } = self.orientation;
        self.orientation =
            Orientation { swap_axes: !swap_axes, mirror_x: !mirror_y, mirror_y: mirror_x };
        self
    }

    /// The pattern with left and right exchanged.
    #[must_use]
    pub const fn flipped(mut self) -> Self {
        self.orientation.mirror_x = !self.orientation.mirror_x;
        self
    }
}
