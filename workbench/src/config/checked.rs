//! A written config, read into what a wall plays, with all that is wrong with it.
//!
//! A `Config` borrows its text, and an `Act` its `Config`'s. `self_cell` keeps each beside what it borrows.

use std::fmt;
use std::sync::Arc;

use embedded_life::board::Density;
use embedded_life::draw::Spectrum;
use embedded_life::rule::AnyRule;
use embedded_life::show::{Act, Programme};
use embedded_life_wall::{ActConfig, Acts, Coloring, Config, Key, Options, Panel, ThemeName, pico};
use self_cell::self_cell;

use super::patterns::{self, ActCells, GLANCE};
use super::text::{self, ActText};
use super::written::{Typed, Written};
use crate::read::picture::{Colors, Picture};
use crate::settings::{look::Look, size::BoardSize, start::StartOptions};

/// What a config is wanted for. Each asks more of it than the one before.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Use {
    /// Its board and its panel, with no show.
    Board,
    Show,
    Firmware,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub key: Key,
    pub why: String,
    /// The first use that it rules out.
    pub stops: Use,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.key, self.why)
    }
}

impl std::error::Error for Problem {}

struct Texts {
    written: Written,
    /// For each act, its pattern if it has one that could be read.
    patterns: Vec<Option<ActCells>>,
    /// The same for its picture, fitted to the board,
    pictures: Vec<Option<(Colors, String)>>,
    /// and for its text.
    words: Vec<Option<ActText>>,
}

type Values<'a> = (Config<'a>, Vec<ActConfig<'a>>, Vec<Spectrum>);
type Playable<'a> = (Config<'a>, Vec<Act<'a>>);

self_cell!(
    struct WithValues {
        owner: Texts,
        #[covariant]
        dependent: Values,
    }
);
self_cell!(
    struct WithActs {
        owner: WithValues,
        #[covariant]
        dependent: Playable,
    }
);

/// It is cheap to clone. An option whose text is wrong has its default here.
#[derive(Clone)]
pub struct Checked(Arc<(WithActs, Vec<Problem>)>);

impl Checked {
    pub fn new(written: Written) -> Self {
        let mut problems = Vec::new();
        let patterns = read_patterns(&written, &mut problems);
        let pictures = read_pictures(&written, &mut problems);
        let words = written.acts.iter().map(|act| act.get("text").map(text::read)).collect();
        let values = WithValues::new(Texts { written, patterns, pictures, words }, |texts| {
            read_values(texts, &mut problems)
        });
        let playable = WithActs::new(values, |values| {
            let (config, acts, spectra) = values.borrow_dependent();
            let config = Config { acts: Acts::List(acts), ..*config };
            let mut acts = Vec::new();
            config.for_each_act(spectra, &mut |act| acts.push(act));
            (config, acts)
        });
        let config = &playable.borrow_dependent().0;
        let mut add = |stops, key, why: fmt::Arguments<'_>| {
            problems.push(Problem { key, why: why.to_string(), stops })
        };
        config.check_panel(&mut |key, why| add(Use::Board, key, why));
        config.check_show(&mut |key, why| add(Use::Show, key, why));
        pico::check(config, &mut |key, why| add(Use::Firmware, key, why));
        Self(Arc::new((playable, problems)))
    }

    pub fn written(&self) -> &Written {
        &self.0.0.borrow_owner().borrow_owner().written
    }

    pub fn config(&self) -> &Config<'_> {
        &self.0.0.borrow_dependent().0
    }

    pub fn problems(&self) -> &[Problem] {
        &self.0.1
    }

    /// Fails with the first problem that rules this use out.
    pub fn ensure(&self, wanted: Use) -> Result<(), Problem> {
        self.problems().iter().find(|problem| problem.stops <= wanted).cloned().map_or(Ok(()), Err)
    }

    /// The classroom's, if its own is past the limits.
    pub fn board(&self) -> BoardSize {
        let size = self.config().board();
        BoardSize::new(size.width as usize, size.height as usize).unwrap_or(BoardSize::CLASSROOM)
    }

    pub fn look(&self) -> Look {
        let config = self.config();
        let Config { display, theme: chosen_theme, ages, .. } = *config;
        let panel = display.map(|_| config.panel());
        Look { panel, chosen_theme, ages, light: config.light(), prefers_dark: false }
    }

    pub fn start_options(&self) -> StartOptions {
        let Config { size, edges, rule, density, memory, .. } = *self.config();
        let (rule, density) =
            (rule.and_then(|rule| rule.parse().ok()), density.and_then(Density::new));
        StartOptions { size: size.map(|_| self.board()), edges, rule, density, memory }
    }
}

