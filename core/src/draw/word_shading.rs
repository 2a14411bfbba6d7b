//! Reading the shades of 32 cells at once, for the jobs that visit every cell.
//!
//! A word of a bit plane holds one digit of each of 32 cells. Transposing eight such words gives a
//! byte for each cell: its code. The low bits of that give its shade, and the high bits are its hue.

use core::ops::Range;

use embedded_graphics::prelude::PixelColor;

use super::palette::{Counts, Shade};
use super::picture::Picture;
use super::shading::{Cell, Motion, Planes, Shading};
use super::spans::first_set_bit;
use crate::board::sealed::Seal;
use crate::board::{Board, shape_of};
use crate::kernel::shape::WORD_BITS;

/// From its lowest bit up, a code has the cell's number, whether it was alive, and its hue.
const CODE_BITS: usize = 8;
/// With fewer than 16 hues, a number may have one more bit than this.
const NUMBER_BITS: usize = 3;
const MAX_SHADES: usize = 1 << (NUMBER_BITS + 2);

/// What the codes of one frame mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct Codes {
    /// Where the hue starts in a code.
    hue_shift: usize,
    /// For the bits below that: the shade of a cell that is neither being born nor dying.
    shades: [Shade; MAX_SHADES],
}

impl Codes {
    /// `None` unless all of a cell's digits fit a code.
    #[inline(never)]
    pub fn new<B>(planes: &Planes<'_, B>, is_cross_fading: bool) -> Option<Self> {
        let number_bits = planes.ages.len().max(planes.dying.len()).max(NUMBER_BITS);
        let hue_shift = number_bits + 1;
        if 1 << hue_shift > MAX_SHADES || hue_shift + planes.hues.len() > CODE_BITS {
            return None;
        }
        let mut shades = [Shade::DEAD; MAX_SHADES];
        for (code, shade) in shades[..1 << hue_shift].iter_mut().enumerate() {
            let is_alive = code >> number_bits == 1;
            let is_dying = !is_alive && !planes.dying.is_empty();
            let number = code % (1 << number_bits);
            let cell = Cell { is_alive, was_alive: is_alive, is_dying, number };
            *shade = planes.shade(cell, is_cross_fading);
        }
        Some(Self { hue_shift, shades })
    }

    #[inline(always)]
    fn shade_of(&self, code: u8) -> Shade {
        self.shades[usize::from(code) & ((1 << self.hue_shift) - 1) & (MAX_SHADES - 1)]
    }

    /// The entries of eight cells, which have every fourth byte.
    #[inline(never)]
    fn look_up(&self, entries: &mut [u16; 8], codes: &[u8; 29]) {
        each_of_eight(
            #[inline(always)]
            |cell| {
                let code = codes[4 * cell];
                let hue = usize::from(code) >> self.hue_shift;
                entries[cell] = (hue * Shade::COUNT + self.shade_of(code).index()) as u16;
            },
        );
    }
}

/// Gives each cell's entry: its index among the colours of all the palettes.
pub(super) struct WordShading<'a, B, C> {
    picture: Picture<'a, B, C>,
    shading: &'a Shading<'a, B, C>,
    codes: &'a Codes,
}

impl<'a, B: Board, C: PixelColor> WordShading<'a, B, C> {
    /// `None` unless cells have shades, and all of a cell's digits fit a code.
    #[inline]
    pub fn new(picture: Picture<'a, B, C>) -> Option<Self> {
        let shading = picture.shading()?;
        Some(Self { picture, shading, codes: shading.codes.as_ref()? })
    }

