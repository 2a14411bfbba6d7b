//! A config as plain data, which a firmware can read from its flash.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{RgbColor, Size};
use embedded_life::board::Density;
use embedded_life::draw::{Spectrum, Wiring};
use embedded_life::show::{Act, Symmetry, programmes};
use embedded_life::{Edges, Pattern, Theme};
use serde::{Deserialize, Serialize};

use crate::{ColorOrder, Config, Light, Model};

/// The generations that a pattern plays, unless its act has a length.
pub const PATTERN_LENGTH: u32 = 200;

/// A plan names each of these by its place in the list.
pub const SPECTRA: [&Spectrum; 4] =
    [&Spectrum::RAINBOW, &Spectrum::SUNSET, &Spectrum::LAGOON, &Spectrum::NEON];
/// Likewise.
pub const PROGRAMMES: [&[Act]; 5] = [
    programmes::SOUPS,
    programmes::KALEIDOSCOPE,
    programmes::CLASSICS,
    programmes::VARIETY,
    programmes::GALLERY,
];
/// Likewise.
pub const SYMMETRIES: [Symmetry; 4] =
    [Symmetry::Mirror, Symmetry::Kaleidoscope, Symmetry::HalfTurn, Symmetry::QuarterTurn];

/// A theme's colours.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Colors([[u8; 3]; 5]);

impl From<Theme> for Colors {
    fn from(Theme { alive, dead, gap, newborn, trail, .. }: Theme) -> Self {
        Self([alive, dead, gap, newborn, trail].map(|color| [color.r(), color.g(), color.b()]))
    }
}

impl From<Colors> for Theme {
    fn from(Colors(colors): Colors) -> Self {
        let [alive, dead, gap, newborn, trail] = colors.map(|[r, g, b]| Rgb888::new(r, g, b));
        Self::new(alive, dead).with_gap(gap).with_ages(newborn, trail)
    }
}

/// How an act starts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Start<'a> {
    /// With this share alive, and one of the [`SYMMETRIES`].
    Soup(f32, Option<u8>),
    /// As RLE.
    Pattern(&'a str),
    /// One line.
    Text(&'a str),
    /// All the acts of one of the [`PROGRAMMES`].
    Programme(u8),
}

/// One entry of a programme. The fields are those of an [`Act`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct ActPlan<'a> {
    pub start: Start<'a>,
    pub rule: Option<&'a str>,
    pub wraps: Option<bool>,
    pub theme: Option<Colors>,
    pub spectrum: Option<u8>,
    pub length: Option<u32>,
    pub opening: Option<u16>,
}

impl ActPlan<'static> {
    /// Gives each of its acts to `add`. `keep` finds a pattern a place for good.
    /// `None` if either has no room, or if the plan makes no sense.
    pub fn make(
        &self,
        keep: impl FnOnce(Pattern<'static>) -> Option<&'static Pattern<'static>>,
        add: impl FnMut(Act) -> Option<()>,
    ) -> Option<()> {
        let only = match self.start {
            Start::Soup(share, None) => Act::soup(Density::new(share)?),
            Start::Soup(share, Some(symmetry)) => {
                Act::symmetric(Density::new(share)?, listed(&SYMMETRIES, symmetry)?)
            }
            Start::Pattern(rle) => Act::pattern(keep(Pattern::parse(rle).ok()?)?, PATTERN_LENGTH),
            Start::Text(text) => Act::text(text),
            Start::Programme(programme) => {
                return self.adjust(listed(&PROGRAMMES, programme)?, add);
            }
        };
        self.adjust(&[only], add)
    }

    fn adjust(&self, acts: &[Act], mut add: impl FnMut(Act) -> Option<()>) -> Option<()> {
        for mut act in acts.iter().copied() {
            act = self.rule.map_or(act, |rule| act.under_notation(rule));
            act = self.wraps.map_or(act, |wraps| act.with_edges(edges(wraps)));
            act = self.theme.map_or(act, |colors| act.with_theme(colors.into()));
            act = spectrum(self.spectrum).map_or(act, |spectrum| act.with_spectrum(spectrum));
            act = self.length.map_or(act, |length| act.with_time_limit(length));
            add(self.opening.map_or(act, |frames| act.with_opening(frames)))?;
        }
        Some(())
    }
}

/// The calls that make a [`Wiring`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct WiringPlan<'a> {
    pub tile: (u16, u16),
    pub tiles: (u8, u8),
    pub is_by_columns: bool,
    pub is_serpentine: bool,
    pub has_serpentine_tiles: bool,
    pub starts_right: bool,
    pub starts_bottom: bool,
    /// Of up to 64 tiles.
    pub quarter_turns: &'a [u8],
}

impl WiringPlan<'_> {
    /// Makes those calls.
    pub fn wiring(&self) -> Wiring {
        let (width, height) = self.tile;
        let tile = if self.is_by_columns {
            Wiring::columns(width, height)
        } else {
            Wiring::rows(width, height)
        };
        let mut wiring = tile.tiled(self.tiles.0, self.tiles.1);
        wiring = if self.is_serpentine { wiring.serpentine() } else { wiring };
        wiring = if self.has_serpentine_tiles { wiring.serpentine_tiles() } else { wiring };
        wiring = if self.starts_right { wiring.starting_right() } else { wiring };
        wiring = if self.starts_bottom { wiring.starting_bottom() } else { wiring };
        self.quarter_turns
            .iter()
            .enumerate()
            .fold(wiring, |wiring, (tile, &turns)| wiring.turning(tile, turns))
    }
}

/// All of a [`Config`] but its programme. The fields are the same.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Plan<'a> {
    pub model: Model,
    pub panel: (u32, u32),
    pub board: (u32, u32),
    pub wiring: WiringPlan<'a>,
    pub order: ColorOrder,
    pub light: Light,
    pub delay_ms: u32,
    pub frames_per_generation: u8,
    pub hold: Option<u16>,
    pub change_over: Option<u16>,
    pub allows_flashes: bool,
    pub theme: Option<Colors>,
    pub spectrum: Option<u8>,
    pub ages: bool,
    pub rule: &'a str,
    pub wraps: bool,
}

impl Plan<'_> {
    /// `None` if its rule is no rule.
    pub fn config(&self, programme: &'static [Act]) -> Option<Config> {
        Some(Config {
            model: self.model,
            panel: Size::from(self.panel),
            board: Size::from(self.board),
            wiring: self.wiring.wiring(),
            order: self.order,
            light: self.light,
            delay_ms: self.delay_ms,
            frames_per_generation: self.frames_per_generation,
            hold: self.hold,
            change_over: self.change_over,
            allows_flashes: self.allows_flashes,
            theme: self.theme.map(Theme::from),
            spectrum: spectrum(self.spectrum),
            ages: self.ages,
            rule: self.rule.parse().ok()?,
            edges: edges(self.wraps),
            programme,
        })
    }
}

fn listed<T: Copy>(list: &[T], place: u8) -> Option<T> {
    list.get(usize::from(place)).copied()
}

fn spectrum(place: Option<u8>) -> Option<&'static Spectrum> {
    listed(&SPECTRA, place?)
}

fn edges(wraps: bool) -> Edges {
    if wraps { Edges::Wrap } else { Edges::Dead }
}
