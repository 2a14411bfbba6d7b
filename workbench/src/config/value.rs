//! The values of options, to and from the text that flags, links and fields hold.

use std::fmt::Display;
use std::num::{NonZeroU8, NonZeroU32};

use anyhow::{Context, Error, Result, anyhow, bail};
use embedded_life::{board::Density, rule::AnyRule, show::Symmetry};
use embedded_life_wall::{Cap, ColorOrder};

use super::choices::{Corner, Rotation, SpectrumName, Winding, place_of};
use crate::settings::start::{Border, Programme, parse_density, percentage};
use crate::settings::{
    Choice, count::parse_number, count::ungrouped, look::ThemeName, panel::Panel, size::BoardSize,
};

pub trait Value: Sized {
    fn parse(text: &str) -> Result<Self>;
    fn text(&self) -> String;

    /// Every value, where they are few enough to list.
    fn names() -> Vec<&'static str> {
        Vec::new()
    }
}

/// Implements [`Value`] for types that are all read by one function, and written by another.
macro_rules! values {
    ($parse:expr, $text:expr; $($type:ty),+) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self> {
                $parse(text).map_err(|why| anyhow!("{why}"))
            }

            fn text(&self) -> String {
                $text(self)
            }
        }
    )+};
}

values!(str::parse::<Self>, ToString::to_string; Panel, BoardSize, AnyRule, String);
values!(parse_number::<Self>, ToString::to_string; u8, u16, u32, u64);
values!(above_zero::<u8, Self>, ToString::to_string; NonZeroU8);
values!(above_zero::<u32, Self>, ToString::to_string; NonZeroU32);
values!(parse_density, |density: &Self| percentage(*density); Density);

fn above_zero<T: TryFrom<u64>, N: TryFrom<T>>(text: &str) -> Result<N, impl Display> {
    let number = parse_number::<T>(text).map_err(Error::msg)?;
    N::try_from(number).ok().context("it must be at least 1")
}

macro_rules! named_values {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self> {
                Self::from_name(&text.to_lowercase())
                    .with_context(|| format!("expected one of {}", Self::names().join(", ")))
            }

            fn text(&self) -> String {
                self.name().to_owned()
            }

            fn names() -> Vec<&'static str> {
                Self::ALL.iter().map(|value| value.name()).collect()
            }
        }
    )+};
}

named_values!(
    Border,
    Programme,
    ThemeName,
    SpectrumName,
    Corner,
    Winding,
    ColorOrder,
    Symmetry,
    Rotation
);

/// Reads `2000`, `2000 mA`, `2 A` or `2.4A`.
impl Value for Cap {
    fn parse(text: &str) -> Result<Self> {
        const EXPECTED: &str =
            "expected what the supply can give, as in 500, \"2 A\" or `unlimited`";
        match &*text.to_lowercase() {
            "safe" => Ok(Self::Safe),
            "unlimited" => Ok(Self::Unlimited),
            text => {
                let milliamps = thousandths(text, &["ma"], &["a", "amp", "amps"]);
                milliamps.or_else(|| parse_number(text).ok()).map(Self::Milliamps).context(EXPECTED)
            }
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Safe => "safe".to_owned(),
            Self::Milliamps(most) => most.to_string(),
            Self::Unlimited => "unlimited".to_owned(),
        }
    }
}

/// A number with a unit, counted in the unit that is a thousandth of the `whole` one.
fn thousandths(text: &str, small: &[&str], whole: &[&str]) -> Option<u32> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    // A comma before anything but three digits is a decimal point.
    let number: f64 = ungrouped(number.trim()).replace(',', ".").parse().ok()?;
    let scale =
        if whole.contains(&unit) { 1000.0 } else { small.contains(&unit).then_some(1.0)? };
    let count = (number * scale).round();
    (0.0..=f64::from(u32::MAX)).contains(&count).then_some(count as u32)
}

/// How long something lasts in a show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Span {
    Frames(u16),
    Millis(u32),
}

impl Span {
    /// Long enough for a picture to be seen.
    pub const GLANCE: Self = Self::Millis(2500);

    /// `None` if that is more frames than a show can count.
    pub fn frames(self, frame_ms: u32) -> Option<u16> {
        match self {
            Self::Frames(frames) => Some(frames),
            Self::Millis(millis) => millis.div_ceil(frame_ms).try_into().ok(),
        }
    }
}

/// Reads `20`, `20 frames`, `2.5 s`, `500 ms` or `2 min`.
impl Value for Span {
    fn parse(text: &str) -> Result<Self> {
        const EXPECTED: &str = "expected a time such as \"2.5 s\", or up to 65,535 frames";
        let text = &*text.to_lowercase();
        let in_seconds = || thousandths(text, &["ms"], &["s", "sec", "second", "seconds"]);
        let in_minutes = || thousandths(text, &[], &["min", "minute", "minutes"])?.checked_mul(60);
        let frames = parse_number(text.trim_end_matches("frames")).ok().map(Self::Frames);
        frames.or_else(|| in_seconds().or_else(in_minutes).map(Self::Millis)).context(EXPECTED)
    }

    fn text(&self) -> String {
        match self {
            Self::Frames(frames) => frames.to_string(),
            Self::Millis(millis) => format!("{} s", f64::from(*millis) / 1000.0),
        }
    }
}

/// For each tile along the chain, its quarter turns clockwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Turns(pub Vec<u8>);

impl Value for Turns {
    fn parse(text: &str) -> Result<Self> {
        let turn = |degrees: &str| Rotation::from_name(degrees.trim()).map(place_of);
        let turns: Option<Vec<u8>> = text.split(',').map(turn).collect();
        turns.map(Self).context("expected 0, 90, 180 or 270 for each tile, as in 0,180")
    }

    fn text(&self) -> String {
        Vec::from_iter(self.0.iter().map(|&turns| (90 * u16::from(turns)).to_string())).join(",")
    }
}

/// Numbers of GPIO pins.
#[derive(Clone, Debug, PartialEq)]
pub struct PinList(pub Vec<u8>);

impl Value for PinList {
    fn parse(text: &str) -> Result<Self> {
        text.split(',').map(|pin| u8::parse(pin.trim())).collect::<Result<_>>().map(Self)
    }

    fn text(&self) -> String {
        Vec::from_iter(self.0.iter().map(u8::to_string)).join(",")
    }
}

/// What holds an option: a value that may have been left out, or a switch.
pub trait Slot {
    /// Empty text leaves a value out, and turns a switch on.
    fn set(&mut self, text: &str) -> Result<()>;
    /// `None` if it is left out, or off.
    fn get(&self) -> Option<String>;
    fn names(&self) -> Vec<&'static str>;
}

impl<T: Value> Slot for Option<T> {
    fn set(&mut self, text: &str) -> Result<()> {
        *self = if text.is_empty() { None } else { Some(T::parse(text)?) };
        Ok(())
    }

    fn get(&self) -> Option<String> {
        self.as_ref().map(T::text)
    }

    fn names(&self) -> Vec<&'static str> {
        T::names()
    }
}

impl Slot for bool {
    fn set(&mut self, text: &str) -> Result<()> {
        *self = match text {
            "" | "1" | "true" => true,
            "0" | "false" => false,
            _ => bail!("it takes no value but true or false"),
        };
        Ok(())
    }

    fn get(&self) -> Option<String> {
        self.then(|| "1".to_owned())
    }

    fn names(&self) -> Vec<&'static str> {
        Vec::new()
    }
}
