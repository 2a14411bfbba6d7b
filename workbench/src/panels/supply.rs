//! The supply that makes a wall look good.

use anyhow::Result;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_life_wall::{Cap, Config, Family};

use super::show;
use crate::config::{Checked, written::Typed};

/// The currents of the 5 V supplies that are commonly sold, in mA. The first is USB.
const SOLD: [u32; 13] =
    [500, 1000, 2000, 3000, 4000, 5000, 6000, 8000, 10_000, 15_000, 20_000, 30_000, 40_000];
/// Past those, supplies come in steps of this.
const LARGE_STEP: u32 = 20_000;
/// A MAX7219 then has a third of its light, which is plenty.
const INDOOR_INTENSITY: u8 = 4;

/// The least supply that is sold, in mA, with which the cap seldom dims this wall. `None` for a screen.
pub fn advised_milliamps(checked: &Checked) -> Result<Option<u32>> {
    let panel = checked.config().panel();
    let Some(least) = panel.least_milliamps() else { return Ok(None) };
    let light = match panel.family() == Family::Max7219 {
        true => panel.milliamps_at(INDOOR_INTENSITY),
        false => panel.milliamps_for(busy_frame(checked)?).unwrap_or(0),
    };
    let wanted = least.max(checked.config().light().idle_milliamps(panel) + light);
    let sold = SOLD.into_iter().find(|&sold| sold >= wanted);
    Ok(Some(sold.unwrap_or(wanted.next_multiple_of(LARGE_STEP))))
}

/// The summed channels that nine frames in ten are within, in full light.
/// It plays the start of one game after another, which is where they are brightest.
fn busy_frame(checked: &Checked) -> Result<u32> {
    const MEASURED_PIXELS: u32 = 1 << 21;
    const FRAMES_A_GAME: u32 = 50;
    let mut written = checked.written().without(&["brightness", "frames-per-generation"]);
    written.overlay(&Typed::of(&[
        ("milliamps", "unlimited"),
        ("change-over", "0"),
        ("allow-flashes", "1"),
    ]));
    let in_full_light = Checked::new(written);
    let mut wall = show::start::<Rgb888>(&in_full_light, in_full_light.config(), 0)?;
    let mut sums = Vec::new();
    for frame_number in 1..=(MEASURED_PIXELS / checked.config().panel().pixels()).clamp(4, 600) {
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
pub fn warning(config: &Config<'_>) -> Option<String> {
    let panel = config.display.map(|_| config.panel())?;
    let supply = config.light().supply_milliamps(panel)?;
    (config.milliamps == Cap::Safe && panel.needs_own_supply()).then(|| {
        format!(
            "this panel needs a 5 V supply of its own; it is kept within {} until `milliamps` says what that can give",
            in_amps(supply)
        )
    })
}
