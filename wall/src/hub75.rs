//! How the ready firmware scans a HUB75, which decides the colours that the panel can show.
//!
//! The panel lights one pair of rows, with each LED on or off. So each pair is shown once for each
//! bit of its colours, for twice as long as the bit before. One such showing is a line.

use embedded_graphics::{pixelcolor::Rgb888, prelude::Size};
use embedded_life::{board::DynGrid, show::programmes::GalleryShow};

/// The RAM that the ready firmware has for its boards and the panel's buffers.
pub(crate) const POOL_WORDS: usize = 48 * 1024;

/// What a buffer has for each line, besides a word for each column.
pub const LINE_WORDS: usize = 6;
/// Times are in the PIO's cycles of 16 ns. Rows cannot be lit for less than this.
pub const LEAST_LIT_CYCLES: u32 = 2;
/// A scan of the whole panel: 4.5 ms.
const SCAN_CYCLES: u32 = 281_250;
/// What the PIO's program takes for each column, and for the rest of a line.
const COLUMN_CYCLES: u32 = 4;
const LINE_CYCLES: u32 = 16;
/// The firmware does not take a panel that would have fewer.
const LEAST_BITS: usize = 4;

/// The words that a buffer takes for each bit of a colour.
pub(crate) fn words_for_a_bit(panel: Size) -> usize {
    (panel.width as usize + LINE_WORDS) * panel.height.div_ceil(2) as usize
}

/// The bits of each colour that the firmware has room for. A panel that is too large for it has 8.
pub fn bits(panel: Size) -> u8 {
    let boards = GalleryShow::<DynGrid<&mut [u32]>, Rgb888>::arena_words(
        panel.width as usize,
        panel.height as usize,
    );
    let room = POOL_WORDS.saturating_sub(boards) / 2;
    match room / words_for_a_bit(panel).max(1) {
        bits @ LEAST_BITS..8 => bits as u8,
        _ => 8,
    }
}

/// How long the line of the lowest bit lasts.
pub fn lowest_bit_cycles(panel: Size) -> u32 {
    let bits = u32::from(bits(panel));
    let shifting = bits * (panel.width * COLUMN_CYCLES + LINE_CYCLES);
    let row_cycles = SCAN_CYCLES / (panel.height / 2).max(1);
    (row_cycles.saturating_sub(shifting) / ((1 << bits) - 1)).max(8)
}

/// The least share of a line for which every bit can still be lit, out of 65,535.
pub(crate) fn least_duty(panel: Size) -> u16 {
    (LEAST_LIT_CYCLES << 16).div_ceil(lowest_bit_cycles(panel)) as u16
}
