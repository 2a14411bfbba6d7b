//! A config as a TOML file.

use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use embedded_life_wall::{Key, MAX_ACTS, Setting};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::checked::Problem;
use super::written::{ACT, MAX_CONFIG_BYTES, Typed, WALL, Written, setting};
use super::{patterns::pattern_text, uf2};
use crate::read::start::Opened;
use crate::settings::words::{is_steering, printable};

/// Opens the pattern file or the picture that a name stands for. `None` if there is no such file.
pub type ReadPattern<'a> = &'a dyn Fn(&str) -> Option<Result<Opened>>;

/// The line of each option that has been read from a file.
#[derive(Clone, Default)]
pub struct Lines(HashMap<Key, usize>);

impl Lines {
    /// A problem, with its line if the file has that option.
    pub fn locate(&self, problem: Problem) -> anyhow::Error {
        match self.0.get(&problem.key) {
            Some(line) => anyhow!("line {line}: {problem}"),
            None => problem.into(),
        }
    }
}

struct Source<'a> {
    text: &'a str,
    lines: Lines,
}

impl Written {
    /// Reads a TOML file or a UF2, and lays `flags` over it. Its values may be wrong, but not its keys.
    pub fn read(
        file: impl Read,
        flags: &Typed,
        read_pattern: ReadPattern<'_>,
    ) -> Result<(Self, Lines)> {
        let mut bytes = Vec::new();
        file.take(uf2::MAX_UF2_BYTES + 1).read_to_end(&mut bytes)?;
        if uf2::is_uf2(&bytes) {
            ensure!(bytes.len() as u64 <= uf2::MAX_UF2_BYTES, "a wall's UF2 has at most 2 MiB");
            bytes = uf2::config_in(&bytes)?;
        }
        ensure!(bytes.len() as u64 <= MAX_CONFIG_BYTES, "a config has at most 1 MiB");
        let text = text_in(&bytes);
        let mut source = Source { text: &text, lines: Lines::default() };
        let mut written = source.read()?;
        written.overlay(flags);
        let mut lines = source.lines;
        lines.0.retain(|key, _| key.act.is_some() || !flags.has(key.name));
        // Each file's text takes the place of its name, so that the config stands by itself.
        for (index, act) in written.acts.iter_mut().enumerate() {
            if let Some(opened) = act.get("picture").and_then(read_pattern) {
                let key = Key { name: "picture", act: Some(index) };
                let text = opened
                    .and_then(|opened| opened.picture.context("expected a PNG, a JPEG or a GIF"));
                act.set(
                    "picture",
                    Some(text.with_context(|| format!("line {}: {key}", lines.0[&key]))?),
                );
            }
            if let Some(opened) = act.get("pattern").and_then(read_pattern) {
                let key = Key { name: "pattern", act: Some(index) };
                let text = opened.and_then(|opened| pattern_text(&opened));
                act.set(
                    "pattern",
                    Some(text.with_context(|| format!("line {}: {key}", lines.0[&key]))?),
                );
            }
        }
        Ok((written, lines))
    }

    /// It is refused if it could not be read again.
    pub fn to_toml(&self) -> Result<String> {
        let acts = self.acts.iter().map(|act| format!("\n[[act]]\n{}", lines_of(act, ACT)));
        let text = lines_of(&self.options, WALL) + &String::from_iter(acts);
        ensure!(
            text.len() as u64 <= MAX_CONFIG_BYTES,
            "with its patterns the config has {} bytes, and a config has at most 1 MiB; remove some",
            text.len()
        );
        Ok(text)
    }
}

/// Without what copying from a web page or a chat adds. Each line keeps its number.
fn text_in(file: &[u8]) -> String {
    const NO_BREAK_SPACE: char = '\u{a0}';
    let text = encoding_rs::UTF_8.decode(file).0.replace("\r\n", "\n").replace('\r', "\n");
    let tidy = |line: &str| {
        let (before_quotes, rest) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        if line.starts_with("```") {
            String::new()
        } else {
            before_quotes.replace(NO_BREAK_SPACE, " ") + rest
        }
    };
    Vec::from_iter(text.split('\n').map(tidy)).join("\n")
}

/// Whether a file is meant as a config, and not as a pattern, whatever its name. It may have mistakes.
pub fn is_config(file: &[u8]) -> bool {
    if uf2::is_uf2(file) || file.len() as u64 > MAX_CONFIG_BYTES {
        return uf2::is_uf2(file);
    }
    let text = text_in(file);
    let is_key = |key: &str| setting(WALL, key.trim()).is_some();
    // A pattern's header may start with `rule =` too, but its cells are no options.
    let lines =
        || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let options =
        lines().filter(|line| line.split_once('=').is_some_and(|(key, _)| is_key(key))).count();
    let has_only_options = || {
        DeTable::parse(&text)
            .is_ok_and(|table| table.get_ref().keys().all(|key| is_key(key.get_ref())))
    };
    lines().any(|line| line.starts_with("[[act"))
        || 2 * options > lines().count()
        || (options > 0 && has_only_options())
}

