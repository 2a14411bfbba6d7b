//! A link's fields, which are the command line's options.

use anyhow::{Context, Error, Result};
use embedded_life_wall::{Group, Setting, value::Value};

use super::checked::{Checked, Use};
use super::written::{ACT, Typed, WALL, Written, setting};
use crate::read::builtin;
use crate::read::start::{self, Opened, Output};
use crate::settings::{count::parse_count, words::printable};

pub type Field = (String, String);

/// The options that say how a drawing is shown.
pub const LOOK_KEYS: [&str; 6] = ["display", "theme", "ages", "inherit", "brightness", "milliamps"];
/// No more of the punctuation after a link is tried without.
const MAX_PUNCTUATION: usize = 20;

/// What a link asks for.
#[derive(Clone, Default)]
pub struct Link {
    pub written: Written,
    pattern: Option<String>,
    /// Go to this many generations on, and pause.
    pub generations: Option<u64>,
    pub show: bool,
    /// The seed is the wall's own, and not just that of the show that was playing.
    pub has_fixed_seed: bool,
    /// The names of fields that are not ours, and punctuation that came after the link.
    pub ignored: Vec<String>,
    /// It has no field of ours.
    pub is_empty: bool,
}

pub fn field(name: &str, value: impl ToString) -> Field {
    (name.to_owned(), value.to_string())
}

/// The part of an address after its `#`.
pub fn fragment_of(fields: &[Field]) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

fn fields_of(options: &Typed, table: &'static [Setting]) -> Vec<Field> {
    options.listed(table).map(|(setting, text)| field(setting.key, text)).collect()
}

impl Written {
    /// Each act is one field, whose value is its own fields.
    pub fn fields(&self) -> Vec<Field> {
        let acts = self.acts.iter().map(|act| field("act", fragment_of(&fields_of(act, ACT))));
        fields_of(&self.options, WALL).into_iter().chain(acts).collect()
    }
}

fn read_act(fragment: &str) -> Result<Typed> {
    let mut act = Typed::default();
    for (key, text) in form_urlencoded::parse(fragment.as_bytes()) {
        let key = printable(&format!("{key:.20}"));
        act.put(setting(ACT, &key).with_context(|| format!("an act has no `{key}`"))?, &text);
    }
    Ok(act)
}

/// Takes off what a sentence has put at the end of a link, and returns it.
fn take_punctuation((name, value): &mut Field) -> String {
    let typed = if value.is_empty() { name.clone() } else { value.clone() };
    let ending_at = |end: usize| match value.is_empty() {
        true => field(&typed[..end], ""),
        false => field(name, &typed[..end]),
    };
    // No value ends in one of these, except for a bracket that it has opened.
    let mut longest = &typed[..];
    while longest.ends_with(['.', ',', ';'])
        || (longest.ends_with(')') && longest.matches(')').count() > longest.matches('(').count())
    {
        longest = &longest[..longest.len() - 1];
    }
    // Some do end in other marks, as `30%` does. So the longest that makes sense is meant.
    let marks = longest.char_indices().rev().take_while(|(_, c)| !c.is_alphanumeric());
    let mut ends =
        [longest.len()].into_iter().chain(marks.map(|(end, _)| end)).take(MAX_PUNCTUATION);
    let end = ends.find(|&end| makes_sense(ending_at(end))).unwrap_or(longest.len());
    (*name, *value) = ending_at(end);
    typed[end..].to_owned()
}

fn makes_sense(field: Field) -> bool {
    Link::parse(&[field]).is_ok_and(|link| {
        let config = Checked::new(link.written.clone());
        let has_right_acts = link.written.acts.is_empty() || config.ensure(Use::Show).is_ok();
        let has_right_pattern = link.pattern.is_none() || link.open(0).is_ok();
        !link.is_empty && config.ensure(Use::Board).is_ok() && has_right_acts && has_right_pattern
    })
}

impl Link {
    /// Reads the part of an address after its `#`, as it arrives from a message or a web page.
    pub fn from_fragment(fragment: &str) -> Result<Self> {
        // Trackers add a query even where there can be none.
        let fragment = fragment.replace("?utm_", "&utm_");
        let mut fields = Vec::from_iter(form_urlencoded::parse(fragment.as_bytes()).into_owned());
        let punctuation = fields.last_mut().map(take_punctuation).filter(|marks| !marks.is_empty());
        fields.retain(|(name, _)| !name.is_empty());
        let mut link = Self::parse(&fields)?;
        link.ignored.extend(punctuation.map(|marks| printable(&format!("{marks:.20}"))));
        Ok(link)
    }

    pub fn parse(fields: &[Field]) -> Result<Self> {
        let mut link = Self::default();
        for (name, value) in fields {
            link.read_field(name, value).with_context(|| format!("the link's `{name:.20}`"))?;
        }
        link.is_empty = link.ignored.len() == fields.len();
        Ok(link)
    }

    fn read_field(&mut self, name: &str, value: &str) -> Result<()> {
        let switch = || bool::parse(value).context("it takes no value but true or false");
        match (name, setting(WALL, name)) {
            (_, Some(setting)) if value.is_empty() && !setting.is_switch() => {}
            (_, Some(setting)) => self.written.options.put(setting, value),
            ("act", _) => self.written.acts.push(read_act(value)?),
            ("pattern", _) => self.pattern = Some(value.to_owned()),
            ("n" | "generations", _) => {
                self.generations = Some(parse_count(value).map_err(Error::msg)?)
            }
            ("show", _) => self.show = switch()?,
            ("fixed-seed", _) => self.has_fixed_seed = switch()?,
            _ => self.ignored.push(printable(&format!("{name:.20}"))),
        }
        Ok(())
    }

    /// Whether it says anything that only a wall has a use for.
    pub fn has_wall(&self) -> bool {
        let is_of_drawing = |setting: &Setting| {
            matches!(setting.group, Group::Board | Group::Computer)
                || setting.key == "delay"
                || LOOK_KEYS.contains(&setting.key)
        };
        let has_own_key =
            self.written.options.listed(WALL).any(|(setting, _)| !is_of_drawing(setting));
        self.show || has_own_key || !self.written.acts.is_empty()
    }

    /// Its cells. `seed` is for a link that has neither a pattern nor a seed.
    pub fn open(&self, seed: u64) -> Result<Opened> {
        let checked = Checked::new(Written { acts: Vec::new(), ..self.written.clone() });
        checked.ensure(Use::Board).map_err(|problem| anyhow::anyhow!("the link's {problem}"))?;
        let (config, options) = (checked.config(), checked.start_options());
        let output = Output::of(config.display);
        output.check(&options)?;
        let mut opened = match &self.pattern {
            None => start::random(config.seed.unwrap_or(seed), &options, output)?.into(),
            Some(text) => match builtin::find(text) {
                Some(named) => start::built_in(named, &options, output)?.into(),
                None => start::from_text(text, &options, output).context("the link's `pattern`")?,
            },
        };
        opened.universe.set_inheriting(config.inherit);
        Ok(opened)
    }
}
