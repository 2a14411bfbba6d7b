//! Inherited colour: each cell carries a hue, and a newborn takes its parents'.
//!
//! A hue is a number of up to four bits, kept in bit planes beside the board. It only colours the
//! picture, and never changes which cells live. A [`Player`](crate::Player) that has hues calls
//! these functions itself. They are public for cells that are stepped elsewhere.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::RgbColor;

use super::palette::{Palette, SETTLED, Shade};
use super::style::{ShowColor, Style};
use super::theme::Blend;
use super::word_shading::each_of_eight;
use crate::board::sealed::Seal;
use crate::board::{Board, shape_of};
use crate::kernel::shape::{Shape, WORD_BITS};
use crate::rule::Edges;

/// The most planes, which give 16 hues.
pub const MAX_BITS: usize = 4;

/// A new hue gets its chance once in this many generations, and is given out for a few of them.
const MUTATION_INTERVAL: u32 = 16;
const MUTATION_LENGTH: u32 = 4;
/// The side of the spot where it starts, or less on a small board. A quarter of that must be alive.
const MUTATION_SIDE: usize = 6;
/// Hues that have this share of the live cells are given a rival at once.
const RULING_PERCENT: u32 = 60;
/// That takes this many live cells, so that a lone glider keeps its colour.
const LEAST_RULED: u32 = 6;
const SPOTS_TRIED: u32 = 4;
const SAMPLED_WORDS: usize = 24;

/// Gives the shades at rest one hue, with a paler glow and a dimmer trail, on a style's background.
pub(super) fn load_palette<C: ShowColor>(
    palette: &mut Palette<C>,
    alive: Rgb888,
    style: &Style<C>,
) {
    let dead = style.dead.into();
    let newborn = Blend::new(1, 4).of(alive, Rgb888::WHITE);
    let trail = Blend::new(7, 16).of(dead, alive);
    for step in 0..=SETTLED {
        let blend = Blend::new(step.into(), SETTLED.into());
        palette[Shade::at_rest(true, step)] = blend.of(newborn, alive).into();
        palette[Shade::at_rest(false, step)] = blend.of(trail, dead).into();
    }
    palette[Shade::GAP] = style.gap_color;
}

/// Covers the planes with patches of hue, as a new game starts. `seed` chooses them. With
/// `is_mirrored` they have every symmetry that a soup can have.
pub fn scatter(planes: &mut [impl Board], seed: u32, is_mirrored: bool) {
    let Some(shape) = planes.first().map(shape_of) else { return };
    // A power of two, since small chips divide slowly.
    let patch_shift = (shape.width.min(shape.height) / 4).max(2).ilog2();
    let patch_of =
        |at: usize, len: usize| if is_mirrored { at.min(len - 1 - at) } else { at } >> patch_shift;
    for y in 0..shape.height {
        let down = patch_of(y, shape.height);
        if y > 0 && down == patch_of(y - 1, shape.height) {
            let above = (y - 1) * shape.row_words()..y * shape.row_words();
            for plane in &mut *planes {
                plane.words_mut(Seal).copy_within(above.clone(), above.end);
            }
            continue;
        }
        for x in 0..shape.width {
            let across = patch_of(x, shape.width);
            let (a, b) =
                if is_mirrored { (across.min(down), across.max(down)) } else { (across, down) };
            set_hue(planes, x, y, scramble(scramble(seed ^ a as u32) ^ b as u32));
        }
    }
}