    /// The colour of each entry.
    pub fn colors(&self) -> &'a [C] {
        self.shading.palettes.as_flattened()
    }

    /// Counts each cell as `weight` of its entry. The counts must start as zeros.
    pub fn count(&self, weight: u32, counts: &mut [Counts]) {
        if let Motion::None = self.shading.motion {
            let by_code = counts.as_flattened_mut();
            // Where there is room for any code, no index need be checked.
            let spare_bits = match by_code.first_chunk_mut::<256>() {
                Some(by_code) => self.for_each_code(|code| by_code[usize::from(code)] += 1),
                None => self.for_each_code(|code| by_code[usize::from(code)] += 1),
            };
            by_code[0] -= spare_bits;
            return self.codes_to_entries(weight, counts);
        }
        let (width, height) = (self.picture.board.width(), self.picture.board.height());
        let mut entries = [0; WORD_BITS];
        for y in 0..height {
            for left in (0..width).step_by(WORD_BITS) {
                for &entry in self.read(left..width, y, &mut entries) {
                    counts.as_flattened_mut()[usize::from(entry)] += weight;
                }
            }
        }
    }

    /// With nothing in motion, a cell's place does not matter, and it need not be looked up.
    /// Returns how many of the codes were zeros from past the end of a row.
    #[inline(never)]
    fn for_each_code(&self, mut visit: impl FnMut(u8)) -> u32 {
        let shape = shape_of(self.picture.board);
        let mut spare_bits = 0;
        for y in 0..shape.height {
            for (word, left) in (y * shape.row_words()..).zip((0..shape.width).step_by(WORD_BITS)) {
                let bits_of = |plane: &B| plane.word(word, Seal);
                let mut digits = self.digits(bits_of, bits_of(self.picture.board));
                let cells = (shape.width - left).min(WORD_BITS);
                let codes = transpose(&mut digits);
                for byte in 0..cells.div_ceil(8) {
                    let codes: &[u8; 29] = codes.as_flattened()[byte..].first_chunk().unwrap();
                    each_of_eight(
                        #[inline(always)]
                        |cell| visit(codes[4 * cell]),
                    );
                }
                spare_bits += (cells.next_multiple_of(8) - cells) as u32;
            }
        }
        spare_bits
    }

    /// Moves counts by code to their entries. Those of each hue lie further on, so the last goes first.
    fn codes_to_entries(&self, weight: u32, counts: &mut [Counts]) {
        let codes = 1 << self.codes.hue_shift;
        for hue in (0..1 << self.shading.planes.hues.len()).rev() {
            let mut by_code = [0; MAX_SHADES];
            by_code[..codes]
                .swap_with_slice(&mut counts.as_flattened_mut()[hue * codes..][..codes]);
            for (count, &shade) in by_code[..codes].iter().zip(&self.codes.shades) {
                counts[hue][shade] += count * weight;
            }
        }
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
        self.entries_of(|plane| plane.word(word, Seal), wanted, |x| (left + x, y), entries)
    }

    /// The same for up to 32 rows of column `x`. Each plane's bits are first gathered into one word.
    pub fn read_column<'e>(
        &self,
        x: usize,
        rows: Range<usize>,
        entries: &'e mut [u16; WORD_BITS],
    ) -> &'e [u16] {
        let row_words = shape_of(self.picture.board).row_words();
        let words =
            rows.start * row_words + x / WORD_BITS..(rows.end - 1) * row_words + x / WORD_BITS + 1;
        let bits_of = |plane: &B| gather(&plane.words()[words.clone()], row_words, x % WORD_BITS);
        self.entries_of(bits_of, 0..rows.len(), |y| (x, rows.start + y), entries)
    }

    /// The entries of the `wanted` ones of 32 cells. `bits_of` gives their bits in a plane, and
    /// `place_of` where each lies.
    #[inline(always)]
    fn entries_of<'e>(
        &self,
        bits_of: impl Fn(&B) -> u32,
        wanted: Range<usize>,
        place_of: impl Fn(usize) -> (usize, usize),
        entries: &'e mut [u16; WORD_BITS],
    ) -> &'e [u16] {
        let is_alive = bits_of(self.picture.board);
        let was_alive = match self.shading.motion {
            Motion::CrossFade => bits_of(self.picture.before),
            Motion::None | Motion::ChangeOver(_) => is_alive,
        };
        let codes = transpose(&mut self.digits(bits_of, was_alive));
        let codes = codes.as_flattened();

        let (eights, _) = entries.as_chunks_mut::<8>();
        for byte in wanted.start / 8..wanted.end.div_ceil(8).min(eights.len()) {
            self.codes.look_up(&mut eights[byte], codes[byte..].first_chunk().unwrap());
        }
        // The other shades of cells in motion are found one cell at a time.
        let shade_at = |x: usize| self.codes.shade_of(codes[x % 8 * 4 + x / 8 % 4]);
        let mut reshade = |x: usize, from: Shade, to: Shade| {
            let entry = &mut entries[x % WORD_BITS];
            *entry = *entry - from.index() as u16 + to.index() as u16;
        };
        match self.shading.motion {
            Motion::None => {}
            Motion::CrossFade => {
                let mut switching = is_alive ^ was_alive;
                while switching != 0 {
                    let x = first_set_bit(switching);
                    switching &= switching - 1;
                    if wanted.contains(&x) {
                        reshade(x, shade_at(x), shade_at(x).switching());
                    }
                }
            }
            Motion::ChangeOver(change_over) => {
                for x in wanted.clone() {
                    let at_rest = shade_at(x);
                    if at_rest != Shade::DEAD {
                        let (column, row) = place_of(x);
                        reshade(x, at_rest, change_over.shade(at_rest, column, row));
                    }
                }
            }
        }
        &entries[wanted]
    }

    /// The binary digits of the codes of one word's cells, the lowest first.
    #[inline(always)]
    fn digits(&self, bits_of: impl Fn(&B) -> u32, was_alive: u32) -> [u32; CODE_BITS] {
        let states = self.shading.states();
        let is_dying = if states.is_empty() { 0 } else { !was_alive };
        let (ages, hues) = (self.shading.planes.ages, self.shading.planes.hues);
        let digit = |planes: &[B], n: usize| planes.get(n).map_or(0, &bits_of);
        let number = |n| (digit(ages, n) & !is_dying) | (digit(states, n) & is_dying);
        let [n0, n1, n2] = [number(0), number(1), number(2)];
        let [h0, h1, h2] = [digit(hues, 0), digit(hues, 1), digit(hues, 2)];
        if self.codes.hue_shift == NUMBER_BITS + 1 {
            [n0, n1, n2, was_alive, h0, h1, h2, digit(hues, 3)]
        } else {
            [n0, n1, n2, number(3), was_alive, h0, h1, h2]
        }
    }
}

/// One bit of every `stride`th word, the first word's lowest.
#[inline(never)]
fn gather(words: &[u32], stride: usize, bit: usize) -> u32 {
    let mut gathered = 0;
    let mut i = words.len().wrapping_sub(1);
    while let Some(word) = words.get(i) {
        gathered = gathered << 1 | word >> bit & 1;
        i = i.wrapping_sub(stride);
    }
    gathered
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
pub(super) fn each_of_eight(mut work: impl FnMut(usize)) {
    work(0);
    work(1);
    work(2);
    work(3);
    work(4);
    work(5);
    work(6);
    work(7);
}
