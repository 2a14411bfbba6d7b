//! The table of ready-made boards. A new one needs only a row here.
//!
//! The pins are those of the boards' headers in pico-sdk, and of their makers' own examples.

use serde::{Deserialize, Serialize};

use crate::choices::{Choice, Winding, choice};
use crate::light::Cap;
use crate::panel::{Model, Panel};
use crate::value::{Pin, Pin::Gpio, Value};

/// What a ready-made board has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parts {
    /// The panel that is on it, or that it is usually sold for.
    pub panel: Option<Panel>,
    /// How that panel is joined to it.
    pub fitting: Fitting,
    /// A small LED of its own.
    pub led: Option<Led>,
    /// A pin that must be high for its panel to have power.
    pub power: Option<u8>,
    /// Its flash is known to take the fast start-up code of the W25Q080.
    pub has_quad_flash: bool,
    /// For each input that its kind of panel can have.
    pub(crate) pins: &'static [Pin],
    /// GPIOs that the board does not bring out.
    pub(crate) hidden: &'static [u8],
    pub(crate) button: Option<u8>,
    pub(crate) backlight: Option<u8>,
    pub(crate) wiring: Option<Winding>,
    pub(crate) cap: Cap,
}

/// How a panel is joined to a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fitting {
    /// By a wire from each pin.
    Wires,
    /// By a socket or terminals that are made for it.
    Connector,
    /// It is part of the board.
    BuiltIn,
}

/// An LED on a GPIO.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Led {
    /// Its pin.
    pub gpio: u8,
    /// It lights while that is low.
    pub is_active_low: bool,
}

/// Defines [`Hardware`], from a row for each.
macro_rules! boards {
    ($($board:ident $name:literal $description:literal: $parts:expr,)+) => {
        choice! {
            /// A ready-made board.
            Hardware: $($board $name $description),+
        }

        impl Hardware {
            /// Its row of the table.
            pub const fn parts(self) -> &'static Parts {
                match self {
                    $(Self::$board => const { &$parts }),+
                }
            }
        }
    };
}

const fn lit_high(gpio: u8) -> Option<Led> {
    Some(Led { gpio, is_active_low: false })
}

const fn lit_low(gpio: u8) -> Option<Led> {
    Some(Led { gpio, is_active_low: true })
}

/// What a row has unless it says otherwise.
const BARE: Parts = Parts {
    panel: None,
    fitting: Fitting::Wires,
    led: None,
    power: None,
    has_quad_flash: false,
    pins: &[],
    hidden: &[],
    button: None,
    backlight: None,
    wiring: None,
    cap: Cap::Safe,
};

const PICO: Parts = Parts { has_quad_flash: true, hidden: &[23, 24, 25, 29], ..BARE };

const fn driving(model: Model, pins: &'static [Pin]) -> Parts {
    Parts { panel: Some(Panel::usual(model)), fitting: Fitting::Connector, pins, ..BARE }
}

const fn holding(model: Model, width: u32, height: u32, pins: &'static [Pin]) -> Parts {
    Parts { panel: Some(Panel::new(model, width, height)), fitting: Fitting::BuiltIn, pins, ..BARE }
}

/// So small a board cannot shed the heat of all that USB can give.
const fn tiny_matrix(side: u32, pins: &'static [Pin]) -> Parts {
    Parts {
        wiring: Some(Winding::Rows),
        cap: Cap::Milliamps(250),
        ..holding(Model::Ws2812, side, side, pins)
    }
}

/// It plugs onto a Pico.
const fn pico_display(width: u32, height: u32) -> Parts {
    const PINS: &[Pin] = &[Gpio(18), Gpio(19), Gpio(17), Gpio(16), Pin::None];
    Parts {
        button: Some(12),
        backlight: Some(20),
        has_quad_flash: true,
        ..holding(Model::St7789, width, height, PINS)
    }
}

const fn waveshare_lcd(model: Model, width: u32, height: u32) -> Parts {
    const PINS: &[Pin] = &[Gpio(10), Gpio(11), Gpio(9), Gpio(8), Gpio(12)];
    Parts { backlight: Some(25), ..holding(model, width, height, PINS) }
}

boards! {
    Pico "pico" "Raspberry Pi Pico, or Pico 2": Parts { led: lit_high(25), ..PICO },
    // Its LED is on the radio chip.
    PicoW "pico-w" "Raspberry Pi Pico W, or Pico 2 W": PICO,
    // Its pins are a HUB75's usual ones.
    Interstate75 "interstate75" "Pimoroni Interstate 75, or 75 W":
        Parts { button: Some(14), led: lit_low(17), has_quad_flash: true, ..driving(Model::Hub75, &[]) },
    FeatherMatrix "feather-matrix" "Adafruit Feather RP2040, with its RGB matrix wing": driving(Model::Hub75, &[
        Gpio(8), Gpio(7), Gpio(9), Gpio(11), Gpio(10), Gpio(12),
        Gpio(25), Gpio(24), Gpio(29), Gpio(28), Pin::None,
        Gpio(13), Gpio(1), Gpio(0),
    ]),
    Plasma "plasma" "Pimoroni Plasma 2040 or 2350":
        Parts { button: Some(12), led: lit_low(17), has_quad_flash: true, ..driving(Model::Ws2812, &[Gpio(15)]) },
    Scorpio "scorpio" "Adafruit Feather RP2040 Scorpio": driving(Model::Ws2812, &[Gpio(16)]),
    Rp2040Matrix "rp2040-matrix" "Waveshare RP2040-Matrix": tiny_matrix(5, &[Gpio(16)]),
    Rp2350Matrix "rp2350-matrix" "Waveshare RP2350-Matrix": tiny_matrix(8, &[Gpio(25)]),
    PicoDisplay "pico-display" "Pimoroni Pico Display Pack": pico_display(240, 135),
    PicoDisplay2 "pico-display-2" "Pimoroni Pico Display Pack 2.0": pico_display(320, 240),
    Geek "geek" "Waveshare GEEK": waveshare_lcd(Model::St7789, 240, 135),
    Lcd128 "lcd-1.28" "Waveshare LCD-1.28, which is round":
        Parts { has_quad_flash: true, ..waveshare_lcd(Model::Gc9a01, 240, 240) },
    TDisplay "t-display" "LilyGO T-Display RP2040": Parts {
        button: Some(6),
        backlight: Some(4),
        power: Some(22),
        led: lit_high(25),
        ..holding(Model::St7789, 240, 135, &[Gpio(2), Gpio(3), Gpio(5), Gpio(1), Gpio(0)])
    },
}
