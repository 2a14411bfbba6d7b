//! Files that are read and written a piece at a time.

use std::borrow::Cow;

use embedded_life::rule::{AnyRule, Family};
use embedded_life_formats::{FileFormat, PatternFile, ReadError};
use embedded_life_plane::Plane;
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{read, text_of};

const SIDE: i64 = 1200;

/// Its text has several pieces in any format. Every cell of its border is alive.
fn large(rule: &str, format: FileFormat) -> (Plane, String) {
    let rule: AnyRule = rule.parse().unwrap();
    let mut plane = Plane::new(rule).unwrap();
    let source = |add: &mut dyn FnMut(_, i64, u8)| {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
        for (x, y) in (0..SIDE * SIDE).map(|place| (place % SIDE, place / SIDE)) {
            let is_border = x.min(y) == 0 || x.max(y) == SIDE - 1;
            let state =
                if is_border { 1 } else { (rng.next_u32() % u32::from(rule.states())) as u8 };
            if state > 0 {
                add(x - SIDE / 2..x - SIDE / 2 + 1, y - SIDE / 2, state);
            }
        }
    };
    plane.add_runs(source).unwrap();
    let mut file = PatternFile::new(Cow::Borrowed(&plane), rule);
    file.notes.name = Some("Noise".to_owned());
    let text = text_of(&file, format);
    assert!(text.len() > 600_000);
    (plane, text)
}

#[test]
fn a_large_file_reads_back_with_any_line_breaks() {
    for (rule, format) in [
        ("B3/S23", FileFormat::Rle),
        ("345/2/4", FileFormat::Rle),
        ("B3/S23", FileFormat::Macrocell),
        ("B3/S23", FileFormat::Cells),
    ] {
        let (plane, text) = large(rule, format);
        for line_break in ["\n", "\r\n", "\r"] {
            let file = read(text.replace('\n', line_break)).unwrap();
            assert!(file.cells.runs().eq(plane.runs()), "{rule} as {format:?}");
            assert_eq!((file.notes.name.as_deref(), file.warning), (Some("Noise"), None));
        }
    }
}

#[test]
fn large_rle_is_centred_even_if_its_header_has_the_wrong_size() {
    let (plane, text) = large("B3/S23", FileFormat::Rle);
    let (_, unplaced) = text.split_once('\n').unwrap();
    let text = unplaced.replace("x = 1200, y = 1200", "x = 9000, y = 1") + "Closing words";
    let file = read(&text).unwrap();
    assert!(file.cells.runs().eq(plane.runs()));
    assert_eq!(file.notes.comments, "Closing words\n");
}

#[test]
fn a_late_fault_has_its_line_and_column() {
    for format in [FileFormat::Rle, FileFormat::Macrocell] {
        let (_, text) = large("B3/S23", format);
        let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
        let late = (0..lines.len() - 9).rfind(|&line| lines[line].contains('$')).unwrap();
        lines[late].insert(0, '?');
        let error = read(lines.join("\r\n")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {}, column 1: ", late + 1)), "{error}");
    }

    let (_, text) = large("B3/S23", FileFormat::Rle);
    let body = String::from_iter(text.lines().skip(3)).replace('!', "?");
    let error = read(format!("x = 1200, y = 1200\n{body}")).unwrap_err().to_string();
    assert!(error.starts_with(&format!("line 2, column {}: ", body.len())), "{error}");
}

#[test]
fn a_large_file_that_is_cut_is_refused() {
    for format in [FileFormat::Rle, FileFormat::Macrocell] {
        let (_, text) = large("B3/S23", format);
        let half = &text[..=text[..text.len() * 3 / 4].rfind('\n').unwrap()];
        assert!(matches!(read(half), Err(ReadError::Text { .. })), "{format:?}");
    }
}
