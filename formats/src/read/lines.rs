//! Text as lines, without the wrappers that forums, wikis, chat and e-mail put around a pattern.

use super::scan::{self, is_blank};

/// Tags that enclose code. In `<>` or `[]`, opening or closing.
const CODE_TAGS: [&str; 6] = ["code", "pre", "textarea", "tt", "nowiki", "syntaxhighlight"];
/// Tags that only lay text out.
const LAYOUT_TAGS: [&str; 9] =
    ["br", "p", "div", "span", "quote", "blockquote", "spoiler", "body", "html"];
/// Looking no further for the end of a tag keeps reading linear.
const MAX_TAG_LEN: usize = 200;

/// Some text with a line break or a wrapper on each side.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// With no blanks or quote marks at either end.
    pub text: &'a str,
    /// The bytes of blanks and quote marks that came before `text`.
    pub indent: usize,
    /// A block of code starts or ends right after this line.
    pub at_fence: bool,
    /// This line and all that follows it.
    pub onward: &'a str,
    /// How many lines it stands for. Blank ones come many at a time, to pass them quickly.
    pub count: usize,
}

impl<'a> Line<'a> {
    /// With what came before `text`.
    pub fn whole(&self) -> &'a str {
        &self.onward[..self.indent + self.text.len()]
    }

    /// With the quote marks at its end, unless the whole line is quoted.
    pub fn with_closing_quotes(self) -> Self {
        let (margin, from_text) = self.onward.split_at(self.indent);
        let after = from_text[self.text.len()..].trim_start_matches(|c| is_quote(c) || c == ' ');
        let text = from_text[..from_text.len() - after.len()].trim_end_matches(' ');
        if margin.contains(is_quote) { self } else { Self { text, ..self } }
    }

    /// The line below this one.
    pub fn next(&self) -> Option<Self> {
        lines(self.onward).nth(1).filter(|_| !self.at_fence)
    }

    /// The next line that is neither blank nor a comment, if that comes soon.
    pub fn next_content(&self) -> Option<Self> {
        let mut later = lines_in_block(self.onward).skip(1).take(64);
        later.find(|line| !line.text.is_empty() && !line.is_comment())
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with(['#', '!'])
    }
}

pub(super) fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(super) fn count_line_breaks(text: &str) -> usize {
    if text.is_ascii() && !text.contains('\r') {
        // Nearly all long text is like this, and the compiler counts it with vectors.
        return text.bytes().filter(|&byte| byte == b'\n').count();
    }
    text.matches(is_line_break).count() - text.matches("\r\n").count()
}

pub(super) fn lines(mut rest: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, after) = split_line(rest);
        rest = after;
        Some(line)
    })
}

/// The lines up to the end of the enclosing block of code.
pub(super) fn lines_in_block(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut has_ended = false;
    lines(text).map_while(move |line| {
        if has_ended {
            return None;
        }
        has_ended = line.at_fence;
        Some(line)
    })
}

fn split_line(onward: &str) -> (Line<'_>, &str) {
    if let (count @ 1.., len) = blank_lines(onward.as_bytes()) {
        let line = Line { text: &onward[..0], indent: 0, at_fence: false, onward, count };
        return (line, &onward[len..]);
    }
    let text = skip_margin(onward);
    let (len, rest, at_fence) = find_line_end(text);
    let indent = onward.len() - text.len();
    let text = text[..len].trim_end_matches(|c| is_blank(c) || is_quote(c) || c == '\u{1a}');
    (Line { text, indent, at_fence, onward, count: 1 }, rest)
}

