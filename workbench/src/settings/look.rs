//! Themes, ages and the panel to preview on.

use clap::{Args, ValueEnum, value_parser};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::{Player, Style, Theme};

use super::panel::{Model, Panel};
use super::size::{BoardSize, Cells};

pub const AGE_BITS: usize = 3;
/// How long a change stays visible.
pub const FADE_FRAMES: u64 = 1 << AGE_BITS;
/// Smaller cells have no pixel to spare for a line.
pub const MIN_PITCH_WITH_GAP: u32 = 6;

pub type DesktopPlayer = Player<Cells, Rgb888, AGE_BITS>;

/// How the board looks.
#[derive(Args, Clone, Default)]
pub struct LookOptions {
    /// Preview on this panel, with cells as large as fit
    #[arg(long, value_name = "NAME", long_help = Panel::help("Preview on this panel, with cells as large as fit."))]
    pub display: Option<Panel>,
    /// Colours [default: classroom, or what suits the panel]
    #[arg(long, value_name = "NAME")]
    pub theme: Option<ThemeName>,
    /// Colour cells by age, with fading trails
    #[arg(long)]
    pub ages: bool,
    /// Pixels for each cell, or for each pixel of a panel [default: what fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    pub scale: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ThemeName {
    Classroom,
    Mono,
    Phosphor,
    Ember,
    Ocean,
    Fire,
    Ice,
    Aurora,
    Orchid,
}

impl ThemeName {
    pub fn suiting(panel: Option<Panel>) -> Self {
        match panel.map(|panel| panel.model) {
            None | Some(Model::Epaper) => Self::Classroom,
            Some(Model::St7789 | Model::Ili9341 | Model::Hub75) => Self::Ember,
            Some(Model::Ws2812) => Self::Fire,
            Some(_) => Self::Mono,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub theme_name: ThemeName,
    pub ages: bool,
    pub panel: Option<Panel>,
}

impl Look {
    pub fn new(options: &LookOptions) -> Self {
        let theme_name = options.theme.unwrap_or(ThemeName::suiting(options.display));
        Self { theme_name, ages: options.ages, panel: options.display }
    }

    pub fn theme(self) -> Theme {
        match self.theme_name {
            ThemeName::Classroom => Theme::CLASSROOM,
            ThemeName::Mono => Theme::MONO,
            ThemeName::Phosphor => Theme::PHOSPHOR,
            ThemeName::Ember => Theme::EMBER,
            ThemeName::Ocean => Theme::OCEAN,
            ThemeName::Fire => Theme::FIRE,
            ThemeName::Ice => Theme::ICE,
            ThemeName::Aurora => Theme::AURORA,
            ThemeName::Orchid => Theme::ORCHID,
        }
    }

    pub fn is_dark(self) -> bool {
        self.theme_name != ThemeName::Classroom
    }

    pub fn colors<C: PixelColor + From<Rgb888>>(self) -> Style<C> {
        if self.ages { self.theme().aged_style() } else { self.theme().style() }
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
            return panel.arrange(self.colors(), board);
        }
        let gap = u16::from(pitch >= MIN_PITCH_WITH_GAP);
        self.colors().with_position(corner).with_cell_size(pitch as u16 - gap).with_gap(gap)
    }
}

/// A player of `cells` that keeps ages, for drawing them.
pub fn player_of<C: PixelColor>(cells: Cells, style: Style<C>) -> Player<Cells, C, AGE_BITS> {
    let size = BoardSize::of(&cells);
    Player::from_boards(
        cells,
        size.empty_board(),
        [(); AGE_BITS].map(|()| size.empty_board()),
        style,
    )
}

/// The colour `share` of the way from one to another.
pub fn mix(from: Rgb888, to: Rgb888, share: f32) -> Rgb888 {
    let mix = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share) as u8;
    Rgb888::new(mix(from.r(), to.r()), mix(from.g(), to.g()), mix(from.b(), to.b()))
}
