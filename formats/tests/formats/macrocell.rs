//! Macrocell files, good and bad.

use embedded_life_formats::{FileFormat, ReadError, ReadOptions};

use crate::{cells, picker, read, text_of};

#[test]
fn the_south_east_quarter_starts_at_0_1_at_any_level() {
    for (text, (x, y)) in [
        ("[M2]\n*$\n4 0 0 0 1", (0, 1)),
        ("[M2]\n*$", (-4, -3)),
        ("[M2]\n1 0 0 0 1", (0, 1)),
        ("[M2]\n#R LifeHistory\n1 2 0 4 3", (0, 1)),
        ("[M2]\n*$\n4 1 0 0 0\n5 0 0 0 2", (0, 1)),
        ("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 0 3 0 0", (0, -31)),
    ] {
        assert_eq!(cells(&read(text).unwrap()), [(x, y, 1)], "{text}");
    }
}

#[test]
fn our_own_file_reads_with_any_line_ends_and_never_when_it_is_cut() {
    let file =
        read("#CXRLE Pos=-999,77 Gen=9\nx = 0, y = 0, rule = B36/S23\nbo$2bo$3o40$99b5o!").unwrap();
    let text = text_of(&file, FileFormat::Macrocell);
    for line_end in ["\r", "\r\n"] {
        assert_eq!(cells(&read(text.replace('\n', line_end)).unwrap()), cells(&file));
    }
    for (end, _) in text.trim_end().match_indices('\n') {
        assert!(read(&text[..end]).unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn a_small_file_may_hold_more_cells_than_could_be_listed() {
    let levels: String =
        (4..=63).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    assert_eq!(read(format!("[M2]\n**$**$\n{levels}")).unwrap().cells.population(), 4 << 120);
}

#[test]
fn damage_is_named_with_its_line() {
    let too_wide: String = (4..=70).map(|level| format!("{level} {} 0 0 0\n", level - 3)).collect();
    for (body, naming) in [
        ("*$\n4 2 0 0 0", "line 3, column 1: Macrocell square 2 is used before"),
        ("*$\n5 1 0 0 0", "line 3, column 1: Macrocell square 1 is not half"),
        ("*$\n4 1 0 0", "line 3, column 1: expected a level"),
        ("*$\n0 1 0 0 0", "line 3, column 1: expected a level of at least 1"),
        ("*$\n4 99999999999 0 0 0", "line 3, column 1: \"99999999999\" is too large"),
        ("*$\n999 1 0 0 0", "line 3, column 1: \"999\" is too large"),
        ("*********$", "line 2, column 1: expected at most 8 cells"),
        ("$$$$$$$$*", "line 2, column 1: expected at most 8 rows"),
        ("*o$", "line 2, column 1: unexpected 'o'"),
        ("*$\n4 1 0 0 0\n.*$", "line 4, column 1: the Macrocell file is cut short"),
        ("1 0 2 0 0", "line 2, column 1: the rule has no state 2"),
        ("#R WireWorld", "line 2, column 1: cannot run the rule"),
        ("#G -1", "line 2, column 1: expected a whole number"),
        (&format!("*$\n{too_wide}"), "2^62"),
    ] {
        let message = read(format!("[M2]\n{body}")).unwrap_err().to_string();
        assert!(message.contains(naming), "{message}");
    }
    let text = format!("[M2]\n{}", "$\n".repeat(400_000));
    let options = ReadOptions { memory_limit: 1 << 16, ..ReadOptions::DEFAULT };
    let error = embedded_life_formats::read(text.as_bytes(), &options).unwrap_err();
    assert!(error.to_string().contains("more memory"));
}

#[test]
fn mangled_text_gives_a_plane_that_runs_or_an_error_on_one_of_its_lines() {
    let (mut pick, noise) = (picker(1), b"0123456789 \n$*.#RG");
    for _ in 0..5000 {
        let mut text =
            b"[M2]\n#R B3/S23\n#G 4\n.*$..*$***$\n4 0 0 0 1\n5 2 0 0 2\n6 3 3 0 0\n7 4 0 4 0\n"
                .to_vec();
        for _ in 0..=pick(3) {
            let at = pick(text.len() as u32) as usize;
            text.splice(at..at + pick(2) as usize, [noise[pick(noise.len() as u32) as usize]]);
        }
        let text = String::from_utf8(text).unwrap();
        match read(&text) {
            Ok(mut file) => assert_eq!(file.cells.to_mut().advance(3), Ok(())),
            Err(ReadError::Text { line, .. }) => assert!(line <= text.lines().count()),
            Err(error) => assert!(matches!(error, ReadError::Limit(_))),
        }
    }
}
