//! A config as Rust, with a loop that plays it through the `wall` crate.

use std::fmt::Write;

use anyhow::Result;
use embedded_life_wall::{Colors, Config, Family, Options};

use super::checked::Checked;

const TO_STRIP: [&str; 3] = [
    "`send` is given the colours of each frame, in the strip's order.",
    "mut send: impl FnMut(&mut dyn Iterator<Item = Color>)",
    "let frame = wall.begin_frame();
        send(&mut frame.strip(CONFIG.wiring()));
        frame.finish();",
];
const TO_DISPLAY: [&str; 3] = [
    "Only what has changed is drawn on `display`.",
    "display: &mut impl embedded_graphics::draw_target::DrawTarget<Color = Color>",
    "// After an error, the next frame is drawn whole.
        let _ = wall.begin_frame().draw(display);",
];

/// A module for a firmware, which needs the crates `embedded-life-wall` and `embedded-graphics`.
pub fn module(checked: &Checked) -> Result<String> {
    checked.ensure_plays_on_a_chip()?;
    let config = Config { memory: None, scale: None, ..*checked.config() };
    let mut fields = String::new();
    config.write_rust("    ", ",\n", &mut fields)?;
    if config.acts.count() > 0 {
        fields += "    acts: Acts::List(&[\n";
        for act in config.acts {
            fields += "        ActConfig { ";
            act.write_rust("", ", ", &mut fields)?;
            if !act.glyphs.is_empty() {
                write!(fields, "glyphs: {:?}, ", act.glyphs)?;
            }
            writeln!(fields, "..ActConfig::DEFAULT }},")?;
        }
        fields += "    ]),\n";
    }
    let color = match config.display.map_or(Colors::Leds, |panel| panel.colors()) {
        Colors::Mono | Colors::Red => "BinaryColor",
        Colors::Grey => "Gray4",
        Colors::Rgb565 => "Rgb565",
        Colors::Leds => "Rgb888",
    };
    let [how, parameter, drawing] =
        if config.panel().family() == Family::Strip { TO_STRIP } else { TO_DISPLAY };
    let drawing = match config.skipped_leds() {
        0 => drawing.to_owned(),
        _ => drawing.replace(
            "frame.strip(CONFIG.wiring())",
            "CONFIG.with_skipped(frame.strip(CONFIG.wiring()), Color::DARK)",
        ),
    };
    let (width, height, acts) = (config.board().width, config.board().height, config.act_count());
    Ok(format!(
        "use core::mem::MaybeUninit;
use embedded_life_wall::*;

pub type Color = embedded_graphics::pixelcolor::{color};

pub const CONFIG: Config = Config {{
{fields}    ..Config::DEFAULT
}};

pub const MEMORY_BYTES: usize = Wall::<Color>::bytes_for({width}, {height}, {acts});

/// Plays the wall. {how}
/// `wait` returns once that many milliseconds have passed since it last did, with `true` to play on.
pub fn play(
    memory: &mut [MaybeUninit<u8>; MEMORY_BYTES],
    seed: u64,
    {parameter},
    mut wait: impl FnMut(u32) -> bool,
) -> Result<(), ConfigError> {{
    let wall = Wall::<Color>::open(&CONFIG, CONFIG.seed.unwrap_or(seed), memory)?;
    loop {{
        {drawing}
        wall.advance();
        if !wait(CONFIG.frame_ms()) {{
            return Ok(());
        }}
    }}
}}
"
    ))
}
