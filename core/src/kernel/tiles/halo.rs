//! Filling the halo: the ring of cells that each tile borrows from the tiles around it.
//!
//! This is all that knows about edges and odd sizes, so the stepping itself has no special cases.

use super::layout::{Axis, Layout};
use crate::kernel::lanes::{Lanes, MAX_LANES};
use crate::kernel::shape::WORD_BITS;
use crate::rule::Edges;

/// For every tile at once, picks the cell that a neighbouring tile needs.
///
/// That is the tile's outermost cell, or the next one in if the two tiles share the outermost,
/// or nothing across a dead edge.
#[derive(Clone, Copy)]
struct Border<V> {
    outermost: V,
    next_in: V,
}

impl<V: Lanes> Border<V> {
    #[inline(always)]
    fn pick(self, outermost: V, next_in: V) -> V {
        (outermost & self.outermost) | (next_in & self.next_in)
    }
}

/// The borders at the start and at the end of the tiles on an axis, as one bit a tile.
fn borders(axis: Axis, tiles: usize, edges: Edges) -> [Border<u32>; 2] {
    let shares_end = (1 << axis.overlapping) - 1;
    let dead = u32::from(edges == Edges::Dead);
    [(shares_end << 1, dead), (shares_end, dead << (tiles - 1))]
        .map(|(shared, dead)| Border { outermost: !(shared | dead), next_in: shared })
}

pub(super) struct Halo<V> {
    left: Border<V>,
    right: Border<V>,
    top: Border<V>,
    bottom: Border<V>,
    column_len: usize,
    slab_len: usize,
    last_column: usize,
    second_last_column: usize,
}

impl<V: Lanes> Halo<V> {
    pub fn new(layout: &Layout, edges: Edges) -> Self {
        let by_lane = |tiles: u32| {
            V::load(&core::array::from_fn::<_, MAX_LANES, _>(|lane| {
                (tiles >> lane & 1).wrapping_neg()
            }))
        };
        let [left, right] = borders(layout.across, WORD_BITS, edges).map(|border| Border {
            outermost: V::splat(border.outermost),
            next_in: V::splat(border.next_in),
        });
        let [top, bottom] = borders(layout.down, V::COUNT, edges).map(|border| Border {
            outermost: by_lane(border.outermost),
            next_in: by_lane(border.next_in),
        });
        Self {
            left,
            right,
            top,
            bottom,
            column_len: layout.column_len(),
            slab_len: layout.slab_len(),
            last_column: layout.column_start(layout.across.tile_len - 1),
            second_last_column: layout.column_start(layout.across.tile_len - 2),
        }
    }

    /// Fills the entries above and below a column.
    #[inline(always)]
    pub fn fill_ends(&self, column: &mut [V]) {
        let last = column.len() - 2;
        let above = self.bottom.pick(column[last], column[last - 1]).rotate_lanes_up();
        let below = self.top.pick(column[1], column[2]).rotate_lanes_down();
        column[0] = above;
        column[last + 1] = below;
    }

    /// Fills the columns beside each slab. The ends come first, to make the corners right.
    #[inline(always)]
    pub fn fill_sides(&self, tiles: &mut [V]) {
        let len = self.column_len;

        let mut seam = self.slab_len;
        while seam < tiles.len() {
            tiles.copy_within(seam - 2 * len..seam - len, seam);
            tiles.copy_within(seam + len..seam + 2 * len, seam - len);
            seam += self.slab_len;
        }

        let (left_halo, rest) = tiles.split_at_mut(len);
        let (inner, right_halo) = rest.split_at_mut(self.last_column);
        let right_halo = &mut right_halo[..len];
        let first = &inner[..len];
        let second = &inner[len..][..len];
        let last = &inner[self.last_column - len..][..len];
        let second_last = &inner[self.second_last_column - len..][..len];
        for y in 0..len {
            let ends = self.right.pick(last[y], second_last[y]);
            let starts = self.left.pick(first[y], second[y]);
            left_halo[y] = ends.shift_left::<1>() | ends.shift_right::<31>();
            right_halo[y] = starts.shift_right::<1>() | starts.shift_left::<31>();
        }
    }
}
