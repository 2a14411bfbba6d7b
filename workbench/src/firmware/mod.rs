//! The ready firmware for a Pico: its image, with a config put in beside it.

mod boot2;
mod pace;
pub mod steps;

use anyhow::{Result, ensure};
use embedded_life_wall::pico::{CONFIG_ADDRESS, CONFIG_BYTES, FLASH_ADDRESS};
use embedded_life_wall::stored::Stored;

use crate::config::{Checked, Use, uf2::write_uf2};

/// `firmware-example/pico-wall/build-image` makes this.
const IMAGE: &[u8] = include_bytes!("pico-wall.bin");

/// What a maker must know before flashing.
pub const CAVEAT: &str = "This firmware has run only in an emulator. It is for the Pico and the RP2040 boards that run a Pico's programs, and not for a Pico 2.";

/// The whole file. It is refused if it could not work.
pub fn uf2(checked: &Checked) -> Result<Vec<u8>> {
    checked.ensure(Use::Firmware)?;
    pace::check(checked)?;
    let mut packed = postcard::to_allocvec(checked.config())?;
    for act in checked.config().acts {
        packed = postcard::to_extend(&act, packed)?;
    }
    let stored = Vec::from_iter(
        Stored { text: checked.written().to_toml()?.as_bytes(), packed: &packed }.bytes(),
    );
    ensure!(
        stored.len() <= CONFIG_BYTES,
        "the config takes {} bytes of flash, and there is room for {CONFIG_BYTES}; remove some patterns",
        stored.len()
    );
    let boot2 = boot2::for_hardware(checked.config().hardware);
    let image = [&boot2, &IMAGE[boot2.len()..]].concat();
    Ok(write_uf2(&[(FLASH_ADDRESS, &image), (CONFIG_ADDRESS, &stored)]))
}
