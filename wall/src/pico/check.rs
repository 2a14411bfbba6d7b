//! What keeps a config that can be played from becoming the Pico's firmware.

use core::fmt;

use embedded_life::rule::{AnyRule, Family as _};

use super::layout::{MAX_SHOW_ACTS, buffer_words};
use crate::choices::ColorOrder;
use crate::config::check::{Key, Report, require};
use crate::config::{settings::DRIVEN, table::Config};
use crate::panel::{BusKind, Family, Panel, Sizes};
use crate::player::MAX_STATES;

const LAST_GPIO: u8 = 29;
const FIRST_ANALOGUE: u8 = 26;

const fn key(name: &'static str) -> Key {
    Key::of_wall(name)
}

/// Whether the firmware has a driver for it.
pub fn drives(panel: Panel) -> bool {
    DRIVEN.contains(&panel.family())
}

/// Every wire but those for power: its GPIO, what it goes to, and the option that chooses it.
pub fn wires(config: &Config<'_>) -> impl Iterator<Item = (u8, &'static str, Key)> {
    let inputs = config.gpios().zip(config.panel().inputs());
    let button = config.button.map(|gpio| (gpio, "the button", key("button")));
    let sensor = config.sensor.map(|gpio| (gpio, "the sensor", key("sensor")));
    inputs.map(|(gpio, input)| (gpio, input.name, key("pins"))).chain(button).chain(sensor)
}

/// Reports each problem. The firmware drives no pin if there is one.
pub fn check(config: &Config<'_>, report: Report<'_>) {
    let Some(panel) = config.display else {
        return report(key("display"), format_args!("name a panel"));
    };
    if !drives(panel) {
        let advice = "start from the copied Rust or an example firmware";
        return report(
            key("display"),
            format_args!("the ready firmware has no driver for {panel}; {advice}"),
        );
    }
    check_size(config, panel, report);
    check_pins(config, panel, report);
    require!(
        report,
        buffer_words(config).is_some(),
        key("display"),
        "{panel} is too large for the Pico's RAM; choose a smaller one"
    );
    let has_order = panel.family() != Family::Tft
        || matches!(config.color_order, None | Some(ColorOrder::Rgb | ColorOrder::Bgr));
    require!(report, has_order, key("color-order"), "a TFT's is rgb or bgr");
    if let Some((supply, least)) = config.light().shortfall(panel) {
        report(
            key("milliamps"),
            format_args!(
                "it is {supply}, and {panel} needs at least {least} for its board, its dark LEDs and the faintest light; use a larger supply"
            ),
        );
    }

    let acts = config.act_count();
    require!(
        report,
        acts <= MAX_SHOW_ACTS,
        key("act"),
        "the Pico has room for {MAX_SHOW_ACTS} acts, and these programmes come to {acts}; remove some"
    );
    let of_acts = config.acts.enumerate().map(|(index, act)| (Some(index), act.rule));
    for (act, rule) in of_acts.chain([(None, config.rule)]) {
        let states =
            rule.and_then(|rule| rule.parse::<AnyRule>().ok()).map_or(2, |rule| rule.states());
        require!(
            report,
            states <= MAX_STATES,
            Key { name: "rule", act },
            "the Pico has room for rules of up to {MAX_STATES} states; choose another"
        );
    }
}

fn check_size(config: &Config<'_>, panel: Panel, report: Report<'_>) {
    match panel.model.spec().sizes {
        Sizes::Any => {}
        Sizes::Modules { is_allowed, rule } => {
            require!(report, is_allowed(panel.size), key("display"), "{rule}; choose another size");
        }
        Sizes::Glass { sold, .. } => {
            let Some(least) = (Config { rotation: None, ..*config }).glass() else {
                let sizes = joined(sold.iter().map(|[width, height, ..]| {
                    fmt::from_fn(move |f| write!(f, "{width}x{height}"))
                }));
                return report(
                    key("display"),
                    format_args!(
                        "{panel} is not a size that is sold; choose {sizes}, either way round"
                    ),
                );
            };
            let degrees = 90 * least.rotation as u16;
            require!(
                report,
                config.glass().is_some(),
                key("rotation"),
                "{panel} has one of {degrees} or {}; for the others, swap its width and height",
                degrees + 180
            );
        }
    }
}

fn check_pins(config: &Config<'_>, panel: Panel, report: Report<'_>) {
    let (given, needed) = (config.gpios().count(), panel.inputs().count());
    if given != needed {
        let names = joined(panel.inputs().map(|input| input.name));
        return report(
            key("pins"),
            format_args!("it has {given}, and {panel} needs {needed}: {names}"),
        );
    }
    for (index, (gpio, to, key)) in wires(config).enumerate() {
        require!(
            report,
            gpio <= LAST_GPIO,
            key,
            "there is no GP{gpio} for {to}; choose a GPIO from 0 to {LAST_GPIO}"
        );
        if let Some((_, first, _)) = wires(config).take(index).find(|wire| wire.0 == gpio) {
            report(
                key,
                format_args!("GP{gpio} is used for both {first} and {to}; move one of them"),
            );
        }
    }
    if let Some(gpio) = config.sensor.filter(|&gpio| gpio < FIRST_ANALOGUE) {
        report(
            key("sensor"),
            format_args!("GP{gpio} cannot measure a voltage; choose 26, 27 or 28"),
        );
    }
    check_bus(config, panel, report);
}

/// The chip has two I2C blocks and two SPI blocks. A bus's two lines, which are the panel's first
/// two inputs, must be pins of the same block (RP2040 datasheet, section 1.4.3).
fn check_bus(config: &Config<'_>, panel: Panel, report: Report<'_>) {
    let block_and_line: fn(u8) -> (u8, u8) = match panel.model.spec().bus.map(|bus| bus.kind) {
        Some(BusKind::I2c) => |gpio| (gpio / 2 % 2, gpio % 2),
        Some(BusKind::Spi) => |gpio| (gpio / 8 % 2, (gpio + 2) % 4),
        Some(BusKind::OneWire) | None => return,
    };
    let mut block = None;
    for (line, (gpio, to, key)) in (0..2).zip(wires(config).filter(|wire| wire.0 <= LAST_GPIO)) {
        let can = move |&gpio: &u8| {
            let (own_block, own_line) = block_and_line(gpio);
            own_line == line && block.is_none_or(|block| block == own_block)
        };
        require!(
            report,
            can(&gpio),
            key,
            "GP{gpio} cannot be {to} here; choose one of {}",
            joined((0..=LAST_GPIO).filter(can))
        );
        block = Some(block_and_line(gpio).0);
    }
}

/// Some items, with commas between them.
fn joined(items: impl Iterator<Item: fmt::Display> + Clone) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        items
            .clone()
            .enumerate()
            .try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { ", " } else { "" }))
    })
}