/// The length of the first line, the text after it, and whether a fence is what ended it.
fn find_line_end(text: &str) -> (usize, &str, bool) {
    let is_comment = text.starts_with(['#', '!']);
    // Line breaks, tags and fences start with one of these, and so does all that is not ASCII.
    let may_end = |byte: u8| {
        (byte <= b'\r') | (byte == b'<') | (byte == b'[') | (byte == b'`') | (byte >= b'~')
    };
    // Testing a whole chunk with no early exit lets the compiler use vectors.
    let chunks = text.as_bytes().as_chunks::<16>().0.iter();
    let plain = 16
        * chunks
            .take_while(|chunk| {
                chunk.iter().fold(0, |any, &byte| any | u8::from(may_end(byte))) == 0
            })
            .count();
    for (i, _) in text.bytes().enumerate().skip(plain).filter(|&(_, byte)| may_end(byte)) {
        let Some((rest, at_fence)) = text.get(i..).and_then(after_separator) else { continue };
        // A comment may speak of tags, so only one that ends its line counts.
        let ends_line = rest.is_empty() || text[..text.len() - rest.len()].ends_with(is_line_break);
        if !is_comment || !at_fence || ends_line {
            return (i, rest, at_fence);
        }
    }
    (text.len(), &text[text.len()..], false)
}

/// How many lines of only spaces and tabs `text` starts with, and their bytes.
fn blank_lines(text: &[u8]) -> (usize, usize) {
    let mut count = 0;
    let mut len = 0;
    for (i, byte) in text.iter().enumerate() {
        match byte {
            b' ' | b'\t' => {}
            b'\r' if matches!(text[i + 1..], [b'\n', ..] | [b'\r', b'\n', ..]) => {}
            b'\n' | b'\r' => {
                count += 1;
                len = i + 1;
            }
            _ => break,
        }
    }
    (count, len)
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

fn skip_margin(mut text: &str) -> &str {
    loop {
        text = text
            .trim_start_matches(|c| (is_blank(c) && !is_line_break(c)) || is_quote(c) || c == '>');
        match text.strip_prefix("&nbsp;").or_else(|| text.strip_prefix("&gt;")) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// If `text` starts with something that ends a line: what follows it, and whether it is a fence.
fn after_separator(text: &str) -> Option<(&str, bool)> {
    if let Some(rest) = after_line_break(text) {
        return Some((rest, false));
    }
    let (rest, is_fence) = after_tag(text).or_else(|| Some((after_backticks(text)?, true)))?;
    // A wrapper that ends its line does not start another, empty one.
    Some((after_line_break(rest.trim_start_matches([' ', '\t'])).unwrap_or(rest), is_fence))
}

fn after_line_break(text: &str) -> Option<&str> {
    // The longer one is what converting a Windows file to Windows line ends leaves.
    let windows = text.strip_prefix("\r\n").or_else(|| text.strip_prefix("\r\r\n"));
    windows.or_else(|| text.strip_prefix(is_line_break))
}

fn after_tag(text: &str) -> Option<(&str, bool)> {
    let close = if text.starts_with('<') { b'>' } else { b']' };
    let inside = text.strip_prefix(['<', '['])?;
    let name = inside.strip_prefix('/').unwrap_or(inside);
    let is_named = |tag: &&str| {
        scan::after(name, tag).is_some_and(|rest| rest.starts_with([' ', '=', '/', '>', ']']))
    };
    let is_code = CODE_TAGS.iter().any(is_named);
    if !is_code && !LAYOUT_TAGS.iter().any(is_named) {
        return None;
    }
    let end = inside.bytes().take(MAX_TAG_LEN).position(|byte| byte == close)?;
    Some((&inside[end + 1..], is_code))
}

/// Markdown's inline code, or its fence with the name of a language.
fn after_backticks(text: &str) -> Option<&str> {
    if !text.starts_with("```") && !text.starts_with("~~~") {
        return text.strip_prefix('`');
    }
    let rest = &text[3..];
    let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let name = &rest[..rest.len() - after_name.len()];
    let is_name = name.contains(|c| !"oOxX".contains(c)) && after_name.starts_with(is_line_break);
    Some(if is_name { after_name } else { rest })
}
