//! Rules that are not Life-like, through each command.

use life_tests::programs::{life, outcome_of, outcome_with_input, output_of};

const SHIP: &str = "x = 2, y = 2, rule = /2/3\nAB$AB!";

#[test]
fn a_run_that_is_saved_and_resumed_is_the_same_run() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: String| output_of(life(&args).current_dir(&folder));
    for (rule, endings) in
        [("B2-a3/S23-i", &["rle", "mc", "cells"][..]), ("2/13/30", &["rle", "mc"])]
    {
        for edges in ["wrap", "dead", "open"] {
            let start =
                format!("run --size 21x18 --seed 1 --density 0.2 --rule {rule} --edges {edges}");
            for ending in endings {
                run(format!("{start} -n 28 -o half.{ending}"));
                assert_eq!(
                    run(format!("run half.{ending} -n 12")),
                    run(format!("{start} -n 40")),
                    "{rule} {edges} {ending}"
                );
            }
        }
    }
}

#[test]
fn what_cannot_hold_the_states_is_refused() {
    let run = |args| outcome_with_input(&mut life(args), SHIP);
    run("run - --format cells").assert_refused(1, &["3 states", ".rle or .mc"]);
    run("run - --rule Life").assert_refused(1, &["more than the 2 states of B3/S23"]);
    outcome_of(&mut life("run --rule WireWorld")).assert_refused(2, &["WireWorld"]);
}

#[test]
fn info_the_console_and_the_budget_know_dying_cells() {
    let run = |args| outcome_with_input(&mut life(args), SHIP).success();
    assert!(run("info -").contains("spaceship with period 1, c orthogonal to the west"));
    assert_eq!(
        run("console - -n 1 --size 6x2"),
        "Generation 0\n..O+..\n..O+..\nGeneration 1\n.O+...\n.O+...\nThe simulation has ended.\n"
    );
    assert!(run("budget - --display hub75").contains("with its 6 boards"));
}
