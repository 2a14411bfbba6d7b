//! From what the owner wrote to what a wall plays. This is where options are checked together.

use anyhow::{Context, Error, Result, ensure};
use embedded_graphics::prelude::Size;
use embedded_life::draw::Wiring;
use embedded_life_wall::{Model, plan::WiringPlan};

use super::Config;
use super::choices::{Corner, SpectrumName, Winding};
use crate::settings::{DEFAULT_DELAY_MS, panel::Panel, size::BoardSize, start::Border};

const MOST_TILES: usize = 64;
const MOST_SCALE: u32 = 256;

/// Says which option an error is about, so that a file can give its line.
#[derive(Debug)]
pub struct Blame {
    /// Its place among the acts, from 0.
    pub act: Option<usize>,
    pub key: &'static str,
}

impl std::fmt::Display for Blame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}`", self.key)?;
        self.act.map_or(Ok(()), |act| write!(f, " of act {}", act + 1))
    }
}

fn blame(key: &'static str) -> Blame {
    Blame { act: None, key }
}

impl Config {
    pub fn board(&self) -> BoardSize {
        self.size.or(self.display.map(Panel::default_board)).unwrap_or(BoardSize::CLASSROOM)
    }

    pub fn delay_ms(&self) -> u32 {
        self.delay.unwrap_or(DEFAULT_DELAY_MS)
    }

    /// The spectrum of a show's acts, unless they have their own.
    pub fn show_spectrum(&self) -> Option<SpectrumName> {
        self.spectrum.or(self.inherit.then_some(SpectrumName::Rainbow))
    }

    /// Checks what does not depend on there being a show.
    pub fn check(&self) -> Result<()> {
        if self.scale.is_some_and(|scale| scale.get() > MOST_SCALE) {
            return Err(Error::msg(format!("it is at most {MOST_SCALE}")).context(blame("scale")));
        }
        self.display.map_or(Ok(()), |panel| self.wiring(panel.size).map(drop))
    }

    /// With no panel, it is for a screen with a pixel for each cell.
    pub fn wall(&self) -> Result<embedded_life_wall::Config> {
        self.check()?;
        let board = self.board();
        let panel = self.display.unwrap_or(Panel { model: Model::St7789, size: board.pixels() });
        panel.check_holds(board).map_err(Error::msg).context(blame("size"))?;
        let edges = self.edges.unwrap_or(Border::Wrap).edges();
        let edges = edges.context("the show needs a bounded board, with wrapping or dead edges");
        let plain = embedded_life_wall::Config::new(panel.model, panel.size);
        Ok(embedded_life_wall::Config {
            board: board.pixels(),
            wiring: if self.display.is_some() { self.wiring(panel.size)? } else { plain.wiring },
            order: self.color_order.unwrap_or_default(),
            light: if self.display.is_some() { self.look().light } else { plain.light },
            delay_ms: self.delay_ms(),
            frames_per_generation: self.frames_per_generation.map_or(1, Into::into),
            hold: self.hold,
            change_over: self.change_over,
            allows_flashes: self.allow_flashes,
            theme: self.theme.map(|name| name.theme_and_rust_path().0),
            spectrum: self.show_spectrum().map(SpectrumName::spectrum),
            ages: self.ages,
            rule: self.rule.unwrap_or_default(),
            edges: edges.context(blame("edges"))?,
            programme: self.programme_acts()?,
            ..plain
        })
    }

    fn wiring(&self, panel: Size) -> Result<Wiring> {
        Ok(self.wiring_plan(panel)?.wiring())
    }

    pub fn wiring_plan(&self, panel: Size) -> Result<WiringPlan<'_>> {
        let tiles = self.tiles.map_or(Size::new(1, 1), BoardSize::pixels);
        let turns = self.tile_turns.as_ref().map_or(&[][..], |turns| &turns.0);
        let count = tiles.width as usize * tiles.height as usize;
        let tile = tile_size(panel, tiles).context(blame("tiles"))?;
        if !turns.is_empty() && turns.len() != count {
            let why = format!("it has {} angles, and there are {count} tiles", turns.len());
            return Err(Error::msg(why).context(blame("tile-turns")));
        }

        let winding = self.wiring.unwrap_or_default();
        let corner = self.first_led.unwrap_or_default();
        Ok(WiringPlan {
            tile: (tile.width as u16, tile.height as u16),
            tiles: (tiles.width as u8, tiles.height as u8),
            is_by_columns: matches!(winding, Winding::Columns | Winding::SerpentineColumns),
            is_serpentine: matches!(winding, Winding::SerpentineRows | Winding::SerpentineColumns),
            has_serpentine_tiles: self.serpentine_tiles,
            starts_right: matches!(corner, Corner::TopRight | Corner::BottomRight),
            starts_bottom: matches!(corner, Corner::BottomLeft | Corner::BottomRight),
            quarter_turns: turns,
        })
    }
}

fn tile_size(panel: Size, tiles: Size) -> Result<Size> {
    ensure!(
        tiles.width as usize * tiles.height as usize <= MOST_TILES,
        "there are at most {MOST_TILES} tiles"
    );
    let tile = panel.component_div(tiles);
    ensure!(
        tile.component_mul(tiles) == panel,
        "a {}x{} panel does not divide into {}x{} tiles",
        panel.width,
        panel.height,
        tiles.width,
        tiles.height
    );
    Ok(tile)
}
