//! What a config's options add up to, with the defaults of those that were left out.

use embedded_graphics::prelude::Size;
use embedded_life::draw::Wiring;
use embedded_life::show::Act;

use super::acts::ActConfig;
use super::table::Config;
use crate::choices::{ColorOrder, Corner, ProgrammeName, Rotation, SpectrumName, Winding};
use crate::light::Light;
use crate::panel::{Family, Model, Panel, Sizes};

/// With no panel and no size.
const CLASSROOM_BOARD: Size = Size::new(50, 50);

/// How an OLED's or a TFT's glass is wired to its controller.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Glass {
    /// Its pixels, when it is not turned.
    pub size: (u16, u16),
    /// The first column and row of the controller's memory that it shows.
    pub corner: (u16, u16),
    /// The columns and rows of that memory.
    pub memory: (u16, u16),
    /// How far the picture is turned clockwise on it.
    pub rotation: Rotation,
}

impl<'a> Config<'a> {
    /// The `display`, or else a screen with a pixel for each cell.
    pub fn panel(&self) -> Panel {
        self.display.unwrap_or_else(|| Panel { model: Model::St7789, size: self.board() })
    }

    /// The cells.
    pub fn board(&self) -> Size {
        let of_panel = self.display.map(|panel| panel.board_for(Size::zero()));
        self.size.map(Size::from).or(of_panel).unwrap_or(CLASSROOM_BOARD)
    }

    /// The brightness and the cap. Only a panel has them.
    pub fn light(&self) -> Light {
        let light = Light { brightness: self.brightness, cap: self.milliamps };
        if self.display.is_some() { light } else { Light::default() }
    }

    /// Milliseconds from one frame to the next. With no delay, that is 10.
    pub fn frame_ms(&self) -> u32 {
        if self.delay == 0 {
            10
        } else {
            self.delay.div_ceil(self.frames_per_generation.max(1).into())
        }
    }

    /// The spectrum of acts that have no colours of their own.
    pub fn show_spectrum(&self) -> Option<SpectrumName> {
        self.spectrum.or(self.inherit.then_some(SpectrumName::Rainbow))
    }

    /// The acts as they were written, or else one that stands for `programme`.
    pub fn written_acts(&self) -> impl Iterator<Item = ActConfig<'a>> + use<'a> {
        // A plain soup has the config's density.
        let programme = self.programme.filter(|&name| name != ProgrammeName::Soups);
        let stand_in =
            (self.acts.count() == 0).then_some(ActConfig { programme, ..ActConfig::DEFAULT });
        stand_in.into_iter().chain(self.acts)
    }

    /// How many acts the show has, with each built-in programme counted in full.
    pub fn act_count(&self) -> usize {
        self.written_acts().map(|act| act.act_count()).sum()
    }

    /// Gives `visit` each of those. An act has the config's density, rule and times, unless it has its own.
    pub fn for_each_act(&self, visit: &mut dyn FnMut(Act<'a>)) {
        for mut written in self.written_acts() {
            written.soup = written.soup.or(self.density);
            written.hold = written.hold.or(self.hold);
            written.change_over = written.change_over.or(self.change_over);
            for index in 0..written.act_count() {
                let Some(act) = written.act(index) else { continue };
                let rule = self.rule.filter(|_| act.states().is_none());
                visit(rule.and_then(|rule| act.try_under(rule).ok()).unwrap_or(act));
            }
        }
    }

    /// How many tiles are chained, across and down. `None` if the panel takes its pixels row by row.
    pub fn chain(&self) -> Option<Size> {
        let Panel { size, .. } = self.display?;
        match self.panel().family() {
            Family::Strip => Some(self.tiles.into()),
            Family::Max7219 => Some(Size::new(size.width.div_ceil(8), size.height.div_ceil(8))),
            Family::Oled
            | Family::GreyOled
            | Family::Tft
            | Family::Hub75
            | Family::Microbit
            | Family::Epaper => None,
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
        // A MAX7219 has a row for each of its digits.
        let usual =
            if panel.family() == Family::Max7219 { Winding::Rows } else { Winding::SerpentineRows };
        let wiring = match self.wiring.unwrap_or(usual) {
            Winding::SerpentineRows => Wiring::rows(width, height).serpentine(),
            Winding::SerpentineColumns => Wiring::columns(width, height).serpentine(),
            Winding::Rows => Wiring::rows(width, height),
            Winding::Columns => Wiring::columns(width, height),
        };
        let wiring = match self.first_led {
            Corner::TopLeft => wiring,
            Corner::TopRight => wiring.starting_right(),
            Corner::BottomLeft => wiring.starting_bottom(),
            Corner::BottomRight => wiring.starting_right().starting_bottom(),
        };
        let wiring = wiring.tiled(tiles.width as u8, tiles.height as u8);
        let wiring = if self.serpentine_tiles { wiring.serpentine_tiles() } else { wiring };
        let turns = self.tile_turns.as_deref().unwrap_or_default().iter().enumerate();
        turns.fold(wiring, |wiring, (tile, &turn)| wiring.turning(tile, turn as u8))
    }

    /// The order of a strip's colours.
    pub fn led_order(&self) -> ColorOrder {
        self.color_order.unwrap_or(ColorOrder::Grb)
    }

    /// The GPIO for each of the panel's inputs.
    pub fn gpios(&self) -> impl Iterator<Item = u8> + Clone {
        let defaults =
            self.panel().inputs().map(|input| input.gpio).filter(|_| self.pins.is_none());
        self.pins.as_deref().unwrap_or_default().iter().copied().chain(defaults)
    }

    /// `None` unless the panel is a screen that is sold in this size and rotation.
    pub fn glass(&self) -> Option<Glass> {
        let Panel { model, size: seen } = self.display?;
        let Sizes::Glass { memory, sold } = model.spec().sizes else { return None };
        let turned_by = |rotation: Rotation| {
            let (width, height) = (seen.width as u16, seen.height as u16);
            let size =
                if (rotation as u8).is_multiple_of(2) { (width, height) } else { (height, width) };
            let &[.., x, y] = sold.iter().find(|glass| (glass[0], glass[1]) == size)?;
            Some(Glass { size, corner: (x, y), memory, rotation })
        };
        self.rotation
            .map_or_else(|| turned_by(Rotation::None).or(turned_by(Rotation::Quarter)), turned_by)
    }
}
