//! What reading and writing agree on.

/// A square of 8x8 cells is spelt out.
pub const BLOCK_LEVEL: u32 = 3;

/// The first lines of a file can be a whole pattern by themselves. So that a cut always shows, a
/// file that starts as ours do must end as they do. To Golly that is a comment.
pub const OUR_FIRST_LINE: &str = "[M2] (embedded-life)";
pub const OUR_LAST_LINE: &str = "#END";
