//! A config's acts, as the core's acts and as Rust.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Error, Result, bail, ensure};
use embedded_life::rule::{AnyRule, Family};
use embedded_life::show::{Act, Symmetry};
use embedded_life::{Board, board::Density};
use embedded_life_formats::{FileFormat, Notes};
use embedded_life_wall::plan::{ActPlan, PATTERN_LENGTH, PROGRAMMES, Start};

use super::choices::place_of;
use super::{ActConfig, Config, Span, wall::Blame};
use crate::read::builtin;
use crate::read::start::{self, Output};
use crate::settings::start::{Border, Programme, StartOptions};
use crate::settings::{Choice, size::BoardSize};
use crate::universe::Universe;
use crate::write::text_within;

pub const MOST_ACTS: usize = 100;
const MOST_CHARACTERS: usize = 500;
/// The states that a `GalleryShow` has room for.
const GALLERY_STATES: u16 = 8;

/// What a show must have room for, to play a config.
pub struct Needs {
    pub states: u16,
    pub has_table: bool,
    pub has_hues: bool,
    pub has_ages: bool,
}

/// One entry of a config, checked.
struct Entry<'a> {
    config: &'a ActConfig,
    /// A pattern's cells, as RLE with no rule.
    cells: Option<String>,
    rule: Option<AnyRule>,
    /// In frames.
    opening: Option<u16>,
}

impl Config {
    /// The acts as written, or else one that stands for `programme`.
    pub(super) fn written_acts(&self) -> Vec<ActConfig> {
        match self.programme.unwrap_or_default() {
            _ if !self.acts.is_empty() => self.acts.clone(),
            Programme::Soups if self.density.is_some() => vec![ActConfig::default()],
            programme => vec![ActConfig { programme: Some(programme), ..Default::default() }],
        }
    }

    /// Checks each act, and gives what `make` makes of it.
    fn each_entry<T>(&self, make: impl Fn(&Entry<'_>) -> T) -> Result<Vec<T>> {
        ensure!(self.acts.len() <= MOST_ACTS, "a config has at most {MOST_ACTS} acts");
        if self.programme.is_some() && !self.acts.is_empty() {
            let why = Error::msg("the config has acts, so make this one of them");
            return Err(why.context(Blame { act: None, key: "programme" }));
        }
        let acts = self.written_acts();
        let entries = acts.iter().enumerate().map(|(place, act)| Entry::new(act, place, self));
        entries.map(|entry| Ok(make(&entry?))).collect()
    }

    pub fn check_acts(&self) -> Result<()> {
        self.each_entry(|_| ()).map(drop)
    }

    /// The plan of each entry, as a firmware finds it in its flash.
    pub fn stored_acts(&self) -> Result<Vec<Vec<u8>>> {
        self.each_entry(|entry| {
            let notation = entry.rule.map(|rule| rule.to_string());
            postcard::to_allocvec(&entry.plan(notation.as_deref(), self.density))
                .expect("a Vec has room")
        })
    }

    /// A show borrows its programme for good, as a firmware's is in flash. So each is made only once.
    pub(super) fn programme_acts(&self) -> Result<&'static [Act]> {
        static MADE: Mutex<BTreeMap<Vec<Vec<u8>>, &'static [Act]>> = Mutex::new(BTreeMap::new());
        let plans = self.stored_acts()?;
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(acts) = made.get(&plans) {
            return Ok(acts);
        }
        let mut acts = Vec::new();
        for bytes in &plans {
            let plan: ActPlan<'static> = postcard::from_bytes(bytes.clone().leak())?;
            let add = |act| {
                acts.push(act);
                Some(())
            };
            plan.make(|pattern| Some(Box::leak(Box::new(pattern))), add)
                .context("an act cannot be made")?;
        }
        Ok(made.entry(plans).or_insert(acts.leak()))
    }

    /// For each entry, an expression for its slice of acts.
    pub fn rust_for_acts(&self) -> Result<Vec<String>> {
        self.each_entry(|entry| entry.rust(self.density))
    }

    /// What its show needs, or else what a player of `universe` does.
    pub fn needs_for(&self, universe: &Universe, is_show: bool) -> Result<Needs> {
        let plain = Self {
            rule: Some(universe.rule()),
            ages: self.ages,
            inherit: self.inherit,
            ..Self::default()
        };
        let needs = if is_show { self.needs()? } else { plain.needs()? };
        let has_shades = !self.display.is_some_and(|panel| panel.is_mono());
        Ok(Needs {
            has_hues: needs.has_hues && has_shades,
            has_ages: needs.has_ages && has_shades,
            ..needs
        })
    }

