//! A link's fields, which are the command line's options.

use anyhow::{Context, Error, Result};

use super::value::Slot;
use super::{ActConfig, Config, Options};
use crate::read::builtin;
use crate::read::start::{self, Opened, Output};
use crate::settings::{count::parse_number, words::printable};

pub type Field = (String, String);

/// What a link asks for.
#[derive(Default)]
pub struct Link {
    pub config: Config,
    pattern: Option<String>,
    /// Go to this many generations on, and pause.
    pub generations: Option<u64>,
    pub show: bool,
    /// The names of fields that are not ours, and punctuation that came after the link.
    pub passed_over: Vec<String>,
    /// It has no field of ours.
    pub is_empty: bool,
}

/// The part of an address after its `#`.
pub fn fragment_of(fields: &[Field]) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

/// Splits off what a sentence has put at the end of a link.
fn split_punctuation(fragment: &str) -> (&str, &str) {
    let mut link = fragment;
    let mut unopened = link.matches(')').count().saturating_sub(link.matches('(').count());
    while link.ends_with(['.', ',', ';']) || (link.ends_with(')') && unopened > 0) {
        unopened -= usize::from(link.ends_with(')'));
        link = &link[..link.len() - 1];
    }
    fragment.split_at(link.len())
}

fn fields_of(options: &impl Options) -> Vec<Field> {
    options.given().map(|(setting, text)| (setting.key.to_owned(), text)).collect()
}

impl Config {
    /// Each act is one field, whose value is its own fields.
    pub fn fields(&self) -> Vec<Field> {
        let acts = self.acts.iter().map(|act| ("act".to_owned(), fragment_of(&fields_of(act))));
        fields_of(self).into_iter().chain(acts).collect()
    }
}

fn read_act(fragment: &str) -> Result<ActConfig> {
    let mut act = ActConfig::default();
    for (key, text) in form_urlencoded::parse(fragment.as_bytes()) {
        let key = printable(&format!("{key:.20}"));
        let setting = ActConfig::setting(&key).with_context(|| format!("an act has no `{key}`"))?;
        setting.set(&mut act, &text).with_context(|| format!("`{key}`"))?;
    }
    Ok(act)
}

impl Link {
    /// Reads the part of an address after its `#`, as it arrives from a message or a web page.
    pub fn from_fragment(fragment: &str) -> Result<Self> {
        let (fragment, punctuation) = split_punctuation(fragment);
        // Trackers add a query even where there can be none.
        let fragment = fragment.replace("?utm_", "&utm_");
        let mut link =
            Self::parse(&Vec::from_iter(form_urlencoded::parse(fragment.as_bytes()).into_owned()))?;
        link.passed_over.extend((!punctuation.is_empty()).then(|| format!("{punctuation:.20}")));
        Ok(link)
    }

    pub fn parse(fields: &[Field]) -> Result<Self> {
        let mut link = Self::default();
        for (name, value) in fields {
            link.read_field(name, value).with_context(|| format!("the link's `{name:.20}`"))?;
        }
        link.is_empty = link.passed_over.len() == fields.len();
        Ok(link)
    }

    fn read_field(&mut self, name: &str, value: &str) -> Result<()> {
        match (name, Config::setting(name)) {
            (_, Some(setting)) => setting.set(&mut self.config, value)?,
            ("act", _) => self.config.acts.push(read_act(value)?),
            ("pattern", _) => self.pattern = Some(value.to_owned()),
            ("n" | "generations", _) => {
                self.generations = Some(parse_number(value).map_err(Error::msg)?)
            }
            ("show", _) => self.show.set(value)?,
            _ => self.passed_over.push(printable(&format!("{name:.20}"))),
        }
        Ok(())
    }

    /// `seed` is for a link that has neither a pattern nor a seed.
    pub fn open(&self, seed: u64) -> Result<Opened> {
        let output = Output::of(self.config.display);
        let options = self.config.start_options();
        output.check(&options)?;
        let mut opened = match &self.pattern {
            None => start::random(self.config.seed.unwrap_or(seed), &options, output)?.into(),
            Some(text) => match builtin::find(text) {
                Some(named) => start::built_in(named, &options, output)?.into(),
                None => start::from_text(text, &options, output).context("the link's `pattern`")?,
            },
        };
        opened.universe.set_inheriting(self.config.inherit);
        Ok(opened)
    }
}
