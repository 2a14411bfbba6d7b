//! From what the owner wrote to what a wall plays. This is where options are checked together.

use anyhow::{Context, Error, Result, ensure};
use embedded_graphics::prelude::Size;
use embedded_life::draw::Wiring;
use embedded_life_wall::Model;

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
        Ok(self.wiring_and_rust(panel)?.0)
    }

    /// The wiring, and an expression for it.
    pub fn wiring_and_rust(&self, panel: Size) -> Result<(Wiring, String)> {
        let tiles = self.tiles.map_or(Size::new(1, 1), BoardSize::pixels);
        let turns = self.tile_turns.as_ref().map_or(&[][..], |turns| &turns.0);
        let count = tiles.width as usize * tiles.height as usize;
        let tile = tile_size(panel, tiles).context(blame("tiles"))?;
        if !turns.is_empty() && turns.len() != count {
            let why = format!("it has {} angles, and there are {count} tiles", turns.len());
            return Err(Error::msg(why).context(blame("tile-turns")));
        }

        let winding = self.wiring.unwrap_or_default();
        let (width, height) = (tile.width as u16, tile.height as u16);
        let (mut wiring, mut rust) = match winding {
            Winding::Rows | Winding::SerpentineRows => {
                (Wiring::rows(width, height), format!("Wiring::rows({width}, {height})"))
            }
            _ => (Wiring::columns(width, height), format!("Wiring::columns({width}, {height})")),
        };
        let mut add = |is_wanted: bool, change: &dyn Fn(Wiring) -> Wiring, call: &str| {
            if is_wanted {
                wiring = change(wiring);
                rust += call;
            }
        };
        let corner = self.first_led.unwrap_or_default();
        let (across, down) = (tiles.width as u8, tiles.height as u8);
        add(
            !matches!(winding, Winding::Rows | Winding::Columns),
            &Wiring::serpentine,
            ".serpentine()",
        );
        add(count > 1, &|wiring| wiring.tiled(across, down), &format!(".tiled({across}, {down})"));
        add(self.serpentine_tiles, &Wiring::serpentine_tiles, ".serpentine_tiles()");
        add(
            matches!(corner, Corner::TopRight | Corner::BottomRight),
            &Wiring::starting_right,
            ".starting_right()",
        );
        add(
            matches!(corner, Corner::BottomLeft | Corner::BottomRight),
            &Wiring::starting_bottom,
            ".starting_bottom()",
        );
        for (tile, &turns) in turns.iter().enumerate() {
            add(
                turns > 0,
                &|wiring| wiring.turning(tile, turns),
                &format!(".turning({tile}, {turns})"),
            );
        }
        Ok((wiring, rust))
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
