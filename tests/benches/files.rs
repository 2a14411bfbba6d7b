//! Reading and writing take time in proportion to the text.

use std::fmt::{self, Write};
use std::{hint::black_box, time::Instant};

use embedded_life::{Board, Edges, Rule, pattern::Rle};
use life_tests::boards::{Cells, empty, live, soup};

type Writer = fn(&Cells, &mut String) -> fmt::Result;

fn rle(board: &Cells, text: &mut String) -> fmt::Result {
    write!(text, "{}", Rle::new(board, Rule::LIFE, Edges::Wrap, 0))
}

fn plaintext(board: &Cells, text: &mut String) -> fmt::Result {
    write!(text, "!Rule: B3/S23:T{},{} Gen=0\n{board}", board.width(), board.height())
}

fn life_106(board: &Cells, text: &mut String) -> fmt::Result {
    writeln!(text, "#Life 1.06")?;
    live(board).into_iter().try_for_each(|(x, y)| writeln!(text, "{x:04} {y:04}"))
}

fn best_nanos(mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_nanos() as f64
    };
    (0..3).map(timed).fold(f64::INFINITY, f64::min)
}

fn main() {
    // Each format with its bytes for a cell of soup, and whether the product writes it.
    let formats: [(&str, Writer, f64, bool); 3] = [
        ("RLE", rle, 0.76, true),
        ("plaintext", plaintext, 1.0, true),
        ("Life 1.06", life_106, 5.0, false),
    ];
    println!("| ns a byte | 1 MB | 10 MB | 100 MB | 100 MB against 1 MB |\n|---|---|---|---|---|");
    for (name, write, bytes_per_cell, is_ours) in formats {
        let costs = [1e6, 1e7, 1e8].map(|bytes: f64| {
            let side = (bytes / bytes_per_cell).sqrt() as usize;
            let (board, mut loaded) = (soup(side, side, 1), empty(side, side));
            let mut text = String::new();
            write(&board, &mut text).unwrap();
            let reading = best_nanos(|| {
                let file =
                    embedded_life_formats::read(text.as_bytes(), &Default::default()).unwrap();
                let area = file.area_of_board(side, side).unwrap();
                file.cells.copy_to(&mut loaded, area.x, area.y, 0);
            });
            assert!(loaded == board);
            // The text's memory is used again, so that the system's time to supply it is left out.
            let rewrite = || {
                text.clear();
                write(&board, black_box(&mut text)).unwrap();
            };
            let writing = if is_ours { best_nanos(rewrite) } else { 0.0 };
            [reading, writing].map(|nanos| nanos / text.len() as f64)
        });
        for (i, verb) in ["read", "write"].into_iter().enumerate().take(1 + usize::from(is_ours)) {
            let [small, medium, large] = costs.map(|cost| cost[i]);
            println!(
                "| {verb} {name} | {small:.1} | {medium:.1} | {large:.1} | {:.2}x |",
                large / small
            );
        }
    }
}
