//! The pins that a config uses, and what can be wrong with them.

use core::fmt;

use crate::choices::Choice;
use crate::config::check::{Key, Report, require};
use crate::config::table::Config;
use crate::hardware::Led;
use crate::panel::{BusKind, Panel};
use crate::value::Pin;

const LAST_GPIO: u8 = 29;
const FIRST_ANALOGUE: u8 = 26;

/// The Pico's pins from 1 to 40, which go anticlockwise from the left of its USB socket.
pub const HEADER: [&str; 40] = [
    "GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7", "GP8", "GP9", "GND",
    "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15", "GP16", "GP17", "GND", "GP18", "GP19",
    "GP20", "GP21", "GND", "GP22", "RUN", "GP26", "GP27", "GND", "GP28", "VREF", "3V3", "EN",
    "GND", "VSYS", "VBUS",
];

/// A GPIO's index in [`HEADER`]. Other boards bring out pins that a Pico does not.
pub fn header_index(gpio: u8) -> Option<usize> {
    HEADER
        .iter()
        .position(|name| name.strip_prefix("GP").is_some_and(|number| number.parse() == Ok(gpio)))
}

/// Every wire but those for power: its GPIO, what it goes to, and the option that chooses it.
pub fn wires(config: &Config<'_>) -> impl Iterator<Item = (u8, &'static str, Key)> {
    let inputs =
        config.gpios().zip(config.panel().inputs()).map(|(gpio, input)| (gpio, input.name, "pins"));
    let others = [
        (config.backlight_gpio(), "the backlight", "backlight"),
        (config.button.and_then(Pin::gpio), "the button", "button"),
        (config.sensor.and_then(Pin::gpio), "the sensor", "sensor"),
        (
            config.fitted_parts().and_then(|parts| parts.power),
            "the panel's power switch",
            "hardware",
        ),
    ];
    inputs.chain(others).filter_map(|(gpio, to, key)| Some((gpio?, to, Key::of_wall(key))))
}

/// The LED of the config's `hardware`, unless its pin has been given another job.
pub fn led(config: &Config<'_>) -> Option<Led> {
    config.hardware?.parts().led.filter(|led| wires(config).all(|wire| wire.0 != led.gpio))
}

pub(super) fn check_pins(config: &Config<'_>, panel: Panel, report: Report<'_>) {
    let (given, needed) = (config.gpios().count(), panel.inputs().count());
    if given != needed {
        let names = joined(panel.inputs().map(|input| input.name));
        return report(
            Key::of_wall("pins"),
            format_args!("it has {given}, and {panel} needs {needed}: {names}"),
        );
    }
    let mut inputs = config.gpios().zip(panel.inputs());
    if let Some((_, input)) = inputs.find(|(gpio, input)| gpio.is_none() && !input.is_optional) {
        return report(
            Key::of_wall("pins"),
            format_args!("{panel} needs a GPIO for {}", input.name),
        );
    }
    for (index, (gpio, to, key)) in wires(config).enumerate() {
        let hint = physical_pin_hint(gpio);
        require!(
            report,
            gpio <= LAST_GPIO,
            key,
            "there is no GP{gpio} for {to}; choose a GPIO from 0 to {LAST_GPIO}{hint}"
        );
        if let Some(board) = config.hardware.filter(|board| board.parts().hidden.contains(&gpio)) {
            report(
                key,
                format_args!(
                    "a {} does not bring out GP{gpio}; choose another for {to}{hint}",
                    board.name()
                ),
            );
        }
        if let Some((_, first, _)) = wires(config).take(index).find(|wire| wire.0 == gpio) {
            report(
                key,
                format_args!("GP{gpio} is used for both {first} and {to}; move one of them"),
            );
        }
    }
    if let Some(gpio) = config.sensor.and_then(Pin::gpio).filter(|&gpio| gpio < FIRST_ANALOGUE) {
        report(
            Key::of_wall("sensor"),
            format_args!("GP{gpio} cannot measure a voltage; choose 26, 27 or 28"),
        );
    }
    check_bus(config, panel, report);
}

/// For a number that is no GPIO, and so may have been read off the Pico's header.
fn physical_pin_hint(number: u8) -> impl fmt::Display {
    fmt::from_fn(move |f| match HEADER.get(usize::from(number).wrapping_sub(1)) {
        Some(name) => write!(f, ". Pin {number} of a Pico's header is {name}"),
        None => Ok(()),
    })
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
pub(super) fn joined(items: impl Iterator<Item: fmt::Display> + Clone) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        items
            .clone()
            .enumerate()
            .try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { ", " } else { "" }))
    })
}
