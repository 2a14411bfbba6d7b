//! What `life` says about a command line that is not quite right.

use life_tests::programs::{life, outcome_of, outcome_with_input, output_of};

#[test]
fn a_flag_with_no_effect_gets_a_warning_and_one_with_an_effect_does_not() {
    let folder = tempfile::tempdir().unwrap();
    for (args, idle) in [
        ("glider --density 0.3", "--density"),
        ("glider --seed 1", "--seed"),
        ("glider --format cells -o a.rle", "--format"),
        ("glider --theme ember", "--theme"),
        ("glider --delay 5 -o a.png", "--delay"),
        ("glider --size 9 --memory 5", "--memory"),
        ("--seed 1 --programme variety", "--programme"),
        ("--seed 1 --density 0.3 --theme ember --delay 5 -o a.gif", ""),
        ("glider --format cells -o - --memory 5", ""),
    ] {
        let outcome = outcome_of(life(&format!("run {args}")).current_dir(&folder));
        assert_eq!(
            (outcome.status, outcome.stderr.lines().count()),
            (Some(0), idle.len().min(1)),
            "{args}"
        );
        assert!(
            idle.is_empty()
                || outcome.stderr.starts_with(&format!("warning: {idle} has no effect")),
            "{args}"
        );
    }
}

#[test]
fn a_misspelt_or_late_command_gets_the_line_that_was_meant() {
    for (typed, meant) in [
        ("rnu glider", "`life run glider`"),
        ("--size 20 run", "`life run --size 20`"),
        ("consol", "`life console`"),
    ] {
        outcome_of(&mut life(typed)).assert_refused(2, &[meant]);
    }
}

#[test]
fn counts_may_be_powers_and_bad_ones_get_a_plain_reason() {
    for (typed, count) in [("1e6", 1_000_000), ("2^20", 1 << 20), ("2.5e3", 2500), ("1_000", 1000)]
    {
        assert!(
            output_of(&mut life(&format!("run block -n {typed} -o -")))
                .contains(&format!("Gen={count}\n"))
        );
    }
    for (typed, reason) in [
        ("-1", "negative"),
        ("1.55e1", "whole number"),
        ("2^64", "limit"),
        ("1e99", "limit"),
        ("lots", "1e6"),
    ] {
        outcome_of(&mut life(&format!("run block -n {typed}"))).assert_refused(2, &[reason]);
    }
}

#[test]
fn completions_offer_pattern_and_rule_names() {
    for shell in ["bash", "zsh", "fish"] {
        let script = output_of(&mut life(&format!("completions {shell}")));
        assert!(script.contains("pentadecathlon") && script.contains("pedestrianlife"), "{shell}");
    }
}

#[test]
fn rle_with_no_closing_mark_loads_with_a_warning() {
    let outcome = outcome_with_input(&mut life("run -"), "x = 3, y = 1\n3o");
    assert!(outcome.stderr.contains("may be cut short"));
    assert!(outcome.success().ends_with("3o!\n"));
}
