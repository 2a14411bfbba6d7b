//! A config as a TOML file.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use embedded_life_formats::{FileFormat, Notes};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::acts::bare_rle;
use super::{ActConfig, Config, Options, uf2, wall::Blame};
use crate::read::start::Opened;
use crate::settings::words::{is_steering, printable};
use crate::write::text_within;

pub const MAX_CONFIG_BYTES: u64 = 1 << 20;

/// Opens the pattern file that a name stands for. `None` if there is no such file.
pub type ReadPattern<'a> = &'a dyn Fn(&str) -> Option<Result<Opened>>;

/// The text of a file, and the line of each option that has been read from it.
struct Source<'a> {
    text: &'a str,
    lines: HashMap<(Option<usize>, &'static str), usize>,
}

impl Config {
    /// Reads a TOML file or a UF2, lays `flags` over it, and checks the whole.
    pub fn read(file: impl Read, flags: &Self, read_pattern: ReadPattern<'_>) -> Result<Self> {
        let mut bytes = Vec::new();
        file.take(MAX_CONFIG_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_CONFIG_BYTES, "a config has at most 1 MiB");
        if uf2::is_uf2(&bytes) {
            bytes = uf2::config_in(&bytes)?;
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut source = Source { text: &text, lines: HashMap::new() };
        let mut config = source.read()?;
        config.overlay(flags);
        for (setting, _) in flags.given() {
            source.lines.remove(&(None, setting.key));
        }
        config.read_pattern_files(read_pattern).and_then(|()| config.wall()).map_err(|error| {
            match error
                .downcast_ref()
                .and_then(|Blame { act, key }| source.lines.get(&(*act, *key)))
            {
                Some(line) => error.context(format!("line {line}")),
                None => error,
            }
        })?;
        Ok(config)
    }

    /// Puts each file's text in place of its name, so that the config stands by itself.
    fn read_pattern_files(&mut self, read_pattern: ReadPattern<'_>) -> Result<()> {
        for (place, act) in self.acts.iter_mut().enumerate() {
            if let Some(opened) = act.pattern.as_deref().and_then(read_pattern) {
                let text = opened.and_then(|opened| pattern_text(&opened));
                act.pattern = Some(text.context(Blame { act: Some(place), key: "pattern" })?);
            }
        }
        Ok(())
    }

    /// It is refused if it could not be read again.
    pub fn to_toml(&self) -> Result<String> {
        let acts = self.acts.iter().map(|act| format!("\n[[act]]\n{}", lines_of(act)));
        let text = lines_of(self) + &String::from_iter(acts);
        ensure!(
            text.len() as u64 <= MAX_CONFIG_BYTES,
            "with its patterns the config has {} bytes, and a config has at most 1 MiB; remove some",
            text.len()
        );
        Ok(text)
    }
}

/// Whether a config's file has comments, which saving it again would lose.
pub fn has_comments(file: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(file).0;
    let mut tokens = toml_parser::Source::new(&text).lex();
    !uf2::is_uf2(file) && tokens.any(|token| token.kind() == toml_parser::lexer::TokenKind::Comment)
}

/// As RLE. It names a rule only if the file did, so that it otherwise follows the config's.
pub fn pattern_text(opened: &Opened) -> Result<String> {
    let universe = &opened.universe;
    if opened.has_default_rule {
        return bare_rle(universe);
    }
    text_within(MAX_CONFIG_BYTES, |out| universe.write(FileFormat::Rle, &Notes::default(), out))
}

fn lines_of(options: &impl Options) -> String {
    let line = |key, is_switch, text: String| {
        let value = match text.parse::<i64>() {
            _ if is_switch => "true".to_owned(),
            Ok(number) if number.to_string() == text => text,
            _ => quoted(&text),
        };
        format!("{key} = {value}\n")
    };
    options.given().map(|(setting, text)| line(setting.key, setting.is_switch(), text)).collect()
}

/// A TOML string. Whatever could steer a terminal or an editor is spelt out.
fn quoted(text: &str) -> String {
    let mut inside = String::new();
    for c in text.chars() {
        match c {
            '\n' => inside.push(c),
            '"' | '\\' => inside.extend(['\\', c]),
            _ if is_steering(c) => inside += &format!("\\u{:04X}", u32::from(c)),
            _ => inside.push(c),
        }
    }
    if text.contains('\n') { format!("\"\"\"\n{inside}\"\"\"") } else { format!("\"{inside}\"") }
}

impl Source<'_> {
    fn line_at(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    fn read(&mut self) -> Result<Config> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let line = self.line_at(error.span().map_or(0, |span| span.start));
            anyhow!("line {line}: {}", printable(error.message()))
        })?;
        let mut config = Config::default();
        for (key, value) in table.get_ref() {
            let line = self.line_at(key.span().start);
            match (&**key.get_ref(), value.get_ref()) {
                ("act", DeValue::Array(acts)) => {
                    ensure!(
                        acts.len() <= super::acts::MOST_ACTS,
                        "line {line}: there are too many acts"
                    );
                    for (place, act) in acts.iter().enumerate() {
                        config.acts.push(self.read_act(act, place)?);
                    }
                }
                ("act", _) => {
                    bail!("line {line}: write `[[act]]`, with two brackets, above each act")
                }
                // A config implies it.
                ("show", DeValue::Boolean(true)) => {}
                (key, value) => self.set(&mut config, None, key, value, line)?,
            }
        }
        Ok(config)
    }

    fn read_act(&mut self, table: &Spanned<DeValue<'_>>, place: usize) -> Result<ActConfig> {
        let DeValue::Table(keys) = table.get_ref() else {
            bail!("line {}: write `[[act]]` above each act", self.line_at(table.span().start));
        };
        let mut act = ActConfig::default();
        for (key, value) in keys {
            self.set(
                &mut act,
                Some(place),
                key.get_ref(),
                value.get_ref(),
                self.line_at(key.span().start),
            )?;
        }
        Ok(act)
    }

    fn set<T: Options>(
        &mut self,
        options: &mut T,
        act: Option<usize>,
        key: &str,
        value: &DeValue<'_>,
        line: usize,
    ) -> Result<()> {
        let Some(setting) = T::setting(key) else {
            let nearest = T::SETTINGS
                .iter()
                .map(|setting| {
                    (strsim::damerau_levenshtein(setting.key, &format!("{key:.40}")), setting.key)
                })
                .min();
            let advice = match nearest {
                _ if act.is_some() && Config::setting(key).is_some() => {
                    "; it belongs above the first [[act]]".to_owned()
                }
                Some((..=3, meant)) => format!("; did you mean `{meant}`?"),
                _ => String::new(),
            };
            bail!("line {line}: there is no option `{}`{advice}", printable(&format!("{key:.40}")));
        };
        let key = setting.key;
        ensure!(
            self.lines.insert((act, key), line).is_none(),
            "line {line}: `{key}` is given twice"
        );
        text_of(value)
            .and_then(|text| setting.set(options, &text))
            .with_context(|| format!("line {line}: `{key}`"))
    }
}

/// A value as it would be typed after a flag.
fn text_of(value: &DeValue<'_>) -> Result<String> {
    Ok(match value {
        DeValue::String(text) if text.is_empty() => bail!("it is empty"),
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix())?.to_string()
        }
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(is_on) => is_on.to_string(),
        DeValue::Array(items) => {
            items.iter().map(|item| text_of(item.get_ref())).collect::<Result<Vec<_>>>()?.join(",")
        }
        _ => bail!("expected a number, or text in quotes"),
    })
}
