//! The table of an act's options, and the acts of the core that they stand for.

use embedded_life::board::Density;
use embedded_life::draw::Spectrum;
use embedded_life::show::{Act, Span, Symmetry, Timing};

use super::settings::Group::{Board, Colours, Content, Pace};
use super::settings::{Options, SHADED, Setting, options, row};
use crate::choices::{Border, ProgrammeName, SpectrumName, ThemeName};
use crate::coloring::{Coloring, spectrum_of};
use crate::value::Value;

/// The generations that a pattern plays, unless its act has a length.
const PATTERN_LENGTH: u32 = 200;

options! {
    /// One entry of a programme. One of the first five options says what it is, or else it is a soup.
    ActConfig {
        /// Those of its text that are not in Latin-1, as [`Act::text_with`] takes them.
        glyphs: &'a str = "";
    }

    /// A random board, with this share alive
    soup: Option<f32> = None => row("soup", "Share of cells alive at first", "P", Content).by_default("50%");
    /// Cells to start from. The simulator takes a name or any pattern text, and a firmware bare RLE
    pattern: Option<&'a str> = None => row("pattern", "Pattern", "PATTERN", Content);
    /// Words, as large as fit. They scroll if they cannot stand still
    text: Option<&'a str> = None => row("text", "Words", "TEXT", Content);
    /// A PNG, JPEG or GIF, fitted to the board. A firmware takes it as RLE whose states are hues
    picture: Option<&'a str> = None => row("picture", "Picture", "FILE", Content);
    /// All the acts of a built-in programme
    programme: Option<ProgrammeName> = None => row("programme", "What it plays", "NAME", Content);
    /// How a soup repeats itself
    symmetry: Option<Symmetry> = None => row("symmetry", "Symmetry", "NAME", Board).by_default("none");
    /// Its own rule
    rule: Option<&'a str> = None => row("rule", "Rule", "RULE", Board).by_default("the wall's");
    /// Its own edges
    edges: Option<Border> = None => row("edges", "Beyond the border", "EDGES", Board).by_default("the wall's");
    /// Its own colours
    theme: Option<Coloring<ThemeName>> = None => row("theme", "Colours", "COLOURS", Colours).by_default("the wall's").in_window_or_on(SHADED);
    /// Its own inherited colours
    spectrum: Option<Coloring<SpectrumName>> = None => row("spectrum", "Colours that cells inherit", "COLOURS", Colours).by_default("the wall's").in_window_or_on(SHADED);
    /// The most generations that it plays
    length: Option<u32> = None => row("length", "Longest game", "N", Pace).by_default("200 for a pattern; else until it settles").within(1, u32::MAX as u64, "generations");
    /// How long its first picture is held, in frames or as "2.5 s"
    opening: Option<Span> = None => row("opening", "Time for its first picture", "TIME", Pace).by_default("2.5 s for words, pictures and drawings");
    /// How long its last picture is held
    hold: Option<Span> = None => row("hold", "Time for a game's last picture", "TIME", Pace).by_default("the wall's");
    /// How long it takes to come in, and to go out
    change_over: Option<Span> = None => row("change-over", "Time to fade in or out", "TIME", Pace).by_default("the wall's");
}

/// A config's acts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Acts<'a> {
    /// As a program has them.
    List(&'a [ActConfig<'a>]),
    /// As they lie in flash, in postcard, one after another. See [`stored`](crate::stored).
    Stored(&'a [u8]),
}

impl Default for Acts<'_> {
    fn default() -> Self {
        Self::List(&[])
    }
}

impl<'a> Iterator for Acts<'a> {
    type Item = ActConfig<'a>;

    fn next(&mut self) -> Option<ActConfig<'a>> {
        match self {
            Self::List(acts) => acts.split_off_first().copied(),
            Self::Stored(bytes) => {
                let act;
                (act, *bytes) = postcard::take_from_bytes(bytes).ok()?;
                Some(act)
            }
        }
    }
}

impl<'a> ActConfig<'a> {
    /// Whether none of the options that say what it is has been given.
    pub fn is_plain_soup(&self) -> bool {
        self.soup.is_none()
            && self.pattern.is_none()
            && self.text.is_none()
            && self.picture.is_none()
            && self.programme.is_none()
    }

    /// How many of the core's acts it stands for.
    pub fn act_count(&self) -> usize {
        self.programme.map_or(1, |name| name.acts().len())
    }

    /// Its own inherited colours.
    pub fn own_spectrum(&self) -> Option<Spectrum> {
        spectrum_of(&self.theme, &self.spectrum)
    }

    /// One of those acts, but for its spectrum. `None` past the last, and if its cells or its rule are wrong.
    pub(super) fn act(&self, index: usize) -> Option<Act<'a>> {
        self.adjust(match self.programme {
            Some(name) => *name.acts().get(index)?,
            None => self.start().filter(|_| index == 0)?,
        })
    }

    fn start(&self) -> Option<Act<'a>> {
        let density = self.soup.map_or(Some(Density::HALF), Density::new)?;
        match (self.pattern, self.text, self.picture, self.symmetry) {
            (Some(cells), ..) => Act::rle(cells, PATTERN_LENGTH),
            (_, Some(text), ..) => Some(Act::text_with(text, self.glyphs)),
            (.., Some(cells), _) => Act::picture(cells),
            (.., Some(symmetry)) => Some(Act::symmetric(density, symmetry)),
            (None, None, None, None) => Some(Act::soup(density)),
        }
    }

    fn adjust(&self, mut act: Act<'a>) -> Option<Act<'a>> {
        if let Some(rule) = self.rule {
            act = act.try_under(rule).ok()?;
        }
        if let Some(edges) = self.edges.and_then(Border::edges) {
            act = act.with_edges(edges);
        }
        if let Some(colors) = &self.theme {
            act = act.with_theme(colors.theme());
        }
        if let Some(length) = self.length {
            act = act.with_time_limit(length);
        }
        let Self { opening, hold, change_over, .. } = *self;
        Some(act.with_timing(Timing { opening, hold, change_over }))
    }
}
