//! Writing notes so that they are read back as notes.

use std::fmt::Write;

use crate::notes::{Notes, Remark};
use crate::read::found::Found;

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
