//! The dying states of a Generations rule, as counters in bit planes.
//!
//! The planes hold each dying cell's state in binary, and zero for any other cell. The live cells
//! are stepped by an ordinary two-state circuit, with a pass over the planes on either side:
//! [`before_step`] marks the live cells with state 1, and [`after_step`] moves every marked or
//! dying cell on, unless it has survived.

use super::lanes::{Job, Lanes};

pub(crate) const MAX_PLANES: usize = 8;

/// The words of each plane, the lowest binary digit first.
pub(crate) type Planes<'a, 'b> = &'a mut [&'b mut [u32]];

#[inline(always)]
pub(crate) fn before_step(live: &[u32], planes: Planes<'_, '_>) {
    for (digit, plane) in planes.iter_mut().enumerate() {
        let of_one = if digit == 0 { u32::MAX } else { 0 };
        for (word, live) in plane.iter_mut().zip(live) {
            *word = (*word & !live) | (live & of_one);
        }
    }
}

/// [`after_step`] and then [`before_step`], in one pass.
#[inline(always)]
pub(super) fn between_steps<'a, V: Lanes>(
    live: &mut [u32],
    planes: impl Iterator<Item = &'a mut [u32]>,
    states: u16,
) {
    let mut planes: heapless::Vec<_, MAX_PLANES> = planes.collect();
    after_step::<V>(live, &mut planes, states, u32::MAX);
}

/// With `marks` all ones, the live cells are left marked, and with zero they are not.
#[inline(always)]
fn after_step<V: Lanes>(live: &mut [u32], planes: Planes<'_, '_>, states: u16, marks: u32) {
    match planes {
        // Up to four states is the usual case, and with a known length its loops unroll.
        [low, high] if V::COUNT > 1 => {
            let len = live.len();
            count_all_on::<V>(live, &mut [&mut low[..len], &mut high[..len]], states, marks);
        }
        _ => count_all_on::<V>(live, planes, states, marks),
    }
}

#[inline(always)]
fn count_all_on<V: Lanes>(live: &mut [u32], planes: Planes<'_, '_>, states: u16, marks: u32) {
    let whole_vectors = live.len() / V::COUNT * V::COUNT;
    let mut i = 0;
    while i < whole_vectors {
        count_on::<V>(live, planes, i, states, marks);
        i += V::COUNT;
    }
    for i in whole_vectors..live.len() {
        count_on::<u32>(live, planes, i, states, marks);
    }
}

#[inline(always)]
fn count_on<V: Lanes>(live: &mut [u32], planes: Planes<'_, '_>, i: usize, states: u16, marks: u32) {
    let mut is_dying = V::splat(0);
    let mut is_not_last = V::splat(0);
    for (digit, plane) in planes.iter().enumerate() {
        let digits = V::load(&plane[i..]);
        let of_last = u32::from((states - 1) >> digit & 1).wrapping_neg();
        is_not_last = is_not_last | (digits ^ V::splat(of_last));
        if digit > 0 {
            is_dying = is_dying | digits;
        }
    }
    let alive = V::load(&live[i..]).and_not(is_dying);
    alive.store(&mut live[i..]);

    // Add 1 to the state of each cell that is dying, or has just failed to survive.
    let goes_on = (is_dying | V::load(&planes[0][i..])).and_not(alive) & is_not_last;
    let mut carry = goes_on;
    let mut mark = alive & V::splat(marks);
    for plane in planes.iter_mut() {
        let digits = V::load(&plane[i..]) & goes_on;
        ((digits ^ carry) | mark).store(&mut plane[i..]);
        carry = carry & digits;
        mark = V::splat(0);
    }
}

/// [`after_step`] for a whole board.
pub(super) struct AfterStep<'a, 'b> {
    pub live: &'a mut [u32],
    pub planes: Planes<'a, 'b>,
    pub states: u16,
}

impl Job for AfterStep<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        V::enable(
            #[inline(always)]
            || after_step::<V>(self.live, self.planes, self.states, 0),
        );
    }
}
