//! A link's fields, which are the command line's options. The shell deals with percent-encoding.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail};

use super::builtin;
use super::start::{self, Opened, Output};
use crate::settings::look::{Light, Look, ThemeName};
use crate::settings::start::{Programme, StartOptions, parse_density};
use crate::settings::{Choice, count::parse_count};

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
    pub fn parse(fields: &[Field]) -> Result<Self> {
        let mut link = Self::default();
        for (name, value) in fields {
            link.read_field(name, value).with_context(|| format!("the link's `{name:.20}`"))?;
        }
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
            "memory" => self.start.memory = parsed(value)?,
            "seed" => self.seed = parsed(value)?,
            "n" | "generations" => self.generations = Some(parse_count(value).map_err(Error::msg)?),
            "delay" => self.delay_ms = parsed(value)?,
            "display" => self.display = parsed(value)?,
            "theme" => self.theme = Some(chosen(value)?),
            "ages" => self.ages = switch()?,
            "inherit" => self.inherit = switch()?,
            "brightness" => self.brightness = parsed(value)?,
            "milliamps" => self.milliamps = parsed(value)?,
            "show" => self.show = switch()?,
            "programme" => self.programme = chosen(value)?,
            _ => bail!("there is no such field"),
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
