//! Why a pattern cannot be read.

use std::fmt::{self, Write};
use std::io;

use embedded_life::rule::RuleError;

/// Why some bytes are not a pattern.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// They could not be fetched.
    Io(io::Error),
    /// They start as gzip, but cannot be unpacked.
    Gzip(io::Error),
    /// They are a zip archive.
    Zip,
    /// There are too many, once they are unpacked.
    TooLong {
        /// The most that were allowed.
        limit: u64,
    },
    /// The cells are past a limit of the plane.
    Limit(embedded_life_plane::Error),
    /// The text has a fault.
    Text {
        /// What is wrong.
        cause: Cause,
        /// The line, from 1.
        line: usize,
        /// The character within the line, from 1.
        column: usize,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Gzip(error) => write!(f, "unpacking gzip: {error}"),
            Self::Zip => write!(f, "{}, or unzip it and open the RLE inside", Cause::Format("zip")),
            Self::TooLong { limit } => {
                write!(f, "the pattern text is past the limit of {} MiB", limit >> 20)
            }
            Self::Limit(error) => error.fmt(f),
            Self::Text { cause, line, column } => {
                write!(f, "line {line}, column {column}: {cause}")
            }
        }
    }
}

impl std::error::Error for ReadError {}

/// What is wrong with some pattern text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// There is nothing but white space.
    Empty,
    /// There is text, but no pattern in it.
    NoPattern,
    /// A known format that this crate does not read, by name.
    Format(&'static str),
    /// A character that has no meaning where it stands.
    Unexpected(char),
    /// Something else should stand here, as described.
    Expected(&'static str),
    /// A count, size, coordinate or generation too large to hold.
    TooLarge(Excerpt),
    /// A rule that this crate does not run.
    Rule(Excerpt, RuleError),
    /// A bounded grid that is neither a plain torus nor a plain rectangle.
    Topology(Excerpt),
    /// An RLE cell state that is neither dead nor alive.
    State(char),
    /// RLE that stops, with no `!`, before the last row that its header promises.
    CutShort,
    /// Plaintext in which spaces might be dead cells, or might not.
    AmbiguousSpaces,
    /// Plaintext with two symbols that could not both mean what they usually do.
    MixedSymbols(char, char),
    /// A line that could be either cells or words.
    CellsOrWords,
    /// Saved plaintext that has fewer rows or cells than its header promises.
    RowsMissing,
    /// Numbers before the rows that are not their size.
    WrongSizeLine,
    /// Pairs of numbers that may be the places of cells, with no header to say so.
    Coordinates,
    /// Xlife's `#B` blocks, or an `#I` line that includes one.
    NamedBlocks,
    /// A still life's apgcode that states one population and holds another.
    Population {
        /// The number after `xs`.
        stated: u64,
        /// The cells that follow.
        found: u64,
    },
    /// A cell state that the pattern's rule does not have.
    StateOutsideRule(u16),
    /// An MCell file is of a game that is neither Life-like nor Generations.
    Game(Excerpt),
    /// A Macrocell square is made of one, by number, that has not come yet.
    UnknownSquare(u32),
    /// A Macrocell square is made of one, by number, that is not half its size.
    WrongSquareSize(u32),
    /// A Macrocell file has lost its end.
    SquaresMissing,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("the text is empty"),
            Self::NoPattern => f.write_str(
                "no pattern found; expected RLE, plaintext, Life 1.05, Life 1.06 or an apgcode",
            ),
            Self::Format(name) => {
                write!(f, "{name} files are not supported; open it in Golly and save it as RLE")
            }
            Self::Unexpected('\0' | char::REPLACEMENT_CHARACTER) => f.write_str("this is not UTF-8 text; save it as UTF-8"),
            Self::Unexpected(c) => write!(f, "unexpected {}", Quoted(c)),
            Self::Expected(what) => write!(f, "expected {what}"),
            Self::TooLarge(number) => write!(f, "\"{number}\" is too large"),
            Self::Rule(rule, why) => write!(f, "cannot run the rule \"{rule}\": {why}"),
            Self::Topology(grid) => write!(
                f,
                "cannot run the topology \"{grid}\": only a finite torus (:TW,H) or plane (:PW,H) is supported; remove it to run on the unbounded plane"
            ),
            Self::State(c) => {
                write!(f, "cell state {} cannot be expressed with two states; Golly runs such patterns", Quoted(c))
            }
            Self::StateOutsideRule(state) => write!(f, "the rule has no state {state}"),
            Self::Game(game) => write!(f, "MCell's game \"{game}\" is not supported"),
            Self::UnknownSquare(number) => write!(f, "Macrocell square {number} is used before it is defined"),
            Self::WrongSquareSize(number) => write!(f, "Macrocell square {number} is not half the size of this one"),
            Self::SquaresMissing => f.write_str("the Macrocell file is cut short: its last lines are missing"),
            Self::CutShort => f.write_str(
                "the pattern is cut short: it has no '!' and fewer rows than its header says",
            ),
            Self::CellsOrWords => f.write_str(
                "this line could be cells or words; start it with '#' if it is words, or leave only its cells",
            ),
            Self::RowsMissing => f.write_str(
                "the pattern is cut short: its rows do not fill the size in its !Rule line",
            ),
            Self::WrongSizeLine => f.write_str(
                "these numbers are not the size of the rows below; correct them or remove them",
            ),
            Self::Coordinates => f.write_str(
                "these may be coordinates; write one pair on each line, under a line \"#Life 1.06\"",
            ),
            Self::NamedBlocks => f.write_str(
                "Xlife's named blocks and includes are not supported; save the whole pattern from Xlife as RLE, or keep one block",
            ),
            Self::AmbiguousSpaces => {
                f.write_str("spaces here may or may not be dead cells; write dead cells as '.'")
            }
            Self::MixedSymbols(a, b) => {
                write!(
                    f,
                    "{} and {} are mixed in one pattern; write cells as '.' and 'O'",
                    Quoted(a),
                    Quoted(b)
                )
            }
            Self::Population { stated, found } => {
                write!(f, "the apgcode states {stated} cells but holds {found}")
            }
        }
    }
}

struct Quoted(char);

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_ascii_graphic() {
            write!(f, "'{}'", self.0)
        } else {
            write!(f, "character U+{:04X}", u32::from(self.0))
        }
    }
}

/// The start of some untrusted text, made safe to print: all but printable ASCII shows as `?`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; Self::CAPACITY],
    len: u8,
}

impl Excerpt {
    const CAPACITY: usize = 47;

    /// Keeps as much of `text` as fits, and marks a cut with `...`.
    pub(crate) fn new(text: &str) -> Self {
        let mut excerpt = Self { bytes: [0; Self::CAPACITY], len: 0 };
        let mut chars = text.chars();
        for (byte, c) in excerpt.bytes.iter_mut().zip(&mut chars) {
            *byte = if c == ' ' || c.is_ascii_graphic() { c as u8 } else { b'?' };
            excerpt.len += 1;
        }
        if chars.next().is_some() {
            excerpt.bytes[Self::CAPACITY - 3..].fill(b'.');
        }
        excerpt
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes[..self.len.into()].iter().try_for_each(|&byte| f.write_char(byte.into()))
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
