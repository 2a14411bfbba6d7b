//! Golly's Macrocell format, which holds a quadtree and so suits patterns of any size.
//!
//! After an `[M2]` line and some `#` lines, each line is a square: either 8x8 cells in `.`, `*` and
//! `$`, or a level and the numbers of four earlier lines. The last is the whole pattern. Under a
//! Generations rule, the smallest squares are `1` and the states of 2x2 cells.

mod lines;
mod read;
mod squares;
mod write;

pub use lines::Lines;
pub use write::write;

/// A square of 8x8 cells is spelt out.
const BLOCK_LEVEL: u32 = 3;

/// The first lines of a file can be a whole pattern by themselves. So that a cut always shows, a
/// file that starts as ours do must end as they do. To Golly that is a comment.
const OUR_FIRST_LINE: &str = "[M2] (embedded-life)";
const OUR_LAST_LINE: &str = "#END";
