//! Any text gives a printable error, or a rule or a pattern that survives being saved.
#![no_main]

use embedded_life::{Edges, Grid, Pattern, Rule, pattern::Rle, rule::AnyRule};
use embedded_life_formats::{FileFormat, ReadOptions, read, write};

const MEMORY: usize = 8 << 20;
const OPTIONS: ReadOptions =
    ReadOptions { memory_limit: MEMORY, board_memory_limit: MEMORY, ..ReadOptions::DEFAULT };

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<AnyRule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    match read(text.as_bytes(), &OPTIONS) {
        Ok(file) => {
            let mut saved = Vec::new();
            write(&file, FileFormat::Macrocell, &mut saved).unwrap();
            assert_eq!(read(&saved[..], &OPTIONS).unwrap().cells.census(), file.cells.census());
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    let (mut grid, mut copy) = (Grid::<40, 9>::new(), Grid::<40, 9>::new());
    if Pattern::parse(text).is_ok_and(|pattern| pattern.rotated().load(&mut grid).is_ok()) {
        let saved = Rle::new(&grid, Rule::LIFE, Edges::Wrap, 0).to_string();
        Pattern::parse(&saved).unwrap().load(&mut copy).unwrap();
        assert_eq!(copy, grid);
    }
});
