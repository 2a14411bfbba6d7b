//! Inherited colour: each cell carries a hue, and a newborn takes its parents'.
//!
//! A hue is a number of up to four bits, kept in bit planes beside the board. It only colours the
//! picture, and never changes which cells live. A [`Player`](crate::Player) that has hues calls
//! these functions itself. They are public for cells that are stepped elsewhere.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::RgbColor;

use super::theme::{Theme, blend, rgb};
use crate::board::sealed::Seal;
use crate::board::{Board, shape_of};
use crate::kernel::shape::WORD_BITS;
use crate::kernel::table::pad;
use crate::rule::Edges;

/// The most planes, which give 16 hues.
pub const MAX_BITS: usize = 4;

/// A new hue gets its chance once in this many generations, and is given out for a few of them.
const MUTATION_INTERVAL: u64 = 16;
const MUTATION_LENGTH: u64 = 4;
const MUTATION_SIDE: usize = 6;
/// It needs a crowd to start in, so that a lone ship keeps its colour.
const MUTATION_CROWD: usize = 11;

/// The colours that hues stand for: a ring through four of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spectrum([Rgb888; 4]);

impl Spectrum {
    /// All round the colour wheel.
    pub const RAINBOW: Self = Self([rgb(0xff2030), rgb(0xffd000), rgb(0x00e0a0), rgb(0x6040ff)]);
    /// Gold, red, magenta and violet.
    pub const SUNSET: Self = Self([rgb(0xffc020), rgb(0xff3018), rgb(0x8030ff), rgb(0xff30a0)]);
    /// Lime, green, cyan and blue, with a little violet.
    pub const LAGOON: Self = Self([rgb(0xc0ff20), rgb(0x00e090), rgb(0x8040ff), rgb(0x00b0ff)]);
    /// Cyan, blue, pink and amber.
    pub const NEON: Self = Self([rgb(0x00f0ff), rgb(0x5040ff), rgb(0xff20b0), rgb(0xffb020)]);

    /// A ring through these colours, and back from the last to the first.
    pub const fn new(colors: [Rgb888; 4]) -> Self {
        Self(colors)
    }

    /// The colour of one of `count` hues, which are spread evenly round the ring.
    pub fn color(&self, hue: usize, count: usize) -> Rgb888 {
        let sixteenths = hue % count.max(1) * 16 / count.max(1);
        blend(self.0[sixteenths / 4], self.0[(sixteenths / 4 + 1) % 4], sixteenths % 4, 4)
    }

