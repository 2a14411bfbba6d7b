//! What a config's options add up to, with the defaults of those that were left out.

use embedded_graphics::prelude::{PixelColor, Size};
use embedded_life::{Style, draw::Spectrum, show::Act};

use super::acts::ActConfig;
use super::table::Config;
use crate::choices::{CellShape, ProgrammeName, Rotation};
use crate::coloring::spectrum_of;
use crate::light::Light;
use crate::panel::{Family, Model, Panel, Sizes, SoldGlass};

/// With no panel and no size.
const CLASSROOM_BOARD: Size = Size::new(50, 50);

/// On a bus this fast, a show's many small rectangles cost the chip more than they save the bus.
const FAST_BUS_HZ: u32 = 30_000_000;
/// So one is started only where that spares this many pixels.
const FAST_WINDOW_COST: u16 = 56;

/// An OLED's or a TFT's glass, as it is mounted.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Glass {
    /// How it is wired to its controller.
    pub sold: SoldGlass,
    /// How far the picture is turned clockwise on it.
    pub rotation: Rotation,
}

impl<'a> Config<'a> {
    /// The `display`, or else a screen with a pixel for each cell.
    pub fn panel(&self) -> Panel {
        match self.display {
            Some(panel) if panel.family() == Family::Hub75 => {
                let scan = self.hub75_scan(panel);
                Panel { own_scan: (scan != panel.scan()).then_some(scan), ..panel }
            }
            Some(panel) => panel,
            None => Panel::new(Model::St7789, self.board().width, self.board().height),
        }
    }

    /// The cells.
    pub fn board(&self) -> Size {
        let of_panel = self.display.map(|panel| panel.board_for(Size::zero()));
        self.size.map(Size::from).or(of_panel).unwrap_or(CLASSROOM_BOARD)
    }

    /// The brightness and the cap of the picture. Only a panel has them, and a backlight does its own dimming.
    pub fn light(&self) -> Light {
        let brightness = self.brightness.filter(|_| self.backlight_gpio().is_none());
        let light = Light { brightness, cap: self.milliamps, skipped_leds: self.skipped_leds() };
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
    pub fn show_spectrum(&self) -> Option<Spectrum> {
        spectrum_of(&self.theme, &self.spectrum).or(self.inherit.then_some(Spectrum::RAINBOW))
    }

    /// `colors`, placed on the panel and with cells of the shape that it is to have.
    pub fn arrange<C: PixelColor>(&self, colors: Style<C>) -> Style<C> {
        let (panel, board) = (self.panel(), self.board());
        let mut style = panel.arrange(colors, board);
        if panel.model.spec().bus.is_some_and(|bus| bus.hz >= FAST_BUS_HZ) {
            style = style.with_window_cost(FAST_WINDOW_COST);
        }
        let pitch = panel.placement(board).1 as u16;
        match self.cells.unwrap_or(CellShape::Round) {
            _ if self.display.is_none() || panel.family() != Family::Tft => style,
            CellShape::Round => style.with_round_cells(),
            CellShape::Gap if pitch > 1 => style.with_cell_size(pitch - 1).with_gap(1),
            CellShape::Gap | CellShape::Square => style,
        }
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

    /// The spectrum of each written act that has one of its own. The show's acts borrow them.
    pub fn spectra(&self) -> impl Iterator<Item = Spectrum> + use<'a> {
        self.acts.filter_map(|act| act.own_spectrum())
    }

    /// Gives `visit` each act of the show. It has the config's density, rule and times, unless it has its own.
    /// `spectra` must be [the config's](Self::spectra).
    pub fn for_each_act(&self, mut spectra: &'a [Spectrum], visit: &mut dyn FnMut(Act<'a>)) {
        for mut written in self.written_acts() {
            let spectrum = written.own_spectrum().and_then(|_| spectra.split_off_first());
            written.soup = written.soup.or(self.density);
            written.hold = written.hold.or(self.hold);
            written.change_over = written.change_over.or(self.change_over);
            for index in 0..written.act_count() {
                let Some(act) = written.act(index) else { continue };
                let act = spectrum.map_or(act, |spectrum| act.with_spectrum(spectrum));
                let rule = self.rule.filter(|_| act.states().is_none());
                visit(rule.and_then(|rule| act.try_under(rule).ok()).unwrap_or(act));
            }
        }
    }

    /// `None` unless the panel is a screen that is sold in this size and rotation.
    pub fn glass(&self) -> Option<Glass> {
        let Panel { model, size: seen, .. } = self.display?;
        let Sizes::Glass(sizes) = model.spec().sizes else { return None };
        let turned_by = |rotation: Rotation| {
            let (width, height) = (seen.width as u16, seen.height as u16);
            let size =
                if (rotation as u8).is_multiple_of(2) { (width, height) } else { (height, width) };
            let mut sold = *sizes.iter().find(|glass| glass.size == size)?;
            if let Some((x, y)) = self.offset.filter(|_| model.spec().family == Family::Tft) {
                sold.corner = (x as u16, y as u16);
                sold.memory = (size.0 + 2 * x as u16, size.1 + 2 * y as u16);
            }
            Some(Glass { sold, rotation })
        };
        self.rotation
            .map_or_else(|| turned_by(Rotation::None).or(turned_by(Rotation::Quarter)), turned_by)
    }
}
