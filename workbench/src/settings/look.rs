//! Themes, ages and the panel to preview on.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;
use embedded_life::draw::Lighting;
use embedded_life::{Style, Theme};
use embedded_life_wall::{Coloring, Family, Light, Panel, ThemeName};

use super::size::BoardSize;

pub const AGE_BITS: usize = 3;
/// How long a change stays visible.
pub const FADE_FRAMES: u64 = 1 << AGE_BITS;
/// Smaller cells have no pixel to spare for a line.
pub const MIN_PITCH_WITH_GAP: u32 = 6;

/// How a board is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// `None` until the user chooses one.
    pub chosen_theme: Option<Coloring<ThemeName>>,
    /// The user's device is in dark mode.
    pub prefers_dark: bool,
    pub ages: bool,
    pub panel: Option<Panel>,
    pub light: Light,
}

impl Look {
    /// The chosen theme, or else the one that suits the panel or the device.
    pub fn coloring(self) -> Coloring<ThemeName> {
        let for_panel = self.panel.map(|panel| panel.model.spec().theme);
        let for_device = if self.prefers_dark { ThemeName::Ocean } else { ThemeName::Classroom };
        self.chosen_theme.unwrap_or(Coloring::Named(for_panel.unwrap_or(for_device)))
    }

    pub fn theme(self) -> Theme {
        self.coloring().theme()
    }

    /// What a panel is sent where nothing is drawn.
    pub fn blank(self) -> Rgb888 {
        let is_paper = self.panel.is_some_and(|panel| panel.family() == Family::Epaper);
        if is_paper { self.theme().dead } else { Rgb888::BLACK }
    }

    /// What the panel is sent. A HUB75 then dims that by its [`duty`](Self::duty).
    pub fn lighting(self) -> Option<Lighting> {
        Some(self.light.lighting(self.panel?)?.before_duty())
    }

    /// The share of the time for which the panel's LEDs are lit, out of 65,535.
    pub fn duty(self) -> u16 {
        self.lighting().map_or(u16::MAX, Lighting::duty)
    }

    /// The colour of a square that is zoomed out, by how full it is.
    pub fn density_shades(self) -> [Rgb888; 256] {
        // Most of a grown board is nearly empty, so a single live cell already shows clearly.
        let share = |level: usize| {
            if level == 0 { 0.0 } else { 0.25 + 0.75 * (level as f32 / 255.0).sqrt() }
        };
        std::array::from_fn(|level| mix(self.theme().dead, self.theme().alive, share(level)))
    }

    pub fn is_dark(self) -> bool {
        self.theme().dead != Rgb888::WHITE
    }

    pub fn colors<C: PixelColor + From<Rgb888>>(self) -> Style<C> {
        // A preview is drawn in full colour, so a mono panel's two colours are chosen first, by the
        // same rule as in its firmware.
        if self.panel.is_some_and(Panel::is_mono) {
            return self.mono_theme().style();
        }
        // Dying cells take their colours from those of ages.
        let style = self.theme().aged_style();
        if self.ages { style } else { style.without_ages() }
    }

    fn mono_theme(self) -> Theme {
        let lights_live_cells = Style::new(BinaryColor::On, BinaryColor::Off);
        let style = self.theme().style::<BinaryColor>().with_gap_color(BinaryColor::Off);
        if style == lights_live_cells { Theme::MONO } else { Theme::CLASSROOM }
    }

    /// The size, before scaling, of what is shown: the panel if there is one, else the board.
    pub fn subject(self, board: BoardSize) -> Size {
        self.panel.map_or(board.pixels(), |panel| panel.size)
    }

    /// A panel places the board itself. Without one, cells come every `pitch` pixels from
    /// `corner`, with lines between them if there is room.
    pub fn style<C>(self, board: BoardSize, corner: Point, pitch: u32) -> Style<C>
    where
        C: PixelColor + From<Rgb888>,
    {
        if let Some(panel) = self.panel {
            return panel.arrange(self.colors(), board.pixels());
        }
        let gap = u16::from(pitch >= MIN_PITCH_WITH_GAP);
        self.colors().with_position(corner).with_cell_size(pitch as u16 - gap).with_gap(gap)
    }
}

/// The colour `share` of the way from one to another.
pub fn mix(from: Rgb888, to: Rgb888, share: f32) -> Rgb888 {
    let mix = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share) as u8;
    Rgb888::new(mix(from.r(), to.r()), mix(from.g(), to.g()), mix(from.b(), to.b()))
}
