//! A board's hash and population, worked out in ways that suit a small chip.

use crate::board::Board;

pub(crate) struct Digest {
    /// 64 bits, because a board that runs for a year would meet chance matches in 32. Snapshots
    /// hold hashes, so changing how they are made changes that format.
    pub hash: u64,
    pub population: u32,
}

impl Digest {
    fn of(words: &[u32]) -> Self {
        Self { hash: hash(words), population: population(words) }
    }

    #[inline(always)]
    pub fn of_board(board: &impl Board) -> Self {
        if board.dying_planes().next().is_none() {
            return Self::of(board.words());
        }
        // Turning what is there before adding each plane makes their order matter.
        let with = |all: u64, plane| all.rotate_left(13).wrapping_add(hash(plane));
        let hash = board.dying_planes().fold(hash(board.words()), with);
        Self { hash, population: board.population() as u32 }
    }
}

// Apart, each of these loops fits a Cortex-M0's registers.
#[inline(never)]
fn hash(words: &[u32]) -> u64 {
    let (fours, rest) = words.as_chunks();
    let mut hasher = Hasher { last: 1, sum: 0 };
    for &[a, b, c, d] in fours {
        hasher = hasher.with(a).with(b).with(c).with(d);
    }
    let Hasher { last, sum } = rest.iter().fold(hasher, |hasher, &word| hasher.with(word));
    u64::from(sum) << 32 | u64::from(last)
}

/// Counting a word's bits is slow, so words are first added up bit by bit, in binary. Only what
/// carries out of the third digit has to be counted.
#[inline(never)]
fn population(words: &[u32]) -> u32 {
    let (eights, rest) = words.as_chunks::<8>();
    let mut ones = 0;
    let mut twos = 0;
    let mut fours = 0;
    let mut count = 0u32;
    for words in eights {
        let pairs = (add(&mut ones, words[0], words[1]), add(&mut ones, words[2], words[3]));
        let first = add(&mut twos, pairs.0, pairs.1);
        let pairs = (add(&mut ones, words[4], words[5]), add(&mut ones, words[6], words[7]));
        let second = add(&mut twos, pairs.0, pairs.1);
        count = count.wrapping_add(add(&mut fours, first, second).count_ones());
    }
    for digits in [fours, twos, ones] {
        count = count.wrapping_mul(2).wrapping_add(digits.count_ones());
    }
    rest.iter().fold(count, |count, word| count.wrapping_add(word.count_ones()))
}

/// Adds two words to `digits`, each bit by itself, and returns the carries.
#[inline(always)]
fn add(digits: &mut u32, a: u32, b: u32) -> u32 {
    let partial = *digits ^ a;
    let carries = (*digits & a) | (partial & b);
    *digits = partial ^ b;
    carries
}

/// Two halves, because a Cortex-M0 multiplies only 32 bits.
#[derive(Clone, Copy)]
struct Hasher {
    last: u32,
    /// Of every value that `last` has had, each weighted by its place. So it still differs if two
    /// boards' `last` meet again.
    sum: u32,
}

impl Hasher {
    #[inline(always)]
    fn with(self, word: u32) -> Self {
        const ODD: u32 = 0x9e37_79b1;
        let last = (self.last ^ word).wrapping_mul(ODD).rotate_left(15);
        Self { last, sum: self.sum.wrapping_add(last).wrapping_mul(ODD) }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_population_is_the_count_of_set_bits() {
        let mut rng = rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(1);
        for len in 0..40 {
            let words: Vec<_> = (0..len).map(|_| rng.next_u32() | rng.next_u32()).collect();
            assert_eq!(Digest::of(&words).population, words.iter().map(|w| w.count_ones()).sum());
        }
    }

    #[test]
    fn sparse_boards_do_not_share_a_hash() {
        let mut hashes = std::collections::HashSet::new();
        for (first, second) in (0..1024).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let mut words = [0; 32];
            words[first / 32] |= 1 << (first % 32);
            words[second / 32] |= 1 << (second % 32);
            assert!(hashes.insert(Digest::of(&words).hash), "{first} {second}");
        }
        // A few cells within three rows, at every height: what a ship on its way looks like.
        let mut rng = rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(1);
        let mut boards = std::collections::HashMap::new();
        for _ in 0..500_000 {
            let mut words = [0; 16];
            let top = rng.next_u32() as usize % 14;
            for _ in 0..4 {
                words[top + rng.next_u32() as usize % 3] |= 1 << (rng.next_u32() % 32);
            }
            assert_eq!(*boards.entry(Digest::of(&words).hash).or_insert(words), words);
        }
    }
}
