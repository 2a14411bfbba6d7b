//! What a text says in words: the pattern's name, its discoverer, and comments.

use super::found::Found;
use super::lines::{Line, lines};
use super::specified::header::Header;
use super::specified::mcell;
use super::specified::{header, xlife};
use super::typed::prose;
use super::{detect, scan, symbols};
use crate::notes::Remark;

impl<'a> Found<'a> {
    /// The words in the text, in their order. They are the file's own, so mind control codes.
    pub fn remarks(&self) -> impl Iterator<Item = Remark<'a>> + use<'a> {
        let text = self.text;
        let start = scan::offset_of(self.body, self.text);
        let closing = self.header.is_rle.then(|| closing_mark(self.body)).flatten();
        let cells_end = closing.map_or(text.len(), |mark| scan::offset_of(mark, text) + 1);
        let is_rle = self.header.is_rle;
        let is_remark = move |line: &Line<'_>| {
            let is_before_cells = scan::offset_of(line.text, text) + line.text.len() <= start;
            match (line.is_comment(), is_before_cells) {
                (true, true) => true,
                // Among the cells, `!` may end RLE and `#` may be a live cell.
                (true, false) if is_rle => !line.text.starts_with('!'),
                (true, false) => !symbols::is_row(line.text),
                (false, true) => {
                    prose::is_words(line.text) && !header::starts_with_field(line.text)
                }
                // Words after rows are a remark, unless they are part of a program.
                (false, false) => {
                    !is_rle && prose::is_words(line.text) && !line.text.contains(['[', '{', '_'])
                }
            }
        };
        let within = lines(&text[..cells_end])
            .filter(is_remark)
            .map(Line::with_closing_quotes)
            .filter_map(from_comment);
        let after = lines(&text[cells_end..]).filter(|line| !line.text.is_empty());
        within
            .chain(after.map(|line| Remark::Comment(without_mark(line.with_closing_quotes().text))))
    }

    /// Whether more RLE follows this pattern, as in a script or a long post. Only the first is
    /// read.
    pub fn is_first_of_several(&self) -> bool {
        let Some(after) = self.header.is_rle.then(|| closing_mark(self.body)).flatten() else {
            return false;
        };
        let is_in_runs = |c: char| c.is_ascii_digit() || "bo.A$!".contains(c);
        let is_runs =
            |word: &str| word.contains('$') && word.contains(['o', 'A']) && word.ends_with('!');
        let after = &scan::from_part(self.text, after)[1..];
        header::find_size_line(after).is_some() || after.split(|c| !is_in_runs(c)).any(is_runs)
    }
}

/// The `!` that ends RLE.
fn closing_mark(body: &str) -> Option<&str> {
    let mut cells = lines(body).filter(|line| !line.text.starts_with('#'));
    cells.find_map(|line| Some(&line.text[line.text.find('!')?..]))
}

fn from_comment(line: Line<'_>) -> Option<Remark<'_>> {
    let text = line.text;
    let is_place = xlife::is_placed(text) || xlife::coordinates_offset(text).is_some();
    if Header::is_directive(text)
        || mcell::is_directive(text)
        || is_place
        || detect::life_version(text).is_some()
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

fn without_mark(line: &str) -> &str {
    let marked = ["#C", "#D"].iter().find_map(|mark| xlife::directive(line, mark));
    let words = marked.or_else(|| line.strip_prefix(['#', '!'])).unwrap_or(line);
    // Further spaces may line up a table.
    words.strip_prefix(' ').unwrap_or(words)
}
