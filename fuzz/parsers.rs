//! Any text gives a printable error, or a rule or a pattern that survives being saved.
#![no_main]

use embedded_life::{Board, Edges, Grid, Pattern, Plaintext, Rle, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    match Pattern::parse(text) {
        Ok(pattern) => [pattern, pattern.rotated()].iter().for_each(check_saving),
        Err(error) => {
            let message = error.to_string();
            assert!(message.len() < 250 && !message.contains(char::is_control));
        }
    }
});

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