    pub fn needs(&self) -> Result<Needs> {
        let rules = self.each_entry(|entry| entry.rule)?;
        let rules = || rules.iter().flatten().chain(&self.rule);
        let acts = self.written_acts();
        let has_gallery = acts.iter().any(|act| act.programme == Some(Programme::Gallery));
        let least_states = if has_gallery { GALLERY_STATES } else { 2 };
        let has_hues = has_gallery
            || self.show_spectrum().is_some()
            || acts.iter().any(|act| act.spectrum.is_some());
        let has_trails = |act: &ActConfig| {
            act.theme.is_some()
                || act.spectrum.is_some()
                || act.programme.is_some_and(Programme::has_themes)
        };
        Ok(Needs {
            states: rules().map(Family::states).fold(least_states, u16::max).next_power_of_two(),
            has_table: rules().any(|rule| AnyRule::new(&rule.table()).life_like().is_none()),
            has_hues,
            has_ages: self.ages || acts.iter().any(has_trails),
        })
    }
}

impl ActConfig {
    /// A few words for a list.
    pub fn title(&self) -> String {
        let shorten = |text: &str| String::from_iter(text.chars().take(16));
        match self {
            Self { text: Some(text), .. } => format!("text: {}", shorten(text)),
            Self { pattern: Some(text), .. } if text.contains(['\n', '!']) => {
                "a drawing".to_owned()
            }
            Self { pattern: Some(name), .. } => shorten(name),
            Self { programme: Some(programme), .. } => programme.name().to_owned(),
            _ => "a soup".to_owned(),
        }
    }

    /// An act that starts from the cells of `universe`, under its rule.
    pub fn of_drawing(universe: &Universe) -> Result<Self> {
        let rule = Some(universe.rule());
        Ok(Self {
            pattern: Some(bare_rle(universe)?),
            rule,
            opening: Some(Span::GLANCE),
            ..Default::default()
        })
    }
}

impl<'a> Entry<'a> {
    fn new(act: &'a ActConfig, place: usize, config: &Config) -> Result<Self> {
        let blame = |key| Blame { act: Some(place), key };
        let kinds = [
            ("soup", act.soup.is_some()),
            ("pattern", act.pattern.is_some()),
            ("text", act.text.is_some()),
            ("programme", act.programme.is_some()),
        ];
        let mut kinds = kinds.into_iter().filter_map(|(key, is_given)| is_given.then_some(key));
        let kind = kinds.next().unwrap_or("soup");
        let refuse = |key, why: String| Err(Error::msg(why).context(blame(key)));
        let board = config.board();
        if let Some(other) = kinds.next() {
            return refuse(other, format!("this act has `{kind}` already; start another act"));
        }
        if act.symmetry.is_some() && kind != "soup" {
            return refuse("symmetry", "only a soup has one".to_owned());
        }
        if act.symmetry == Some(Symmetry::QuarterTurn) && board.width() != board.height() {
            return refuse("symmetry", format!("it needs a square board, and this one is {board}"));
        }
        if act.edges.is_some_and(|border| border.edges().is_none()) {
            return refuse("edges", "expected wrap or dead".to_owned());
        }
        if let Some(text) = &act.text {
            check_text(text, board).context(blame("text"))?;
        }
        let opening = config.frames_in(act.opening).context(blame("opening"))?;
        let Some(pattern) = &act.pattern else {
            return Ok(Self { config: act, cells: None, rule: act.rule, opening });
        };
        let universe = read_pattern(pattern, act.rule, config).context(blame("pattern"))?;
        let cells = Some(bare_rle(&universe).context(blame("pattern"))?);
        let is_picture = || builtin::find(pattern).is_none() && !comes_again(&universe);
        let opening =
            opening.or_else(|| Span::GLANCE.frames(config.frame_ms()).filter(|_| is_picture()));
        Ok(Self { config: act, cells, rule: Some(universe.rule()), opening })
    }

