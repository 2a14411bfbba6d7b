//! Each format, through `read` and `write`.

mod macrocell;
mod reading;
mod refusals;
mod streams;
mod writing;

use embedded_life_formats::{FileFormat, PatternFile, ReadError, ReadOptions};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

fn read(text: impl AsRef<[u8]>) -> Result<PatternFile<'static>, ReadError> {
    embedded_life_formats::read(text.as_ref(), &ReadOptions::default())
}

fn text_of(file: &PatternFile<'_>, format: FileFormat) -> String {
    let mut text = Vec::new();
    embedded_life_formats::write(file, format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn cells(file: &PatternFile<'_>) -> Vec<(i64, i64, u8)> {
    file.cells.cells().collect()
}

/// The box around the cells, with `/` between its rows.
fn art_of(file: &PatternFile<'_>) -> String {
    let area = file.cells.census().area.unwrap_or_default();
    let symbol = |x, y| char::from(b".O23"[usize::from(file.cells.state(x, y))]);
    let row = |y| String::from_iter((area.x..area.right()).map(|x| symbol(x, y)));
    Vec::from_iter((area.y..area.bottom()).map(row)).join("/")
}

/// A seeded source of numbers below a bound.
fn picker(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
    move |bound| rng.next_u32() % bound
}
