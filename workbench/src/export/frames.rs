//! A wall's frames without end, as `--format rgb` has them.

use anyhow::Result;
use embedded_graphics::prelude::Size;
use embedded_life::rule::AnyRule;

use super::scene::{Framing, Layout, Scene};
use crate::config::Checked;
use crate::panels::show::PreviewShow;
use crate::settings::start::Border;
use crate::universe::Universe;

pub struct Frames {
    scene: Scene,
    pub size: Size,
    pub frame_ms: u32,
}

impl Frames {
    /// `seed` is for a config that has none.
    pub fn new(checked: &Checked, seed: u64) -> Result<Self> {
        let config = checked.config();
        let show = PreviewShow::paced(checked, config.seed.unwrap_or(seed))?;
        let universe = Universe::from_cells(
            checked.board().empty_board(),
            AnyRule::LIFE,
            Border::Wrap,
            usize::MAX,
        )?;
        let framing =
            Framing { look: checked.look(), scale: Some(1), wants_caption: false, part: None };
        let layout = Layout::new(universe.frame_for(None), framing).map_err(anyhow::Error::msg)?;
        Ok(Self {
            scene: Scene::new(universe, Some(show), layout)?,
            size: config.panel().size,
            frame_ms: config.frame_ms(),
        })
    }

    /// The present frame: red, green and blue, row by row.
    pub fn bytes(&self) -> Vec<u8> {
        self.scene.bytes()
    }

    pub fn advance(&mut self) -> Result<()> {
        self.scene.advance()
    }
}
