//! How the user's limit on memory, which is for the whole process, is shared out.

/// The program itself, its buffers, and cells that are on their way to the plane.
const OWN_BYTES: usize = 10 << 20;
/// A limit that the program alone would pass still leaves this much.
const LEAST_BYTES: usize = 4 << 20;

/// For the plane, with the table of its squares that reading or writing Macrocell needs.
pub fn for_patterns(limit: usize) -> usize {
    limit.saturating_sub(OWN_BYTES).max(limit.min(LEAST_BYTES))
}

/// For the plane alone.
pub fn for_plane(limit: usize) -> usize {
    for_patterns(limit) / 10 * 9
}
