//! A pattern's name, discoverer and comments, which go with it from file to file.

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

/// A line of words from a pattern's text, without the mark that set it apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remark<'a> {
    /// From `#N` or `!Name:`.
    Name(&'a str),
    /// From `#O` or `!Author:`.
    Discoverer(&'a str),
    /// Any other comment, or words before or after the cells.
    Comment(&'a str),
}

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
