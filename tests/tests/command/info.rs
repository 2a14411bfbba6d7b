//! `life info`, against the published facts.

use life_tests::programs::{life, outcome_with_input, output_of};
use serde_json::{Value, json};

#[track_caller]
fn assert_says(args: &str, expected: Value) {
    let answer: Value =
        serde_json::from_str(&output_of(&mut life(&format!("info --json {args}")))).unwrap();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&answer[key], value, "{key} of {args}");
    }
}

#[test]
fn still_lifes_oscillators_and_ships_get_their_period_speed_and_apgcode() {
    assert_says(
        "block",
        json!({"kind": "still-life", "population": 4, "apgcode": "xs4_33", "name": "block"}),
    );
    assert_says("eater", json!({"kind": "still-life", "apgcode": "xs7_178c", "width": 4}));
    assert_says(
        "blinker",
        json!({"kind": "oscillator", "period": 2, "apgcode": "xp2_7", "dx": null}),
    );
    assert_says(
        "pentadecathlon",
        json!({"kind": "oscillator", "period": 15, "apgcode": "xp15_4r4z4r4"}),
    );
    assert_says(
        "glider",
        json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153"}),
    );
    assert_says("lwss", json!({"kind": "spaceship", "dx": -2, "dy": 0, "apgcode": "xq4_6frc"}));
    assert!(output_of(&mut life("info lwss")).contains("c/2 orthogonal to the west"));
}

#[test]
fn methuselahs_get_their_lifespan() {
    assert_says(
        "r-pentomino",
        json!({"kind": "settles", "settles_at": 1103, "final_population": 116}),
    );
    assert_says(
        "acorn",
        json!({"kind": "settles", "settles_at": 5206, "final_population": 633, "population": 7}),
    );
    assert_says("diehard", json!({"kind": "dies", "settles_at": 130, "final_population": 0}));
}

#[test]
fn it_says_unknown_rather_than_guess() {
    assert_says("acorn -n 5000", json!({"kind": "unknown", "settles_at": null}));
    assert_says("gosper-gun -n 2000", json!({"kind": "unknown"}));
    // The population stays 9 for 40,000 generations, until the glider hits the block.
    let far_apart = "bo$2bo$3o9999$10001b2o$10001b2o!";
    let printed = outcome_with_input(&mut life("info - -n 3000"), far_apart).success();
    assert!(printed.contains("unknown after 3000 generations"), "{printed}");
}

#[test]
fn on_a_board_the_border_counts() {
    assert_says(
        "glider --size 8 --edges dead",
        json!({"kind": "settles", "final_population": 4, "apgcode": null}),
    );
}
