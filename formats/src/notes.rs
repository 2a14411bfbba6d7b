//! A pattern's name, discoverer and comments, which go with it from file to file.

use std::fmt::Write;

use crate::read::{remarks::Remark, text::Found};

/// Longer comments are broken. Golly reads the end of a very long line as cells.
const MAX_LINE_LEN: usize = 1000;

/// What a file says in words. Those that were read have no control codes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found it.
    pub discoverer: Option<String>,
    /// A line for each. One string, because a file may have millions.
    pub comments: String,
}

/// How a format marks a name, a discoverer and a comment, and some cells to try them out on.
pub struct Marks {
    name: &'static str,
    discoverer: &'static str,
    comment: &'static str,
    sample: &'static str,
}

pub const RLE: Marks =
    Marks { name: "#N ", discoverer: "#O ", comment: "#C ", sample: "x = 2, y = 1\n2o!" };
pub const CELLS: Marks =
    Marks { name: "!Name: ", discoverer: "!Author: ", comment: "! ", sample: "OO" };

impl Notes {
    pub(crate) fn from_remarks<'a>(remarks: impl Iterator<Item = Remark<'a>>) -> Self {
        let mut notes = Self::default();
        remarks.for_each(|remark| notes.add(remark));
        notes
    }

    /// Golly keeps only `#C` lines in Macrocell, so a name stands in one, after a label.
    pub(crate) fn of_macrocell(text: &str) -> Self {
        let mut notes = Self::default();
        for line in text.split(['\n', '\r']).filter_map(|line| line.trim().strip_prefix('#')) {
            let (mark, words) = line.split_once(' ').unwrap_or((line, ""));
            if is_joined_directive(mark) {
                continue;
            }
            let labelled = |label| words.strip_prefix(label);
            notes.add(match (mark, labelled("Name: "), labelled("Author: ")) {
                ("R" | "G" | "END", ..) => continue,
                ("N", ..) => Remark::Name(words),
                ("O", ..) => Remark::Discoverer(words),
                (_, Some(name), _) => Remark::Name(name),
                (.., Some(discoverer)) => Remark::Discoverer(discoverer),
                ("C" | "D" | "", ..) => Remark::Comment(words),
                _ => Remark::Comment(line),
            });
        }
        notes
    }

    fn add(&mut self, remark: Remark<'_>) {
        match remark {
            Remark::Name(name) if self.name.is_none() && name.len() <= MAX_LINE_LEN => {
                self.name = Some(printable(name))
            }
            Remark::Discoverer(name) if self.discoverer.is_none() && name.len() <= MAX_LINE_LEN => {
                self.discoverer = Some(printable(name))
            }
            Remark::Name(words) | Remark::Discoverer(words) | Remark::Comment(words) => {
                let mut words = words;
                while words.len() > MAX_LINE_LEN {
                    let most = words.floor_char_boundary(MAX_LINE_LEN);
                    let (line, rest) = words.split_at(
                        words[..most].rfind(' ').filter(|&space| space > most / 2).unwrap_or(most),
                    );
                    self.add(Remark::Comment(line));
                    words = rest.trim_start();
                }
                self.comments += &printable(words);
                self.comments.push('\n');
            }
        }
    }

    /// The discoverer and then the comments, a line at a time.
    pub fn description(&self) -> impl Iterator<Item = &str> {
        self.discoverer.as_deref().into_iter().chain(self.comments.lines())
    }

    pub(crate) fn for_macrocell(&self) -> String {
        let labelled =
            |label, text: &Option<String>| text.as_ref().map(|text| format!("{label}: {text}\n"));
        let heading = [labelled("Name", &self.name), labelled("Author", &self.discoverer)];
        heading.into_iter().flatten().collect::<String>() + &self.comments
    }

    /// The lines that say all this in a file.
    pub(crate) fn lines(&self, marks: &Marks) -> String {
        let name = self.name.iter().map(|name| (marks.name, name.as_str()));
        let discoverer = self.discoverer.iter().map(|name| (marks.discoverer, name.as_str()));
        let comments = self.comments.lines().map(|comment| (marks.comment, comment));
        let mut lines = String::new();
        for (mark, words) in name.chain(discoverer).chain(comments) {
            let _ = writeln!(lines, "{}", harmless_line(mark, words, marks).trim_end());
        }
        lines
    }
}

/// Whether a word after `#` is a rule or a generation with no space before it, as `RB3/S23` is.
fn is_joined_directive(word: &str) -> bool {
    let rule = matches!(
        word.as_bytes(),
        [b'R', b'A'..=b'Z' | b'0'..=b'9' | b'/', ..] | [b'R', _, b'0'..=b'9', ..]
    );
    rule || matches!(word.as_bytes(), [b'G', b'0'..=b'9', ..])
}

fn printable(text: &str) -> String {
    let is_unprintable =
        |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}');
    text.replace(is_unprintable, " ")
}

/// Words can look like cells, a rule or a tag. So the reader is asked what it makes of the line,
/// and if that is anything but one remark, the words are set further apart.
fn harmless_line(mark: &str, words: &str, marks: &Marks) -> String {
    let is_harmless = |line: &String| {
        let text = format!("{line}\n{}", marks.sample);
        Found::within(&text, 2).is_ok_and(|pattern| {
            let remarks: Vec<_> = pattern.remarks().collect();
            let is_whole = match remarks[..] {
                [Remark::Comment(read)] => line.trim_end().ends_with(read),
                [Remark::Name(read) | Remark::Discoverer(read)] => {
                    mark != marks.comment && line.contains(read)
                }
                _ => false,
            };
            let size = pattern
                .measure(None, |_| ())
                .map(|cells| (cells.layout.live.width, cells.layout.live.height));
            is_whole && pattern.header.rule.is_none() && size.is_ok_and(|size| size == (2, 1))
        })
    };
    let without_tags =
        words.replace(['<', '['], "(").replace(['>', ']'], ")").replace(['`', '~'], "'");
    let plain = [format!("{mark}{words}"), format!("{mark}Note: {words}")];
    plain
        .into_iter()
        .find(is_harmless)
        .unwrap_or_else(|| format!("{}Note: {without_tags}", marks.comment))
}
