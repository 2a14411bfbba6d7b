//! Reading the shades of 32 cells at once, for the jobs that visit every cell.
//!
//! A word of a bit plane holds one digit of each of 32 cells. Transposing eight such words gives a
//! byte for each cell, and a small table turns that byte into the cell's shade.

use core::ops::Range;

use embedded_graphics::prelude::PixelColor;

use super::palette::Shade;
use super::picture::Picture;
use super::shading::{Cell, Motion, Shading};
use crate::board::{Board, shape_of};
use crate::kernel::shape::WORD_BITS;

/// A cell's code has its number in these low bits, and then whether it was alive and whether it is.
const NUMBER_BITS: usize = 4;
const CODES: usize = 1 << (NUMBER_BITS + 2);

/// Gives each cell's entry: its place among the colours of all the palettes.
pub(super) struct WordShading<'a, B, C> {
    picture: Picture<'a, B, C>,
    shading: &'a Shading<'a, B, C>,
    /// The shade for each code.
    shades: [Shade; CODES],
}

impl<'a, B: Board, C: PixelColor> WordShading<'a, B, C> {
    /// `None` unless each pixel is a cell with a shade, and every state fits a code.
    pub fn new(picture: Picture<'a, B, C>) -> Option<Self> {
        let shading = picture.shading()?;
        if picture.style.pitch() != 1 || shading.planes.dying.len() > NUMBER_BITS {
            return None;
        }
        let shades = core::array::from_fn(|code| {
            let was_alive = code >> NUMBER_BITS & 1 == 1;
            let cell = Cell {
                is_alive: code >> (NUMBER_BITS + 1) == 1,
                was_alive,
                is_dying: !was_alive && !shading.planes.dying.is_empty(),
                number: code % (1 << NUMBER_BITS),
            };
            shading.planes.shade(cell, shading.is_cross_fading())
        });
        Some(Self { picture, shading, shades })
    }

    /// The colour of each entry.
    pub fn colors(&self) -> &'a [C] {
        self.shading.palettes.as_flattened()
    }

    /// The entries of some columns of row `y`, as far as the end of the first one's word.
    pub fn read<'e>(
        &self,
        columns: Range<usize>,
        y: usize,
        entries: &'e mut [u16; WORD_BITS],
    ) -> &'e [u16] {
        let left = columns.start - columns.start % WORD_BITS;
        let wanted = columns.start - left..(columns.end - left).min(WORD_BITS);
        let word = y * shape_of(self.picture.board).row_words() + left / WORD_BITS;
        let mut codes = self.codes(word);
        let hue_digit = |digit: usize| {
            self.shading.planes.hues.get(digit).map_or(0, |plane| plane.words()[word])
        };
        let mut hues = [hue_digit(0), hue_digit(1), hue_digit(2), hue_digit(3), 0, 0, 0, 0];
        let (codes, hues) = (transpose(&mut codes), transpose(&mut hues));
        let (codes, hues) = (codes.as_flattened(), hues.as_flattened());

        let (eights, _) = entries.as_chunks_mut::<8>();
        for (byte, eight) in eights[..wanted.end.div_ceil(8)].iter_mut().enumerate() {
            self.look_up(
                eight,
                codes[byte..].first_chunk().unwrap(),
                hues[byte..].first_chunk().unwrap(),
            );
        }
        if let Motion::ChangeOver(change_over) = self.shading.motion {
            for x in wanted.clone() {
                let code = codes[x % 8 * 4 + x / 8];
                let at_rest = self.shades[usize::from(code) % CODES];
                if at_rest != Shade::DEAD {
                    entries[x] -= at_rest.index() as u16;
                    entries[x] += change_over.shade(at_rest, left + x, y).index() as u16;
                }
            }
        }
        &entries[wanted]
    }

    /// The entries of eight cells, which have every fourth byte.
    #[inline(never)]
    fn look_up(&self, entries: &mut [u16; 8], codes: &[u8; 29], hues: &[u8; 29]) {
        each_of_eight(
            #[inline(always)]
            |cell| {
                let shade = self.shades[usize::from(codes[4 * cell]) % CODES];
                entries[cell] = (usize::from(hues[4 * cell]) * Shade::COUNT + shade.index()) as u16;
            },
        );
    }

    /// The binary digits of the codes of one word's cells, the lowest first.
    fn codes(&self, word: usize) -> [u32; 8] {
        let is_alive = self.picture.board.words()[word];
        let was_alive = if self.shading.is_cross_fading() {
            self.picture.before.words()[word]
        } else {
            is_alive
        };
        let states = self.shading.states();
        let is_dying = if states.is_empty() { 0 } else { !was_alive };
        let mut digits = [0, 0, 0, 0, was_alive, is_alive, 0, 0];
        for (digits, plane) in digits.iter_mut().zip(self.shading.planes.ages) {
            *digits = plane.words()[word] & !is_dying;
        }
        for (digits, plane) in digits.iter_mut().zip(states) {
            *digits |= plane.words()[word] & is_dying;
        }
        digits
    }
}

/// Mirrors each 8x8 block of bits in its diagonal. If word `n` held digit `n` of 32 cells, then
/// cell `x` is afterwards byte `x / 8` of word `x % 8`.
#[inline(always)]
fn transpose(words: &mut [u32; 8]) -> [[u8; 4]; 8] {
    /// In blocks of `size` bits, swaps the odd blocks of one word with the even ones of another.
    #[inline(always)]
    fn exchange(words: &mut [u32; 8], first: usize, size: usize) {
        let even_blocks = u32::MAX / ((1 << size) + 1);
        let differences = (words[first] >> size ^ words[first + size]) & even_blocks;
        words[first] ^= differences << size;
        words[first + size] ^= differences;
    }
    #[inline(always)]
    fn exchange_four(words: &mut [u32; 8], [a, b, c, d]: [usize; 4], size: usize) {
        exchange(words, a, size);
        exchange(words, b, size);
        exchange(words, c, size);
        exchange(words, d, size);
    }
    exchange_four(words, [0, 2, 4, 6], 1);
    exchange_four(words, [0, 1, 4, 5], 2);
    exchange_four(words, [0, 1, 2, 3], 4);
    let bytes = |word: usize| words[word].to_le_bytes();
    [bytes(0), bytes(1), bytes(2), bytes(3), bytes(4), bytes(5), bytes(6), bytes(7)]
}

/// A loop that is written out. On a small chip, the steps of this one would cost as much as its work.
#[inline(always)]
fn each_of_eight(mut work: impl FnMut(usize)) {
    work(0);
    work(1);
    work(2);
    work(3);
    work(4);
    work(5);
    work(6);
    work(7);
}