/// Call this just before each step. Every dead cell next to a live one takes the hue that it would
/// be born with, so that whichever of them are born have it.
///
/// That is the hue of most of its live neighbours, or in a tie one of theirs. Now and then a small
/// crowded spot, and its mirror images, gets a new hue instead, and at once if one part of the
/// spectrum is taking over.
///
/// # Panics
///
/// If the boards differ in size, or there are more than [`MAX_BITS`] planes.
pub fn pass_on<B: Board>(board: &B, planes: &mut [B], edges: Edges, generation: u64) {
    let shape = shape_of(board);
    assert!(planes.len() <= MAX_BITS && planes.iter().all(|plane| shape_of(plane) == shape));
    let tie_breaks = scramble(generation as u32);
    let row_words = shape.row_words();
    let wraps = edges == Edges::Wrap;
    let last_digit = planes.len().saturating_sub(1);
    for word in 0..row_words {
        let column = Column::new(shape, word, wraps);
        // The three rows round the one in hand. A vote is blind to their order, so each new row
        // simply takes the oldest one's place.
        let mut live: Block = [[0; 3]; 3];
        let mut digits: [Block; MAX_BITS] = [[[0; 3]; 3]; MAX_BITS];
        let mut oldest = 0;
        for step in 0..shape.height + 2 {
            let is_across_edge = step == 0 || step > shape.height;
            let y = if step == 0 {
                shape.height - 1
            } else if is_across_edge {
                0
            } else {
                step - 1
            };
            live[oldest] =
                if is_across_edge && !wraps { [0; 3] } else { column.three(board.words(), y) };
            for (block, plane) in digits.iter_mut().zip(&*planes) {
                block[oldest] = column.three(plane.words(), y);
            }
            oldest = if oldest == 2 { 0 } else { oldest + 1 };

            let Some(middle) = step.checked_sub(2) else { continue };
            let i = middle * row_words + word;
            let [[a, b, c], [d, e, f], [g, h, j]] = live;
            let newborns = (a | b | c | d | e | f | g | h | j) & !board.words()[i] & column.cells;
            if newborns == 0 {
                continue;
            }
            let mut parents = [[a, b, c], [d, e, f], [g, h, j]];
            for (digit, (plane, block)) in planes.iter_mut().zip(&digits).enumerate() {
                let chosen = vote(&parents, block, (tie_breaks >> digit & 1).wrapping_neg());
                if digit < last_digit {
                    strike_off(&mut parents, block, chosen);
                }
                let digits = &mut plane.words_mut(Seal)[i];
                *digits = (*digits & !newborns) | (chosen & newborns);
            }
        }
    }
    mutate(board, planes, generation as u32);
}

/// For each cell of one word, the 3x3 block round it in a plane.
type Block = [[u32; 3]; 3];

/// Chooses one binary digit of the hue, by a majority of the parents.
#[inline(never)]
fn vote(parents: &Block, digits: &Block, tie_break: u32) -> u32 {
    let (parents, digits) = (parents.as_flattened(), digits.as_flattened());
    // Each side's votes, counted as far as two.
    let (mut one_for, mut two_for) = (0, 0);
    let (mut one_against, mut two_against) = (0, 0);
    each_of_nine(
        #[inline(always)]
        |i| {
            let is_for = parents[i] & digits[i];
            two_for |= one_for & is_for;
            one_for |= is_for;
        },
    );
    // A Cortex-M0 has too few registers to count both sides at once, and this keeps it from trying.
    let (parents, digits) = core::hint::black_box((
        parents.first_chunk::<9>().unwrap(),
        digits.first_chunk::<9>().unwrap(),
    ));
    each_of_nine(
        #[inline(always)]
        |i| {
            let is_against = parents[i] & !digits[i];
            two_against |= one_against & is_against;
            one_against |= is_against;
        },
    );
    let wins = (two_for & !two_against) | (one_for & !one_against);
    let loses = (two_against & !two_for) | (one_against & !one_for);
    wins | (tie_break & !loses)
}

/// Takes the next vote from the parents that lost this one. So the digits together are always the
/// hue of some parent.
#[inline(never)]
fn strike_off(parents: &mut Block, digits: &Block, chosen: u32) {
    let (parents, digits) = (parents.as_flattened_mut(), digits.as_flattened());
    each_of_nine(
        #[inline(always)]
        |i| parents[i] &= !(digits[i] ^ chosen),
    );
}

#[inline(always)]
#[allow(clippy::redundant_closure, reason = "only a closure can be marked to be inlined")]
fn each_of_nine(mut work: impl FnMut(usize)) {
    each_of_eight(
        #[inline(always)]
        |i| work(i),
    );
    work(8);
}

/// One word of each row, and where its neighbours to the left and right lie.
struct Column {
    row_words: usize,
    /// Along a row: the word before, its own, and the one after.
    words: [usize; 3],
    /// The place of the last cell in the word before.
    last_before: u32,
    /// Its first cell and its last, each if it has a neighbour in another word.
    first: u32,
    last: u32,
    /// The bits that are cells.
    cells: u32,
}

impl Column {
    fn new(shape: Shape, word: usize, wraps: bool) -> Self {
        let row_words = shape.row_words();
        let (is_first, is_last) = (word == 0, word + 1 == row_words);
        let last_in = |is_last| if is_last { shape.last_bit() as u32 } else { u32::BITS - 1 };
        Self {
            row_words,
            words: [
                if is_first { row_words - 1 } else { word - 1 },
                word,
                if is_last { 0 } else { word + 1 },
            ],
            last_before: last_in(is_first),
            first: u32::from(wraps || !is_first),
            last: u32::from(wraps || !is_last) << last_in(is_last),
            cells: if is_last { shape.last_word_mask() } else { u32::MAX },
        }
    }

