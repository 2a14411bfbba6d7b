//! `Act::text`, against the font as embedded-graphics draws it.

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::*};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, text::Text};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::show::{Act, ActError};
use embedded_life::{Board, Rule, Show, Style, board::CellKind};
use life_tests::boards::{Cells, empty, rng};

fn first_board(text: &str, width: usize, height: usize) -> Result<Cells, ActError> {
    let acts = [Act::text(text)];
    let mut show = Show::<_, _, 0, CellKind<Rule, 2>, &[Act]>::from_fn(
        || empty(width, height),
        Style::new(BinaryColor::On, BinaryColor::Off),
    );
    show.set_programme(&acts)?;
    show.advance(&mut rng(1));
    Ok(show.player().board().clone())
}

/// Cells, moved as far up and left as they go.
fn shape(cells: impl Iterator<Item = (usize, usize)>) -> Vec<(usize, usize)> {
    let cells = Vec::from_iter(cells);
    let (left, top) = cells
        .iter()
        .fold((usize::MAX, usize::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    cells.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}

fn shapes_in_each_face(text: &str) -> [Vec<(usize, usize)>; 3] {
    [FONT_6X10, FONT_5X8, FONT_4X6].map(|font| {
        let mut display = SimulatorDisplay::new(Size::new(64, 16));
        let Ok(_) = Text::new(text, Point::new(0, 10), MonoTextStyle::new(&font, BinaryColor::On))
            .draw(&mut display);
        let lit = display.bounding_box().points().filter(|&point| display.get_pixel(point).is_on());
        shape(lit.map(|point| (point.x as usize, point.y as usize)))
    })
}

#[test]
fn every_character_of_latin_1_is_whole_on_every_board_that_takes_it() {
    for text in ('!'..='~').chain('¡'..='ÿ').map(String::from) {
        for height in Act::text(&text).least_size().1..=9 {
            let drawn = shape(first_board(&text, 7, height).unwrap().live_cells());
            assert!(shapes_in_each_face(&text).contains(&drawn), "{text} in {height} rows");
        }
    }
}

#[test]
fn names_stand_still_on_32x8_with_their_accents_and_tails() {
    for (name, face) in [("ÉMILE", 0), ("ÖZGÜR", 0), ("Sophie", 1), ("Égide", 1)] {
        let drawn = shape(first_board(name, 32, 8).unwrap().live_cells());
        assert_eq!(drawn, shapes_in_each_face(name)[face], "{name}");
    }
}

#[test]
fn text_wraps_to_be_as_large_as_fits() {
    let wrapped = first_board("HI HO", 24, 32).unwrap();
    assert_eq!(wrapped, first_board("HI\nHO", 24, 32).unwrap());
    // Two lines of 7 rows and the row between them, at twice the size.
    assert_eq!(wrapped.live_box().unwrap().1, 1..31);
    assert_eq!(first_board("HI HO", 64, 14).unwrap().live_box().unwrap().1, 0..14);
}

#[test]
fn a_character_that_the_font_lacks_is_refused_and_curly_quotes_are_not() {
    assert_eq!(first_board("Łukasz", 32, 8), Err(ActError::NoGlyph { act: 0, character: 'Ł' }));
    assert_eq!(first_board("“Al’s”", 40, 8), first_board("\"Al's\"", 40, 8));
}
