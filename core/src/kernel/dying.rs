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

#[inline(always)]
pub(super) fn after_step<V: Lanes>(live: &mut [u32], planes: Planes<'_, '_>, states: u16) {
    let whole_vectors = live.len() / V::COUNT * V::COUNT;
    for i in (0..whole_vectors).step_by(V::COUNT) {
        count_on::<V>(live, planes, i, states);
    }
    for i in whole_vectors..live.len() {
        count_on::<u32>(live, planes, i, states);
    }
}

#[inline(always)]
fn count_on<V: Lanes>(live: &mut [u32], planes: Planes<'_, '_>, i: usize, states: u16) {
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
    for plane in planes.iter_mut() {
        let digits = V::load(&plane[i..]) & goes_on;
        (digits ^ carry).store(&mut plane[i..]);
        carry = carry & digits;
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
            || match self.planes {
                // Up to four states is the usual case, and with a known length its loops unroll.
                [low, high] if V::COUNT > 1 => {
                    let len = self.live.len();
                    after_step::<V>(
                        self.live,
                        &mut [&mut low[..len], &mut high[..len]],
                        self.states,
                    );
                }
                planes => after_step::<V>(self.live, planes, self.states),
            },
        );
    }
}
