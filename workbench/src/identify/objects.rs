//! Splitting a settled pattern into its still lifes, oscillators and ships.
//!
//! The pattern is filmed for a while, and its cells are put in groups. Live neighbours are in one
//! group, and so are a newborn and its parents. Two groups that share a dead neighbour stay apart,
//! unless one of them alone would bring that cell to life. A dying cell stays in its group, and is no
//! neighbour. Each group then evolves as if the others
//! were not there, so objects that only stand close count separately.

use std::collections::{BTreeMap, HashMap};

use embedded_life::rule::{AnyRule, Family};

use super::{Cell, Place, apgcode, cells_of, names, survey::Tally};
use crate::universe::{Universe, pace::Pace};

/// The most live cells in a whole film, which bounds the time, and about the bytes for each.
const MAX_FILMED: usize = 1 << 19;
const FILMED_BYTES: usize = 48;

/// One object, in one place.
pub struct Object {
    /// Its cells in each generation of its period, from the one at which it was found.
    phases: Vec<Vec<Cell>>,
    /// How far it moves in a period.
    shift: Place,
}

/// All the objects of a pattern, as they are at one generation.
pub struct Ash {
    objects: Vec<Object>,
    generation: u64,
    rule: AnyRule,
}

impl Ash {
    /// `None` unless the pattern is nothing but objects with periods of up to `longest`.
    pub async fn of(universe: &Universe, longest: usize, pace: &Pace) -> Option<Self> {
        let most = MAX_FILMED.min(universe.analysis_bytes() / FILMED_BYTES);
        let rule = universe.rule();
        // By then the cells that were dying at the start, which have no parents here, are gone.
        let start = longest.max(rule.states().into());
        if universe.population() * (start + longest) as u128 > most as u128 {
            return None;
        }
        let mut future = universe.clone_for_analysis()?;
        let mut film =
            Film { frames: Vec::new(), groups: Vec::new(), rule, sees: rule.table().neighbours() };
        for _ in 0..=start + longest {
            film.add_frame(cells_of(&future));
            pace.advance(&mut future, 1).await.ok()?;
        }
        // Joining two groups can change what either would do alone, so this goes on until none
        // join.
        let mut has_joined = true;
        while std::mem::take(&mut has_joined) {
            for frame in 1..film.frames.len() {
                has_joined |= film.join_around_births(frame);
                pace.yield_now().await;
            }
        }
        // From the middle on, every group has had a whole period in which to meet all its parts.
        let objects =
            film.histories(start).into_values().map(Object::from_history).collect::<Option<_>>()?;
        Some(Self { objects, generation: universe.generation() + start as u64, rule })
    }

    /// A generation by which the pattern is certainly these objects.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The cells of the objects alone, run forwards or backwards to `generation`, in reading order.
    pub fn cells_at(&self, generation: u64) -> Vec<Cell> {
        let time = generation.wrapping_sub(self.generation) as i64;
        let mut cells = Vec::new();
        for Object { phases, shift } in &self.objects {
            let periods = time.div_euclid(phases.len() as i64);
            let phase = &phases[time.rem_euclid(phases.len() as i64) as usize];
            cells.extend(
                phase
                    .iter()
                    .map(|&(x, y, state)| (x + periods * shift.0, y + periods * shift.1, state)),
            );
        }
        cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
        cells
    }

    pub fn population_at(&self, generation: u64) -> u128 {
        let time = generation.wrapping_sub(self.generation) as i64;
        let size = |object: &Object| {
            object.phases[time.rem_euclid(object.phases.len() as i64) as usize].len() as u128
        };
        self.objects.iter().map(size).sum()
    }

    /// Each apgcode with its count, the commonest first. `None` if an object is too large for one.
    pub fn counts(&self) -> Option<Vec<Tally>> {
        let mut counts = BTreeMap::new();
        for object in &self.objects {
            *counts
                .entry(apgcode::of_phases(&object.phases, object.shift != (0, 0), self.rule)?)
                .or_insert(0) += 1;
        }
        let tally = |(apgcode, count): (String, usize)| Tally {
            name: names::of_apgcode(&apgcode, self.rule),
            apgcode,
            count,
        };
        let mut counts = Vec::from_iter(counts.into_iter().map(tally));
        counts.sort_by_key(|tally| std::cmp::Reverse(tally.count));
        Some(counts)
    }
}

