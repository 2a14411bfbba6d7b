//! Cells of many states, one number each, for the naive reference to step.

use embedded_life::Board;
use embedded_life::board::StateGrid;
use embedded_life::rule::{AnyRule, Family};

use crate::boards::{Cells, empty};
use crate::naive::step_states;

#[derive(Clone, Debug, PartialEq)]
pub struct States {
    pub rows: Vec<Vec<u8>>,
}

impl States {
    pub fn from_fn(width: usize, height: usize, mut state: impl FnMut(usize, usize) -> u8) -> Self {
        Self { rows: (0..height).map(|y| (0..width).map(|x| state(x, y)).collect()).collect() }
    }

    pub fn of(board: &impl Board) -> Self {
        Self::from_fn(board.width(), board.height(), |x, y| board.state(x, y))
    }

    pub fn grid(&self) -> StateGrid<Cells, [Cells; 8]> {
        let blank = || empty(self.rows[0].len(), self.rows.len());
        let mut grid = StateGrid::new(blank(), [(); 8].map(|()| blank()));
        for (y, row) in self.rows.iter().enumerate() {
            for (x, &state) in row.iter().enumerate() {
                grid.set_state(x, y, state);
            }
        }
        grid
    }

    /// Only the rule's table is taken from the product. Golly checks that.
    pub fn simulate(&mut self, generations: u64, rule: AnyRule, wrap: bool) {
        let table = rule.table();
        let lives = |block: [bool; 9]| {
            table.next_state([0, 3, 6].map(|row| [block[row], block[row + 1], block[row + 2]]))
        };
        for _ in 0..generations {
            self.rows = step_states(&self.rows, rule.states(), wrap, lives);
        }
    }
}
