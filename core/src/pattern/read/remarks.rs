//! What a text says in words: the pattern's name, its discoverer, and comments.

use super::header::Header;
use super::lines::{Line, lines};
use super::{detect, life_105, plaintext, scan, xlife};
use crate::pattern::Pattern;

/// A line of words from a pattern's text, without the mark that set it apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remark<'a> {
    /// From `#N` or `!Name:`.
    Name(&'a str),
    /// From `#O` or `!Author:`.
    Discoverer(&'a str),
    /// Any other comment, or words before or after the cells.
    Comment(&'a str),
}

impl<'a> Pattern<'a> {
    /// The words in the text, in their order. They are the file's own, so mind control codes.
    pub fn remarks(&self) -> impl Iterator<Item = Remark<'a>> + use<'a> {
        let (text, start) = (self.text, scan::offset_of(self.body, self.text));
        let closing = self.about.is_rle.then(|| closing_mark(self.body)).flatten();
        let cells_end = closing.map_or(text.len(), |mark| scan::offset_of(mark, text) + 1);
        let is_rle = self.about.is_rle;
        let within = lines(&text[..cells_end]).filter_map(move |line| {
            let is_before_cells = scan::offset_of(line.text, text) + line.text.len() <= start;
            if line.is_comment() {
                let is_cells =
                    if is_rle { line.text.starts_with('!') } else { plaintext::is_row(line.text) };
                (is_before_cells || !is_cells).then(|| from_comment(line))?
            } else {
                let is_free = is_before_cells && !super::header::starts_with_field(line.text);
                let is_closing =
                    !is_rle && !is_before_cells && !line.text.contains(['[', '{', '_']);
                (plaintext::is_words(line.text) && (is_free || is_closing))
                    .then(|| from_comment(line))?
            }
        });
        let after = lines(&text[cells_end..]).filter(|line| !line.text.is_empty());
        within.chain(after.map(|line| Remark::Comment(without_mark(line.text))))
    }
}

/// The `!` that ends RLE.
fn closing_mark(body: &str) -> Option<&str> {
    let mut cells = lines(body).filter(|line| !line.text.starts_with('#'));
    cells.find_map(|line| Some(&line.text[line.text.find('!')?..]))
}

fn from_comment(line: Line<'_>) -> Option<Remark<'_>> {
    let text = line.text;
    let is_place = life_105::is_placed(text) || xlife::coordinates_offset(text).is_some();
    if Header::is_directive(text) || is_place || detect::life_version(text).is_some_and(is_version)
    {
        return None;
    }
    let field = |mark: &str, label: &str| {
        let labelled = || scan::after(scan::skip_blanks(text.strip_prefix('!')?), label);
        xlife::directive(text, mark).or_else(labelled).map(scan::skip_blanks)
    };
    match (field("#N", "name:"), field("#O", "author:")) {
        (Some(""), _) | (_, Some("")) => None,
        (Some(name), _) => Some(Remark::Name(name)),
        (_, Some(discoverer)) => Some(Remark::Discoverer(discoverer)),
        _ => Some(Remark::Comment(without_mark(text))),
    }
}

fn is_version(text: &str) -> bool {
    text.starts_with("1.0")
}

fn without_mark(line: &str) -> &str {
    let marked = ["#C", "#D"].iter().find_map(|mark| xlife::directive(line, mark));
    let words = marked.or_else(|| line.strip_prefix(['#', '!'])).unwrap_or(line);
    // Further spaces may line up a table.
    words.strip_prefix(' ').unwrap_or(words)
}
