//! A line of text as a game's first board. Text that is too wide scrolls through first.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::Point;

use super::seed::{BorrowedGrid, Opening, Random, Start};
use crate::board::Board;

/// The rows that the capitals of the smaller font need.
pub(super) const LEAST_HEIGHT: usize = 5;
/// Wide text waits as long as it takes to scroll this far, so that its first letter can be read.
const LEAD_IN: u32 = 6;

/// How some text is set on a board.
struct Layout {
    font: &'static MonoFont<'static>,
    /// Cells for each side of a pixel of the font.
    scale: i32,
    /// Of the whole text, in cells.
    width: i32,
    top: i32,
}

impl Layout {
    /// As large as fits, with the capitals in the middle.
    fn new(text: &str, board: &impl Board) -> Self {
        let (board_width, board_height) = (board.width() as i32, board.height() as i32);
        let (font, capitals) = match board_height {
            ..7 => (&iso_8859_1::FONT_4X6, LEAST_HEIGHT as i32),
            _ => (&iso_8859_1::FONT_6X10, 7),
        };
        let glyph = Point::zero() + font.character_size;
        // A glyph's last column is the space before the next.
        let width = (text.chars().count() as i32 * glyph.x - 1).max(1);
        let scale = (board_height / glyph.y).min(board_width / width).max(1);
        let above_capitals = font.baseline as i32 + 1 - capitals;
        let top = (board_height - capitals * scale) / 2 - above_capitals * scale;
        Self { font, scale, width: width * scale, top }
    }

    fn draw(&self, text: &str, board: &mut BorrowedGrid<'_>, left: i32) {
        board.clear();
        let advance = self.font.character_size.width as i32 * self.scale;
        for (index, character) in (0..).zip(text.chars()) {
            let left = left + index * advance;
            if -advance < left && left < board.width() as i32 {
                self.draw_glyph(character, board, left);
            }
        }
    }

    fn draw_glyph(&self, character: char, board: &mut BorrowedGrid<'_>, left: i32) {
        /// A font's image has this many glyphs in each row.
        const GLYPHS_A_ROW: i32 = 16;
        let glyph = Point::zero() + self.font.character_size;
        let index = self.font.glyph_mapping.index(character) as i32;
        let corner = Point::new(index % GLYPHS_A_ROW, index / GLYPHS_A_ROW).component_mul(glyph);
        let visible =
            |start: i32, len: i32, limit: usize| start.max(0)..(start + len).min(limit as i32);
        for y in visible(self.top, glyph.y * self.scale, board.height()) {
            for x in visible(left, glyph.x * self.scale, board.width()) {
                let pixel = corner + Point::new(x - left, y - self.top) / self.scale;
                if self.font.image.pixel(pixel) == Some(BinaryColor::On) {
                    board.set(x as usize, y as usize, true);
                }
            }
        }
    }
}

/// Puts the text in the middle, or if it is too wide, its start.
pub(super) fn write(start: &Start<'_>, board: &mut BorrowedGrid<'_>, _: Random<'_>) {
    if let Start::Text(text) = *start {
        let layout = Layout::new(text, board);
        let spare = board.width() as i32 - layout.width;
        layout.draw(text, board, spare.max(0) / 2);
    }
}

/// Moves wide text on to where it is by now, and says whether the opening goes on.
pub(super) fn open(start: &Start<'_>, board: &mut BorrowedGrid<'_>, opening: &Opening) -> bool {
    let Opening { elapsed, own_time, tempo, frames_between_generations } = *opening;
    let hold = tempo.frames_to_be_seen(&own_time);
    let scroll = tempo.scroll_frames(frames_between_generations);
    let Start::Text(text) = *start else { return false };
    let layout = Layout::new(text, board);
    let Ok(hidden @ 1..) = u32::try_from(layout.width - board.width() as i32) else {
        return elapsed < hold;
    };
    let scrolled = (elapsed / scroll).saturating_sub(LEAD_IN).min(hidden);
    layout.draw(text, board, -(scrolled as i32));
    elapsed < (LEAD_IN + hidden) * scroll + hold
}
