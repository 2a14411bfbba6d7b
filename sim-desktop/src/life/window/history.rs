//! Stepping back, in a bounded memory.

use std::collections::VecDeque;

use embedded_life::Board;

use crate::world::World;

const MAX_BYTES: usize = 64 << 20;

/// Life cannot be run backwards, so the way back is to run forwards from an earlier copy.
#[derive(Default)]
pub struct History {
    /// Each copy, with the number of generations that were run from it.
    copies: VecDeque<(World, u64)>,
    bytes: usize,
}

fn cost(world: &World) -> usize {
    size_of::<(World, u64)>()
        + size_of::<u32>() * embedded_life::words_needed(world.board.width(), world.board.height())
}

impl History {
    /// Call this before an edit, or before a batch of steps.
    pub fn remember(&mut self, world: World) {
        self.bytes += cost(&world);
        while self.bytes > MAX_BYTES
            && let Some((oldest, _)) = self.copies.pop_front()
        {
            self.bytes -= cost(&oldest);
        }
        self.copies.push_back((world, 0));
    }

    pub fn count_step(&mut self) {
        if let Some((_, steps)) = self.copies.back_mut() {
            *steps += 1;
        }
    }

    /// The world before the last step or edit.
    pub fn back(&mut self) -> Option<World> {
        let (copy, steps) = self.copies.back_mut()?;
        if *steps <= 1 {
            self.bytes -= cost(copy);
            return self.copies.pop_back().map(|(world, _)| world);
        }
        *steps -= 1;
        let mut world = copy.clone();
        world.board.simulate_with(*steps, world.rule, world.edges);
        world.generation = world.generation.saturating_add(*steps);
        Some(world)
    }
}
