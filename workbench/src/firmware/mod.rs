//! The ready firmware for a Pico: its image, with a config put in beside it.

pub mod pins;

use anyhow::{Context, Result, bail, ensure};
use embedded_life_wall::pico::{
    CONFIG_ADDRESS, CONFIG_BYTES, FLASH_ADDRESS, MOST_ACTS, MOST_STATES, Setup, Stored,
};
use embedded_life_wall::{Model, plan::Plan};

use crate::config::{Config, choices::place_of, write_uf2};
use crate::settings::panel::Panel;

/// `firmware-example/pico-wall/build-image` makes this.
const IMAGE: &[u8] = include_bytes!("pico-wall.bin");

/// What a maker must know before flashing.
pub const CAVEAT: &str = "This firmware has run only in an emulator. It is for the Pico and other RP2040 boards, and not for a Pico 2.";
pub const STEPS: [&str; 3] = [
    "Hold the Pico's BOOTSEL button while you plug it into USB.",
    "Drag the .uf2 file onto the drive that appears, RPI-RP2.",
    "The Pico restarts by itself, and plays.",
];

/// The whole file. It is refused if it could not work.
pub fn uf2(config: &Config) -> Result<Vec<u8>> {
    let panel = config.display.context("name a panel, with `display`")?;
    let wall = config.wall()?;
    check_panel(config, panel)?;
    check_pace(config, panel, wall.frame_ms())?;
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

    let rule = wall.rule.to_string();
    let stored_acts = config.stored_acts()?;
    let setup = Setup {
        plan: Plan {
            model: wall.model,
            panel: wall.panel.into(),
            board: wall.board.into(),
            wiring: config.wiring_plan(panel.size)?,
            order: wall.order,
            light: wall.light,
            delay_ms: wall.delay_ms,
            frames_per_generation: wall.frames_per_generation,
            hold: wall.hold,
            change_over: wall.change_over,
            allows_flashes: wall.allows_flashes,
            theme: wall.theme.map(Into::into),
            spectrum: config.show_spectrum().map(place_of),
            ages: wall.ages,
            rule: &rule,
            wraps: wall.edges == embedded_life::Edges::Wrap,
        },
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

    let plan = [postcard::to_allocvec(&setup)?, stored_acts.concat()].concat();
    let stored = Vec::from_iter(Stored { text: config.to_toml().as_bytes(), plan: &plan }.bytes());
    ensure!(
        stored.len() <= CONFIG_BYTES,
        "the config takes {} bytes of flash, and there is room for {CONFIG_BYTES}; remove some patterns",
        stored.len()
    );
    Ok(write_uf2(&[(FLASH_ADDRESS, IMAGE), (CONFIG_ADDRESS, &stored)]))
}

fn check_panel(config: &Config, panel: Panel) -> Result<()> {
    match panel.model {
        Model::Ws2812 => {}
        Model::Hub75 => {
            ensure!(
                matches!(panel.size.height, 16 | 32 | 64)
                    && panel.size.width.is_multiple_of(16)
                    && panel.size.width <= 512,
                "a HUB75 has 16, 32 or 64 rows, and a multiple of 16 columns up to 512; choose another `display`"
            );
            let of_strips = [
                config.first_led.is_some(),
                config.wiring.is_some(),
                config.tiles.is_some(),
                config.color_order.is_some(),
            ];
            ensure!(
                !of_strips.contains(&true),
                "`first-led`, `wiring`, `tiles` and `color-order` are for strips. Chain HUB75s side by side, and swap their colours in `pins`"
            );
        }
        _ => bail!(
            "the ready firmware drives WS2812s and HUB75s; for {panel}, start from the copied Rust or an example firmware"
        ),
    }
    Ok(())
}

fn check_pace(config: &Config, panel: Panel, frame_ms: u32) -> Result<()> {
    const BIT_NANOS: u64 = 1250;
    const LATCH_NANOS: u64 = 700_000;
    const HUB75_SCAN_MS: u64 = 5;
    let bits = u64::from(panel.size.width * panel.size.height) * if config.rgbw { 32 } else { 24 };
    let least = if panel.model == Model::Hub75 {
        HUB75_SCAN_MS
    } else {
        (bits * BIT_NANOS + LATCH_NANOS).div_ceil(1_000_000)
    };
    let frames = config.frames_per_generation.map_or(1, |frames| frames.get().into());
    ensure!(
        config.delay == Some(0) || u64::from(frame_ms) >= least,
        "a frame of {panel} takes {least} ms to send; raise `delay` to {}, or lower `frames-per-generation`",
        least * frames
    );
    Ok(())
}

/// The power that this config needs, in words.
pub fn supply(config: &Config) -> Option<String> {
    let Panel { model, size } = config.display?;
    let light = config.look().light.worst_milliamps(model, size)?;
    let dark = if model == Model::Ws2812 { size.width * size.height } else { 0 };
    let total = light + dark + 50;
    let power = if total <= 500 && !model.needs_own_supply(size) {
        format!(
            "USB is enough: it all takes at most {total} mA. Give the panel 5 V from VBUS (pin 40)."
        )
    } else {
        format!(
            "Give the panel a 5 V supply of its own, for at least {:.1} A, and join the grounds. To run the Pico from it too, feed VSYS (pin 39) through a Schottky diode.",
            f64::from(total.div_ceil(100)) / 10.0
        )
    };
    let shifter = " DIN needs 3.5 V, so take it through a 74AHCT125 that runs on 5 V.";
    Some(power + if model == Model::Ws2812 { shifter } else { "" })
}
