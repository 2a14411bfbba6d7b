//! Whether a panel's bus can carry frames as fast as a config asks.

use anyhow::{Result, ensure};
use embedded_graphics::{pixelcolor::Rgb565, prelude::Size};
use embedded_life_wall::{Model, pico::bus_hz};

use crate::config::Config;
use crate::panels::{show, traffic};
use crate::settings::panel::Panel;

pub(super) fn check(config: &Config, panel: Panel, frame_ms: u32) -> Result<()> {
    let least = (1000.0 * seconds_to_send(config, panel)?).ceil() as u32;
    let frames = u32::from(config.frames_per_generation());
    ensure!(
        config.delay == Some(0) || frame_ms >= least,
        "a frame of {panel} takes {least} ms to send; raise `delay` to {}, or lower `frames-per-generation`",
        least * frames
    );
    Ok(())
}

fn seconds_to_send(config: &Config, panel: Panel) -> Result<f64> {
    const STRIP_BIT: f64 = 1.25e-6;
    const STRIP_LATCH: f64 = 700e-6;
    const HUB75_SCAN: f64 = 5e-3;
    let Size { width, height } = panel.size;
    let pixels = f64::from(width * height);
    let hz = f64::from(bus_hz(panel.model));
    Ok(match panel.model {
        Model::Ws2812 => pixels * if config.rgbw { 32.0 } else { 24.0 } * STRIP_BIT + STRIP_LATCH,
        Model::Hub75 => HUB75_SCAN,
        // Each module takes 16 bits for each of 8 rows, and for its intensity.
        Model::Max7219 => pixels / 64.0 * 9.0 * 16.0 / hz,
        // Each page has 10 bytes of commands, and each byte is acknowledged.
        Model::Ssd1306 => (pixels / 8.0 + 10.0 * f64::from(width.min(height) / 8)) * 9.0 / hz,
        _ => 8.0 * mean_tft_bytes(config)? / hz,
    })
}

/// A TFT is sent only what changes, so this plays the start of the show.
fn mean_tft_bytes(config: &Config) -> Result<f64> {
    const FRAMES: u32 = 100;
    let mut wall = show::start::<Rgb565>(config)?;
    let mut bytes = 0;
    for _ in 0..FRAMES {
        let frame = wall.begin_frame();
        bytes += traffic::mipi(frame.patches().map(|patch| patch.area()));
        frame.finish();
        wall.advance();
    }
    Ok(f64::from(bytes / FRAMES))
}
