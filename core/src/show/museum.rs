//! Famous patterns, each announced by its name and then shown as it is on the unbounded plane.
//!
//! Oscillators and ships fill a torus with copies that never touch. A pattern that grows is shown
//! alone. Gliders that reach the border are taken off, as if they flew on, and when anything else
//! gets there the game ends.

use super::act::Act;
use super::movement::{Judge, QUIET_GENERATIONS, Steppable};
use super::seed::{BorrowedGrid, Opening, Random, Start};
use super::text::{self, Words};
use crate::board::{Board, Density};
use crate::draw::Theme;
use crate::patterns::{ALL, Exhibit, Placing};
use crate::rule::{Edges, Rule};

const THEMES: [Theme; 4] = [Theme::ORCHID, Theme::ICE, Theme::FIRE, Theme::AURORA];
const EXHIBITS: usize = 47;
/// The table is walked in strides of this many rows, so that its kinds are mixed.
const STRIDE: usize = 21;
/// The pulsar's.
const FIRST_ROW: usize = 9;

/// A museum of famous patterns: oscillators, ships, guns, puffers and methuselahs. Each is
/// announced by its name, and a board skips those that it is too small for.
pub const CLASSICS: &[Act] = &{
    let mut acts = [Act::soup(Density::HALF); EXHIBITS];
    let (mut count, mut strides) = (0, 0);
    while strides < ALL.len() {
        if let Some(exhibit) = &ALL[(FIRST_ROW + strides * STRIDE) % ALL.len()].exhibit {
            acts[count] = act(exhibit).by_default_in(THEMES[count % THEMES.len()], None);
            count += 1;
        }
        strides += 1;
    }
    assert!(count == EXHIBITS);
    acts
};

const fn act(exhibit: &'static Exhibit) -> Act<'static> {
    let mut act = Act::text(exhibit.title).with_rule(Rule::LIFE).with_edges(Edges::Wrap);
    act.start = Start::Exhibit(exhibit);
    act.fill = announce;
    act.open = Some(open);
    if !matches!(exhibit.placing, Placing::Tiled) {
        act = act.with_edges(Edges::Dead);
        act.judge = Some(Judge { percent: 0, step: watch_border });
    }
    act.needing(exhibit.room.0 as usize, exhibit.room.1 as usize)
        .with_time_limit(exhibit.length as u32)
}

/// Its title, and who found it if there is room.
fn words(exhibit: &Exhibit, board: &BorrowedGrid<'_>) -> Words<'static> {
    let label = Words::new(exhibit.label);
    if text::stands_still(label, board) { label } else { Words::new(exhibit.title) }
}

fn announce(start: &Start<'_>, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    if let Start::Exhibit(exhibit) = start {
        text::write(&Start::Text(words(exhibit, board)), board, random);
    }
}

/// Shows the name, and then for half as long the pattern.
fn open(start: &Start<'_>, board: &mut BorrowedGrid<'_>, opening: &Opening) -> bool {
    let Start::Exhibit(exhibit) = start else { return false };
    let frames_of_name = text::scroll(words(exhibit, board), board, opening);
    if opening.elapsed >= frames_of_name {
        place(exhibit, board);
    }
    opening.elapsed <= frames_of_name + opening.tempo.frames_to_be_seen(&opening.own_time) / 2
}

fn place(exhibit: &Exhibit, board: &mut BorrowedGrid<'_>) {
    board.clear();
    let (width, height) = (board.width(), board.height());
    let (pattern, across, down) = match exhibit.placing {
        Placing::Tiled => return tile(exhibit, board),
        Placing::Alone(across, down) => (*exhibit.pattern, across, down),
        Placing::Turned(across, down) => (exhibit.pattern.rotated(), across, down),
    };
    // It starts clear of the border.
    let corner =
        |spare: usize, percent: u8| 1 + ((spare - 2) as u32 * u32::from(percent) / 100) as usize;
    let placed = pattern.place(
        board,
        corner(width - pattern.width(), across),
        corner(height - pattern.height(), down),
    );
    debug_assert!(placed.is_ok(), "an act that does not fit is skipped");
}

fn tile(exhibit: &Exhibit, board: &mut BorrowedGrid<'_>) {
    let corners = |side: usize, room: u8, len: usize| {
        // Small patterns would run together in the eye, unless they had more space than they need.
        let space = if room < 10 { 3 } else { 1 };
        let copies = (side / (usize::from(room) + space)).max(1);
        let pitch = side / copies;
        let first = (side - (copies - 1) * pitch - len) / 2;
        (0..copies).map(move |copy| first + copy * pitch)
    };
    let Exhibit { pattern, room, .. } = *exhibit;
    for y in corners(board.height(), room.1, pattern.height()) {
        for x in corners(board.width(), room.0, pattern.width()) {
            let placed = pattern.place(board, x, y);
            debug_assert!(placed.is_ok(), "an act that does not fit is skipped");
        }
    }
}

/// Steps a game, and ends it if anything but a glider has reached the border.
fn watch_border(game: &mut dyn Steppable, _: u8) {
    game.step();
    let board = &mut game.cells();
    let (right, bottom) = (board.width() - 1, board.height() - 1);
    let rows = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]);
    let mut border = rows.chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
    if border.any(|(x, y)| board.get(x, y) && !take_glider(board, x, y)) {
        *game.progress().quiet_for = QUIET_GENERATIONS;
    }
}

/// Clears the cells round this one, if they are five in a box of 3x3 with nothing else near.
fn take_glider(board: &mut BorrowedGrid<'_>, x: usize, y: usize) -> bool {
    const REACH: usize = 4;
    let near = |at: usize, side: usize| at.saturating_sub(REACH)..side.min(at + REACH + 1);
    let (columns, rows) = (near(x, board.width()), near(y, board.height()));
    let mut cells = heapless::Vec::<_, 5>::new();
    for cell in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        if board.get(cell.0, cell.1) && cells.push(cell).is_err() {
            return false;
        }
    }
    let span = |of: fn(&(usize, usize)) -> usize| {
        Some(cells.iter().map(of).max()? - cells.iter().map(of).min()? + 1)
    };
    let is_glider =
        cells.is_full() && span(|cell| cell.0) == Some(3) && span(|cell| cell.1) == Some(3);
    for &(x, y) in cells.iter().filter(|_| is_glider) {
        board.set(x, y, false);
    }
    is_glider
}
