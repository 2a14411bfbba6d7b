//! The panels that the ready firmware drives, and the sizes in which they are sold.

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::Size;
use embedded_life_wall::{ColorOrder, Model, pico::Glass};

use crate::config::warnings::{drives, options_for};
use crate::config::{Config, Options, choices::place_of};
use crate::settings::panel::Panel;

/// A glass's size, and the corner of the controller's memory that it shows.
type Sold = ((u16, u16), (u16, u16));

const SSD1306: &[Sold] = &[
    ((128, 64), (0, 0)),
    ((128, 32), (0, 0)),
    ((96, 16), (0, 0)),
    ((72, 40), (28, 0)),
    ((64, 48), (32, 0)),
    ((64, 32), (32, 0)),
];
const ST7789: &[Sold] = &[
    ((240, 320), (0, 0)),
    ((240, 280), (0, 20)),
    ((240, 240), (0, 0)),
    ((172, 320), (34, 0)),
    ((170, 320), (35, 0)),
    ((135, 240), (52, 40)),
];
const ILI9341: &[Sold] = &[((240, 320), (0, 0))];

/// Refuses a panel that cannot be driven as the config says.
pub(super) fn check(config: &Config, panel: Panel) -> Result<Glass> {
    let Size { width, height } = panel.size;
    ensure!(
        drives(panel.model),
        "the ready firmware has no driver for {panel}; start from the copied Rust or an example firmware"
    );
    let own = options_for(panel.model);
    let of_others = config.keys_of_other_panels();
    let mut given = config.given().map(|(setting, _)| setting.key);
    if let Some(key) = given.find(|key| of_others.contains(key)) {
        bail!(
            "`{key}` is not for {panel}, which takes `{}` and `pins`; leave it out",
            own.join("`, `")
        );
    }
    match panel.model {
        Model::Hub75 => ensure!(
            matches!(height, 16 | 32 | 64) && width.is_multiple_of(16) && width <= 512,
            "a HUB75 has 16, 32 or 64 rows, and a multiple of 16 columns up to 512; choose another `display`"
        ),
        Model::Max7219 => ensure!(
            width.is_multiple_of(8) && height.is_multiple_of(8) && width * height <= 64 * 64,
            "a chain has up to 64 MAX7219s, each of 8x8; choose another `display`"
        ),
        Model::Ssd1306 => return glass(config, panel, SSD1306),
        Model::St7789 => return glass(config, panel, ST7789),
        Model::Ili9341 => return glass(config, panel, ILI9341),
        _ => {}
    }
    Ok(Glass::default())
}

fn glass(config: &Config, panel: Panel, sold: &[Sold]) -> Result<Glass> {
    let seen = (panel.size.width as u16, panel.size.height as u16);
    let turned_by = |quarter_turns: u8| {
        let size = if quarter_turns.is_multiple_of(2) { seen } else { (seen.1, seen.0) };
        let &(size, corner) = sold.iter().find(|(listed, _)| *listed == size)?;
        Some(Glass { size, corner, quarter_turns, ..Glass::default() })
    };
    let least = turned_by(0).or(turned_by(1)).with_context(|| {
        let sizes =
            Vec::from_iter(sold.iter().map(|((width, height), _)| format!("{width}x{height}")));
        format!("{panel} is not a size that is sold; choose {}, either way round", sizes.join(", "))
    })?;
    let glass = config.rotation.map_or(Some(least), |rotation| turned_by(place_of(rotation)));
    let degrees = 90 * u16::from(least.quarter_turns);
    let glass = glass.with_context(|| {
        format!("{panel} has a `rotation` of {degrees} or {}; for the others, swap its width and height", degrees + 180)
    })?;
    let is_bgr = match config.color_order {
        None => panel.model == Model::Ili9341,
        Some(ColorOrder::Rgb) => false,
        Some(ColorOrder::Bgr) => true,
        Some(_) => bail!("a TFT's `color-order` is rgb or bgr"),
    };
    // Most ST7789s drive IPS glass, which is dark where the other kind is light.
    let is_inverted = (panel.model == Model::St7789) != config.negative;
    Ok(Glass { is_inverted, is_bgr, ..glass })
}
