//! The table of panels. A new model of a known family needs only a row here.

use embedded_graphics::prelude::Size;
use serde::{Deserialize, Serialize};

use super::spec::{Bus, BusKind, Colors, Current, Family, Input, Sizes, SoldGlass, Spec};
use crate::choices::ThemeName;

/// Defines [`Model`], from a row for each.
macro_rules! models {
    ($($model:ident: $spec:expr,)+) => {
        /// What drives a panel's pixels.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Model {
            $(#[doc = concat!("The ", stringify!($model), ".")] $model),+
        }

        impl Model {
            /// Every model.
            pub const ALL: &[Self] = &[$(Self::$model),+];

            /// Its row of the table.
            pub const fn spec(self) -> &'static Spec {
                match self {
                    $(Self::$model => const { &$spec }),+
                }
            }
        }
    };
}

const fn input(name: &'static str, gpio: u8) -> Input {
    Input { name, gpio, above_rows: 0, is_optional: false }
}

const fn optional(name: &'static str, gpio: u8) -> Input {
    Input { is_optional: true, ..input(name, gpio) }
}

const fn glass(size: (u16, u16), corner: (u16, u16), memory: (u16, u16)) -> SoldGlass {
    SoldGlass { size, corner, memory }
}

const SSD1306_MEMORY: (u16, u16) = (128, 64);
const QVGA: (u16, u16) = (240, 320);

const fn oled(name: &'static str, sizes: &'static [SoldGlass]) -> Spec {
    const INPUTS: &[Input] = &[input("SDA", 4), input("SCL", 5)];
    Spec {
        sizes: Sizes::Glass(sizes),
        bus: bus(BusKind::I2c, 400_000),
        inputs: INPUTS,
        ..plain(name, "mono OLED", (128, 64), Family::Oled)
    }
}

const fn bus(kind: BusKind, hz: u32) -> Option<Bus> {
    Some(Bus { kind, hz, rated_hz: None })
}

/// What a row has unless it says otherwise.
const fn plain(
    name: &'static str,
    description: &'static str,
    size: (u32, u32),
    family: Family,
) -> Spec {
    Spec {
        name,
        description,
        size: Size::new(size.0, size.1),
        sizes: Sizes::Any,
        family,
        colors: Colors::Mono,
        theme: ThemeName::Mono,
        cell_sizes: &[1],
        bus: None,
        inputs: &[],
        is_bgr: false,
        is_inverted: false,
        is_mirrored: false,
        current: None,
    }
}

const fn tft(name: &'static str, size: (u32, u32)) -> Spec {
    const INPUTS: &[Input] = &[
        input("SCK", 18),
        input("MOSI", 19),
        optional("CS", 17),
        input("DC", 16),
        optional("RST", 20),
    ];
    Spec {
        colors: Colors::Rgb565,
        theme: ThemeName::Ember,
        cell_sizes: &[4, 2, 1],
        inputs: INPUTS,
        ..plain(name, "RGB565 TFT", size, Family::Tft)
    }
}

