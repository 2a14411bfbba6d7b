//! The options' values that are picked from a list.

use embedded_graphics::{pixelcolor::Rgb888, prelude::RgbColor};
use embedded_life::draw::Spectrum;
use embedded_life::show::{Act, Symmetry, programmes};
use embedded_life::{Edges, Theme};
use serde::{Deserialize, Serialize};

use crate::value::Value;

/// One of a few named values.
pub trait Choice: for<'a> Value<'a> + 'static {
    /// Every value, in the order in which a list shows them.
    const ALL: &'static [Self];

    /// What a user types for it.
    fn name(self) -> &'static str;
}

/// Defines an enum, from each value, its name, and any meaning that the name does not give.
macro_rules! choice {
    ($(#[$doc:meta])+ $type:ident: $($value:ident $name:literal $($meaning:literal)?),+) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`. " $(, $meaning)?)] $value),+
        }

        choice!($type: $($value $name $($meaning)?),+);
    };
    ($type:ident: $($value:ident $name:literal $($meaning:literal)?),+) => {
        impl Choice for $type {
            const ALL: &'static [Self] = &[$(Self::$value),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name),+
                }
            }
        }

        impl Value<'_> for $type {
            const NAMES: &'static [(&'static str, &'static str)] = &[$(($name, concat!($($meaning)?))),+];
            const RUST_PATH: &'static str = concat!(stringify!($type), "::");

            fn parse(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(text))
            }
        }
    };
}

pub(crate) use choice;

choice! {
    /// One of the core's themes.
    ThemeName: Classroom "classroom", Mono "mono", Phosphor "phosphor", Ember "ember", Ocean "ocean",
    Fire "fire", Ice "ice", Aurora "aurora", Orchid "orchid"
}

impl ThemeName {
    /// Its colours.
    pub const fn theme(self) -> Theme {
        match self {
            Self::Classroom => Theme::CLASSROOM,
            Self::Mono => Theme::MONO,
            Self::Phosphor => Theme::PHOSPHOR,
            Self::Ember => Theme::EMBER,
            Self::Ocean => Theme::OCEAN,
            Self::Fire => Theme::FIRE,
            Self::Ice => Theme::ICE,
            Self::Aurora => Theme::AURORA,
            Self::Orchid => Theme::ORCHID,
        }
    }
}

choice! {
    /// One of the core's spectra.
    SpectrumName: Rainbow "rainbow", Sunset "sunset", Lagoon "lagoon", Neon "neon", Warm "warm"
}

impl SpectrumName {
    /// Its colours.
    pub const fn spectrum(self) -> &'static Spectrum {
        match self {
            Self::Rainbow => &Spectrum::RAINBOW,
            Self::Sunset => &Spectrum::SUNSET,
            Self::Lagoon => &Spectrum::LAGOON,
            Self::Neon => &Spectrum::NEON,
            Self::Warm => &Spectrum::WARM,
        }
    }
}

choice! {
    /// One of the core's programmes.
    ProgrammeName:
    Soups "soups" "Plain soups",
    Kaleidoscope "kaleidoscope" "Symmetric soups in changing colours",
    Classics "classics" "A museum of famous patterns, each announced by name",
    Variety "variety" "Some of everything",
    Gallery "gallery" "For a wall: each game has a new rule, start and colours"
}

impl ProgrammeName {
    /// Its acts.
    pub const fn acts(self) -> &'static [Act<'static>] {
        match self {
            Self::Soups => programmes::SOUPS,
            Self::Kaleidoscope => programmes::KALEIDOSCOPE,
            Self::Classics => programmes::CLASSICS,
            Self::Variety => programmes::VARIETY,
            Self::Gallery => programmes::GALLERY,
        }
    }
}

choice! {
    /// How a TFT draws a cell.
    CellShape: Round "round", Gap "gap" "Square, with a line between cells", Square "square"
}

choice!(Symmetry: Mirror "mirror", Kaleidoscope "kaleidoscope", HalfTurn "half-turn", QuarterTurn "quarter-turn");

choice! {
    /// A board's [`Edges`], or no border at all.
    Border:
    Wrap "wrap" "The opposite side: a torus",
    Dead "dead" "Cells that are always dead",
    Open "open" "No border: the unbounded plane"
}

impl Border {
    /// `None` for the plane, on which no wall can play.
    pub const fn edges(self) -> Option<Edges> {
        match self {
            Self::Wrap => Some(Edges::Wrap),
            Self::Dead => Some(Edges::Dead),
            Self::Open => None,
        }
    }
}

impl From<Edges> for Border {
    fn from(edges: Edges) -> Self {
        if edges == Edges::Wrap { Self::Wrap } else { Self::Dead }
    }
}

choice! {
    /// Where the first LED is, as seen from the front.
    Corner: TopLeft "top-left", TopRight "top-right", BottomLeft "bottom-left", BottomRight "bottom-right"
}

choice! {
    /// The way that a strip winds through one tile.
    Winding:
    SerpentineRows "serpentine-rows" "Serpentine rows, which zigzag",
    SerpentineColumns "serpentine-columns" "Serpentine columns, which zigzag",
    Rows "rows" "Rows that all run the same way",
    Columns "columns" "Columns that all run the same way"
}

choice! {
    /// How far something is turned clockwise, in degrees. As a number, it counts quarter turns.
    Rotation: None "0", Quarter "90", Half "180", ThreeQuarters "270"
}

choice! {
    /// The order in which an LED or a screen takes its red, green and blue.
    ColorOrder: Grb "grb", Gbr "gbr", Rgb "rgb", Rbg "rbg", Brg "brg", Bgr "bgr"
}

impl ColorOrder {
    /// What to send for one LED.
    #[inline]
    pub fn bytes(self, color: Rgb888) -> [u8; 3] {
        let (r, g, b) = (color.r(), color.g(), color.b());
        match self {
            Self::Grb => [g, r, b],
            Self::Gbr => [g, b, r],
            Self::Rgb => [r, g, b],
            Self::Rbg => [r, b, g],
            Self::Brg => [b, r, g],
            Self::Bgr => [b, g, r],
        }
    }
}
