//! A link's fields, which are the command line's options.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow};

use super::builtin;
use super::start::{self, Opened, Output};
use crate::settings::look::{Light, Look, ThemeName};
use crate::settings::start::{Programme, StartOptions, parse_density};
use crate::settings::{Choice, count::parse_number, words::printable};

pub type Field = (String, String);

/// What a link asks for.
#[derive(Default)]
pub struct Link {
    pub start: StartOptions,
    pattern: Option<String>,
    pub seed: Option<u64>,
    /// Go to this many generations on, and pause.
    pub generations: Option<u64>,
    pub delay_ms: Option<u32>,
    display: Option<crate::settings::panel::Panel>,
    pub theme: Option<ThemeName>,
    ages: bool,
    inherit: bool,
    brightness: Option<u8>,
    milliamps: Option<u16>,
    pub show: bool,
    pub programme: Programme,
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

fn number<T: TryFrom<u64>>(text: &str) -> Result<Option<T>> {
    parse_number(text).map(Some).map_err(Error::msg)
}

fn parsed<T: FromStr<Err: std::fmt::Display>>(text: &str) -> Result<Option<T>> {
    text.parse().map(Some).map_err(|why| anyhow!("{why}"))
}

fn chosen<T: Choice>(name: &str) -> Result<T> {
    T::from_name(name).with_context(|| {
        format!(
            "expected one of {}",
            Vec::from_iter(T::ALL.iter().map(|value| value.name())).join(", ")
        )
    })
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
        let switch = || match value {
            "" | "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err(anyhow!("it takes no value")),
        };
        match name {
            "pattern" => self.pattern = Some(value.to_owned()),
            "size" => self.start.size = parsed(value)?,
            "edges" => self.start.edges = Some(chosen(value)?),
            "rule" => self.start.rule = parsed(value)?,
            "density" => self.start.density = Some(parse_density(value).map_err(Error::msg)?),
            "memory" => self.start.memory = number(value)?,
            "seed" => self.seed = number(value)?,
            "n" | "generations" => self.generations = number(value)?,
            "delay" => self.delay_ms = number(value)?,
            "display" => self.display = parsed(value)?,
            "theme" => self.theme = Some(chosen(value)?),
            "ages" => self.ages = switch()?,
            "inherit" => self.inherit = switch()?,
            "brightness" => self.brightness = number(value)?,
            "milliamps" => self.milliamps = number(value)?,
            "show" => self.show = switch()?,
            "programme" => self.programme = chosen(value)?,
            _ => self.passed_over.push(printable(&format!("{name:.20}"))),
        }
        Ok(())
    }

    pub fn look(&self) -> Look {
        Look {
            light: Light::of(self.brightness, self.milliamps),
            ..Look::new(self.display, self.theme, self.ages)
        }
    }

    /// `seed` is for a link that has neither a pattern nor a seed.
    pub fn open(&self, seed: u64) -> Result<Opened> {
        let output = Output::of(self.display);
        output.check(&self.start)?;
        let mut opened = match &self.pattern {
            None => start::random(self.seed.unwrap_or(seed), &self.start, output)?.into(),
            Some(text) => match builtin::find(text) {
                Some(named) => start::built_in(named, &self.start, output)?.into(),
                None => {
                    start::from_text(text, &self.start, output).context("the link's `pattern`")?
                }
            },
        };
        opened.universe.set_inheriting(self.inherit);
        Ok(opened)
    }
}
