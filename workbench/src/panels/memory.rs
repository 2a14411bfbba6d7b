//! The RAM that a board takes on a 32-bit chip, whatever machine works it out.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::draw::Spectrum;
use embedded_life::rule::{AnyRule, Family};
use embedded_life::show::Programme;
use embedded_life_wall::ProgrammeName::{Classics, Gallery, Kaleidoscope, Variety};
use embedded_life_wall::{ActConfig, Config, Panel, Wall};

use super::player::HUE_BITS;
use crate::config::Checked;
use crate::settings::{look::AGE_BITS, size::BoardSize};

// What each takes besides its boards. The page is a 32-bit program, so building it checks these.
const PLAYER: usize = 624;
const SHOW: usize = 1132;
/// What each rule that a player or a show holds takes more, with dying states or a table.
const ANY_RULE: usize = 328;
const PALETTES: usize = 5456;
const WALL: usize = 8344;
const ACT: usize = 128;

#[cfg(target_pointer_width = "32")]
const _: () = {
    use embedded_life::{Grid, Player, Rule, Show, board::CellKind, show::Act};
    type Row = Grid<32, 1>;
    assert!(size_of::<Player<Row, Rgb888>>() <= 2 * 4 + PLAYER);
    assert!(size_of::<Show<Row, Rgb888>>() <= 3 * 4 + SHOW);
    assert!(size_of::<Player<Row, Rgb888, 0, CellKind<AnyRule, 2>>>() <= 2 * 4 + PLAYER + ANY_RULE);
    assert!(size_of::<Show<Row, Rgb888, 0, CellKind<AnyRule, 2>>>() <= 3 * 4 + SHOW + 3 * ANY_RULE);
    assert!(size_of::<Show<Row, Rgb888, 0, CellKind<Rule, 2, 16>>>() <= 7 * 4 + SHOW + PALETTES);
    assert!(Wall::<Rgb888>::bytes_for(0, 0, 0) == WALL && size_of::<Act<'_>>() == ACT);
};

/// In bytes. Those of the player and the show are upper bounds.
pub struct Ram {
    pub board: usize,
    pub player: usize,
    pub player_boards: usize,
    pub show: usize,
    pub show_boards: usize,
    /// What `Wall::open` asks for.
    pub wall: usize,
}

impl Ram {
    /// With a `rule`, for a game of that. With none, for the config's show.
    pub fn of(checked: &Checked, size: BoardSize, rule: Option<AnyRule>) -> Self {
        let config = checked.config();
        let acts = Vec::from_iter(config.written_acts().filter(|_| rule.is_none()));
        let named = acts.iter().filter_map(|act| act.rule.or(config.rule)?.parse().ok());
        let rules = Vec::from_iter(named.chain(rule));
        let of_acts =
            checked.acts().iter().filter_map(|act| act.states()).filter(|_| rule.is_none());
        let states = rules.iter().map(Family::states).chain(of_acts).fold(2, u16::max);
        let is_life_like = states == 2 && rules.iter().all(|rule| rule.life_like().is_some());
        let (has_ages, has_hues) = colours(config, &acts);

        let state_bits = if states > 2 { states.next_power_of_two().ilog2() as usize } else { 0 };
        let player_boards = 2
            + 2 * state_bits
            + if has_ages { AGE_BITS } else { 0 }
            + if has_hues { HUE_BITS } else { 0 };
        let show_boards = player_boards + 1 + state_bits;
        let (width, height) = (size.width(), size.height());
        let board = 4 * width.div_ceil(32) * height;
        let any_rule = if is_life_like { 0 } else { ANY_RULE };
        // Boards of an odd number of words may leave a gap after the player's, and after the show's.
        let extra = 2 * 8 + if has_hues { PALETTES } else { 0 };
        Self {
            board,
            player: player_boards * board + PLAYER + any_rule + extra,
            player_boards,
            show: show_boards * board + SHOW + 3 * any_rule + extra,
            show_boards,
            wall: WALL
                + ACT * config.act_count()
                + size_of::<Spectrum>() * config.spectra().count()
                + 4 * Wall::<Rgb888>::board_words(width, height),
        }
    }
}

/// Whether these acts need planes of age, and of hue.
fn colours(config: &Config<'_>, acts: &[ActConfig<'_>]) -> (bool, bool) {
    let has_hues = |act: &ActConfig<'_>| {
        act.own_spectrum().is_some()
            || act.programme == Some(Gallery)
            || config.show_spectrum().is_some()
    };
    let has_trails = |act: &ActConfig<'_>| {
        act.theme.is_some()
            || act.spectrum.is_some()
            || matches!(act.programme, Some(Classics | Kaleidoscope | Variety | Gallery))
    };
    let has_shades = !config.display.is_some_and(Panel::is_mono);
    (
        has_shades && (config.ages || acts.iter().any(has_trails)),
        has_shades && (config.inherit || acts.iter().any(has_hues)),
    )
}
