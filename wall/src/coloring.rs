//! The values of `theme` and `spectrum`: a name of ours, or colours of the owner's.

use core::fmt;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::{Theme, draw::Spectrum};
use serde::{Deserialize, Serialize};

use crate::choices::{Choice, SpectrumName, ThemeName};
use crate::value::{List, Short, Value};

/// Red, green and blue. It is typed in hex, or by its CSS name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl From<Rgb> for Rgb888 {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::new(red, green, blue)
    }
}

impl Value<'_> for Rgb {
    fn parse(text: &str) -> Option<Self> {
        // A shell takes `#` for the start of a comment, so people leave it out.
        let is_bare_hex = text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let mut css = Short::try_from(if is_bare_hex { "#" } else { "" }).ok()?;
        text.split([' ', '-']).try_for_each(|word| css.push_str(word)).ok()?;
        let color = color::parse_color(&css).ok()?.to_alpha_color::<color::Srgb>().to_rgba8();
        (color.a == u8::MAX).then_some(Self(color.r, color.g, color.b))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// A theme or a spectrum, by its name `N` or by its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Coloring<N> {
    /// One of ours. Where CSS has the same name, as with `orchid`, ours wins.
    Named(N),
    /// One colour makes a theme, and more make a spectrum.
    Own(List<Rgb, { Spectrum::MAX_COLORS }>),
}

impl<'a, N: Choice> Value<'a> for Coloring<N> {
    const FORM: &'static str = "up to 16 colours such as \"#ff69b4\" or hotpink, or ";
    const NAMES: &'static [(&'static str, &'static str)] = N::NAMES;

    fn parse(text: &'a str) -> Option<Self> {
        N::parse(text).map(Self::Named).or_else(|| List::parse(text).map(Self::Own))
    }

    fn write_rust(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        match self {
            Self::Named(name) => out.write_str("Coloring::Named(").and(name.write_rust(out))?,
            Self::Own(colors) => out.write_str("Coloring::Own(").and(colors.write_rust(out))?,
        }
        out.write_str(")")
    }
}

/// As it is typed.
impl<N: Choice> fmt::Display for Coloring<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name.name()),
            Self::Own(colors) => (0..).zip(colors.iter()).try_for_each(|(index, color)| {
                write!(f, "{}{color}", if index > 0 { "," } else { "" })
            }),
        }
    }
}

impl Coloring<ThemeName> {
    /// Of several colours, this has the first.
    pub fn theme(&self) -> Theme {
        match self {
            Self::Named(name) => name.theme(),
            Self::Own(colors) => Theme::of_color(colors[0].into()),
        }
    }
}

/// The spectrum that the two options give. One that is named `spectrum` wins.
pub(crate) fn spectrum_of(
    theme: &Option<Coloring<ThemeName>>,
    spectrum: &Option<Coloring<SpectrumName>>,
) -> Option<Spectrum> {
    let colors = match (theme, spectrum) {
        (_, Some(Coloring::Named(name))) => return Some(*name.spectrum()),
        (_, Some(Coloring::Own(colors))) => colors,
        (Some(Coloring::Own(colors)), None) if colors.len() > 1 => colors,
        (_, None) => return None,
    };
    let colors = colors.iter().map(|&color| color.into());
    Spectrum::between(&heapless::Vec::<_, { Spectrum::MAX_COLORS }>::from_iter(colors))
}
