//! Choosing a face and a scale for some text, breaking it into lines, and drawing those.

use core::ops::Range;

use super::Words;
use super::font::{Face, Glyph, LARGE, NARROW, TINY};
use crate::board::Board;
use crate::show::seed::BorrowedGrid;

/// How some text is set on a board.
#[derive(Clone)]
pub(super) struct Layout<'a> {
    words: Words<'a>,
    face: Face,
    /// The rows of the face that any of the glyphs has ink in.
    ink: Range<i32>,
    /// Cells for each side of a pixel of the font.
    scale: i32,
    /// `None` if it is one long line, which scrolls.
    lines: Option<i32>,
}

impl<'a> Layout<'a> {
    /// As large as can stand still, or else in the largest face that is not too tall to scroll.
    pub fn new(words: Words<'a>, board: &BorrowedGrid<'_>) -> Self {
        let (width, height) = (board.width() as i32, board.height() as i32);
        let [large, narrow] = [LARGE, NARROW].map(|face| {
            Self::scrolling(words, face).filter(|line| line.ink.len() as i32 <= height)
        });
        let still = [&narrow, &large]
            .into_iter()
            .flatten()
            .filter_map(|line| line.standing_still(width, height));
        still
            .max_by_key(|layout| layout.face.capitals * layout.scale)
            .or(large)
            .or(narrow)
            .unwrap_or_else(|| {
                // Its letters are hard to tell apart, so it is only for boards that have no room for another.
                let line = Self {
                    words,
                    face: TINY,
                    ink: 0..height.min(TINY.height()),
                    scale: 1,
                    lines: None,
                };
                line.standing_still(width, height).unwrap_or(line)
            })
    }

    /// `None` if the face lacks one of the glyphs.
    fn scrolling(words: Words<'a>, face: Face) -> Option<Self> {
        let mut ink = face.rows_above_capitals()..face.rows_above_capitals() + face.capitals;
        for character in words.text.chars() {
            let glyph = face.glyph(character, words.glyphs)?;
            ink.start = (0..ink.start).find(|&y| glyph.has_ink_in_row(y)).unwrap_or(ink.start);
            ink.end = (ink.end..face.height())
                .rfind(|&y| glyph.has_ink_in_row(y))
                .map_or(ink.end, |y| y + 1);
        }
        Some(Self { words, face, ink, scale: 1, lines: None })
    }

    /// At the largest scale at which all of its lines fit.
    fn standing_still(&self, width: i32, height: i32) -> Option<Self> {
        (1..=height / self.ink.len() as i32).rev().find_map(|scale| {
            let (mut rest, mut lines) = (self.words.text, 0);
            while !rest.is_empty() {
                lines += 1;
                if lines * self.line_pitch() - 1 > height / scale {
                    return None;
                }
                (_, rest) = self.break_line(rest, width / scale)?;
            }
            Some(Self { scale, lines: Some(lines), ..self.clone() })
        })
    }

    pub fn stands_still(&self) -> bool {
        self.lines.is_some()
    }

    fn line_pitch(&self) -> i32 {
        self.ink.len() as i32 + 1
    }

    fn glyphs(&self, text: &'a str) -> impl Iterator<Item = Glyph<'a>> {
        text.chars().filter_map(|character| self.face.glyph(character, self.words.glyphs))
    }

    /// In cells.
    pub fn width_of(&self, text: &'a str) -> i32 {
        (self.glyphs(text).map(|glyph| glyph.advance()).sum::<i32>() - 1) * self.scale
    }

    /// The first line of `text` and the rest, broken at a space or after a hyphen. `None` if its first
    /// word is wider than `pixels`.
    fn break_line(&self, text: &'a str, pixels: i32) -> Option<(&'a str, &'a str)> {
        let (mut width, mut last_break) = (-1, None);
        for (at, character) in text.char_indices() {
            let (before, after) = (text.get(..at)?, text.get(at + character.len_utf8()..)?);
            match character {
                '\n' => return Some((before, after)),
                ' ' if at > 0 => last_break = Some((before, after)),
                _ => {}
            }
            width += self.face.glyph(character, self.words.glyphs)?.advance();
            if width > pixels {
                return last_break;
            }
            if character == '-' {
                last_break = text.split_at_checked(at + 1);
            }
        }
        Some((text, ""))
    }

    /// Draws each line in the middle, or a long one after it has `scrolled` by so many cells.
    pub fn draw(&self, board: &mut BorrowedGrid<'_>, scrolled: i32) {
        board.clear();
        let (width, height, scale) = (board.width() as i32, board.height() as i32, self.scale);
        let above_last_line = (self.lines.unwrap_or(1) - 1) * self.line_pitch();
        // The capitals are in the middle, unless accents or tails would then be cut off.
        let centred = (height - (above_last_line + self.face.capitals) * scale) / 2
            - self.face.rows_above_capitals() * scale;
        let mut top = centred
            .min(height - (above_last_line + self.ink.end) * scale)
            .max(-self.ink.start * scale);
        if !self.stands_still() {
            return self.draw_line(
                self.words.text,
                board,
                ((width - self.width_of(self.words.text)) / 2).max(0) - scrolled,
                top,
            );
        }
        let mut rest = self.words.text;
        while let Some((line, later)) =
            self.break_line(rest, width / scale).filter(|_| !rest.is_empty())
        {
            self.draw_line(line, board, (width - self.width_of(line)) / 2, top);
            (rest, top) = (later, top + self.line_pitch() * scale);
        }
    }

    fn draw_line(&self, line: &'a str, board: &mut BorrowedGrid<'_>, mut left: i32, top: i32) {
        let (width, scale) = (board.width() as i32, self.scale);
        for glyph in self.glyphs(line) {
            if -glyph.width() * scale < left && left < width {
                // On a board of five rows, a letter with a tail is raised until that shows.
                let is_raised =
                    self.ink.end < self.face.height() && glyph.has_ink_in_row(self.ink.end);
                for y in self.ink.clone() {
                    for x in
                        (0..glyph.width()).filter(|&x| glyph.is_lit(x, y + i32::from(is_raised)))
                    {
                        fill_square(board, left + x * scale, top + y * scale, scale);
                    }
                }
            }
            left += glyph.advance() * scale;
        }
    }
}

/// Lights what lies between the board's sides.
fn fill_square(board: &mut BorrowedGrid<'_>, left: i32, top: i32, side: i32) {
    for y in top..top + side {
        for x in left.max(0)..(left + side).min(board.width() as i32) {
            board.set(x as usize, y as usize, true);
        }
    }
}
