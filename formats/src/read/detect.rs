//! Telling the formats apart, and finding where the cells start.
//!
//! The rule is that every line is accounted for. Before the cells, a line is blank, a comment or
//! a directive, the size of the rows, or words that could not be cells. The first line that is none
//! of these starts the cells, and their decoder must account for the rest. A line that could be
//! either words or cells is an error.

use super::body::{Decoder, Fault, Result};
use super::json;
use super::lines::{Line, lines};
use super::specified::header::{self, Header};
use super::specified::{apgcode, bell, life_105, life_106, rle, xlife};
use super::typed::array::{self, Opening};
use super::typed::{decimals, pairs, plaintext, prose, sheet, size_lines};
use super::{scan, symbols};
use crate::error::Cause;

/// Some guesses read the rest of the text. Making only so many keeps the whole linear.
const MAX_GUESSES: usize = 16;

enum Role<'a> {
    /// A comment, a directive or words.
    Preamble,
    /// The cells start in this text.
    Cells(&'a str, Decoder),
}

/// Fills in `header`, and gives the text from the first cells on, with its decoder.
pub(super) fn find<'a>(text: &'a str, header: &mut Header) -> Result<'a, (&'a str, Decoder)> {
    // An RLE header is unmistakable, so whatever stands before one is words.
    let size_line = header::find_size_line(text);
    if size_line.is_none() {
        xlife::refuse_named_blocks(text)?;
    }
    let mut finder =
        Finder { header, title: None, follows_comment: false, has_size_lines: false, guesses: 0 };
    let mut is_empty = true;
    for line in lines(text) {
        if line.text.is_empty() {
            finder.title = None;
            continue;
        }
        is_empty = false;
        if line.text.starts_with("[M1]") {
            return Err(Cause::Format("Old Macrocell").at(line.text));
        }
        let end = scan::offset_of(line.text, text) + line.text.len();
        let role = match size_line {
            Some(start) if scan::offset_of(start, text) < end => {
                let body = finder.header.read_fields(start)?;
                finder.rle(body)?
            }
            Some(_) => Role::Preamble,
            None => finder.role_of(line).map_err(|fault| name_coordinates(fault, line))?,
        };
        match role {
            Role::Cells(body, decode) if finder.header.is_rle => return Ok((body, decode)),
            Role::Cells(body, decode) => {
                let is_explained = finder.header.has_coordinates || finder.has_size_lines;
                if !is_explained && pairs::are_likely(body, decode) {
                    return Err(Cause::Coordinates.at(body));
                }
                let comments = lines(body).take_while(|line| line.is_comment());
                let preamble = lines(&text[..scan::offset_of(body, text)]).chain(comments);
                finder.header.read_lone_rule(preamble)?;
                return Ok((body, decode));
            }
            Role::Preamble => finder.header.read_line(line.text)?,
        }
        finder.follows_comment = line.text.starts_with('!');
        finder.title = Some(line.text).filter(|text| prose::is_words(text) && !line.is_comment());
    }
    Err(if is_empty { Cause::Empty } else { Cause::NoPattern }.at(text))
}

/// A list of coordinates fails in many ways, none of which would tell its owner why.
fn name_coordinates<'a>(fault: Fault<'a>, line: Line<'a>) -> Fault<'a> {
    if pairs::start_on(line) { Cause::Coordinates.at(line.text) } else { fault }
}

struct Finder<'a, 'r> {
    header: &'r mut Header,
    /// The line just above, if it is words.
    title: Option<&'a str>,
    /// The last line that was not blank is a `!` comment.
    follows_comment: bool,
    has_size_lines: bool,
    guesses: usize,
}

