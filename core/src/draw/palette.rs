//! Shades, and the palette that gives each its colour.
//!
//! A cell's [`Shade`] is a small number that is read from the bit planes. Everything that changes
//! colours (the theme, a fade, gamma, the cap on current) changes the [`Palette`], once in a frame.
//! So drawing a pixel is a look-up, and never arithmetic.
//!
//! With inherited colour there is one palette for each hue. The shades of each come in three groups
//! of 14, and each group has the same two ramps: a dead cell's trail from just died to settled,
//! and then a live cell's glow from just born to settled.
//!
//! | Group | Cells that are |
//! |---|---|
//! | 0 | at rest on their step of a ramp |
//! | 1 | cross-fading to the next step. In a change-over, this group has its levels instead |
//! | 2 | cross-fading to the top of the other ramp, because they are dying or being born |

use embedded_graphics::prelude::PixelColor;

use super::style::{FADE_STEPS, Style};

/// The step of a ramp on which a cell has settled.
pub(super) const SETTLED: u8 = FADE_STEPS as u8;
const RAMP: u8 = SETTLED + 1;
const GROUP: u8 = 2 * RAMP;

/// Which steps of each ramp a frame uses, as a bit for each. A short trail leaves some out.
#[derive(Clone, Copy)]
pub(super) struct Ramps {
    pub dead: u8,
    pub alive: u8,
}

impl Ramps {
    /// The first step in use from `step` on.
    pub fn first_from(self, is_alive: bool, step: u8) -> u8 {
        let steps = if is_alive { self.alive } else { self.dead };
        (step..SETTLED).find(|step| steps >> step & 1 == 1).unwrap_or(SETTLED)
    }
}

/// An index into a [`Palette`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(u8);

impl Shade {
    /// The space between cells.
    pub const GAP: Self = Self(3 * GROUP);
    pub const DEAD: Self = Self::at_rest(false, SETTLED);
    pub const ALIVE: Self = Self::at_rest(true, SETTLED);
    pub const COUNT: usize = Self::GAP.index() + 1;

    #[inline(always)]
    pub const fn at_rest(is_alive: bool, step: u8) -> Self {
        Self(if is_alive { RAMP + step } else { step })
    }

    /// Whether a shade of group 0 is on the ramp of live cells.
    #[inline(always)]
    pub const fn is_alive(self) -> bool {
        self.0 >= RAMP
    }

    /// This shade of group 0, on its way to the next step.
    #[inline(always)]
    pub const fn ageing(self) -> Self {
        Self(self.0 + GROUP)
    }

    /// This shade of group 0 or 1, on its way to the other ramp.
    #[inline(always)]
    pub const fn switching(self) -> Self {
        Self(self.0 + if self.0 < GROUP { 2 * GROUP } else { GROUP })
    }

    /// A live cell that a change-over has dimmed to this level.
    #[inline(always)]
    pub const fn changing_over(level: u8) -> Self {
        Self(GROUP + level)
    }

    #[inline(always)]
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// How many shades the first `groups` groups have.
    pub const fn in_use(groups: u8) -> usize {
        (groups * GROUP) as usize
    }

    /// Visits the first `shades` shades, and the gap.
    #[inline(always)]
    pub fn for_each_in_use(shades: usize, mut visit: impl FnMut(Self)) {
        let shades = shades.min(Self::GAP.index()) as u8;
        for index in 0..shades + 1 {
            visit(if index < shades { Self(index) } else { Self::GAP });
        }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of shades, with a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Shades(u64);

impl Shades {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    const DEAD_RAMP: u64 = (1 << RAMP) - 1;
    const LIVE_RAMP: u64 = Self::DEAD_RAMP << RAMP;

    /// The shades of live cells in a frame that is at rest.
    pub const LIVE: Self = Self(Self::LIVE_RAMP);
    /// The same in a change-over, where a cell counts from half its level.
    pub const LIVE_IN_CHANGE_OVER: Self = Self(Self::LIVE_RAMP | 0b1111_0000 << GROUP);

    /// The same in a cross-fade, where a cell counts as what it is nearer to.
    pub const fn live_in_cross_fade(is_past_half: bool) -> Self {
        let switching = if is_past_half { Self::DEAD_RAMP } else { Self::LIVE_RAMP };
        Self(Self::LIVE_RAMP | Self::LIVE_RAMP << GROUP | switching << (2 * GROUP))
    }

    #[inline(always)]
    pub const fn has(self, shade: Shade) -> bool {
        // A small chip shifts wide numbers slowly.
        self.0.to_le_bytes()[shade.index() / 8 % 8] >> (shade.index() % 8) & 1 == 1
    }
}

/// A colour for each shade.
pub(crate) type Palette<C> = [C; Shade::COUNT];

/// A number of pixels for each shade of one hue.
pub(super) type Counts = [u32; Shade::COUNT];

/// Takes the colours of group 0, and of the gap, from a style.
pub(super) fn load<C: PixelColor>(palette: &mut Palette<C>, style: &Style<C>) {
    for is_alive in [false, true] {
        for step in 0..=SETTLED {
            palette[Shade::at_rest(is_alive, step)] = style.color_at_step(is_alive, step);
        }
    }
    palette[Shade::GAP] = style.gap_color;
}

impl<C> core::ops::Index<Shade> for [C] {
    type Output = C;

    #[inline(always)]
    fn index(&self, shade: Shade) -> &C {
        &self[shade.index()]
    }
}

impl<C> core::ops::IndexMut<Shade> for [C] {
    #[inline(always)]
    fn index_mut(&mut self, shade: Shade) -> &mut C {
        &mut self[shade.index()]
    }
}