    /// That hue with a paler glow and a dimmer trail, on a background of `dead`.
    pub(super) fn theme(&self, hue: usize, count: usize, dead: Rgb888) -> Theme {
        let alive = self.color(hue, count);
        Theme::new(alive, dead)
            .with_ages(blend(alive, Rgb888::WHITE, 1, 4), blend(dead, alive, 7, 16))
    }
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
/// crowded spot, and its mirror images, gets a new hue instead. So no hue takes over for good.
///
/// # Panics
///
/// If the boards differ in size, or there are more than [`MAX_BITS`] planes.
pub fn pass_on<B: Board>(board: &B, planes: &mut [B], edges: Edges, generation: u64) {
    let shape = shape_of(board);
    assert!(planes.len() <= MAX_BITS && planes.iter().all(|plane| shape_of(plane) == shape));
    let tie_breaks = scramble(generation as u32);
    for y in 0..shape.height {
        for word in 0..shape.row_words() {
            let i = y * shape.row_words() + word;
            let mut parents = neighbours(board, word, y, edges);
            let spare = if word + 1 == shape.row_words() { !shape.last_word_mask() } else { 0 };
            let newborns =
                parents.iter().fold(0, |any, cells| any | cells) & !(board.words()[i] | spare);
            if newborns == 0 {
                continue;
            }
            for (digit, plane) in planes.iter_mut().enumerate() {
                let tie_break = (tie_breaks >> digit & 1).wrapping_neg();
                let chosen = vote(&mut parents, &neighbours(plane, word, y, edges), tie_break);
                let digits = &mut plane.words_mut(Seal)[i];
                *digits = (*digits & !newborns) | (chosen & newborns);
            }
        }
    }
    if generation % MUTATION_INTERVAL >= MUTATION_INTERVAL - MUTATION_LENGTH {
        mutate(board, planes, scramble((generation / MUTATION_INTERVAL) as u32 ^ 0x5eed));
    }
}

/// Chooses one binary digit of the hue by majority, and strikes off the parents that disagree.
/// So the digits together are always the hue of some parent.
#[inline]
fn vote(parents: &mut [u32; 8], digits: &[u32; 8], tie_break: u32) -> u32 {
    // Each side's votes, counted as far as two.
    let (mut one_for, mut two_for) = (0, 0);
    let (mut one_against, mut two_against) = (0, 0);
    for (parent, digit) in parents.iter().zip(digits) {
        two_for |= one_for & parent & digit;
        one_for |= parent & digit;
        two_against |= one_against & parent & !digit;
        one_against |= parent & !digit;
    }
    let wins = (two_for & !two_against) | (one_for & !one_against);
    let loses = (two_against & !two_for) | (one_against & !one_for);
    let chosen = wins | (tie_break & !loses);
    for (parent, digit) in parents.iter_mut().zip(digits) {
        *parent &= !(digit ^ chosen);
    }
    chosen
}

/// For each cell of one word, its eight neighbours in a plane.
fn neighbours(plane: &impl Board, word: usize, y: usize, edges: Edges) -> [u32; 8] {
    let shape = shape_of(plane);
    let line = |y: Option<usize>| {
        let mut words = [0; 3];
        if let Some(y) = y {
            pad(&mut words, plane.row(y), word, 1, shape, edges);
        }
        let [before, middle, after] = words;
        [middle << 1 | before >> (WORD_BITS - 1), middle, middle >> 1 | after << (WORD_BITS - 1)]
    };
    let wraps = edges == Edges::Wrap;
    let [a, b, c] = line(if y > 0 { Some(y - 1) } else { wraps.then_some(shape.height - 1) });
    let [d, _, e] = line(Some(y));
    let [f, g, h] = line(if y + 1 < shape.height { Some(y + 1) } else { wraps.then_some(0) });
    [a, b, c, d, e, f, g, h]
}

fn mutate<B: Board>(board: &B, planes: &mut [B], random: u32) {
    let (width, height) = (board.width(), board.height());
    let left = (random >> 4 & 0x3fff) as usize % width;
    let top = (random >> 18) as usize % height;
    let cells = || {
        let rows = (top..height).take(MUTATION_SIDE);
        rows.flat_map(|y| (left..width).take(MUTATION_SIDE).map(move |x| (x, y)))
    };
    for (flips_x, flips_y) in [(false, false), (true, false), (false, true), (true, true)] {
        let image = |(x, y): (usize, usize)| {
            (if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y })
        };
        if cells().map(image).filter(|&(x, y)| board.get(x, y)).count() >= MUTATION_CROWD {
            for (x, y) in cells().map(image).filter(|&(x, y)| !board.get(x, y)) {
                set_hue(planes, x, y, random);
            }
        }
    }
}

/// The hue is the lowest bits of `bits`.
fn set_hue(planes: &mut [impl Board], x: usize, y: usize, bits: u32) {
    for (digit, plane) in planes.iter_mut().enumerate() {
        plane.set(x, y, bits >> digit & 1 == 1);
    }
}

/// Chance that takes nothing from the caller's generator, so that hues never change a game.
fn scramble(number: u32) -> u32 {
    let mixed = (number ^ number >> 16).wrapping_add(1).wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca77);
    mixed ^ mixed >> 16
}
