//! Stepping tiles by way of their [subtiles](crate::subtiles).

use alloc::vec::Vec;

use embedded_life::tile::Stepper;

use crate::error::Error;
use crate::id::{Id, Quarters};
use crate::store::Store;
use crate::subtiles::{Four, SIDE, tile_of};

impl Store {
    /// Adds to `ids` the middle of each group of tiles, a leaf's whole reach on.
    pub fn step_by_subtiles(
        &mut self,
        stepper: &Stepper,
        groups: &[Quarters],
        ids: &mut Vec<Id>,
    ) -> Result<(), Error> {
        for tiles in groups {
            let [a, b, c, d] = tiles.map(|tile| self.split(tile));
            let mut grid = [
                [a[0], a[1], b[0], b[1]],
                [a[2], a[3], b[2], b[3]],
                [c[0], c[1], d[0], d[1]],
                [c[2], c[3], d[2], d[3]],
            ];
            // The sixteen make nine fours, whose futures make four more.
            for side in [3, 2] {
                for y in 0..side {
                    for x in 0..side {
                        grid[y][x] = self.subtiles.future(stepper, four_at(&grid, x, y));
                    }
                }
            }
            ids.push(self.joined(four_at(&grid, 0, 0))?);
        }
        self.subtiles.count_bytes();
        Ok(())
    }

    #[inline]
    fn split(&mut self, tile: Id) -> Four {
        if let Some(&four) = self.subtiles.split_tiles.get(&tile) {
            return four;
        }
        let rows = self.tile(tile).rows();
        let corners = [(0, 0), (SIDE, 0), (0, SIDE), (SIDE, SIDE)];
        let four = corners.map(|(x, y)| self.subtiles.cut_out(&rows, x, y));
        self.subtiles.split_tiles.insert(tile, four);
        four
    }

    fn joined(&mut self, four: Four) -> Result<Id, Error> {
        if let Some(&tile) = self.subtiles.joined_tiles.get(&four) {
            return Ok(tile);
        }
        let tile = self.add_tile(tile_of(four.map(|index| self.subtiles.cells[index as usize])))?;
        self.subtiles.joined_tiles.insert(four, tile);
        Ok(tile)
    }
}

fn four_at(grid: &[[u32; 4]; 4], x: usize, y: usize) -> Four {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
