//! The core's player, drawing a part of a universe that is stepped elsewhere.

use embedded_life::draw::{ShowColor, Spectrum, hues};
use embedded_life::{Player, Style, board::CellKind, rule::AnyRule};
use embedded_life_plane::Area;

use crate::settings::look::{AGE_BITS, Look};
use crate::settings::size::{BoardSize, Cells};
use crate::universe::Universe;

/// Room for any rule, and for inherited colour.
pub type AnyCells = CellKind<AnyRule, 256, 16>;
pub const HUE_BITS: usize = hues::MAX_BITS;

pub struct PreviewPlayer<C> {
    pub player: Player<Cells, C, AGE_BITS, AnyCells>,
    area: Area,
    generation: u64,
}

impl<C: ShowColor> PreviewPlayer<C> {
    /// Shows the cells of `area`.
    pub fn new(
        universe: &Universe,
        area: Area,
        style: Style<C>,
        look: Look,
    ) -> anyhow::Result<Self> {
        let size = BoardSize::of_area(area).map_err(anyhow::Error::msg)?;
        let mut first = Some(universe.copy(area)?.live().clone());
        let mut player =
            Player::from_fn(|| first.take().unwrap_or_else(|| size.empty_board()), style);
        player.set_lighting(look.lighting());
        let mut preview = Self { player, area, generation: universe.generation() };
        preview.follow(universe);
        Ok(preview)
    }

    /// Takes the universe's cells as they are now. Ages fade only if a generation has passed.
    pub fn follow(&mut self, universe: &Universe) {
        let Area { x, y, .. } = self.area;
        if self.generation != universe.generation() {
            self.generation = universe.generation();
            self.player.step_by_hand(|_| {});
        }
        self.player.set_rule(universe.rule()).expect("there is room for any rule");
        universe.copy_to(self.player.board_mut(), x, y);
        if universe.inherits_colour() {
            self.player.set_spectrum(Some(&Spectrum::RAINBOW));
            universe.copy_hues_to(self.player.hues_mut(), x, y);
        }
    }
}
