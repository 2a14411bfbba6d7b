//! Patterns that are checked and measured at compile time.

use super::read::{BodySize, Result, Run};
use super::{About, Area, Extent, Orientation, Pattern};

impl<'a> Pattern<'a> {
    /// A pattern from the cells of an RLE file, with no header. In a `const` it is checked at
    /// compile time, and links none of the general reader.
    ///
    /// ```
    /// use embedded_life::Pattern;
    ///
    /// const PI: Pattern = Pattern::from_rle("3o$obo$obo!");
    /// assert_eq!((PI.width(), PI.height()), (3, 3));
    /// ```
    ///
    /// ```compile_fail,E0080
    /// const TYPO: embedded_life::Pattern = embedded_life::Pattern::from_rle("3o$0b0!");
    /// # let _ = TYPO;
    /// ```
    ///
    /// # Panics
    ///
    /// Unless it is counts, `b`, `o`, `$` and white space, then `!`, within 32,767 cells a side.
    /// For text that comes at run time, use [`parse`](Self::parse).
    pub const fn from_rle(cells: &'a str) -> Self {
        const LONGEST_SIDE: u32 = i16::MAX as u32;
        let mut x = 0;
        let mut y = 0;
        let mut count = 0;
        // The box around the live cells.
        let mut left = u32::MAX;
        let mut top = u32::MAX;
        let mut right = 0;
        let mut bottom = 0;
        let mut rest = cells.trim_ascii().as_bytes();
        while let [symbol, tail @ ..] = rest
            && !tail.is_empty()
        {
            let run = if count == 0 { 1 } else { count };
            count = match symbol {
                b'0' if count == 0 => panic!("a count in the RLE starts with 0"),
                b'0'..=b'9' => count * 10 + (*symbol - b'0') as u32,
                b'b' | b'o' | b'$' => 0,
                _ if symbol.is_ascii_whitespace() && count == 0 => 0,
                _ => panic!("the RLE may hold only counts, b, o and $, and a last !"),
            };
            if *symbol == b'o' {
                left = if x < left { x } else { left };
                top = if y < top { y } else { top };
                right = if x + run > right { x + run } else { right };
                bottom = y + 1;
            }
            match symbol {
                b'b' | b'o' => x += run,
                b'$' => {
                    x = 0;
                    y = y + run;
                }
                _ => {}
            }
            assert!((x | y | count) <= LONGEST_SIDE, "the pattern is too large");
            rest = tail;
        }
        assert!(matches!(rest, b"!") && count == 0, "the RLE must end with !");
        if bottom == 0 {
            left = 0;
            top = 0;
        }
        let width = (right - left) as usize;
        let height = (bottom - top) as usize;
        Self {
            text: cells,
            body: cells,
            decode,
            live: Area { left: left as i64, top: top as i64, width, height },
            frame: Extent { width: right as usize, height: bottom as usize },
            about: About::NOTHING,
            orientation: Orientation::AS_WRITTEN,
        }
    }
}

/// Decodes text that `from_rle` has checked, so it need not look for faults or wrappers.
fn decode<'a>(cells: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    let (mut x, mut y) = (0u16, 0u16);
    let mut count = 0;
    for symbol in cells.bytes() {
        if symbol.is_ascii_digit() {
            count = count * 10 + u16::from(symbol - b'0');
            continue;
        }
        let len = count.max(1);
        count = 0;
        match symbol {
            b'o' => {
                sink(Run { x: x.into(), y: y.into(), len: len.into(), state: 1 });
                x += len;
            }
            b'b' => x += len,
            b'$' => {
                x = 0;
                y += len;
            }
            _ => {}
        }
    }
    Ok(BodySize::Unknown)
}
