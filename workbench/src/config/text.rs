//! An act's text: from what was typed, to the characters and the glyphs that a wall writes.

use std::collections::BTreeSet;

use embedded_graphics::{image::GetPixel, mono_font::MonoFont, prelude::*};
use embedded_graphics_unicodefonts::{MONO_4X6, MONO_5X8, MONO_6X10};
use embedded_life::show::Act;
use unicode_normalization::UnicodeNormalization;

/// In the order of [`Act::text_with`].
const FACES: [MonoFont<'_>; 3] = [MONO_6X10, MONO_5X8, MONO_4X6];

/// The font has no star, and its smile cannot be made out on LEDs.
const SYMBOLS: [&str; 2] = [
    "★:002020f8707050880000:0020f87070508800:40e040a00000\n",
    "☺:00505050008888700000:0050500088700000:a0a000a04000\n",
];

pub(super) struct ActText {
    pub text: String,
    pub glyphs: String,
}

/// A character that the font lacks stays in the text, where the wall's check finds it.
pub(super) fn read(typed: &str) -> ActText {
    let mut text = String::new();
    for character in typed.replace("\r\n", "\n").trim_end_matches('\n').nfc() {
        match character {
            '❤' | '♡' | '💕' | '💖' | '💗' | '💙'..='💜' | '🧡' => text.push('♥'),
            '⭐' | '☆' | '🌟' => text.push('★'),
            '🙂' | '😊' | '😀' | '😃' | '😄' | '☻' => text.push('☺'),
            '…' => text += "...",
            '\t' | '\u{2000}'..='\u{200a}' | '\u{202f}' => text.push(' '),
            // These only say how to draw their neighbours.
            '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{feff}' | '\u{ad}' => {}
            _ => text.push(character),
        }
    }
    let glyphs = BTreeSet::from_iter(text.chars()).into_iter().filter_map(line_for).collect();
    ActText { text, glyphs }
}

/// `None` if every firmware has it already, or if no face has it.
fn line_for(character: char) -> Option<String> {
    Act::text(&character.to_string()).missing_glyph()?;
    // Hebrew is in the font, but would come out backwards.
    if ('\u{590}'..='\u{5ff}').contains(&character)
        || unicode_normalization::char::is_combining_mark(character)
    {
        return None;
    }
    let symbol =
        SYMBOLS.iter().find(|line| line.starts_with(character)).map(|&line| line.to_owned());
    symbol.or_else(|| {
        let [large, narrow, tiny] =
            FACES.map(|face| distinct_rows(&face, character).unwrap_or_default());
        (!narrow.is_empty()).then(|| format!("{character}:{large}:{narrow}:{tiny}\n"))
    })
}

/// `None` too if the face is so small that it draws the letter without its accent.
fn distinct_rows(face: &MonoFont<'_>, character: char) -> Option<String> {
    let plain = character.nfd().next().filter(|&letter| letter != character);
    rows(face, character)
        .filter(|own| plain.and_then(|letter| rows(face, letter)).as_ref() != Some(own))
}

fn rows(face: &MonoFont<'_>, character: char) -> Option<String> {
    let index = face.glyph_mapping.index(character) as u32;
    if index == face.glyph_mapping.index(char::REPLACEMENT_CHARACTER) as u32 {
        return None;
    }
    let (size, columns) =
        (face.character_size, face.image.size().width / face.character_size.width);
    let corner = Point::zero() + Size::new(index % columns, index / columns).component_mul(size);
    let bit = |x, y| {
        u8::from(face.image.pixel(corner + Size::new(x, y)).is_some_and(|pixel| pixel.is_on()))
            << (7 - x)
    };
    Some(
        (0..size.height)
            .map(|y| format!("{:02x}", (0..size.width).map(|x| bit(x, y)).sum::<u8>()))
            .collect(),
    )
}
