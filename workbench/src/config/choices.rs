//! The named values that only a wall has.

use embedded_life::draw::Spectrum;
use embedded_life::show::Symmetry;
use embedded_life_wall::{ColorOrder, plan::SPECTRA};

use crate::settings::Choice;

/// How a plan names a value. Its lists are in the same order as ours.
pub fn place_of<T: Choice>(value: T) -> u8 {
    T::ALL.iter().position(|&listed| listed == value).expect("every value is listed") as u8
}

/// Makes a type a [`Choice`], from each value and its name.
macro_rules! choice {
    ($type:ty: $($value:ident $name:literal),+) => {
        impl Choice for $type {
            const ALL: &[Self] = &[$(Self::$value),+];

            fn name(self) -> &'static str {
                [$($name),+][usize::from(place_of(self))]
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpectrumName {
    Rainbow,
    Sunset,
    Lagoon,
    Neon,
}

impl SpectrumName {
    pub fn spectrum(self) -> &'static Spectrum {
        SPECTRA[usize::from(place_of(self))]
    }

    /// How a firmware's source names it.
    pub fn rust_path(self) -> String {
        format!("&Spectrum::{}", self.name().to_uppercase())
    }
}

/// Where the first LED is, as seen from the front.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Corner {
    #[default]
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

/// The way that a strip winds through one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Winding {
    SerpentineRows,
    SerpentineColumns,
    Rows,
    Columns,
}

/// How far a screen's picture is turned clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rotation {
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

choice!(Rotation: None "0", Quarter "90", Half "180", ThreeQuarters "270");
choice!(SpectrumName: Rainbow "rainbow", Sunset "sunset", Lagoon "lagoon", Neon "neon");
choice!(Corner: TopLeft "top-left", TopRight "top-right", BottomLeft "bottom-left", BottomRight "bottom-right");
choice!(Winding: SerpentineRows "serpentine-rows", SerpentineColumns "serpentine-columns", Rows "rows", Columns "columns");
choice!(ColorOrder: Grb "grb", Gbr "gbr", Rgb "rgb", Rbg "rbg", Brg "brg", Bgr "bgr");
choice!(Symmetry: Mirror "mirror", Kaleidoscope "kaleidoscope", HalfTurn "half-turn", QuarterTurn "quarter-turn");