    /// `notation` is the text of its rule.
    fn plan<'p>(
        &'p self,
        notation: Option<&'p str>,
        default_density: Option<Density>,
    ) -> ActPlan<'p> {
        let config = self.config;
        let density = config.soup.or(default_density).unwrap_or_default();
        ActPlan {
            start: match (&self.cells, &config.text, config.programme) {
                (Some(cells), ..) => Start::Pattern(cells),
                (_, Some(text), _) => Start::Text(text),
                (.., Some(programme)) => Start::Programme(place_of(programme)),
                _ => Start::Soup(density.probability(), config.symmetry.map(place_of)),
            },
            rule: notation,
            wraps: config.edges.map(|border| border == Border::Wrap),
            theme: config.theme.map(|name| name.theme_and_rust_path().0.into()),
            spectrum: config.spectrum.map(place_of),
            length: config.length.map(Into::into),
            opening: self.opening,
        }
    }

    /// The source of the same acts.
    fn rust(&self, default_density: Option<Density>) -> String {
        let config = self.config;
        let calls = [
            self.rule.map(|rule| format!(".under_notation(\"{rule}\")")),
            config
                .edges
                .and_then(|border| border.edges())
                .map(|edges| format!(".with_edges(Edges::{edges:?})")),
            config.theme.map(|name| format!(".with_theme({})", name.theme_and_rust_path().1)),
            config.spectrum.map(|name| format!(".with_spectrum({})", name.rust_path())),
            config.length.map(|length| format!(".with_time_limit({length})")),
            self.opening.map(|frames| format!(".with_opening({frames})")),
        ];
        let calls = String::from_iter(calls.into_iter().flatten());
        let density = config.soup.or(default_density).unwrap_or_default().probability();
        let density = format!("Density::new({density:?}).unwrap()");
        let start = match (&self.cells, &config.text, config.programme, config.symmetry) {
            (Some(cells), ..) => {
                format!("Act::pattern(&Pattern::from_rle({cells:?}), {PATTERN_LENGTH})")
            }
            (_, Some(text), ..) => format!("Act::text({text:?})"),
            (.., Some(programme), _) if calls.is_empty() => {
                return programme.rust_path().to_owned();
            }
            (.., Some(programme), _) => {
                let acts = PROGRAMMES[usize::from(place_of(programme))];
                let each =
                    (0..acts.len()).map(|act| format!("{}[{act}]{calls}", programme.rust_path()));
                return format!("&[{}]", Vec::from_iter(each).join(", "));
            }
            (.., Some(symmetry)) => format!("Act::symmetric({density}, Symmetry::{symmetry:?})"),
            _ => format!("Act::soup({density})"),
        };
        format!("&[{start}{calls}]")
    }
}

fn check_text(text: &str, board: BoardSize) -> Result<()> {
    ensure!(text.chars().count() <= MOST_CHARACTERS, "it has at most {MOST_CHARACTERS} characters");
    if let Some(stranger) = text.chars().find(|&c| c.is_control() || c > '\u{ff}') {
        bail!("the font has no {stranger:?}; it has one line of Latin-1");
    }
    ensure!(Act::text("").fits(&board.empty_board()), "a {board} board has too few rows for text");
    Ok(())
}

fn read_pattern(text: &str, rule: Option<AnyRule>, config: &Config) -> Result<Universe> {
    let options = StartOptions { rule, ..Default::default() };
    let universe = match builtin::find(text) {
        Some(named) => start::built_in(named, &options, Output::Anywhere)?,
        None => {
            let limit = super::MAX_CONFIG_BYTES;
            let opened = start::from_bytes(
                text.as_bytes(),
                limit,
                rule.or(config.rule),
                &options,
                Output::Anywhere,
            );
            let meant = || builtin::suggest(text).map(|name| format!("; did you mean `{name}`?"));
            let is_name = !text.contains(['\n', '!', ' ']);
            let opened = opened.map_err(|error| match is_name {
                true => Error::msg(format!(
                    "no such file or built-in pattern{}",
                    meant().unwrap_or_default()
                )),
                false => error,
            });
            opened?.universe
        }
    };
    let area = universe.census().area.context("it has no cells")?;
    let board = config.board();
    ensure!(
        area.width <= board.width() as u64 && area.height <= board.height() as u64,
        "it is {}x{}, which does not fit the {board} board",
        area.width,
        area.height
    );
    Ok(universe)
}

/// Whether these cells soon have the same shape again, as an oscillator's or a ship's do.
/// Any others would be seen for only one generation.
fn comes_again(universe: &Universe) -> bool {
    const LONGEST_PERIOD: usize = 15;
    /// More cells than this are a picture, and would take long to try.
    const MOST_CELLS: u128 = 2000;
    let shape_of = |universe: &Universe| universe.copy(universe.census().area?).ok();
    if universe.population() > MOST_CELLS {
        return false;
    }
    let (first, mut later) = (shape_of(universe), universe.clone());
    (0..LONGEST_PERIOD).any(|_| {
        later.step().is_ok()
            && later.population() == universe.population()
            && shape_of(&later) == first
    })
}

/// RLE with no header and no comments, on one line.
pub fn bare_rle(universe: &Universe) -> Result<String> {
    let area = universe.census().area.context("there are no cells")?;
    let cells = universe.copy(area)?;
    ensure!(
        cells.population() == cells.live().population(),
        "it has dying cells, and an act starts from live ones only"
    );
    let plain = Universe::from_cells(
        cells.live().clone(),
        AnyRule::LIFE,
        Border::Open,
        universe.memory_limit(),
    )?;
    let text = text_within(super::MAX_CONFIG_BYTES, |out| {
        plain.write(FileFormat::Rle, &Notes::default(), out)
    })?;
    Ok(text.lines().filter(|line| !line.starts_with(['#', 'x'])).collect())
}
