//! Moving a torus's cells onto the plane, without tearing what lies across its border.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use embedded_life_plane::Area;

use super::Universe;
use crate::settings::start::Border;

type Cell = (i64, i64);
/// For each cell of the torus, where it lies once its group is laid out flat.
type Places = HashMap<Cell, Cell>;

/// The parts of a gun or a shuttle lie within this many cells of each other.
const WIDE_REACH: i64 = 8;
/// Cells that are further apart than this share no neighbour.
const LEAST_REACH: i64 = 2;
/// A larger group is a soup, which must be cut somewhere.
const MAX_GROUP: usize = 1000;

impl Universe {
    /// Like [`open_up`](Self::open_up), but cells that are close across a torus's border stay close.
    pub fn unroll(&mut self) -> Result<()> {
        // An untouched soup stays that of its seed.
        let is_seeded = self.seed.is_some() && self.generation() == 0;
        let moves = match self.bounds().filter(|_| self.border() == Border::Wrap && !is_seeded) {
            Some(board) => self.moves_across(board),
            None => Vec::new(),
        };
        self.open_up()?;
        for (from, to) in moves {
            let state = self.state(from.0, from.1);
            self.edit(
                |_| {},
                |plane| plane.set_state(from.0, from.1, 0).and(plane.set_state(to.0, to.1, state)),
            )?;
        }
        Ok(())
    }

    /// Each leads from a cell of the board to a place outside it.
    fn moves_across(&self, board: Area) -> Vec<(Cell, Cell)> {
        let wide = self.groups_at_border(board, WIDE_REACH).collect::<Option<Vec<_>>>();
        let groups =
            wide.unwrap_or_else(|| self.groups_at_border(board, LEAST_REACH).flatten().collect());
        groups.into_iter().flatten().filter(|(from, to)| from != to).collect()
    }

    /// A group that crosses the border has a cell within `reach` of the left side or of the top.
    fn groups_at_border(&self, board: Area, reach: i64) -> impl Iterator<Item = Option<Places>> {
        let left = (board.y..board.bottom())
            .flat_map(move |y| (board.x..board.x + reach).map(move |x| (x, y)));
        let top = (board.x..board.right())
            .flat_map(move |x| (board.y..board.y + reach).map(move |y| (x, y)));
        let mut seen = HashSet::new();
        left.chain(top).filter_map(move |(x, y)| {
            let first =
                self.wrapped(x, y).filter(|cell| self.state(x, y) > 0 && !seen.contains(cell))?;
            Some(self.group_of(first, reach, &mut seen))
        })
    }

    /// `None` if it goes all the way round the torus, or is too large.
    fn group_of(&self, first: Cell, reach: i64, seen: &mut HashSet<Cell>) -> Option<Places> {
        let (mut places, mut to_visit) = (Places::from([(first, first)]), vec![first]);
        seen.insert(first);
        while let Some((x, y)) = to_visit.pop() {
            let near =
                (y - reach..=y + reach).flat_map(|y| (x - reach..=x + reach).map(move |x| (x, y)));
            for place in near.filter(|&(x, y)| self.state(x, y) > 0) {
                let cell = self.wrapped(place.0, place.1)?;
                match places.insert(cell, place) {
                    Some(before) if before == place => {}
                    None if seen.insert(cell) && places.len() <= MAX_GROUP => to_visit.push(place),
                    _ => return None,
                }
            }
        }
        Some(places)
    }
}
