//! What keeps a config that can be played from becoming the Pico's firmware.

use core::fmt;

use embedded_graphics::prelude::Size;
use embedded_life::rule::{AnyRule, Family as _};

use super::layout::buffer_words;
use super::pins::{check_pins, joined};
use crate::choices::ColorOrder;
use crate::config::check::{Key, Report, require};
use crate::config::{acts::Acts, settings::DRIVEN, table::Config};
use crate::panel::{Family, Panel, Sizes, SoldGlass};
use crate::player::MAX_STATES;
use crate::value::Pin;

const fn key(name: &'static str) -> Key {
    Key::of_wall(name)
}

/// Whether the firmware has a driver for it.
pub fn drives(panel: Panel) -> bool {
    DRIVEN.contains(&panel.family())
}

/// Reports each problem. The firmware drives no pin if there is one.
pub fn check(config: &Config<'_>, report: Report<'_>) {
    let Some(panel) = config.display.map(|_| config.panel()) else {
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
    if buffer_words(&Config { acts: Acts::List(&[]), ..*config }).is_none() {
        report(
            key("display"),
            format_args!("{panel} is too large for the Pico's RAM; choose a smaller one"),
        );
    } else if buffer_words(config).is_none() {
        let acts = config.act_count();
        report(
            key("act"),
            format_args!(
                "these programmes come to {acts} acts, which the Pico has no room for; remove some"
            ),
        );
    }
    require!(
        report,
        config.dark_below.is_none() || config.sensor.and_then(Pin::gpio).is_some(),
        key("dark-below"),
        "it needs a `sensor`"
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
            let (tile, tiles) = (config.hub75_tile(), config.tiles.0 * config.tiles.1);
            let size = if panel.family() == Family::Hub75 {
                Size::new(tile.width * tiles, tile.height)
            } else {
                panel.size
            };
            require!(report, is_allowed(size), key("display"), "{rule}; choose another size");
        }
        Sizes::Glass(sold) => {
            let Some(least) = (Config { rotation: None, ..*config }).glass() else {
                let sizes =
                    joined(sold.iter().map(|&SoldGlass { size: (width, height), .. }| {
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
