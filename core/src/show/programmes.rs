//! Ready-made programmes, for [`Show::set_programme`](super::Show::set_programme).
//! Each takes flash only if it is used, and plays in any show that has the bit planes for it.

use super::act::Act;
use super::seed::Symmetry;
use crate::board::density::Density;
use crate::draw::Theme;
use crate::patterns;
use crate::rule::{Edges, Rule};

pub use super::{gallery::GALLERY, museum::CLASSICS, settings::SOUPS, state::GalleryShow};

const SOUP: Act = Act::soup(Density::HALF);
const MIRROR: Act = Act::symmetric(Density::HALF, Symmetry::Mirror);
const FOUR_WAYS: Act = Act::symmetric(Density::HALF, Symmetry::Kaleidoscope);
const HALF_TURN: Act = Act::symmetric(Density::HALF, Symmetry::HalfTurn);
const PINWHEEL: Act = Act::symmetric(Density::HALF, Symmetry::QuarterTurn);
const SPARSE: Density = Density::new(0.06).unwrap();

/// Symmetric soups, each in a theme for LEDs.
pub const KALEIDOSCOPE: &[Act] = &[
    FOUR_WAYS.by_default_in(Theme::FIRE, None),
    PINWHEEL.by_default_in(Theme::ICE, None),
    MIRROR.by_default_in(Theme::AURORA, None),
    HALF_TURN.by_default_in(Theme::ORCHID, None),
];

/// Some of everything, in the themes for LEDs: soups, symmetries, patterns, HighLife and Maze.
pub const VARIETY: &[Act] = &[
    FOUR_WAYS.by_default_in(Theme::FIRE, None),
    SOUP.by_default_in(Theme::AURORA, None),
    PINWHEEL.by_default_in(Theme::ICE, None),
    Act::pattern(&patterns::PULSAR, 60)
        .with_rule(Rule::LIFE)
        .by_default_in(Theme::ORCHID, None)
        .needing(16, 16),
    MIRROR.by_default_in(Theme::FIRE, None),
    HALF_TURN.with_rule(Rule::new(&[3, 6], &[2, 3])).by_default_in(Theme::ICE, None),
    Act::symmetric(SPARSE, Symmetry::Kaleidoscope)
        .with_rule(Rule::new(&[3], &[1, 2, 3, 4, 5]))
        .by_default_in(Theme::AURORA, None)
        .with_time_limit(150)
        .needing(16, 16),
    SOUP.by_default_in(Theme::ORCHID, None),
    Act::pattern(&patterns::GOSPER_GUN, 300)
        .with_rule(Rule::LIFE)
        .with_edges(Edges::Dead)
        .by_default_in(Theme::ICE, None)
        .needing(40, 24),
];

/// The acts of several programmes, one after another. `N` is how many they have in all.
///
/// ```
/// use embedded_life::show::Act;
/// use embedded_life::show::programmes::{GALLERY, VARIETY, join};
///
/// const BOTH: [Act; GALLERY.len() + VARIETY.len()] = join(&[GALLERY, VARIETY]);
/// ```
///
/// # Panics
///
/// If they have more or fewer. In a `const`, that does not compile.
pub const fn join<'a, const N: usize>(mut programmes: &[&[Act<'a>]]) -> [Act<'a>; N] {
    let mut joined = [SOUP; N];
    let mut room: &mut [Act<'a>] = &mut joined;
    while let [programme, others @ ..] = programmes {
        assert!(programme.len() <= room.len(), "the programmes have more acts than N");
        let (part, rest) = room.split_at_mut(programme.len());
        part.copy_from_slice(programme);
        (room, programmes) = (rest, others);
    }
    assert!(room.is_empty(), "the programmes have fewer acts than N");
    joined
}
