//! The ready firmware for a Pico: its image, with a config put in beside it.

mod pace;
mod panels;
pub mod pins;

use anyhow::{Context, Result, ensure};
use embedded_life::draw::Lighting;
use embedded_life_wall::Model;
use embedded_life_wall::pico::{
    CONFIG_ADDRESS, CONFIG_BYTES, FLASH_ADDRESS, MOST_ACTS, MOST_STATES, Setup, Stored,
};

use crate::config::{Config, write_uf2};
use crate::settings::panel::Panel;
pub use panels::{drives, options_for};

/// `firmware-example/pico-wall/build-image` makes this.
const IMAGE: &[u8] = include_bytes!("pico-wall.bin");

/// What a maker must know before flashing.
pub const CAVEAT: &str = "This firmware has run only in an emulator. It is for the Pico and the RP2040 boards that run a Pico's programs, and not for a Pico 2.";
pub const STEPS: [&str; 3] = [
    "Hold the Pico's BOOTSEL button while you plug it into USB.",
    "Drag the .uf2 file onto the drive that appears, RPI-RP2.",
    "The Pico restarts by itself, and plays.",
];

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
        setup.buffers().is_some(),
        "{panel} is too large for the Pico's RAM; choose a smaller `display`"
    );
    pace::check(config, panel, wall.frame_ms())?;

    let plan = [postcard::to_allocvec(&setup)?, stored_acts.concat()].concat();
    let stored = Vec::from_iter(Stored { text: config.to_toml().as_bytes(), plan: &plan }.bytes());
    ensure!(
        stored.len() <= CONFIG_BYTES,
        "the config takes {} bytes of flash, and there is room for {CONFIG_BYTES}; remove some patterns",
        stored.len()
    );
    Ok(write_uf2(&[(FLASH_ADDRESS, IMAGE), (CONFIG_ADDRESS, &stored)]))
}

/// The power that this config needs, in words.
pub fn supply(config: &Config) -> Option<String> {
    const PICO_MILLIAMPS: u32 = 50;
    let Panel { model, size } = config.display.filter(|panel| drives(panel.model))?;
    if model == Model::Ssd1306 || model.is_tft() {
        let backlight = if model.is_tft() { " and its backlight" } else { "" };
        return Some(format!("USB is enough. Give the panel{backlight} 3V3 (pin 36)."));
    }
    let panel = config.look().light.worst_milliamps(model, size)? + model.dark_milliamps(size);
    let total = panel + PICO_MILLIAMPS;
    let power = if panel <= Lighting::usb_milliamps(0).into() && !model.needs_own_supply(size) {
        format!(
            "USB is enough: it all takes at most {total} mA. Give the panel 5 V from VBUS (pin 40)."
        )
    } else {
        format!(
            "Give the panel a 5 V supply of its own, for at least {:.1} A, and join the grounds. To run the Pico from it too, feed VSYS (pin 39) through a Schottky diode.",
            f64::from(total.div_ceil(100)) / 10.0
        )
    };
    let shifter = " Its inputs need 3.5 V, so take them through a 74AHCT125 that runs on 5 V.";
    Some(power + if model == Model::Hub75 { "" } else { shifter })
}