impl<'a> Finder<'a, '_> {
    fn role_of(&mut self, line: Line<'a>) -> Result<'a, Role<'a>> {
        let text = line.text;
        // The version is often wrong, so the first line of cells decides between the two.
        let version = life_version(text);
        let has_version = version.is_some();
        let has_rows = || {
            line.next_content().map(|next| next.text.starts_with(['.', '*', 'O', 'o', 'X', 'x']))
        };
        let is_list = has_version
            && !has_rows().unwrap_or(version.is_some_and(|number| number.starts_with("1.05")));
        if is_list || xlife::starts_coordinates(line) {
            self.header.has_coordinates = true;
            return self.among_comments(line.onward, life_106::decode);
        }
        if has_version || life_105::starts_here(line) {
            self.header.has_coordinates = true;
            return self.among_comments(line.onward, life_105::decode);
        }
        if !line.is_comment() && bell::starts_here(line, self.follows_comment) {
            return self.among_comments(line.onward, bell::decode);
        }
        if decimals::starts_here(text) {
            return self.among_comments(line.onward, decimals::decode);
        }
        if prose::is_underline(line, self.title)? {
            return Ok(Role::Preamble);
        }
        if !line.is_comment()
            && let Some(role) = self.guess(line)?
        {
            return Ok(role);
        }
        if plaintext::starts_here(line) {
            self.among_comments(line.onward, plaintext::decode)
        } else if line.is_comment() || header::starts_with_field(text) {
            Ok(Role::Preamble)
        } else if apgcode::starts_here(text) {
            self.header.read_apgcode_rule(text)?;
            Ok(Role::Cells(line.onward, apgcode::decode))
        } else if rle::starts_here(line, self.header.states)? {
            self.rle(line.onward)
        } else if prose::is_prose(text) {
            prose::refuse_labelled_row(line).map(|()| Role::Preamble)
        } else if plaintext::might_start_here(text) {
            Ok(Role::Cells(line.onward, plaintext::decode))
        } else if xlife::whole_point(text).is_some() {
            Err(Cause::Coordinates.at(text))
        } else {
            Err(Cause::NoPattern.at(text))
        }
    }

    /// The forms that can be told only by reading on.
    fn guess(&mut self, line: Line<'a>) -> Result<'a, Option<Role<'a>>> {
        let has_bracket = line.text.contains(['[', '{']) || line.text.contains("= (");
        let is_row = symbols::is_row(line.text);
        let has_number = line.text.starts_with(|c: char| c.is_ascii_digit());
        if !(has_bracket || is_row || has_number) || self.guesses == MAX_GUESSES {
            return Ok(None);
        }
        self.guesses += 1;
        if let Some((board, decode)) = json::find_board(line, self.header)? {
            return Ok(Some(Role::Cells(board, decode)));
        }
        // Much that is not quite JSON still does as an array. If not, its fault as JSON says more.
        let as_array =
            || array::opening(line).map_err(|fault| json::syntax_fault(line).unwrap_or(fault));
        if has_bracket && let Opening::Array(body) = as_array()? {
            return Ok(Some(Role::Cells(body, array::decode)));
        }
        if is_row && sheet::starts_here(line) {
            return Ok(Some(Role::Cells(line.onward, sheet::decode)));
        }
        // `10 10` is a size only if it will not do as a row.
        if has_number && !(is_row && plaintext::decode(line.onward, &mut |_| ()).is_ok()) {
            match size_lines::rows_after(line) {
                Ok(Some(rows)) => {
                    self.has_size_lines = true;
                    return self.among_comments(rows, plaintext::decode).map(Some);
                }
                Err(fault) if !is_row => return Err(fault),
                _ => {}
            }
        }
        Ok(None)
    }

    fn among_comments(&mut self, body: &'a str, decode: Decoder) -> Result<'a, Role<'a>> {
        self.header.read_comments_in(body)?;
        Ok(Role::Cells(body, decode))
    }

    fn rle(&mut self, body: &'a str) -> Result<'a, Role<'a>> {
        self.header.read_directives_in_rle(body)?;
        if self.header.states > 2 {
            rle::check_states(body, self.header.states)?;
            return Ok(Role::Cells(body, rle::decode_states));
        }
        Ok(Role::Cells(body, rle::decoder(self.header.marked_states)))
    }
}

/// What follows `#Life`, if that is a version such as `1.05`, `1.05b` or `1.06`.
pub(super) fn life_version(line: &str) -> Option<&str> {
    let rest = scan::skip_blanks(scan::after(scan::skip_blanks(line.strip_prefix('#')?), "life")?);
    Some(rest.trim_start_matches(['v', 'V'])).filter(|version| version.starts_with("1."))
}
