//! What a file holds, whatever its format.

use std::borrow::Cow;
use std::fmt;

use embedded_life::board::SizeError;
use embedded_life::pattern::Bounds;
use embedded_life::rule::{AnyRule, Family, Generations, Rule};
use embedded_life_plane::{Area, Plane};

use crate::extra::Extra;
use crate::notes::Notes;
use crate::placement::{self, Layout};

/// A pattern with its rule, its board and its notes. [`read`](crate::read()) gives one, and
/// [`write`](crate::write()) takes one.
#[derive(Clone, Debug)]
pub struct PatternFile<'a> {
    /// The cells and their generation. (0, 0) is the middle of any board. The plane's own rule is
    /// only there to hold the states.
    pub cells: Cow<'a, Plane>,
    /// The rule that they run under.
    pub rule: AnyRule,
    /// The text named no rule, so `rule` is the one that its reader was given.
    pub has_default_rule: bool,
    /// The bounded board that they lie on, if any.
    pub bounds: Option<Bounds>,
    /// The pattern's name, discoverer and comments.
    pub notes: Notes,
    /// The rectangle that the text spells out, with any dead border. Plaintext is written with it.
    pub frame: Option<Area>,
    /// Whether the place of the cells matters. If not, RLE has no line for it or the generation.
    pub is_placed: bool,
    /// Something doubtful in text that was read all the same.
    pub warning: Option<Warning>,
    /// What would be lost by saving over the text that was read.
    pub extra: Option<Extra>,
    /// How the text laid its cells out. Macrocell has none.
    pub(crate) layout: Option<Layout>,
}

impl<'a> PatternFile<'a> {
    /// These cells, in their places, with no board and no notes.
    pub fn new(cells: Cow<'a, Plane>, rule: AnyRule) -> Self {
        Self {
            cells,
            rule,
            has_default_rule: false,
            bounds: None,
            notes: Notes::default(),
            frame: None,
            is_placed: true,
            warning: None,
            extra: None,
            layout: None,
        }
    }

    /// A rule that a plane can hold these states under. No plane takes a rule with B0.
    pub fn holding_rule(rule: AnyRule) -> AnyRule {
        if rule.has_b0() {
            AnyRule::new(&Generations::new(Rule::LIFE, rule.states()))
        } else {
            rule
        }
    }

    /// The part of the plane that a board of this size shows, when Golly opens the file on it.
    ///
    /// # Errors
    ///
    /// If a cell would lie off the board.
    pub fn area_of_board(&self, width: usize, height: usize) -> Result<Area, SizeError> {
        let board = placement::centred(width, height);
        let Some(live) = self.cells.census().area else { return Ok(board) };
        let (left, top) = match &self.layout {
            Some(layout) => layout.corner_on(width, height, self.bounds)?,
            None if board.covers(live) => return Ok(board),
            None => {
                placement::check_size(live, width, height)?;
                ((board.width - live.width) as i64 / 2, (board.height - live.height) as i64 / 2)
            }
        };
        Ok(Area { x: live.x - left, y: live.y - top, ..board })
    }
}

/// Something doubtful in text that has been read all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// RLE has no closing `!`, so its last row may be cut short.
    UnclosedRle,
    /// More RLE follows the first pattern, as in a script or a long post.
    SeveralPatterns,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SeveralPatterns => "the text has several patterns, and only the first was read",
            Self::UnclosedRle => "the RLE has no closing '!', so it may be cut short",
        })
    }
}
