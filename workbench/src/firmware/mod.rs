//! The ready firmware for a Pico: its image, with a config put in beside it.

mod pace;
mod panels;
pub mod pins;
pub mod steps;

use anyhow::{Context, Result, bail, ensure};
use embedded_life_wall::pico::{
    CONFIG_ADDRESS, CONFIG_BYTES, FLASH_ADDRESS, MOST_ACTS, MOST_STATES, Setup, Stored,
};

use crate::config::{Config, write_uf2};

/// `firmware-example/pico-wall/build-image` makes this.
const IMAGE: &[u8] = include_bytes!("pico-wall.bin");

/// What a maker must know before flashing.
pub const CAVEAT: &str = "This firmware has run only in an emulator. It is for the Pico and the RP2040 boards that run a Pico's programs, and not for a Pico 2.";

/// The whole file. It is refused if it could not work.
pub fn uf2(config: &Config) -> Result<Vec<u8>> {
    let panel = config.display.context("name a panel, with `display`")?;
    let wall = config.wall()?;
    let glass = panels::check(config, panel)?;
    let acts = wall.programme.len();
    ensure!(
        acts <= MOST_ACTS,
        "the Pico has room for {MOST_ACTS} acts, and these programmes come to {acts}; remove some"
    );
    ensure!(
        config.needs()?.states <= MOST_STATES,
        "the Pico has room for rules of up to {MOST_STATES} states; choose another `rule`"
    );
    pins::connections(config)?;
    if let Some(shortfall) = config.shortfall() {
        bail!("{shortfall}; use a larger supply");
    }

    let notation = config.notation();
    let stored_acts = config.stored_acts()?;
    let setup = Setup {
        plan: config.plan(&notation)?,
        glass,
        pins: &pins::of_panel(config, panel)?,
        button: config.button,
        sensor: config.sensor,
        is_rgbw: config.rgbw,
        has_fm6126a: config.fm6126a,
        shows_test_picture: config.test_picture,
        seed: config.seed,
        acts: stored_acts.len() as u8,
    };
    ensure!(
        setup.buffer_words().is_some(),
        "{panel} is too large for the Pico's RAM; choose a smaller `display`"
    );
    pace::check(config, panel, wall.frame_ms())?;

    let plan = [postcard::to_allocvec(&setup)?, stored_acts.concat()].concat();
    let stored = Vec::from_iter(Stored { text: config.to_toml()?.as_bytes(), plan: &plan }.bytes());
    ensure!(
        stored.len() <= CONFIG_BYTES,
        "the config takes {} bytes of flash, and there is room for {CONFIG_BYTES}; remove some patterns",
        stored.len()
    );
    Ok(write_uf2(&[(FLASH_ADDRESS, IMAGE), (CONFIG_ADDRESS, &stored)]))
}
