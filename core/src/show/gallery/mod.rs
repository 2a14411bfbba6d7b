//! The gallery, whose every game has its rule, its start and its colours drawn afresh.
//!
//! As an act comes up, the show gives it a [`Ticket`]: a random number from which its rule and its
//! colours follow. So those are all that a show, or a snapshot, need remember of them. The start
//! follows from the seed that wins the audition, which weeds out starts that fizzle under that rule.

mod colors;
mod rules;
mod starts;

use super::act::Act;
use super::movement::{Judge, judge_growth};
use super::seed::Start;
use crate::board::Density;
use crate::draw::{Spectrum, Theme};
use crate::rule::Generations;
use rules::{BUSY, CALM, choose};

/// The first game has ticket 0, which is Life in all the colours of the rainbow.
pub(super) type Ticket = u16;

/// The most states that any of the rules has.
pub(super) const MAX_STATES: u16 = 8;

/// What an act draws from. These are pointers, so that only a firmware with the gallery links it.
#[derive(Debug)]
pub(super) struct Pool {
    /// For a board of so many cells.
    pub rule: fn(Ticket, usize) -> Generations,
    pub spectrum: fn(Ticket) -> Spectrum,
}

const fn act(pool: &'static Pool, least_movement: u8, generations: u32) -> Act<'static> {
    let mut act = Act::soup(Density::HALF).by_default_in(Theme::FIRE, Some(&Spectrum::RAINBOW));
    act.start = Start::Drawn(pool);
    act.fill = starts::fill;
    act.judge = Some(Judge { percent: least_movement, step: judge_growth });
    act.brisk().with_time_limit(generations)
}

const CALM_ACT: Act = act(
    &Pool { rule: |ticket, cells| choose(CALM, ticket, cells), spectrum: colors::spectrum },
    5,
    360,
);
const BUSY_ACT: Act = act(
    &Pool { rule: |ticket, cells| choose(BUSY, ticket, cells), spectrum: colors::spectrum },
    6,
    240,
);

/// The programme for a wall: calm games and busy ones by turns, in inherited colours on black.
/// Each draws its rule, start and colours afresh. It plays in a [`GalleryShow`](super::programmes::GalleryShow).
pub const GALLERY: &[Act] = [[CALM_ACT, BUSY_ACT]; 5].as_flattened();
