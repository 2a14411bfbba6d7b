//! The supply that makes a wall look good.

use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life_wall::{BOARD_MILLIAMPS, Cap, Model};

use super::show;
use crate::config::{Config, Span};
use crate::settings::panel::Panel;

/// The currents of the 5 V supplies that are commonly sold, in mA. The first is USB.
const SOLD: [u32; 13] =
    [500, 1000, 2000, 3000, 4000, 5000, 6000, 8000, 10_000, 15_000, 20_000, 30_000, 40_000];
/// Past those, supplies come in steps of this.
const LARGE_STEP: u32 = 20_000;
/// What a MAX7219 takes at a third of its intensity, which is plenty indoors.
const MAX7219_MILLIAMPS: u32 = 90;

/// The least supply that is sold, in mA, with which the cap seldom dims this wall. `None` for a screen.
pub fn advised_milliamps(config: &Config) -> Result<Option<u32>> {
    let Some(Panel { model, size }) = config.display else { return Ok(None) };
    let Some(least) = model.least_milliamps(size) else { return Ok(None) };
    let light = match model {
        Model::Max7219 => (size.width * size.height).div_ceil(64) * MAX7219_MILLIAMPS,
        _ => model.milliamps_for(size, busy_frame(config, size)?).unwrap_or(0),
    };
    let wanted = least.max(BOARD_MILLIAMPS + model.dark_milliamps(size) + light);
    let sold = SOLD.into_iter().find(|&sold| sold >= wanted);
    Ok(Some(sold.unwrap_or(wanted.next_multiple_of(LARGE_STEP))))
}

/// The summed channels that nine frames in ten are within, in full light.
/// It plays the start of one game after another, which is where they are brightest.
fn busy_frame(config: &Config, panel: Size) -> Result<u32> {
    const MEASURED_PIXELS: u32 = 1 << 21;
    const FRAMES_A_GAME: u32 = 50;
    let in_full_light = Config {
        brightness: None,
        milliamps: Some(Cap::Unlimited),
        frames_per_generation: None,
        change_over: Some(Span::Frames(0)),
        allow_flashes: true,
        seed: None,
        ..config.clone()
    };
    let mut wall = show::start::<Rgb888>(&in_full_light)?;
    let mut sums = Vec::new();
    for frame_number in 1..=(MEASURED_PIXELS / (panel.width * panel.height)).clamp(4, 600) {
        let frame = wall.begin_frame();
        sums.push(super::budget::summed_channels(&frame));
        frame.finish();
        if frame_number % FRAMES_A_GAME == 0 {
            wall.show_mut().next_game();
        }
        wall.advance();
    }
    sums.sort_unstable();
    Ok(sums[sums.len() * 9 / 10])
}

/// `500 mA`, `2 A` or `1.3 A`, rounded up.
pub fn in_amps(milliamps: u32) -> String {
    match milliamps {
        ..1000 => format!("{milliamps} mA"),
        _ => format!("{} A", f64::from(milliamps.div_ceil(100)) / 10.0),
    }
}

/// For a panel that USB cannot power, and whose owner has not said what does.
pub fn warning(config: &Config) -> Option<String> {
    let Panel { model, size } = config.display?;
    let light = config.look().light;
    let supply = light.supply_milliamps(model, size)?;
    (light.cap == Cap::Safe && model.needs_own_supply(size)).then(|| {
        format!(
            "this panel needs a 5 V supply of its own; it is kept within {} until `milliamps` says what that can give",
            in_amps(supply)
        )
    })
}
