//! The order in which a config's panel takes its pixels.

use core::iter::repeat_n;

use embedded_graphics::prelude::{OriginDimensions, Size};
use embedded_life::draw::Wiring;

use super::table::{Config, MAX_TILES};
use crate::choices::{ColorOrder, Corner, Rotation, Winding};
use crate::panel::{Family, Panel};

impl Config<'_> {
    /// How many tiles are chained, across and down. `None` if the panel takes its pixels row by row.
    pub fn chain(&self) -> Option<Size> {
        let Panel { size, .. } = self.display?;
        match self.panel().family() {
            Family::Strip | Family::Hub75 => Some(self.tiles.into()),
            Family::Max7219 => Some(Size::new(size.width.div_ceil(8), size.height.div_ceil(8))),
            Family::Oled | Family::GreyOled | Family::Tft | Family::Microbit | Family::Epaper => {
                None
            }
        }
    }

    /// The order in which the panel takes its pixels.
    pub fn wiring(&self) -> Wiring {
        let panel = self.panel();
        let Some(tiles) = self.chain() else {
            return Wiring::rows(panel.size.width as u16, panel.size.height as u16);
        };
        let tile = panel.size.component_div(tiles.component_max(Size::new(1, 1)));
        let (width, height) = (tile.width as u16, tile.height as u16);
        let is_hub75 = panel.family() == Family::Hub75;
        let wiring = if is_hub75 {
            self.hub75_wiring(width, height)
        } else {
            self.strip_wiring(width, height)
        };
        let wiring = wiring.tiled(tiles.width as u8, tiles.height as u8);
        let wiring = if self.serpentine_tiles { wiring.serpentine_tiles() } else { wiring };
        let is_on_its_side =
            is_hub75 && matches!(self.rotation, Some(Rotation::Quarter | Rotation::ThreeQuarters));
        let wiring = if self.tiles_by_columns != is_on_its_side {
            wiring.tiles_by_columns()
        } else {
            wiring
        };
        let wiring = if self.reverse_chain { wiring.reversed_chain() } else { wiring };
        let turned =
            if self.tile_turns.is_some() { (tiles.width * tiles.height) as usize } else { 0 };
        (0..turned.min(MAX_TILES))
            .fold(wiring, |wiring, tile| wiring.turning(tile, self.tile_turn(tile) as u8))
    }

    /// That of one tile.
    fn strip_wiring(&self, width: u16, height: u16) -> Wiring {
        let wiring = match self.winding() {
            Winding::SerpentineRows => Wiring::rows(width, height).serpentine(),
            Winding::SerpentineColumns => Wiring::columns(width, height).serpentine(),
            Winding::Rows => Wiring::rows(width, height),
            Winding::Columns => Wiring::columns(width, height),
        };
        match self.first_led {
            Corner::TopLeft => wiring,
            Corner::TopRight => wiring.starting_right(),
            Corner::BottomLeft => wiring.starting_bottom(),
            Corner::BottomRight => wiring.starting_right().starting_bottom(),
        }
    }

    /// The order of an LED's colours.
    pub fn led_order(&self) -> ColorOrder {
        let is_hub75 = self.panel().family() == Family::Hub75;
        self.color_order.unwrap_or(if is_hub75 { ColorOrder::Rgb } else { ColorOrder::Grb })
    }

    /// How far a tile of the chain is turned.
    pub(crate) fn tile_turn(&self, tile: usize) -> Rotation {
        let turns = self.tile_turns.as_deref().unwrap_or_default();
        turns.get(tile).or(turns.first()).copied().unwrap_or(Rotation::None)
    }

    /// The way that the strip winds through a tile.
    pub fn winding(&self) -> Winding {
        // A MAX7219 has a row for each of its digits.
        let is_max7219 = self.panel().family() == Family::Max7219;
        self.wiring.unwrap_or(if is_max7219 { Winding::Rows } else { Winding::SerpentineRows })
    }

    /// Puts `dark` in for each skipped LED, among colours that are in the [wiring's](Self::wiring) order.
    pub fn with_skipped<C: Copy, I: Iterator<Item = C>>(
        &self,
        mut colors: I,
        dark: C,
    ) -> impl Iterator<Item = C> + use<C, I> {
        let slots = self
            .stretches()
            .flat_map(|(skipped, lit)| repeat_n(false, skipped).chain(repeat_n(true, lit)));
        slots.map_while(move |is_lit| if is_lit { colors.next() } else { Some(dark) })
    }

    /// How many of a strip's LEDs are not part of the matrix.
    pub fn skipped_leds(&self) -> u32 {
        let has_some = self.panel().family() == Family::Strip
            && (self.skip_first, self.skip_at_turns) != (0, 0);
        if has_some { self.stretches().map(|(skipped, _)| skipped as u32).sum() } else { 0 }
    }

    /// For each row or column of a strip, the LEDs that are skipped before it, and its own.
    fn stretches(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (wiring, first, at_turn) = (self.wiring(), self.skip_first, self.skip_at_turns);
        let tile =
            (wiring.size().width / self.tiles.0 * (wiring.size().height / self.tiles.1)) as usize;
        wiring.line_lengths().scan(0, move |passed: &mut usize, length| {
            let skipped = match *passed {
                0 => first,
                leds if leds.is_multiple_of(tile) => 0,
                _ => at_turn,
            };
            *passed += length;
            Some((skipped.into(), length))
        })
    }
}
