//! The ready firmware for a Pico: an image for each of its two chips, with a config put in beside each.

mod boot2;
pub mod nearest;
mod pace;
pub mod steps;

use anyhow::Result;
use embedded_life_wall::pico::{CONFIG_ADDRESS, FLASH_ADDRESS};

use crate::config::{
    Checked, Problem,
    uf2::{self, write_uf2},
};

/// `firmware-example/pico-wall/build-image` makes these.
const RP2040_IMAGE: &[u8] = include_bytes!("rp2040.bin");
const RP2350_IMAGE: &[u8] = include_bytes!("rp2350.bin");

/// What a maker must know before flashing.
pub const CAVEAT: &str = "This firmware has run only in emulators, and never on a real board. The same file is for the Pico, the Pico 2, and other boards with an RP2040 or an RP2350.";

/// All that keeps a config from becoming firmware.
pub fn problems(checked: &Checked) -> Vec<Problem> {
    match checked.problems() {
        [] => Vec::from_iter(pace::problem(checked)),
        problems => problems.to_vec(),
    }
}

/// The whole file. It is refused if it could not work.
pub fn uf2(checked: &Checked) -> Result<Vec<u8>> {
    problems(checked).into_iter().next().map_or(Ok(()), Err)?;
    let stored = checked.stored(&checked.written().to_toml()?)?;
    let boot2 = boot2::for_hardware(checked.config().hardware);
    let image = [&boot2, &RP2040_IMAGE[boot2.len()..]].concat();
    // Each chip takes the half that is for its family, and passes over the other.
    let half =
        |family, image| write_uf2(family, &[(FLASH_ADDRESS, image), (CONFIG_ADDRESS, &stored)]);
    Ok([half(uf2::RP2040, &image), half(uf2::RP2350, RP2350_IMAGE)].concat())
}