    /// For each of its cells in row `y`: the one to the left, itself, and the one to the right.
    #[inline(always)]
    fn three(&self, plane: &[u32], y: usize) -> [u32; 3] {
        let word = |along: usize| plane[y * self.row_words + self.words[along]];
        let own = word(1);
        [
            own << 1 | (word(0) >> self.last_before & self.first),
            own,
            own >> 1 | ((word(2) & 1) * self.last),
        ]
    }
}

/// Gives a new hue to the dead cells of one crowded spot and its mirror images, if that is due.
fn mutate<B: Board>(board: &B, planes: &mut [B], generation: u32) {
    let (width, height) = (board.width(), board.height());
    let side = (width.min(height) / 2 - usize::from(width.min(height) > 3)).clamp(1, MUTATION_SIDE);
    let (hue, seed, tries) = match opposite_of_ruling_hue(board, planes) {
        // The board cannot wait for one spot to grow crowded, so each generation tries others.
        Some(opposite) => (opposite, generation, SPOTS_TRIED),
        None if generation % MUTATION_INTERVAL >= MUTATION_INTERVAL - MUTATION_LENGTH => {
            let seed = generation / MUTATION_INTERVAL;
            (scramble(seed ^ 0x5eed), seed, 1)
        }
        None => return,
    };
    let shape = shape_of(board);
    let live = board.words();
    let is_crowded = |left, top| {
        let mut count = 0;
        for_words_in_square(shape, (left, top), side, |i, cells| {
            count += (live[i] & cells).count_ones() as usize;
        });
        count >= (side * side / 4).max(2)
    };
    let spot = |attempt| {
        let random = scramble(scramble(seed) ^ attempt);
        (
            (random & 0x3fff) as usize % (width + 1 - side),
            (random >> 18) as usize % (height + 1 - side),
        )
    };
    let Some((left, top)) = (0..tries).map(spot).find(|&(left, top)| is_crowded(left, top)) else {
        return;
    };
    for top in [top, height - side - top] {
        for left in [left, width - side - left].into_iter().filter(|&left| is_crowded(left, top)) {
            for (digit, plane) in planes.iter_mut().enumerate() {
                let (digits, wanted) = (plane.words_mut(Seal), (hue >> digit & 1).wrapping_neg());
                for_words_in_square(shape, (left, top), side, |i, cells| {
                    digits[i] ^= (digits[i] ^ wanted) & cells & !live[i];
                });
            }
        }
    }
}

/// Visits each word that a small square of cells lies in, with the bits that are its own.
#[inline(always)]
fn for_words_in_square(
    shape: Shape,
    (left, top): (usize, usize),
    side: usize,
    mut visit: impl FnMut(usize, u32),
) {
    let columns = ((1u64 << side) - 1) << (left % WORD_BITS);
    let (in_first_word, in_next_word) = (columns as u32, (columns >> WORD_BITS) as u32);
    for y in top..top + side {
        let i = y * shape.row_words() + left / WORD_BITS;
        visit(i, in_first_word);
        if in_next_word != 0 {
            visit(i + 1, in_next_word);
        }
    }
}

/// If most live cells have hues from one quarter of the ring, a hue from the far side of it.
fn opposite_of_ruling_hue<B: Board>(board: &B, planes: &[B]) -> Option<u32> {
    let [lower @ .., second, first] = planes else { return None };
    let mut quarters = [0; 4];
    // A large board is judged by a sample of its words.
    let words = board.words();
    for i in (0..words.len()).step_by((words.len() / SAMPLED_WORDS) | 1) {
        let (first, second) = (first.words()[i], second.words()[i]);
        let in_quarter = [!first & !second, !first & second, first & !second, first & second];
        for (count, cells) in quarters.iter_mut().zip(in_quarter) {
            *count += (words[i] & cells).count_ones();
        }
    }
    let population: u32 = quarters.iter().sum();
    let ruling = quarters.iter().position(|&count| 100 * count > RULING_PERCENT * population)?;
    (population >= LEAST_RULED).then_some((ruling as u32 ^ 0b10) << lower.len())
}

/// The hue is the lowest bits of `bits`.
fn set_hue(planes: &mut [impl Board], x: usize, y: usize, bits: u32) {
    for (digit, plane) in planes.iter_mut().enumerate() {
        plane.set(x, y, bits >> digit & 1 == 1);
    }
}

/// Chance that takes nothing from the caller's generator, so that hues never change a game.
pub(crate) fn scramble(number: u32) -> u32 {
    let mixed = (number ^ number >> 16).wrapping_add(1).wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca77);
    mixed ^ mixed >> 16
}
