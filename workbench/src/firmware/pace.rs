//! Whether a panel's bus can carry frames as fast as a config asks.

use anyhow::{Result, ensure};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_life_wall::Family;

use crate::config::Checked;
use crate::panels::{show, traffic, traffic::Traffic};

/// A HUB75 has no serial bus, and takes a new picture between two scans.
const HUB75_SCAN_SECONDS: f64 = 5e-3;

pub(super) fn check(checked: &Checked) -> Result<()> {
    let (config, panel) = (checked.config(), checked.config().panel());
    let seconds = match Traffic::of(config) {
        Some(traffic) if panel.family() == Family::Tft => traffic.seconds(mean_tft_bytes(checked)?),
        Some(traffic) => traffic.seconds(traffic.full_frame.into()),
        None => HUB75_SCAN_SECONDS,
    };
    let least = (1000.0 * seconds).ceil() as u32;
    ensure!(
        config.delay == 0 || config.frame_ms() >= least,
        "a frame of {panel} takes {least} ms to send; raise `delay` to {}, or lower `frames-per-generation`",
        least * u32::from(config.frames_per_generation)
    );
    Ok(())
}

/// A TFT is sent only what changes, so this plays the start of the show.
fn mean_tft_bytes(checked: &Checked) -> Result<f64> {
    const FRAMES: u32 = 100;
    let mut wall = show::start::<Rgb565>(checked, checked.config(), 0)?;
    let mut bytes = 0;
    for _ in 0..FRAMES {
        let frame = wall.begin_frame();
        bytes += traffic::mipi(frame.patches().map(|patch| patch.area()));
        frame.finish();
        wall.advance();
    }
    Ok(f64::from(bytes / FRAMES))
}
