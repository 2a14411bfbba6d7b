//! From what the owner wrote to what a wall plays. This is where options are checked together.

use std::sync::LazyLock;

use anyhow::{Context, Error, Result, ensure};
use embedded_graphics::prelude::Size;
use embedded_life::Edges;
use embedded_life_wall::Model;
use embedded_life_wall::plan::{Plan, WiringPlan};

use super::choices::{Corner, SpectrumName, Winding, place_of};
use super::{Config, Span};
use crate::settings::{DEFAULT_DELAY_MS, panel::Panel, size::BoardSize, start::Border};

const MOST_TILES: usize = 64;
const MOST_SCALE: u32 = 256;

static NO_OPTIONS: LazyLock<Config> = LazyLock::new(Config::default);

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

    pub fn frames_per_generation(&self) -> u8 {
        self.frames_per_generation.map_or(1, Into::into)
    }

    pub fn frame_ms(&self) -> u32 {
        embedded_life_wall::frame_ms(self.delay_ms(), self.frames_per_generation())
    }

    /// How many of its frames a time takes.
    pub fn frames_in(&self, span: Option<Span>) -> Result<Option<u16>> {
        let most = u64::from(u16::MAX) * u64::from(self.frame_ms()) / 1000;
        let too_long = || format!("at this pace it is at most {most} s");
        span.map(|span| span.frames(self.frame_ms()).with_context(too_long)).transpose()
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
        self.display.map_or(Ok(()), |panel| self.wiring_plan(panel).map(drop))
    }

    /// With no panel, it is for a screen with a pixel for each cell.
    pub fn wall(&self) -> Result<embedded_life_wall::Config> {
        let notation = self.notation();
        let wall = self.plan(&notation)?.config(self.programme_acts()?);
        Ok(wall.expect("a rule is read back from its notation"))
    }

    /// The text of the rule, which a plan borrows.
    pub fn notation(&self) -> String {
        self.rule.unwrap_or_default().to_string()
    }

    /// All of the wall but its acts, as a firmware stores it.
    pub fn plan<'a>(&'a self, notation: &'a str) -> Result<Plan<'a>> {
        self.check()?;
        let board = self.board();
        let panel = self.display.unwrap_or(Panel { model: Model::St7789, size: board.pixels() });
        panel.check_holds(board).map_err(Error::msg).context(blame("size"))?;
        let edges = self.edges.unwrap_or(Border::Wrap).edges();
        let edges = edges.context("the show needs a bounded board, with wrapping or dead edges");
        let of_the_panel = if self.display.is_some() { self } else { &NO_OPTIONS };
        Ok(Plan {
            model: panel.model,
            panel: panel.size.into(),
            board: board.pixels().into(),
            wiring: of_the_panel.wiring_plan(panel)?,
            order: self.color_order.unwrap_or_default(),
            light: of_the_panel.look().light,
            delay_ms: self.delay_ms(),
            frames_per_generation: self.frames_per_generation(),
            hold: self.frames_in(self.hold).context(blame("hold"))?,
            change_over: self.frames_in(self.change_over).context(blame("change-over"))?,
            allows_flashes: self.allow_flashes,
            theme: self.theme.map(|name| name.theme_and_rust_path().0.into()),
            spectrum: self.show_spectrum().map(place_of),
            ages: self.ages,
            rule: notation,
            wraps: edges.context(blame("edges"))? == Edges::Wrap,
        })
    }

    pub fn wiring_plan(&self, Panel { model, size: panel }: Panel) -> Result<WiringPlan<'_>> {
        // Each MAX7219 drives 8x8 LEDs, a row for each of its digits.
        let modules = (panel / 8).component_max(Size::new(1, 1));
        let is_chain = model == Model::Max7219
            && tile_size(panel, modules).is_ok_and(|tile| tile == Size::new(8, 8));
        let (tiles, winding) = match is_chain {
            true => (modules, Winding::Rows),
            false => (Size::new(1, 1), Winding::SerpentineRows),
        };
        let tiles = self.tiles.map_or(tiles, BoardSize::pixels);
        let turns = self.tile_turns.as_ref().map_or(&[][..], |turns| &turns.0);
        let count = tiles.width as usize * tiles.height as usize;
        let tile = tile_size(panel, tiles).context(blame("tiles"))?;
        if !turns.is_empty() && turns.len() != count {
            let why = format!("it has {} angles, and there are {count} tiles", turns.len());
            return Err(Error::msg(why).context(blame("tile-turns")));
        }

        let winding = self.wiring.unwrap_or(winding);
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
