//! Sending a glider into a board that has settled.

use super::seed::BorrowedGrid;
use crate::board::Board;

/// A glider that flies right and down, from the top left of its box.
const GLIDER: [(usize, usize); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
/// The glider's box, with two dead cells on every side so that it starts unharmed.
const CLEARING: usize = 7;
/// How far from its target it may start.
const RANGE: usize = 24;
const TARGETS_TRIED: usize = 16;

/// Puts a glider in a clearing, on a course for a live cell. False if it finds no clearing.
pub(super) fn send(board: &mut BorrowedGrid<'_>, random: u32) -> bool {
    let width = board.width();
    let height = board.height();
    let population = board.population();
    if population == 0 || width.min(height) <= CLEARING {
        return false;
    }
    let first = (random >> 2) as usize % population;
    for attempt in 0..TARGETS_TRIED {
        let nth = (first + attempt * population.div_ceil(TARGETS_TRIED)) % population;
        let Some((x, y)) = board.live_cells().nth(nth) else { break };
        let heading = (random as usize % 4 + attempt) % 4;
        // The cell that lies (dx, dy) behind the target, as the glider flies.
        let behind = |dx: usize, dy: usize| {
            let x = if heading & 1 == 0 { x + dx } else { x + width - dx % width };
            let y = if heading & 2 == 0 { y + dy } else { y + height - dy % height };
            (x, y)
        };
        let is_clear = |distance: &usize| {
            let side = *distance..distance + CLEARING;
            let mut cells = side.clone().flat_map(|dy| side.clone().map(move |dx| behind(dx, dy)));
            cells.all(|(x, y)| !board.get(x, y))
        };
        if let Some(distance) = (1..RANGE).find(is_clear) {
            for (dx, dy) in GLIDER {
                let (x, y) = behind(distance + 4 - dx, distance + 4 - dy);
                board.set(x, y, true);
            }
            return true;
        }
    }
    false
}
