//! Whether the chip and the panel's bus can keep the pace that a config asks for.
//!
//! The chip's times are upper bounds for an RP2040 at two cycles an instruction. They were fitted
//! to the busiest frames in an emulator, and a test holds the firmware to them.

use embedded_graphics::primitives::Rectangle;
use embedded_life_wall::{ActConfig, Config, Family, Key, ProgrammeName, hub75};

use crate::config::{Checked, Problem, Use};
use crate::panels::traffic::{self, Traffic};

/// What any frame takes, in microseconds.
const FRAME_MICROS: f64 = 2500.0;
/// What a TFT's settings take, once in five seconds.
const TFT_SET_UP_MICROS: f64 = 5500.0;

/// The config must have no other problem.
pub(super) fn problem(checked: &Checked) -> Option<Problem> {
    let (config, options) = (checked.config(), &checked.written().options);
    let is_asked_for =
        config.delay > 0 && (options.has("delay") || options.has("frames-per-generation"));
    let least = least_millis(config);
    let why = format!(
        "a busy frame of {} takes {least} ms to draw and send; raise `delay` to {}, or lower `frames-per-generation`{}",
        config.panel(),
        least * u32::from(config.frames_per_generation),
        if config.hardware.is_none() { ". Naming the `hardware` may also help" } else { "" }
    );
    (is_asked_for && config.frame_ms() < least).then_some(Problem {
        key: Key::of_wall("delay"),
        why,
        stops: Use::Firmware,
    })
}

/// For a wall that is slower than the default pace.
pub(super) fn remark(config: &Config<'_>) -> Option<String> {
    let least = least_millis(config);
    (config.delay > 0 && config.frame_ms() < least).then(|| {
        format!("A busy frame of this wall takes up to {least} ms. For an even pace, set `delay` to that.")
    })
}

/// The time in which even a frame that changes every cell is drawn and sent.
pub(super) fn least_millis(config: &Config<'_>) -> u32 {
    let (panel, board) = (config.panel(), config.board());
    let (pixels, cells) =
        (f64::from(panel.pixels()), f64::from(board.width) * f64::from(board.height));
    let bus = |bytes: fn(Traffic, Rectangle) -> u32| {
        let area = Rectangle::new(Default::default(), board * panel.placement(board).1);
        Traffic::of(config)
            .map_or(0.0, |traffic| 1e6 * traffic.seconds(bytes(traffic, area).into()))
    };
    let whole_panel = bus(|traffic, _| traffic.full_frame);
    // Other layouts are shaded a pixel at a time, and not a word at a time.
    let is_plain = board == panel.size
        && config.tile_turns.is_none()
        && config.rotation.is_none()
        && config.glass().is_none_or(|glass| glass.rotation as u8 == 0);
    let chip = |micros: f64| with_flash(config, FRAME_MICROS + audition_micros(config) + micros);
    let micros = match panel.family() {
        // DMA sends one frame while the next is drawn.
        Family::Strip => whole_panel.max(chip(12.0 * pixels)),
        // A new picture waits for the end of a scan.
        Family::Hub75 => {
            chip(pixels * if is_plain { 6.0 } else { 12.0 }) + f64::from(hub75::scan_micros(panel))
        }
        // The chip or the bus is the slower, and only part of a step is hidden behind the bus.
        Family::Tft => {
            let sending = bus(|_, area| traffic::mipi([area].into_iter())) + chip(2.5 * cells);
            sending.max(chip(7.5 * cells + 0.2 * pixels)) + TFT_SET_UP_MICROS
        }
        Family::Oled => whole_panel + chip(pixels * if is_plain { 1.0 } else { 3.0 }),
        Family::Max7219 | Family::GreyOled | Family::Microbit | Family::Epaper => {
            whole_panel + chip(8.0 * pixels)
        }
    };
    (micros / 1000.0).ceil() as u32
}

/// Soups are tried for up to 16 generations in a frame, and for up to 4,096 words of cells.
/// Inherited colour leaves them far less.
fn audition_micros(config: &Config<'_>) -> f64 {
    let words = config.board().width.div_ceil(32) * config.board().height;
    let micros_a_word = |act: ActConfig<'_>| {
        let is_soup = act.pattern.or(act.text).or(act.picture).is_none();
        let is_life_like = |rule: &str| rule.parse::<embedded_life::Rule>().is_ok();
        match act.programme {
            Some(ProgrammeName::Gallery) if act.theme.is_none() => 0.0,
            Some(ProgrammeName::Gallery) => 6.0,
            Some(ProgrammeName::Classics) => 0.0,
            _ if !is_soup || act.own_spectrum().is_some() => 0.0,
            _ if act.rule.or(config.rule).is_none_or(is_life_like) => 1.6,
            _ => 6.0,
        }
    };
    f64::from((16 * words).min(4096)) * config.written_acts().map(micros_a_word).fold(0.0, f64::max)
}

/// Code comes more slowly from a flash that is read one bit at a time.
fn with_flash(config: &Config<'_>, micros: f64) -> f64 {
    let is_fast = config.hardware.is_some_and(|board| board.parts().has_quad_flash);
    if is_fast { micros } else { 1.35 * micros + 3000.0 }
}
