//! The firmware's flash and RAM.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::{draw::Spectrum, show::Act};

use crate::config::table::Config;
use crate::hub75::{self, POOL_WORDS};
use crate::panel::Family;
use crate::player::Wall;

/// Where flash starts, and the image with it.
pub const FLASH_ADDRESS: u32 = 0x1000_0000;
/// The [stored](crate::stored) config is a quarter of a MiB further on.
pub const CONFIG_ADDRESS: u32 = 0x1004_0000;
/// The most that a config takes, with its header.
pub const CONFIG_BYTES: usize = 256 * 1024;
/// What an act takes on the chip, at most.
const ACT_BYTES: usize = 136;
const _: () = assert!(size_of::<Act<'_>>() <= ACT_BYTES || usize::BITS > 32);
/// Acts have this much to themselves. More take from what the boards and the buffers leave.
const ACTS_BYTES: usize = 22 * 1024;
/// The RAM for the wall, its acts, its boards and the panel's buffers.
pub const MEMORY_BYTES: usize = 4 * POOL_WORDS + ACTS_BYTES + Wall::<Rgb888>::bytes_for(0, 0, 0);

/// The words in each of the panel's two buffers. `None` if there is no room for them, the boards and the acts.
pub fn buffer_words(config: &Config<'_>) -> Option<usize> {
    let (panel, board) = (config.panel(), config.board());
    let boards = Wall::<Rgb888>::board_words(board.width as usize, board.height as usize);
    let acts = config.act_count() * ACT_BYTES + config.spectra().count() * size_of::<Spectrum>();
    let room = POOL_WORDS.checked_sub(boards + acts.saturating_sub(ACTS_BYTES) / 4)? / 2;
    let words = match panel.family() {
        Family::Strip => (panel.pixels() + config.skipped_leds()) as usize,
        Family::Hub75 => {
            // An FM6126A has a line for each of its two registers.
            let commands = if config.fm6126a { 2 } else { 0 };
            commands * hub75::line_words(panel.scan())
                + usize::from(hub75::bits(panel)) * hub75::words_for_a_bit(panel.scan())
        }
        // Together they queue up to 8 ms of pixels, which go out while the board is stepped.
        Family::Tft => room.clamp(1024, 4096),
        // These have memory of their own.
        Family::Oled | Family::GreyOled | Family::Max7219 | Family::Microbit | Family::Epaper => 0,
    };
    (words <= room).then_some(words)
}
