//! Any text gives a printable error, or a rule or a pattern that survives being saved.
#![no_main]

use embedded_life::{Board, Edges, Grid, Pattern, Plaintext, Rle, Rule};
use embedded_life_plane::macrocell;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    check_macrocell(text);
    match Pattern::parse(text) {
        Ok(pattern) => {
            assert!(pattern.remarks().count() <= text.len());
            [pattern, pattern.rotated()].iter().for_each(check_saving);
        }
        Err(error) => {
            let message = error.to_string();
            assert!(message.len() < 250 && !message.contains(char::is_control));
        }
    }
});

fn check_macrocell(text: &str) {
    const MEMORY: usize = 8 << 20;
    match macrocell::read(text, MEMORY) {
        Ok(file) => {
            let saved = macrocell::Text::new(&file.plane).to_string();
            assert_eq!(
                macrocell::read(&saved, MEMORY).unwrap().plane.census(),
                file.plane.census()
            );
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn check_saving(pattern: &Pattern<'_>) {
    let mut grid = Grid::<40, 9>::new();
    if pattern.load(&mut grid).is_err() {
        return;
    }
    assert_eq!(grid.population() == 0, pattern.width() == 0);
    let (rule, generation) = (pattern.rule().unwrap_or_default(), pattern.generation());
    let rle = Rle::new(&grid, rule, Edges::Wrap, generation).to_string();
    for saved in [rle, Plaintext::new(&grid, rule, Edges::Dead, generation).to_string()] {
        let (reopened, mut copy) = (Pattern::parse(&saved).unwrap(), Grid::<40, 9>::new());
        reopened.load(&mut copy).unwrap();
        assert_eq!(
            (copy.words(), reopened.rule(), reopened.generation()),
            (grid.words(), Some(rule), generation)
        );
    }
}
