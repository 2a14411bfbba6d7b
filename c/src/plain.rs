//! A config for a sketch that has no file: a panel, a size and a built-in programme.

use embedded_life_wall::{Cap, Config, Model, ProgrammeName, stored::Stored};

/// One of the numbers `LIFE_PANEL_...`.
pub type Panel = i32;
/// WS2812s, or other LEDs on a strip.
pub const LIFE_PANEL_STRIP: Panel = 0;
pub const LIFE_PANEL_HUB75: Panel = 1;
/// A colour screen. Its cells have up to 4x4 pixels.
pub const LIFE_PANEL_TFT: Panel = 2;
/// A screen of two colours.
pub const LIFE_PANEL_OLED: Panel = 3;

/// One of the numbers `LIFE_SOUPS` to `LIFE_GALLERY`.
pub type Programme = i32;
pub const LIFE_SOUPS: Programme = 0;
pub const LIFE_KALEIDOSCOPE: Programme = 1;
pub const LIFE_CLASSICS: Programme = 2;
pub const LIFE_VARIETY: Programme = 3;
pub const LIFE_GALLERY: Programme = 4;

/// Room for what `life_config_make` writes.
pub const LIFE_CONFIG_BYTES: usize = 128;

/// Returns its length.
pub fn write(
    room: &mut [u8],
    panel: Panel,
    (width, height): (u16, u16),
    programme: Programme,
    milliamps: u32,
) -> Option<usize> {
    let model = match panel {
        LIFE_PANEL_STRIP => Model::Ws2812,
        LIFE_PANEL_HUB75 => Model::Hub75,
        LIFE_PANEL_TFT => Model::St7789,
        LIFE_PANEL_OLED => Model::Ssd1306,
        _ => return None,
    };
    let programme = match programme {
        LIFE_SOUPS => ProgrammeName::Soups,
        LIFE_KALEIDOSCOPE => ProgrammeName::Kaleidoscope,
        LIFE_CLASSICS => ProgrammeName::Classics,
        LIFE_VARIETY => ProgrammeName::Variety,
        LIFE_GALLERY => ProgrammeName::Gallery,
        _ => return None,
    };
    let config = Config {
        display: Some(embedded_life_wall::Panel::new(model, width.into(), height.into())),
        programme: Some(programme),
        milliamps: if milliamps == 0 { Cap::Safe } else { Cap::Milliamps(milliamps) },
        ..Config::DEFAULT
    };
    let mut packed = [0; LIFE_CONFIG_BYTES];
    let stored = Stored { text: &[], packed: Stored::pack(&config, &mut packed)? };
    let mut len = 0;
    for byte in stored.bytes() {
        *room.get_mut(len)? = byte;
        len += 1;
    }
    Some(len)
}
