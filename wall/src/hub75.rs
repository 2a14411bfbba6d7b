//! How the ready firmware scans a HUB75, which decides the colours that the panel can show.
//!
//! The panel lights one pair of rows, with each LED on or off. So each pair is shown once for each
//! bit of its colours, for twice as long as the bit before. One such showing is a line.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::{board::DynGrid, show::programmes::GalleryShow};

use crate::panel::{Panel, Scan};

/// The RAM that the ready firmware has for its boards and the panel's buffers.
pub(crate) const POOL_WORDS: usize = 49 * 1024;

/// What a buffer has for each line, before its columns and after them.
pub const HEAD_WORDS: usize = 3;
/// See [`HEAD_WORDS`].
pub const TAIL_WORDS: usize = 6;
/// Times are in the PIO's cycles of 16 ns. Drivers need 100 ns to light their LEDs.
pub const LEAST_LIT_CYCLES: u32 = 7;
/// The row that was lit before takes 8 µs to go out, and until then would show a ghost.
const ADDRESS_CYCLES: u32 = 500;
/// A scan of the whole panel, unless it is too large for that: 4.5 ms.
const SCAN_CYCLES: u32 = 281_250;
/// What the PIO's program takes for a line, besides its columns and its time to be lit.
const LINE_CYCLES: u32 = 32;
/// The firmware does not take a panel that would have fewer.
const LEAST_BITS: usize = 4;

/// The words that a buffer takes for one line.
pub fn line_words(scan: Scan) -> usize {
    HEAD_WORDS + scan.columns.div_ceil(if scan.is_packed { 4 } else { 1 }) as usize + TAIL_WORDS
}

/// The words that a buffer takes for each bit of a colour.
pub(crate) fn words_for_a_bit(scan: Scan) -> usize {
    line_words(scan) * scan.rows as usize
}

/// The bits of each colour that the firmware has room for. A panel that is too large for it has 8.
pub fn bits(panel: Panel) -> u8 {
    let boards = GalleryShow::<DynGrid<&mut [u32]>, Rgb888>::arena_words(
        panel.size.width as usize,
        panel.size.height as usize,
    );
    let room = POOL_WORDS.saturating_sub(boards) / 2;
    match room / words_for_a_bit(panel.scan()).max(1) {
        bits @ LEAST_BITS..8 => bits as u8,
        _ => 8,
    }
}

fn shifting_cycles(scan: Scan) -> u32 {
    scan.columns * if scan.has_fast_clock { 5 } else { 8 }
}

/// How long a row's first line must wait, if it is shifted in too soon after its address.
pub fn settling_cycles(scan: Scan) -> u32 {
    ADDRESS_CYCLES.saturating_sub(shifting_cycles(scan))
}

/// The time for which a row is dark while its lines are sent.
fn sending_cycles(panel: Panel) -> u32 {
    u32::from(bits(panel)) * (shifting_cycles(panel.scan()) + LINE_CYCLES)
        + settling_cycles(panel.scan())
}

/// How long the line of the lowest bit lasts. A large panel is scanned more slowly, so that it is
/// still lit for a third of the time.
pub fn lowest_bit_cycles(panel: Panel) -> u32 {
    let sending = sending_cycles(panel);
    let lit = (SCAN_CYCLES / panel.scan().rows.max(1)).saturating_sub(sending).max(sending / 2);
    (lit / ((1 << bits(panel)) - 1)).max(LEAST_LIT_CYCLES + 1)
}

/// How long a scan of the whole panel takes.
pub fn scan_micros(panel: Panel) -> u32 {
    let row = sending_cycles(panel) + lowest_bit_cycles(panel) * ((1 << bits(panel)) - 1);
    (panel.scan().rows * row).div_ceil(125) * 2
}

/// The least share of a line for which every bit can still be lit, out of 65,535.
pub(crate) fn least_duty(panel: Panel) -> u16 {
    (LEAST_LIT_CYCLES << 16).div_ceil(lowest_bit_cycles(panel)) as u16
}
