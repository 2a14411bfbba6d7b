//! Text at the edges of what is read, and saves at the edges of what is written.

use life_tests::programs::{Outcome, life, outcome_with_input, output_of};

fn run(args: &str, text: &str) -> Outcome {
    outcome_with_input(&mut life(&format!("run - {args}")), text)
}

#[test]
fn ordinary_files_of_rarer_kinds_are_read() {
    const GLIDER: &str = "bo$2bo$3o!";
    for text in [
        "! Far to the right\n2k3h@!\n40.O\n41.O\n39.3O\n",
        "! No position line\n12..............................O\n42.O\n40.3O\n",
        "My ship:\n[code][M2]\n#RB3/S23\n#G7\n.*$..*$***$\n4 0 1 0 0[/code]\nThanks!",
        "[M2]\n.*$..*$***$\n4 0 1 0 0\n\nIt flies south-east.\n",
        "x = 3, y = 3\nbo$2bo$3o5!",
        "#Life 1.06\n-7000000001 9\n-7000000000 10\n-7000000002 11\n-7000000001 11\n-7000000000 11\n",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]\n",
        "0.00e+00,1.00e+00,0.00e+00\n0.00e+00,0.00e+00,1.00e+00\n1.00e+00,1.00e+00,1.00e+00\n",
    ] {
        assert_eq!(run("", text).success().lines().last(), Some(GLIDER), "{text}");
    }
    assert!(
        run("", "[M2]\n#RB36/S23\n#G7\n*$\n")
            .success()
            .contains("Gen=7\nx = 1, y = 1, rule = B36/S23")
    );
}

#[test]
fn text_with_two_readings_is_refused() {
    for text in [
        "011$\n110$\n010$\n",
        " 1\n1 1\n 1\n",
        "11 1\n 1  1\n",
        "x = 1, y = 1, automaton = B36/S23\no!",
        "Agenda\n\n....\n\nAny other business\n",
    ] {
        run("", text).assert_refused(1, &["line"]);
    }
}

#[test]
fn a_text_with_several_patterns_says_so() {
    let outcome = run("", "x = 3, y = 1\n3o!\nAnd then:\nx = 2, y = 2\n2o$2o!");
    assert!(outcome.stderr.contains("several patterns") && outcome.success().ends_with("3o!\n"));
}

#[test]
fn a_billion_cells_in_a_row_load_in_little_memory() {
    assert!(
        run("--memory 1 --format json", "1000000000o!")
            .success()
            .contains("\"population\": 1000000000,")
    );
}

#[test]
fn what_is_saved_at_a_limit_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| {
        let mut command = life(args);
        command.current_dir(&folder);
        command
    };
    for ship in ["bo$2bo$3o!", "3o$o$bo!"] {
        outcome_with_input(
            &mut here("run - -n 18446744073709551615 -o far.rle"),
            format!(
                "#CXRLE Pos={0},{0}\n{ship}",
                if ship.starts_with('b') { 1i64 << 61 } else { -1 << 61 }
            ),
        )
        .assert_refused(1, &["2^62", "saved"]);
        assert!(output_of(&mut here("run far.rle --format json")).contains("\"population\": 5,"));
    }
    output_of(&mut here("run --size 3000 --seed 1 --memory 1 -o board.mc"));
    output_of(&mut here("run board.mc --memory 1 --format json"));
    output_of(&mut here("run --size 1400 --seed 1 --edges open --memory 1 -o plane.mc"));
    output_of(&mut here("run plane.mc --memory 1 --format json"));
}

#[test]
fn comments_keep_their_quotes_and_long_ones_are_broken() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        format!("#C It is called \"the blinker\"\n#C {}\nx = 3, y = 1\n3o!", "boo ".repeat(9000));
    outcome_with_input(life("run - -o a.rle").current_dir(&folder), text).success();
    let saved = std::fs::read_to_string(folder.path().join("a.rle")).unwrap();
    assert!(
        saved.contains("#C It is called \"the blinker\"\n")
            && saved.lines().all(|line| line.len() < 1100)
    );
    assert_eq!(saved.matches("boo").count(), 9000);
}
