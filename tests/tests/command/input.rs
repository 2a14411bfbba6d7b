//! What the `PATTERN` argument may be.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use life_tests::programs::{life, outcome_of, outcome_with_input, output_of};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings_and_gzip_are_told_by_content() {
    let text = "\u{feff}#C é\nx = 3,\u{a0}y = 3\nbo$2bo$3o!";
    let files: [Vec<u8>; 4] = [
        text.into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"#C \xe9\nx = 3, y = 3\nbo$2bo$3o!".into(),
    ];
    let glider = output_of(&mut life("run glider"));
    for bytes in files.iter().flat_map(|bytes| [bytes.clone(), gzip(bytes)]) {
        assert_eq!(outcome_with_input(&mut life("run -"), &bytes).success(), glider, "{bytes:?}");
    }
}

#[test]
fn bad_files_exit_1_and_name_the_cause() {
    let cut_gzip = &gzip(b"bo$2bo$3o!")[..15];
    for (bytes, naming) in [
        (&b"3\0o\0!\0"[..], &["save it as UTF-8"][..]),
        (&b"PK\x03\x04...."[..], &["zip", "RLE"][..]),
        (cut_gzip, &["gzip"]),
        (b"x = 1, y = 1\n?", &["standard input", "line 2, column 1"]),
        (b"x = 70000, y = 1\no!", &["70000x1", "65536"]),
        (b"x = 1, y = 1, rule = B3/S23:T60000,60000\no!", &["60000x60000", "2^28"]),
        (b"#Life 1.06\n0 0\n999999999 0", &["65536"]),
    ] {
        outcome_with_input(&mut life("run - --edges wrap"), bytes).assert_refused(1, naming);
    }
}

#[test]
fn a_pattern_that_does_not_fit_is_refused_with_both_sizes() {
    outcome_of(&mut life("run gosper-gun --size 20")).assert_refused(1, &["36x9", "20x20"]);
    outcome_of(&mut life("run gosper-gun --display max7219")).assert_refused(1, &["36x9", "32x8"]);
}

#[test]
fn names_are_forgiving_and_a_mistyped_one_gets_a_suggestion() {
    assert_eq!(output_of(&mut life("run R_Pentomino")), output_of(&mut life("run r-pentomino")));
    outcome_of(&mut life("run pulser")).assert_refused(1, &["pulser", "`pulsar`"]);
    outcome_of(&mut life("run gun")).assert_refused(1, &["`gosper-gun`"]);
    outcome_of(&mut life("run zzz.rle")).assert_refused(1, &["zzz.rle", "no such file"]);
}
