//! `life console` through pipes.

use embedded_life::{Board, Edges, Rule};
use life_tests::boards::soup;
use life_tests::programs::{life, outcome_with_input};

const END: &str = "The simulation has ended.\n";

#[test]
fn shows_generation_0_and_each_after_it_with_dead_edges_by_default() {
    for (flags, rule, edges) in [
        ("", Rule::LIFE, Edges::Dead),
        ("--edges wrap --rule B2/S", Rule::new(&[2], &[]), Edges::Wrap),
    ] {
        let (mut board, mut expected) = (soup(7, 4, 1), String::new());
        for generation in 0..=3 {
            expected += &format!("Generation {generation}\n{board}");
            board.step_with(rule, edges);
        }
        let printed =
            outcome_with_input(&mut life(&format!("console --seed 1 {flags}")), "7\n4\r\n 3 ")
                .success();
        assert_eq!(printed, expected + END);
    }
}

#[test]
fn a_bad_answer_gets_a_reason_and_the_question_again() {
    let answers = b"abc\n$\n-3\n2.5\n\n\xff\n65537\n65536\n4097\n1\n99999999999999999999\n0\n";
    let outcome = outcome_with_input(&mut life("console --seed 1"), answers);
    let asked = ["Width:", "Height:", "generations:"]
        .map(|question| outcome.stderr.matches(question).count());
    assert_eq!(asked, [8, 2, 2]);
    for reason in ["digits", "negative", "decimal", "Nothing", "65536", "4096"] {
        assert!(outcome.stderr.contains(reason), "{reason}");
    }
    assert!(outcome.success().ends_with(END));
}

#[test]
fn a_size_of_zero_gives_empty_frames() {
    for answers in ["0\n5\n1\n", "5\n0\n1\n"] {
        assert_eq!(
            outcome_with_input(&mut life("console"), answers).success(),
            format!("Generation 0\nGeneration 1\n{END}")
        );
    }
}

#[test]
fn the_end_of_input_is_an_error() {
    outcome_with_input(&mut life("console"), "5\nx\n").assert_refused(1, &["ended", "height"]);
}

#[test]
fn with_a_pattern_it_asks_only_for_generations() {
    let printed = outcome_with_input(&mut life("console blinker --size 3"), "1\n").success();
    assert_eq!(printed, format!("Generation 0\n...\nOOO\n...\nGeneration 1\n.O.\n.O.\n.O.\n{END}"));
}
