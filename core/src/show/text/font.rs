//! The three faces of the public-domain font misc-fixed, and the glyphs that come with some text.
//!
//! Latin-1 is in flash. Any other character needs a line in the text's own glyphs, which
//! [`Act::text_with`](crate::show::Act::text_with) describes.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::Point;

/// A font's image has this many glyphs in each row.
const GLYPHS_A_ROW: i32 = 16;
/// The characters of Latin-1 that fill all six rows of the tiny face.
const TALL: &[u8] = b"$()Qj{}\xa7\xa9\xbc\xbd\xbe\xc7\xdf\xfd\xfe\xff";

#[derive(Clone, Copy)]
pub(super) struct Face {
    font: &'static MonoFont<'static>,
    /// The rows of a capital.
    pub capitals: i32,
    /// Its place in a line of glyphs.
    field: usize,
}

pub(super) const LARGE: Face = Face { font: &iso_8859_1::FONT_6X10, capitals: 7, field: 0 };
pub(super) const NARROW: Face = Face { font: &iso_8859_1::FONT_5X8, capitals: 6, field: 1 };
pub(super) const TINY: Face = Face { font: &iso_8859_1::FONT_4X6, capitals: 5, field: 2 };

impl Face {
    pub const fn height(self) -> i32 {
        self.font.character_size.height as i32
    }

    pub const fn rows_above_capitals(self) -> i32 {
        self.font.baseline as i32 + 1 - self.capitals
    }

    /// `None` if this face lacks it.
    pub fn glyph(self, character: char, own: &str) -> Option<Glyph<'_>> {
        let size = Point::zero() + self.font.character_size;
        let pixels = match latin_1(character) {
            Some(code) => {
                // The image leaves out the control codes.
                let index = i32::from(code - if code < 0x80 { 0x20 } else { 0x40 });
                Pixels::InImage(
                    Point::new(index % GLYPHS_A_ROW, index / GLYPHS_A_ROW).component_mul(size),
                )
            }
            None => Pixels::InHex(self.hex(character, own)?),
        };
        Some(Glyph { face: self, pixels })
    }

    /// Its field of the line for this character.
    const fn hex(self, character: char, own: &str) -> Option<&[u8]> {
        let mut lines = own.as_bytes();
        while !lines.is_empty() {
            let (line, later) = split_at_byte(lines, b'\n');
            if let Some((first, mut fields)) = split_first_char(line.trim_ascii())
                && first == character
            {
                let (mut hex, mut count) = (fields, 0);
                // A colon comes before each field.
                while count <= self.field + 1 {
                    (hex, fields) = split_at_byte(fields, b':');
                    count += 1;
                }
                return if hex.len() == 2 * self.height() as usize { Some(hex) } else { None };
            }
            lines = later;
        }
        None
    }
}

pub(super) struct Glyph<'a> {
    face: Face,
    pixels: Pixels<'a>,
}

enum Pixels<'a> {
    /// From this corner of the font's image.
    InImage(Point),
    /// Two digits for each row, whose highest bit is at the left.
    InHex(&'a [u8]),
}

impl Glyph<'_> {
    pub const fn width(&self) -> i32 {
        self.face.font.character_size.width as i32
    }

    pub fn is_lit(&self, x: i32, y: i32) -> bool {
        match self.pixels {
            Pixels::InImage(corner) => {
                self.face.font.image.pixel(corner + Point::new(x, y)) == Some(BinaryColor::On)
            }
            Pixels::InHex(hex) => {
                let digit = char::from(hex[(2 * y + x / 4) as usize]).to_digit(16);
                digit.is_some_and(|digit| digit >> (3 - x % 4) & 1 == 1)
            }
        }
    }

    pub fn has_ink_in_row(&self, y: i32) -> bool {
        (0..self.width()).any(|x| self.is_lit(x, y))
    }

    /// The last column is the space before the next glyph, so one that has ink there takes one more.
    pub fn advance(&self) -> i32 {
        self.width() + i32::from((0..self.face.height()).any(|y| self.is_lit(self.width() - 1, y)))
    }
}

/// Its code, or that of the plain mark which phones and Macs replace with it.
const fn latin_1(character: char) -> Option<u8> {
    match character {
        ' '..='~' | '\u{a0}'..='ÿ' => Some(character as u8),
        '‘' | '’' | '‚' => Some(b'\''),
        '“' | '”' | '„' => Some(b'"'),
        '‐'..='—' | '−' => Some(b'-'),
        '\n' => Some(b' '),
        _ => None,
    }
}

/// The rows that a board needs for this text, or else the first character that has no glyph.
pub(crate) const fn least_rows(text: &str, own: &str) -> Result<usize, char> {
    let (mut rest, mut rows) = (text.as_bytes(), TINY.capitals);
    while let Some((character, later)) = split_first_char(rest) {
        let needed =
            match (latin_1(character), NARROW.hex(character, own), TINY.hex(character, own)) {
                (Some(code), ..) if split_at_byte(TALL, code).0.len() == TALL.len() => {
                    TINY.capitals
                }
                (Some(_), ..) => TINY.height(),
                (None, None, _) => return Err(character),
                (None, _, Some([b'0', b'0', ..] | [.., b'0', b'0'])) => TINY.capitals,
                (None, _, Some(_)) => TINY.height(),
                (None, _, None) => NARROW.height(),
            };
        rows = if needed > rows { needed } else { rows };
        rest = later;
    }
    Ok(rows as usize)
}

// The methods of `str` that do these two jobs cannot be called in a `const`.

/// What comes before the first `mark`, and what comes after it.
const fn split_at_byte(bytes: &[u8], mark: u8) -> (&[u8], &[u8]) {
    let mut at = 0;
    while at < bytes.len() {
        if bytes[at] == mark {
            return (bytes.split_at(at).0, bytes.split_at(at + 1).1);
        }
        at += 1;
    }
    (bytes, &[])
}

const fn split_first_char(utf8: &[u8]) -> Option<(char, &[u8])> {
    let [first, later @ ..] = utf8 else { return None };
    let (mut code, mut rest) = (*first as u32 & 0x7f >> first.leading_ones(), later);
    while let [byte @ 0x80..0xc0, later @ ..] = rest {
        (code, rest) = (code << 6 | *byte as u32 & 0x3f, later);
    }
    match char::from_u32(code) {
        Some(character) => Some((character, rest)),
        None => None,
    }
}
