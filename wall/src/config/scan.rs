//! How a config's chain of HUB75 panels is laid out and scanned.

use embedded_graphics::prelude::Size;
use embedded_life::draw::Wiring;

use super::check::{Key, Report, require};
use super::table::Config;
use crate::choices::Rotation;
use crate::panel::{Panel, Scan};

impl Config<'_> {
    /// The columns and rows of one HUB75 of the chain, whichever way it is mounted.
    pub fn hub75_tile(&self) -> Size {
        let size = self.display.map_or(Size::zero(), |panel| panel.size);
        let seen = size.component_div(Size::from(self.tiles).component_max(Size::new(1, 1)));
        let turns = self.rotation.unwrap_or(Rotation::None) as u8 + self.tile_turn(0) as u8;
        if turns.is_multiple_of(2) { seen } else { Size::new(seen.height, seen.width) }
    }

    /// The first of eight GPIOs in a row that have all six colours. An FM6126A's commands need more.
    pub fn hub75_color_byte(&self) -> Option<u8> {
        let Some(pins) = self.pins.as_deref() else { return (!self.fm6126a).then_some(0) };
        let colors = || pins.iter().take(6).filter_map(|pin| pin.gpio());
        let (first, last) = (colors().min()?, colors().max()?);
        (last - first < 8 && !self.fm6126a).then_some(first)
    }

    pub(super) fn hub75_scan(&self, panel: Panel) -> Scan {
        let rows = self.scan.map_or(self.hub75_tile().height.div_ceil(2), u32::from).max(1);
        Scan {
            rows,
            columns: panel.pixels().div_ceil(2 * rows),
            is_packed: self.hub75_color_byte().is_some(),
            has_fast_clock: self.fast_clock,
        }
    }

    /// One tile's rows, where they are seen once the picture has its `rotation`.
    pub(super) fn hub75_wiring(&self, width: u16, height: u16) -> Wiring {
        match self.rotation.unwrap_or(Rotation::None) {
            Rotation::None => Wiring::rows(width, height),
            Rotation::Quarter => Wiring::columns(width, height).starting_bottom(),
            Rotation::Half => Wiring::rows(width, height).starting_right().starting_bottom(),
            Rotation::ThreeQuarters => Wiring::columns(width, height).starting_right(),
        }
    }

    pub(super) fn check_scan(&self, report: Report<'_>) {
        let Size { width, height } = self.hub75_tile();
        let is_sideways = |turn: &Rotation| *turn as u8 % 2 == 1;
        let turns = self.tile_turns.as_deref().unwrap_or_default();
        let is_mixed = turns.iter().any(is_sideways) && !turns.iter().all(is_sideways);
        require!(
            report,
            width == height || !is_mixed,
            Key::of_wall("tile-turns"),
            "the panels of a chain must all be upright, or all on their sides"
        );
        if let Some(scan) = self.scan.map(u32::from) {
            require!(
                report,
                scan.is_power_of_two() && height.is_multiple_of(2 * scan),
                Key::of_wall("scan"),
                "a panel of {height} rows cannot have a scan of 1/{scan}"
            );
        }
        if let Some(block) = self.scan_block {
            require!(
                report,
                width.is_multiple_of(block),
                Key::of_wall("scan-block"),
                "a panel of {width} columns does not divide into blocks of {block}"
            );
        }
    }
}
