//! Ready-made programmes, for [`Show::set_programme`](super::Show::set_programme).
//! Each takes flash only if it is used.

use super::act::Act;
use super::seed::Symmetry;
use crate::board::density::Density;
use crate::draw::Theme;
use crate::pattern::library as patterns;
use crate::rule::Edges;
use crate::rule::Rule;

const SOUP: Act = Act::soup(Density::HALF);
const MIRROR: Act = Act::symmetric(Density::HALF, Symmetry::Mirror);
const FOUR_WAYS: Act = Act::symmetric(Density::HALF, Symmetry::Kaleidoscope);
const HALF_TURN: Act = Act::symmetric(Density::HALF, Symmetry::HalfTurn);
const PINWHEEL: Act = Act::symmetric(Density::HALF, Symmetry::QuarterTurn);
const SPARSE: Density = Density::new(0.06).unwrap();

/// Plain soups in the show's own colours. A show plays this unless it is given another.
pub const SOUPS: &[Act] = &[SOUP];

/// Symmetric soups, each in a theme for LEDs.
pub const KALEIDOSCOPE: &[Act] = &[
    FOUR_WAYS.with_theme(Theme::FIRE),
    PINWHEEL.with_theme(Theme::ICE),
    MIRROR.with_theme(Theme::AURORA),
    HALF_TURN.with_theme(Theme::ORCHID),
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
    FOUR_WAYS.with_theme(Theme::FIRE),
    SOUP.with_theme(Theme::AURORA),
    PINWHEEL.with_theme(Theme::ICE),
    Act::pattern(&patterns::PULSAR, 60)
        .with_rule(Rule::LIFE)
        .with_theme(Theme::ORCHID)
        .needing(16, 16),
    MIRROR.with_theme(Theme::FIRE),
    HALF_TURN.with_rule(Rule::new(&[3, 6], &[2, 3])).with_theme(Theme::ICE),
    Act::symmetric(SPARSE, Symmetry::Kaleidoscope)
        .with_rule(Rule::new(&[3], &[1, 2, 3, 4, 5]))
        .with_theme(Theme::AURORA)
        .with_time_limit(150)
        .needing(16, 16),
    SOUP.with_theme(Theme::ORCHID),
    Act::pattern(&patterns::GOSPER_GUN, 300)
        .with_rule(Rule::LIFE)
        .with_edges(Edges::Dead)
        .with_theme(Theme::ICE)
        .needing(40, 24),
];