impl Default for Checked {
    fn default() -> Self {
        Self::new(Written::default())
    }
}

impl Programme for Checked {
    fn acts(&self) -> &[Act<'_>] {
        &self.0.0.borrow_dependent().1
    }
}

fn read_patterns(written: &Written, problems: &mut Vec<Problem>) -> Vec<Option<ActCells>> {
    let rule_of = |options: &Typed| options.get("rule")?.parse::<AnyRule>().ok();
    let read = |(index, act): (usize, &Typed)| {
        let text = act.get("pattern").filter(|text| !text.is_empty())?;
        let key = Key { name: "pattern", act: Some(index) };
        patterns::read(text, rule_of(act), rule_of(&written.options))
            .map_err(|error| {
                problems.push(Problem { key, why: format!("{error:#}"), stops: Use::Show })
            })
            .ok()
    };
    written.acts.iter().enumerate().map(read).collect()
}

fn read_pictures(written: &Written, problems: &mut Vec<Problem>) -> Vec<Option<(Colors, String)>> {
    let config =
        read_options(Config::DEFAULT, &written.options, None, &mut Vec::new()).with_hardware();
    let read = |(index, act): (usize, &Typed)| {
        let Some(picture) = Picture::from_text(act.get("picture").filter(|text| !text.is_empty())?)
        else {
            let why = "there is no such file beside the config; in the window or the page, drop the picture on the wall".to_owned();
            problems.push(Problem {
                key: Key { name: "picture", act: Some(index) },
                why,
                stops: Use::Show,
            });
            return None;
        };
        let fitted = picture.fitted(config.board());
        Some(
            if config.display.is_some_and(Panel::is_mono) { fitted.dithered() } else { fitted }
                .hues(),
        )
    };
    written.acts.iter().enumerate().map(read).collect()
}

fn read_values<'a>(texts: &'a Texts, problems: &mut Vec<Problem>) -> Values<'a> {
    let config =
        read_options(Config::DEFAULT, &texts.written.options, None, problems).with_hardware();
    let acts = texts.written.acts.iter().zip(&texts.patterns).enumerate().map(
        |(index, (typed, cells))| {
            let mut act = read_options(ActConfig::DEFAULT, typed, Some(index), problems);
            act.pattern = cells.as_ref().map(|cells| &*cells.rle);
            if let Some(cells) = cells {
                act.rule = act.rule.or(Some(&cells.rule));
                act.opening = act.opening.or(cells.is_picture.then_some(GLANCE));
            }
            if let Some(words) = &texts.words[index] {
                act.text = Some(&words.text);
                act.glyphs = &words.glyphs;
            }
            act.picture = texts.pictures[index].as_ref().map(|(_, cells)| &**cells);
            if let Some((colors, _)) =
                texts.pictures[index].as_ref().filter(|_| act.theme.is_none())
            {
                // Its colours were chosen to go on black.
                act.theme = Some(Coloring::Named(ThemeName::Mono));
                act.spectrum = act.spectrum.or(Some(Coloring::Own(*colors)));
            }
            act
        },
    );
    let acts = Vec::from_iter(acts);
    let spectra = Config { acts: Acts::List(&acts), ..config }.spectra().collect();
    (config, acts, spectra)
}

fn read_options<'a, T: Options<'a>>(
    mut options: T,
    typed: &'a Typed,
    act: Option<usize>,
    problems: &mut Vec<Problem>,
) -> T {
    for (setting, text) in typed.listed(T::SETTINGS) {
        // Spaces can move an act's text.
        let text = if setting.key == "text" { text } else { text.trim() };
        if text.is_empty() || !options.set(setting.key, text) {
            let why = if text.is_empty() {
                "it is empty".to_owned()
            } else {
                setting.expected().to_string()
            };
            let stops = if act.is_some() { Use::Show } else { Use::Board };
            problems.push(Problem { key: Key { name: setting.key, act }, why, stops });
        }
    }
    options
}