impl Object {
    /// `None` if its first phase does not come again.
    fn from_history(mut phases: Vec<Vec<Cell>>) -> Option<Self> {
        let first = &phases[0];
        let shift_to = |later: &Vec<Cell>| {
            let shift = (later.first()?.0 - first.first()?.0, later[0].1 - first[0].1);
            first
                .iter()
                .map(|&(x, y, state)| (x + shift.0, y + shift.1, state))
                .eq(later.iter().copied())
                .then_some(shift)
        };
        let (period, shift) = phases
            .iter()
            .enumerate()
            .skip(1)
            .find_map(|(period, later)| Some((period, shift_to(later)?)))?;
        phases.truncate(period);
        Some(Self { phases, shift })
    }
}

struct Film {
    /// For each generation, the number and the state of each cell.
    frames: Vec<HashMap<Place, (u32, u8)>>,
    /// For each number, another in its group. Following them leads to the group's own number.
    groups: Vec<u32>,
    rule: AnyRule,
    /// Which of the cells around it are a cell's neighbours.
    sees: [[bool; 3]; 3],
}

fn block_around((x, y): Place) -> [Place; 9] {
    std::array::from_fn(|i| (x + i as i64 % 3 - 1, y + i as i64 / 3 - 1))
}

impl Film {
    fn add_frame(&mut self, cells: Vec<Cell>) {
        let first = self.groups.len() as u32;
        self.groups.extend((first..).take(cells.len()));
        let numbered = cells.into_iter().zip(first..);
        let frame =
            HashMap::from_iter(numbered.map(|((x, y, state), number)| ((x, y), (number, state))));
        let before = self.frames.pop();
        for (&place, &(number, state)) in &frame {
            for (near, is_seen) in
                block_around(place).into_iter().zip(self.sees.into_iter().flatten())
            {
                let touching =
                    [frame.get(&near), before.as_ref().and_then(|before| before.get(&near))];
                for &(other, other_state) in touching.into_iter().flatten() {
                    if near == place || (is_seen && state == 1 && other_state == 1) {
                        self.join(number, other);
                    }
                }
            }
        }
        self.frames.extend(before.into_iter().chain([frame]));
    }

    fn group_of(&mut self, mut number: u32) -> u32 {
        while self.groups[number as usize] != number {
            // Skipping a link keeps the next search short.
            self.groups[number as usize] = self.groups[self.groups[number as usize] as usize];
            number = self.groups[number as usize];
        }
        number
    }

    /// Returns whether they were apart.
    fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.group_of(a), self.group_of(b));
        self.groups[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// Joins the groups that keep a cell from being born into `frame`. Returns whether there were
    /// any.
    fn join_around_births(&mut self, frame: usize) -> bool {
        let mut blocks = HashMap::<Place, [Option<u32>; 9]>::new();
        let cells = self.frames[frame - 1].clone();
        for (&cell, &(number, state)) in &cells {
            let group = self.group_of(number);
            for (index, near) in block_around(cell).into_iter().enumerate() {
                if near == cell || (state == 1 && self.sees.as_flattened()[index]) {
                    blocks.entry(near).or_default()[8 - index] = Some(group);
                }
            }
        }
        let mut has_joined = false;
        let is_alive = |place: &Place| cells.get(place).is_some_and(|&(_, state)| state == 1);
        for (_, block) in blocks.into_iter().filter(|(place, _)| !is_alive(place)) {
            let groups = || block.into_iter().flatten();
            let is_born_of = |group| {
                let alone = [0, 3, 6].map(|row| [0, 1, 2].map(|i| block[row + i] == Some(group)));
                // Its own dying cell keeps a group from giving birth there.
                !alone[1][1] && self.rule.next_state(0, alone) == 1
            };
            if groups().min() != groups().max()
                && let Some(fertile) = groups().find(|&group| is_born_of(group))
            {
                groups().for_each(|group| has_joined |= self.join(fertile, group));
            }
        }
        has_joined
    }

    /// For each group, its cells in each frame from `start` on, in reading order.
    fn histories(&mut self, start: usize) -> BTreeMap<u32, Vec<Vec<Cell>>> {
        let frames = self.frames.split_off(start);
        let mut histories = BTreeMap::new();
        for (time, frame) in frames.iter().enumerate() {
            for (&(x, y), &(number, state)) in frame {
                histories
                    .entry(self.group_of(number))
                    .or_insert_with(|| vec![Vec::new(); frames.len()])[time]
                    .push((x, y, state));
            }
        }
        histories
            .values_mut()
            .flatten()
            .for_each(|cells| cells.sort_unstable_by_key(|&(x, y, _)| (y, x)));
        histories
    }
}
