//! The programme `classics`.

use std::collections::BTreeSet;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_life::patterns::{ALL, Entry, Kind};
use embedded_life::show::{Act, Stage, programmes::CLASSICS};
use embedded_life::{Board, Edges, Pattern, Rule, Show, Style, board::CellKind};
use life_tests::boards::{Cells, art_of, empty, rng};

/// The first board, and then each generation, of a show of this one act.
fn film(act: &Act<'static>, width: usize, height: usize) -> (Cells, Vec<Cells>) {
    let mut show = Show::<_, _, 0, CellKind<Rule, 2>, &[Act]>::from_fn(
        || empty(width, height),
        Style::new(BinaryColor::On, BinaryColor::Off),
    );
    show.set_programme(std::slice::from_ref(act)).unwrap();
    show.advance(&mut rng(1));
    let (name, mut boards) = (show.player().board().clone(), Vec::new());
    while matches!(show.stage(), Stage::Opening | Stage::Playing) {
        boards.truncate(show.player().generation() as usize);
        boards.push(show.player().board().clone());
        show.advance(&mut rng(1));
    }
    (name, boards)
}

/// The built-in pattern at the top left of these cells.
fn identify(board: &Cells) -> &'static Entry {
    let (columns, rows) = board.live_box().unwrap();
    let is_there = |pattern: &Pattern| {
        let mut corner = empty(pattern.width(), pattern.height());
        corner.copy_region(
            board,
            columns.start..columns.start + pattern.width(),
            rows.start..rows.start + pattern.height(),
            0,
            0,
        );
        corner.to_string().trim_end().replace('\n', "/") == art_of(pattern)
    };
    let found = ALL.iter().filter(|entry| {
        entry.kind != Kind::StillLife
            && (is_there(entry.pattern) || is_there(&entry.pattern.rotated()))
    });
    found
        .max_by_key(|entry| entry.pattern.width() * entry.pattern.height())
        .expect("it is built in")
}

/// Each copy has as many cells as one has by itself, in every generation.
fn assert_copies_are_unharmed(entry: &Entry, boards: &[Cells]) {
    let mut alone = empty(64, 64);
    entry.pattern.load(&mut alone).unwrap();
    let copies = boards[0].population() / alone.population();
    for board in boards {
        assert_eq!(board.population(), copies * alone.population(), "{} on {board:?}", entry.name);
        alone.step_with(Rule::LIFE, Edges::Wrap);
    }
}

/// Away from the border, where gliders are taken off, it is as on a board that nothing can cross.
fn assert_is_as_on_the_plane(entry: &Entry, boards: &[Cells]) {
    const MARGIN: usize = 160;
    const BORDER: usize = 5;
    let (width, height) = (boards[0].width(), boards[0].height());
    let mut plane = empty(width + 2 * MARGIN, height + 2 * MARGIN);
    plane.copy_region(&boards[0], 0..width, 0..height, MARGIN, MARGIN);
    for board in boards {
        let mut seen = board.clone();
        let inside = |side: usize| MARGIN + BORDER..MARGIN + side - BORDER;
        seen.copy_region(&plane, inside(width), inside(height), BORDER, BORDER);
        assert_eq!(&seen, board, "{}", entry.name);
        plane.step_with(Rule::LIFE, Edges::Dead);
    }
}

/// Returns the name of what it shows.
fn assert_works(act: &Act<'static>, width: usize, height: usize) -> &'static str {
    let (name, boards) = film(act, width, height);
    let entry = identify(&boards[0]);
    assert!(name.population() > 0 && name != boards[0], "{} is announced", entry.name);
    assert!(entry.description.ends_with(')'), "{} is credited", entry.name);
    let least = match entry.kind {
        Kind::Gun => 240,
        Kind::Methuselah => 100,
        _ => 48,
    };
    assert!(boards.len() >= least, "{} lasts {} on {width}x{height}", entry.name, boards.len());
    match entry.kind {
        Kind::Oscillator | Kind::Ship => assert_copies_are_unharmed(entry, &boards),
        _ => assert_is_as_on_the_plane(entry, &boards),
    }
    entry.name
}

#[test]
fn every_pattern_that_a_board_gets_works_on_it() {
    for (width, height, least) in [
        (5, 5, 3),
        (8, 8, 8),
        (32, 8, 14),
        (16, 16, 25),
        (32, 32, 35),
        (64, 32, 40),
        (80, 60, 45),
        (128, 64, 45),
    ] {
        let fitting = CLASSICS.iter().filter(|act| act.fits_size(width, height));
        let names = BTreeSet::from_iter(fitting.map(|act| assert_works(act, width, height)));
        assert!(names.len() >= least, "{width}x{height} has only {names:?}");
    }
}

#[test]
fn every_pattern_works_on_the_smallest_boards_that_get_it() {
    for act in CLASSICS {
        let (width, height) = act.least_size();
        for (wider, taller) in [(0, 0), (1, 0), (0, 1), (2, 3), (7, 5)] {
            assert_works(act, width + wider, height + taller);
        }
    }
}

#[test]
fn small_patterns_fill_a_large_board() {
    let (_, boards) = film(&CLASSICS[0], 64, 34);
    assert_eq!((identify(&boards[0]).name, boards[0].population()), ("pulsar", 3 * 2 * 48));
}