/// Whether a config's file has comments, which saving it again would lose.
pub fn has_comments(file: &[u8]) -> bool {
    let text = text_in(file);
    let mut tokens = toml_parser::Source::new(&text).lex();
    !uf2::is_uf2(file) && tokens.any(|token| token.kind() == toml_parser::lexer::TokenKind::Comment)
}

fn lines_of(options: &Typed, table: &'static [Setting]) -> String {
    let line = |(setting, text): (&Setting, &str)| {
        let value = match text.parse::<i64>() {
            Ok(1) if setting.is_switch() => "true".to_owned(),
            Ok(number) if number.to_string() == text => text.to_owned(),
            _ => quoted(text),
        };
        format!("{} = {value}\n", setting.key)
    };
    options.listed(table).map(line).collect()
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

    fn read(&mut self) -> Result<Written> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let line = self.line_at(error.span().map_or(0, |span| span.start));
            match self.text.lines().nth(line - 1).is_some_and(has_stray_curly_quote) {
                true => anyhow!("line {line}: it has curly quotes, as a word processor types them; use straight ones, as in \"this\""),
                false => anyhow!("line {line}: {}", printable(error.message())),
            }
        })?;
        let mut config = Written::default();
        for (key, value) in table.get_ref() {
            let line = self.line_at(key.span().start);
            match (&**key.get_ref(), value.get_ref()) {
                ("act", DeValue::Array(acts)) => {
                    ensure!(acts.len() <= MAX_ACTS, "line {line}: there are too many acts");
                    for (index, act) in acts.iter().enumerate() {
                        config.acts.push(self.read_act(act, index)?);
                    }
                }
                ("act", _) => {
                    bail!("line {line}: write `[[act]]`, with two brackets, above each act")
                }
                // A config implies it.
                ("show", DeValue::Boolean(true)) => {}
                (key, value) => self.set(&mut config.options, None, key, value, line)?,
            }
        }
        Ok(config)
    }

    fn read_act(&mut self, table: &Spanned<DeValue<'_>>, index: usize) -> Result<Typed> {
        let DeValue::Table(keys) = table.get_ref() else {
            bail!("line {}: write `[[act]]` above each act", self.line_at(table.span().start));
        };
        let mut act = Typed::default();
        for (key, value) in keys {
            self.set(
                &mut act,
                Some(index),
                key.get_ref(),
                value.get_ref(),
                self.line_at(key.span().start),
            )?;
        }
        Ok(act)
    }

    fn set(
        &mut self,
        options: &mut Typed,
        act: Option<usize>,
        key: &str,
        value: &DeValue<'_>,
        line: usize,
    ) -> Result<()> {
        let table = if act.is_some() { ACT } else { WALL };
        let Some(found) = setting(table, key) else {
            let advice = advice_for(&format!("{key:.40}"), act.is_some())
                .map(|advice| format!("; {advice}"))
                .unwrap_or_default();
            bail!("line {line}: there is no option `{}`{advice}", printable(&format!("{key:.40}")));
        };
        let name = found.key;
        ensure!(
            self.lines.0.insert(Key { name, act }, line).is_none(),
            "line {line}: `{name}` is given twice"
        );
        options.put(found, &text_of(value).with_context(|| format!("line {line}: `{name}`"))?);
        Ok(())
    }
}

/// Between straight quotes, they are only text.
fn has_stray_curly_quote(line: &str) -> bool {
    let is_closed = line.matches('"').count().is_multiple_of(2);
    let mut unquoted = line.split('"').step_by(if is_closed { 2 } else { 1 });
    unquoted.any(|part| part.contains(['“', '”', '„', '‘', '’']))
}

/// What may have been meant by a key that is no option in its place.
fn advice_for(key: &str, is_in_act: bool) -> Option<String> {
    const SYNONYMS: [(&str, &str); 6] = [
        ("color", "theme"),
        ("colour", "theme"),
        ("panel", "display"),
        ("speed", "delay"),
        ("amps", "milliamps"),
        ("image", "picture"),
    ];
    let synonym = SYNONYMS.iter().find(|(word, _)| [key, key.trim_end_matches('s')].contains(word));
    let wanted = synonym.map_or(key, |&(_, meant)| meant).to_lowercase();
    let (own, other) = if is_in_act { (ACT, WALL) } else { (WALL, ACT) };
    let names = own.iter().chain(other).map(|setting| setting.key).chain(["act"]);
    let distance = |name: &&str| strsim::damerau_levenshtein(name, &wanted.replace('_', "-"));
    // In a short word, two wrong letters make another word.
    let meant = names
        .min_by_key(distance)
        .filter(|name| distance(name) <= (wanted.len() / 3).clamp(1, 3))?;
    let place = if is_in_act {
        "above the first [[act]]"
    } else {
        "in an act, below a line that says [[act]]"
    };
    Some(match setting(own, meant) {
        _ if meant == "act" => "write `[[act]]` above each act".to_owned(),
        Some(_) => format!("did you mean `{meant}`?"),
        None if meant == key => format!("it belongs {place}"),
        None => format!("did you mean `{meant}`? That belongs {place}"),
    })
}

/// A value as it would be typed after a flag.
fn text_of(value: &DeValue<'_>) -> Result<String> {
    Ok(match value {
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
