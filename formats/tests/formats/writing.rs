//! What is written reads back the same.

use std::borrow::Cow;

use embedded_life::rule::{AnyRule, Family};
use embedded_life::{Edges, pattern::Bounds};
use embedded_life_formats::{FileFormat, Notes, PatternFile};
use embedded_life_plane::Plane;

use crate::{cells, picker, read, text_of};

#[test]
fn every_format_keeps_the_cells_the_rule_the_board_the_generation_and_the_notes() {
    let mut pick = picker(1);
    for case in 0..300 {
        let rule: AnyRule =
            ["B36/S23", "B0/S8", "B2-a/S12", "345/2/4", "/2/256"][case % 5].parse().unwrap();
        let (width, height) = (1 + pick(70), 1 + pick(40));
        let bounds =
            (pick(2) == 0).then_some(Bounds::new(width as usize, height as usize, Edges::Dead));
        let far = if bounds.is_some() { 0 } else { [0, 1 << 50][pick(2) as usize] };
        let mut plane = Plane::new(PatternFile::holding_rule(rule)).unwrap();
        for _ in 0..pick(60) {
            let x = i64::from(pick(width)) - i64::from(width / 2) - far;
            let y = i64::from(pick(height)) - i64::from(height / 2) + far;
            plane.set_state(x, y, pick(rule.states().into()) as u8).unwrap();
        }
        plane.set_generation(u64::MAX >> pick(64));
        let mut file = PatternFile::new(Cow::Owned(plane), rule);
        file.bounds = bounds;
        file.notes = Notes {
            name: Some("A soup".into()),
            discoverer: Some("Nobody".into()),
            comments: "x = 1\n".into(),
        };
        for format in [FileFormat::Rle, FileFormat::Cells, FileFormat::Macrocell] {
            if format.check_holds(rule).is_ok() {
                let text = text_of(&file, format);
                let copy = read(&text).unwrap();
                assert_eq!(
                    (cells(&copy), copy.rule, copy.bounds),
                    (cells(&file), rule, bounds),
                    "{text}"
                );
                assert_eq!(
                    (copy.cells.generation(), &copy.notes, copy.extra),
                    (file.cells.generation(), &file.notes, None)
                );
            }
        }
    }
}

#[test]
fn the_saved_forms_are_pinned() {
    let rle = "#CXRLE Pos=0,-1 Gen=9\nx = 3, y = 3, rule = B36/S:P5,4\n2o2$2bo!\n";
    let plaintext = "!Rule: B36/S:P5,4 Gen=9\n.....\n..OO.\n.....\n....O\n";
    let json = r#"{"generation": 9, "population": 3, "rule": "B36/S", "edges": "dead", "x": 0, "y": -1, "width": 3, "height": 3}"#;
    let file = read(plaintext).unwrap();
    assert_eq!(text_of(&file, FileFormat::Rle), rle);
    assert_eq!(text_of(&file, FileFormat::Cells), plaintext);
    assert_eq!(text_of(&file, FileFormat::Json), format!("{json}\n"));
}

#[test]
fn many_state_files_of_format_version_3_open_whole() {
    for text in [
        include_str!("../../../tests/fixtures/states-3.rle"),
        include_str!("../../../tests/fixtures/states-3.mc"),
    ] {
        let file = read(text).unwrap();
        // Star Wars' photon flies a cell to the left in each generation.
        assert_eq!((crate::art_of(&file), cells(&file)[0]), ("O23/O23".into(), (-6, -1, 1)));
        assert_eq!((file.rule.to_string(), file.cells.generation()), ("345/2/4".into(), 5));
        assert_eq!(file.notes.name.as_deref(), Some("photon"));
    }
}