// A Pico's 125 MHz divides into each SPI clock.
models! {
    Ssd1306: oled("ssd1306", const { &[
        glass((128, 64), (0, 0), SSD1306_MEMORY),
        glass((128, 32), (0, 0), SSD1306_MEMORY),
        glass((96, 16), (0, 0), SSD1306_MEMORY),
        glass((72, 40), (28, 0), SSD1306_MEMORY),
        glass((64, 48), (32, 0), SSD1306_MEMORY),
        glass((64, 32), (32, 0), SSD1306_MEMORY),
    ] }),
    Sh1106: oled("sh1106", const { &[glass((128, 64), (2, 0), (132, 64))] }),
    Ssd0323: Spec {
        colors: Colors::Grey,
        ..plain("ssd0323", "OLED with 16 greys", (128, 64), Family::GreyOled)
    },
    St7789: Spec {
        sizes: Sizes::Glass(&[
            glass(QVGA, (0, 0), QVGA),
            glass((240, 280), (0, 20), QVGA),
            glass((240, 240), (0, 0), QVGA),
            glass((172, 320), (34, 0), QVGA),
            glass((170, 320), (35, 0), QVGA),
            glass((135, 240), (52, 40), QVGA),
        ]),
        bus: bus(BusKind::Spi, 31_250_000),
        is_inverted: true,
        ..tft("st7789", (320, 240))
    },
    Ili9341: Spec {
        sizes: Sizes::Glass(&[glass(QVGA, (0, 0), QVGA)]),
        bus: Some(Bus { kind: BusKind::Spi, hz: 8_928_572, rated_hz: Some(10_000_000) }),
        is_bgr: true,
        is_mirrored: true,
        ..tft("ili9341", (320, 240))
    },
    St7735: Spec {
        // Each glass sets the chip's pins that choose the size of its memory.
        sizes: Sizes::Glass(&[
            glass((128, 160), (0, 0), (128, 160)),
            glass((128, 128), (2, 1), (132, 132)),
            glass((80, 160), (26, 1), (132, 162)),
        ]),
        bus: Some(Bus { kind: BusKind::Spi, hz: 12_500_000, rated_hz: Some(15_000_000) }),
        ..tft("st7735", (160, 128))
    },
    // It is round. The board is square, and so fills the circle.
    Gc9a01: Spec {
        sizes: Sizes::Glass(&[glass((240, 240), (0, 0), (240, 240))]),
        bus: bus(BusKind::Spi, 31_250_000),
        is_bgr: true,
        is_inverted: true,
        ..tft("gc9a01", (240, 240))
    },
    Hub75: Spec {
        sizes: Sizes::Modules {
            is_allowed: |size| matches!(size.height, 16 | 32 | 64) && size.width.is_multiple_of(16) && size.width <= 512,
            rule: "each HUB75 has 16, 32 or 64 rows, and a chain has a multiple of 16 columns up to 512",
        },
        colors: Colors::Leds,
        theme: ThemeName::Ember,
        // The pins of an Interstate 75.
        inputs: &[
            input("R1", 0), input("G1", 1), input("B1", 2), input("R2", 3), input("G2", 4), input("B2", 5),
            input("A", 6), input("B", 7), Input { above_rows: 4, ..input("C", 8) },
            Input { above_rows: 8, ..input("D", 9) }, Input { above_rows: 16, ..input("E", 10) },
            input("CLK", 11), input("LAT", 12), input("OE", 13),
        ],
        // A white 64x32 then draws 7 A. Each 16 columns have six driver chips.
        current: Some(Current { lit_microamps: 18_230, block: Size::new(16, 64), dark_milliamps: 24 }),
        ..plain("hub75", "colour LED matrix", (64, 32), Family::Hub75)
    },
    Max7219: Spec {
        sizes: Sizes::Modules {
            is_allowed: |size| size.width.is_multiple_of(8) && size.height.is_multiple_of(8) && size.width * size.height <= 64 * 64,
            rule: "a chain has up to 64 MAX7219s, each of 8x8",
        },
        colors: Colors::Red,
        // Slow enough for a long chain.
        bus: bus(BusKind::Spi, 1_008_065),
        inputs: &[input("CLK", 18), input("DIN", 19), input("CS", 17)],
        // With the usual 10 kΩ resistor.
        current: Some(Current { lit_microamps: 10_000, block: Size::new(8, 8), dark_milliamps: 8 }),
        ..plain("max7219", "red LED matrix", (32, 8), Family::Max7219)
    },
    Ws2812: Spec {
        colors: Colors::Leds,
        theme: ThemeName::Fire,
        bus: bus(BusKind::OneWire, 800_000),
        inputs: &[input("DIN", 19)],
        current: Some(Current { lit_microamps: 20_000, block: Size::new(1, 1), dark_milliamps: 1 }),
        ..plain("ws2812", "WS2812 matrix", (16, 16), Family::Strip)
    },
    Microbit: Spec {
        colors: Colors::Red,
        ..plain("microbit", "red LEDs of the micro:bit", (5, 5), Family::Microbit)
    },
    Epaper: Spec {
        theme: ThemeName::Classroom,
        cell_sizes: &[4, 2, 1],
        ..plain("epaper", "black and white e-paper", (200, 200), Family::Epaper)
    },
}
