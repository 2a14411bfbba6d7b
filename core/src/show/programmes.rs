//! Ready-made programmes, for [`Show::set_programme`](super::Show::set_programme).
//! Each takes flash only if it is used, and plays in any show that has the bit planes for it.

use super::act::Act;
use super::seed::Symmetry;
use crate::board::density::Density;
use crate::draw::{Spectrum, Theme};
use crate::patterns;
use crate::rule::Edges;
use crate::rule::{Generations, Rule};

pub use super::{settings::SOUPS, state::GalleryShow};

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

/// Famous patterns of Conway's Life, with soups between them.
pub const CLASSICS: &[Act] = &[
    SOUP,
    Act::pattern(&patterns::PULSAR, 60).with_rule(Rule::LIFE).needing(16, 16),
    SOUP,
    Act::pattern(&patterns::GOSPER_GUN, 300)
        .with_rule(Rule::LIFE)
        .with_edges(Edges::Dead)
        .needing(40, 24),
    Act::pattern(&patterns::LWSS, 96).with_rule(Rule::LIFE).needing(8, 8),
    SOUP,
    Act::pattern(&patterns::R_PENTOMINO, 600).with_rule(Rule::LIFE).needing(64, 48),
    Act::pattern(&patterns::PENTADECATHLON, 75).with_rule(Rule::LIFE).needing(18, 11),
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

/// An act of the gallery. It has inherited colour, and ends when it grows quiet.
const fn gallery_act(
    start: Act<'static>,
    rule: Generations,
    spectrum: &'static Spectrum,
    generations: u32,
) -> Act<'static> {
    start
        .under(rule)
        .by_default_in(Theme::FIRE, Some(spectrum))
        .brisk()
        .with_least_movement(6)
        .with_time_limit(generations)
}

const THIN: Density = Density::new(0.2).unwrap();
const THIN_FOUR_WAYS: Act = Act::symmetric(THIN, Symmetry::Kaleidoscope);
const HIGH_LIFE: Generations = Generations::new(Rule::new(&[3, 6], &[2, 3]), 2);
const FROGS: Generations = Generations::new(Rule::new(&[3, 4], &[1, 2]), 3);
const BANNERS: Generations = Generations::new(Rule::new(&[3, 4, 5, 7], &[2, 3, 6, 7]), 5);
const SPIRALS: Generations = Generations::new(Rule::new(&[2, 3, 4], &[2]), 5);

/// The programme for a wall: Life and Generations rules by turns, mostly symmetric, in inherited
/// colours on black. It plays in a [`GalleryShow`].
pub const GALLERY: &[Act] = &[
    gallery_act(FOUR_WAYS, Generations::LIFE, &Spectrum::RAINBOW, 500),
    gallery_act(THIN_FOUR_WAYS, Generations::STAR_WARS, &Spectrum::LAGOON, 300),
    gallery_act(SOUP, Generations::LIFE, &Spectrum::NEON, 600),
    gallery_act(FOUR_WAYS, BANNERS, &Spectrum::RAINBOW, 300).needing(12, 12),
    gallery_act(HALF_TURN, HIGH_LIFE, &Spectrum::SUNSET, 500),
    gallery_act(THIN_FOUR_WAYS, Generations::BRIANS_BRAIN, &Spectrum::RAINBOW, 300).needing(12, 8),
    gallery_act(MIRROR, Generations::LIFE, &Spectrum::LAGOON, 500),
    gallery_act(FOUR_WAYS, FROGS, &Spectrum::NEON, 300),
    gallery_act(PINWHEEL, Generations::LIFE, &Spectrum::RAINBOW, 500),
    gallery_act(FOUR_WAYS, SPIRALS, &Spectrum::SUNSET, 150).needing(20, 16),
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
