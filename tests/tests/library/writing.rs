//! What is written reads back the same.

use embedded_life::{Board, Density, Edges, Pattern, Plaintext, Rle, Rule};
use life_tests::boards::{empty, from_art, from_naive, from_saved, picker, rng};
use life_tests::naive::Naive;

#[test]
fn both_formats_keep_cells_position_rule_edges_and_generation() {
    let mut pick = picker(1);
    for case in 0..500 {
        let (width, height) = (1 + pick(140) as usize, 1 + pick(12) as usize);
        let (mut board, rule, edges) =
            from_naive(&Naive::random(width, height, case % 2 == 0, &mut pick));
        board.randomize_with(
            &mut rng(case),
            Density::new([0.0, 0.005, 0.5, 0.99, 1.0][pick(5) as usize]).unwrap(),
        );
        let generation = u64::MAX >> pick(64);
        let rle = Rle::new(&board, rule, edges, generation).to_string();
        assert!(rle.lines().all(|line| line.len() <= 70));
        for text in [rle, Plaintext::new(&board, rule, edges, generation).to_string()] {
            let pattern = Pattern::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(
                (pattern.rule(), pattern.bounds().unwrap().edges, pattern.generation()),
                (Some(rule), edges, generation)
            );
            assert_eq!(from_saved(&text), board, "{text}");
        }
    }
}

/// Files that have been saved in these forms must always open.
#[test]
fn the_saved_forms_are_pinned() {
    let (board, rule) = (from_art(&[".....", "..OO.", ".....", "....O"]), Rule::new(&[3, 6], &[]));
    let rle = "#CXRLE Pos=0,-1 Gen=9\nx = 3, y = 3, rule = B36/S:P5,4\n2o2$2bo!\n";
    let cells = "!Rule: B36/S:P5,4 Gen=9\n.....\n..OO.\n.....\n....O\n";
    assert_eq!(Rle::new(&board, rule, Edges::Dead, 9).to_string(), rle);
    assert_eq!(Plaintext::new(&board, rule, Edges::Dead, 9).to_string(), cells);
    assert_eq!([from_saved(rle), from_saved(cells)], [board.clone(), board]);
}

#[test]
fn a_position_counts_only_on_its_own_board() {
    let pattern = Pattern::parse("#CXRLE Pos=-2,-2\nx = 1, y = 1, rule = B3/S23:T4\no!").unwrap();
    for (side, at) in [(4, 0), (5, 2)] {
        let mut board = empty(side, side);
        pattern.load(&mut board).unwrap();
        assert!(board.get(at, at));
    }
}
