//! A panel as its owner thinks of it: a kind or a board, one tile's size, and a number of tiles.
//!
//! A config has the whole panel's size instead, so each choice here changes several of its options.

use embedded_graphics::prelude::Size;
use embedded_life_wall::{Choice, Config, Family, Fitting, Group, Hardware, Model, Panel, Sizes};

use super::written::{WALL, Written};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    pub model: Model,
    /// In pixels. A screen is one tile.
    pub tile: Size,
    /// Across and down.
    pub count: Size,
}

impl Tiling {
    /// `None` with no panel.
    pub fn of(config: &Config<'_>) -> Option<Self> {
        let (panel, one) = (config.display?, Size::new(1, 1));
        let count = config.chain().unwrap_or(one);
        Some(Self {
            model: panel.model,
            tile: panel.size.component_div(count).component_max(one),
            count,
        })
    }

    pub fn panel(self) -> Panel {
        let size = self.tile.component_mul(self.count);
        Panel::new(self.model, size.width, size.height)
    }

    pub fn tiles(self) -> usize {
        (self.count.width * self.count.height) as usize
    }

    /// The sizes in which a tile is commonly sold.
    pub fn sold_sizes(self) -> Vec<Size> {
        let spec = self.model.spec();
        let sizes = match (spec.sizes, spec.family) {
            (Sizes::Glass(sold), _) => {
                // Lying on its side, as most people mount it.
                let wide = |(a, b): (u16, u16)| (a.max(b).into(), a.min(b).into());
                Vec::from_iter(sold.iter().map(|glass| wide(glass.size)))
            }
            (_, Family::Strip) => vec![(8, 8), (16, 16), (32, 8)],
            (_, Family::Hub75) => vec![(32, 16), (32, 32), (64, 32), (64, 64)],
            (_, Family::Max7219) => vec![(8, 8)],
            (
                _,
                Family::Oled | Family::GreyOled | Family::Tft | Family::Microbit | Family::Epaper,
            ) => {
                vec![spec.size.into()]
            }
        };
        sizes.into_iter().map(Size::from).collect()
    }

    /// Puts it into a config, which is `now`. The wiring stays, and each tile keeps its turn.
    pub fn write(self, now: &Config<'_>, written: &mut Written) {
        let options = &mut written.options;
        // A board that filled the old panel is meant to fill the new one.
        if now.display.is_some_and(|old| now.board() == old.board_for(Size::zero())) {
            options.remove("size");
        }
        options.set("display", Some(self.panel()));
        // A MAX7219's size says how many there are.
        let has_tiles = self.tiles() > 1 && self.panel().family() != Family::Max7219;
        options
            .set("tiles", has_tiles.then(|| format!("{}x{}", self.count.width, self.count.height)));
        if now.tile_turns.is_some_and(|turns| turns.len() > 1) {
            write_turns(&quarter_turns(now, self.tiles()), written);
        }
    }

    /// Turns one tile of the chain clockwise, to the next place in which it fits.
    pub fn turn(self, tile: usize, now: &Config<'_>, written: &mut Written) {
        let mut turns = quarter_turns(now, self.tiles());
        turns[tile] += if self.tile.width == self.tile.height { 1 } else { 2 };
        write_turns(&turns, written);
    }
}

/// For each of so many tiles.
pub fn quarter_turns(config: &Config<'_>, tiles: usize) -> Vec<u32> {
    let turn_of = |tile| match config.tile_turns.as_deref().unwrap_or_default() {
        [for_all] => *for_all as u32,
        turns => turns.get(tile).map_or(0, |&turn| turn as u32),
    };
    (0..tiles).map(turn_of).collect()
}

fn write_turns(turns: &[u32], written: &mut Written) {
    let degrees = Vec::from_iter(turns.iter().map(|turn| (turn % 4 * 90).to_string()));
    let is_turned = degrees.iter().any(|angle| angle != "0");
    written.options.set("tile-turns", is_turned.then(|| degrees.join(",")));
}

/// Its wiring and its pins would be wrong for another kind.
fn forget_the_panel(written: &mut Written) {
    let wiring =
        WALL.iter().filter(|setting| setting.group == Group::Wiring).map(|setting| setting.key);
    *written = written.without(&Vec::from_iter(wiring.chain([
        "display",
        "size",
        "pins",
        "backlight",
        "cells",
    ])));
}

/// A panel of this model, at its usual size.
pub fn choose_model(model: Model, now: &Config<'_>, written: &mut Written) {
    let panel = Panel::usual(model);
    if now.display.map(Panel::family) != Some(panel.family()) {
        forget_the_panel(written);
    }
    let does_not_suit = |board: Hardware| {
        let parts = board.parts();
        parts.fitting == Fitting::BuiltIn
            || parts.panel.is_some_and(|own| own.family() != panel.family())
    };
    if now.hardware.is_some_and(does_not_suit) {
        written.options.remove("hardware");
    }
    written.options.set("display", Some(panel));
}

/// The panel stays if this board can drive it.
pub fn choose_board(board: Hardware, now: &Config<'_>, written: &mut Written) {
    let parts = board.parts();
    let suits = |own: Panel| {
        parts.fitting == Fitting::Connector && now.display.map(Panel::family) == Some(own.family())
    };
    if parts.panel.is_none_or(suits) {
        written.options.set("display", now.display);
    } else {
        forget_the_panel(written);
    }
    if parts.panel.is_some() {
        *written = written.without(&["pins", "backlight", "button"]);
    }
    written.options.set("hardware", Some(board.name()));
}
