//! `life run`: flags, output and saving.

use std::fs;

use embedded_life::{Board, Edges, Rule};
use life_tests::boards::{from_saved, soup};
use life_tests::programs::{Outcome, life, outcome_of, outcome_with_input, output_of, start};

#[test]
fn prints_rle_or_cells() {
    assert_eq!(
        output_of(&mut life("run glider -n 4 --edges wrap")),
        "#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3, rule = B3/S23:T50,50\nbo$2bo$3o!\n"
    );
    assert_eq!(
        output_of(&mut life("run xp2_7 --size 3 --edges dead -n 1 --format cells")),
        "!Rule: B3/S23:P3,3 Gen=1\n...\nOOO\n...\n"
    );
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_run() {
    let first = outcome_of(&mut life("run -n 5"));
    let seed = first.stderr.trim().strip_prefix("seed ").unwrap().parse().unwrap();
    let mut expected = soup(50, 50, seed);
    expected.simulate_with(5, Rule::LIFE, Edges::Wrap);
    assert_eq!(from_saved(&first.stdout), expected);
    assert_eq!(output_of(&mut life(&format!("run -n 5 --seed {seed}"))), first.stdout);
}

#[test]
fn flags_win_over_the_file() {
    let text = "#CXRLE Pos=-4,-4 Gen=3\nx = 1, y = 1, rule = B2/S:P9,9\no!";
    let printed =
        outcome_with_input(&mut life("run - --rule HighLife --edges wrap --size 7x5"), text)
            .success();
    assert_eq!(printed, "#CXRLE Pos=0,0 Gen=3\nx = 1, y = 1, rule = B36/S23:T7,5\no!\n");
}

#[test]
fn the_margin_shrinks_to_fit_the_limits() {
    let printed = outcome_with_input(&mut life("run - --edges wrap"), "o65534bo4095$o!").success();
    let header = "#CXRLE Pos=-32768,-2048 Gen=0\nx = 65536, y = 4096, rule = B3/S23:T65536,4096";
    assert_eq!(printed, format!("{header}\no65534bo4095$o!\n"));
}

#[test]
fn stopping_and_resuming_equals_an_unbroken_run() {
    let folder = tempfile::tempdir().unwrap();
    for (name, rule) in [("a.rle", "B3/S23"), ("b.cells", "B36/S23"), ("c.RLE", "B013/S01")] {
        let start = format!("run --size 70x41 --seed 2 --edges dead --rule {rule}");
        output_of(life(&format!("{start} -n 33 -o {name}")).current_dir(&folder));
        output_of(life(&format!("run {name} -n 7 -o {name}")).current_dir(&folder));
        let resumed = output_of(life(&format!("run {name} -n 60")).current_dir(&folder));
        assert_eq!(resumed, output_of(&mut life(&format!("{start} -n 100"))));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "no draft is left behind");
}

#[test]
fn the_result_does_not_depend_on_threads() {
    let on = |threads| {
        output_of(&mut life(&format!("run --size 4001x3203 --seed 1 -n 40 --threads {threads}")))
    };
    let alone = on(1);
    assert!(on(2) == alone && on(7) == alone);
}

#[test]
fn an_output_that_cannot_be_written_is_reported_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.rle")).unwrap();
    for name in ["missing/out.rle", "folder.rle"] {
        let endless = format!("run glider -n 999999999999999 -o {name}");
        outcome_of(life(&endless).current_dir(&folder)).assert_refused(1, &["cannot write", name]);
    }
}

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    for (args, naming) in [
        ("run --size 0", "from 1 to 65536 cells"),
        ("run --size 65537x1", "65536"),
        ("run --size 20000", "2^28"),
        ("run --size 5x", "128x64"),
        ("run --rule WireWorld", "WireWorld"),
        ("run --density 1.5", "0 to 1"),
        ("run --threads 0", "threads"),
        ("run -o out.jpg", ".png"),
        ("run --size 200 --display ssd1306", "200x200 board does not fit the 128x64"),
        ("budget", "--display"),
    ] {
        outcome_of(&mut life(args)).assert_refused(2, &[naming]);
    }
    let last = format!("#CXRLE Gen={}\nx = 1, y = 1\no!", u64::MAX);
    outcome_with_input(&mut life("run - -n 1"), last).assert_refused(2, &["past the limit"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for args in ["run --size 2000 --seed 1", "console --size 50 --seed 1 -n 99999999"] {
        let mut child = start(&mut life(args));
        drop(child.stdout.take());
        let outcome = Outcome::of(child);
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_screen_the_window_points_to_the_other_commands() {
    outcome_of(&mut life("")).assert_refused(1, &["DISPLAY", "life run", "life console"]);
}

#[test]
fn help_has_examples_patterns_are_listed_and_completions_know_the_flags() {
    assert!(output_of(&mut life("--help")).contains("life run --size 50 -n 50 -o lab.png"));
    assert!(
        output_of(&mut life("patterns"))
            .lines()
            .any(|line| line.starts_with("gosper-gun") && line.contains("36x9"))
    );
    assert!(output_of(&mut life("completions bash")).contains("--generations"));
}
