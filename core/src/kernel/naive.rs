//! The reference that every fast path is checked against. It shares no code with the product.

/// A board as plain rows of cells, with its rule.
#[derive(Clone, Debug)]
pub struct Naive {
    pub rows: Vec<Vec<bool>>,
    pub birth: Vec<u8>,
    pub survival: Vec<u8>,
    pub wrap: bool,
}

impl Naive {
    pub fn simulate(&mut self, generations: u64) {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        for _ in 0..generations {
            let next_row = |y| (0..width).map(|x| self.next(x as isize, y as isize)).collect();
            self.rows = (0..height).map(next_row).collect();
        }
    }

    fn next(&self, x: isize, y: isize) -> bool {
        let mut neighbours = 0;
        for dy in -1..=1 {
            for dx in -1..=1 {
                neighbours += u8::from((dx, dy) != (0, 0) && self.at(x + dx, y + dy));
            }
        }
        let counts = if self.at(x, y) { &self.survival } else { &self.birth };
        counts.contains(&neighbours)
    }

    fn at(&self, x: isize, y: isize) -> bool {
        let width = self.rows[0].len() as isize;
        let height = self.rows.len() as isize;
        let is_outside = x < 0 || y < 0 || x >= width || y >= height;
        if is_outside {
            self.wrap && self.rows[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
        } else {
            self.rows[y as usize][x as usize]
        }
    }

    /// A random board. `pick(n)` must return a random number below `n`. Half of the boards run
    /// Conway's rule and half a random one, and the density varies so that every count occurs.
    pub fn random(
        width: usize,
        height: usize,
        wrap: bool,
        mut pick: impl FnMut(u32) -> u32,
    ) -> Self {
        let (birth, survival) = if pick(2) == 0 {
            (vec![3], vec![2, 3])
        } else {
            let mut counts = || (0..=8).filter(|_| pick(2) == 0).collect();
            (counts(), counts())
        };
        let eighths = 2 + pick(5);
        let rows = (0..height).map(|_| (0..width).map(|_| pick(8) < eighths).collect()).collect();
        Self { rows, birth, survival, wrap }
    }

    /// Rows as words: 32 cells to a word, lowest bit first, each row starting a new word.
    pub fn words(&self) -> Vec<u32> {
        let pack =
            |cells: &[bool]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u32::from(cell));
        self.rows.iter().flat_map(|row| row.chunks(32).map(pack)).collect()
    }
}

/// The next generation of a board with dying states. `lives` says whether a cell that is alive or
/// dead will be alive, given the nine cells of its block in reading order.
pub fn step_states(
    rows: &[Vec<u8>],
    states: u16,
    wrap: bool,
    lives: impl Fn([bool; 9]) -> bool,
) -> Vec<Vec<u8>> {
    let (width, height) = (rows[0].len() as isize, rows.len() as isize);
    let is_alive = |x: isize, y: isize| {
        let is_there = wrap || ((0..width).contains(&x) && (0..height).contains(&y));
        is_there && rows[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize] == 1
    };
    let next = |x: isize, y: isize| {
        let block =
            core::array::from_fn(|i| is_alive(x + i as isize % 3 - 1, y + i as isize / 3 - 1));
        match u16::from(rows[y as usize][x as usize]) {
            0 | 1 if lives(block) => 1,
            0 => 0,
            state => ((state + 1) % states) as u8,
        }
    };
    (0..height).map(|y| (0..width).map(|x| next(x, y)).collect()).collect()
}

/// A random rule on the 3x3 block, as its 512 entries and in MAP notation.
pub fn random_map(mut pick: impl FnMut(u32) -> u32) -> (Vec<bool>, String) {
    let entries: Vec<bool> = (0..512).map(|_| pick(3) == 0).collect();
    let text = map_text(&entries);
    (entries, text)
}

/// The 512 entries of a table, spelt as a MAP.
pub fn map_text(entries: &[bool]) -> String {
    let digits: Vec<char> =
        ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let digit = |six: &[bool]| {
        digits[(0..six.len()).map(|i| usize::from(six[i]) << (5 - i)).sum::<usize>()]
    };
    format!("MAP{}", entries.chunks(6).map(digit).collect::<String>())
}

/// The entry of a MAP that a block has.
pub fn map_entry(block: [bool; 9]) -> usize {
    block.iter().fold(0, |entry, &cell| entry << 1 | usize::from(cell))
}
