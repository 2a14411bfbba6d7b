//! Themes and ages, as the flags and the keys choose them.

use clap::ValueEnum;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::{Player, Style, Theme};

use crate::size::{BoardSize, Cells};
use crate::{cli::LookOptions, panel::Panel};

pub const AGE_BITS: usize = 3;
/// How long a change stays visible.
pub const FADE_FRAMES: u64 = 1 << AGE_BITS;
/// Smaller cells have no pixel to spare for a line.
const MIN_PITCH_WITH_GAP: u32 = 6;

pub type DesktopPlayer = Player<Cells, Rgb888, AGE_BITS>;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ThemeName {
    Classroom,
    Mono,
    Phosphor,
    Ember,
    Ocean,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub theme_name: ThemeName,
    pub ages: bool,
    pub panel: Option<Panel>,
}

impl Look {
    pub fn new(options: &LookOptions) -> Self {
        let usual_theme = options.display.map_or(ThemeName::Classroom, Panel::usual_theme);
        Self {
            theme_name: options.theme.unwrap_or(usual_theme),
            ages: options.ages,
            panel: options.display,
        }
    }

    pub fn theme(self) -> Theme {
        match self.theme_name {
            ThemeName::Classroom => Theme::CLASSROOM,
            ThemeName::Mono => Theme::MONO,
            ThemeName::Phosphor => Theme::PHOSPHOR,
            ThemeName::Ember => Theme::EMBER,
            ThemeName::Ocean => Theme::OCEAN,
        }
    }

    pub fn colors(self) -> Style<Rgb888> {
        if self.ages { self.theme().aged_style() } else { self.theme().style() }
    }

    /// The size, before scaling, of what is shown: the panel if there is one, else the board.
    pub fn subject(self, board: BoardSize) -> Size {
        self.panel.map_or(board.pixels(), Panel::size)
    }

    /// A panel places the board itself. Without one, cells come every `pitch` pixels from
    /// `corner`, with lines between them if there is room.
    pub fn style(self, board: BoardSize, corner: Point, pitch: u32) -> Style<Rgb888> {
        if let Some(panel) = self.panel {
            return panel.arrange(self.colors(), board);
        }
        let gap = u16::from(pitch >= MIN_PITCH_WITH_GAP);
        self.colors().with_position(corner).with_cell_size(pitch as u16 - gap).with_gap(gap)
    }
}
