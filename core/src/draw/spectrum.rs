//! The colours that inherited hues stand for.

use embedded_graphics::pixelcolor::Rgb888;

use super::theme::{Blend, rgb};

/// The colours of the hues: a ring through four colours, or a line through some of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spectrum {
    colors: [Rgb888; Self::MAX_COLORS],
    len: u8,
    is_ring: bool,
}

impl Spectrum {
    /// With this many, each of 16 hues is one of them.
    pub const MAX_COLORS: usize = 16;

    /// All round the colour wheel.
    pub const RAINBOW: Self = Self::ring([0xff2030, 0xffd000, 0x00e0a0, 0x6040ff]);
    /// Gold, red, magenta and violet.
    pub const SUNSET: Self = Self::ring([0xffc020, 0xff3018, 0x8030ff, 0xff30a0]);
    /// Lime, green, cyan and blue, with a little violet.
    pub const LAGOON: Self = Self::ring([0xc0ff20, 0x00e090, 0x8040ff, 0x00b0ff]);
    /// Cyan, blue, pink and amber.
    pub const NEON: Self = Self::ring([0x00f0ff, 0x5040ff, 0xff20b0, 0xffb020]);
    /// Red, orange and gold.
    pub const WARM: Self = Self::between(&[rgb(0xff2010), rgb(0xff7808), rgb(0xffd040)]).unwrap();

    /// A ring through these colours, and back from the last to the first.
    pub const fn new(colors: [Rgb888; 4]) -> Self {
        Self { is_ring: true, ..Self::between(&colors).unwrap() }
    }

    /// A line through these colours, so that every hue lies between two neighbours among them.
    /// `None` if there are none, or more than 16.
    pub const fn between(colors: &[Rgb888]) -> Option<Self> {
        if colors.is_empty() || colors.len() > Self::MAX_COLORS {
            return None;
        }
        let mut spectrum =
            Self { colors: [colors[0]; Self::MAX_COLORS], len: colors.len() as u8, is_ring: false };
        spectrum.colors.split_at_mut(colors.len()).0.copy_from_slice(colors);
        Some(spectrum)
    }

    const fn ring([a, b, c, d]: [u32; 4]) -> Self {
        Self::new([rgb(a), rgb(b), rgb(c), rgb(d)])
    }

    /// The colour of one of `count` hues, which are spread evenly along it. There are at most 256.
    pub fn color(&self, hue: usize, count: usize) -> Rgb888 {
        let (len, count) = (usize::from(self.len), count.clamp(1, 256));
        // A ring has one more stretch than a line, from its last colour back to its first.
        let (stretches, steps) =
            if self.is_ring { (len, count) } else { (len - 1, (count - 1).max(1)) };
        let position = hue % count * stretches;
        let from = position / steps;
        Blend::new((position % steps) as u32, steps as u32)
            .of(self.colors[from], self.colors[(from + 1) % len])
    }
}
