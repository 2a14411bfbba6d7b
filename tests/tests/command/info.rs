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
    assert_says("puffer-train -n 2000", json!({"kind": "unknown"}));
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

fn objects_of(args: &str, input: &str) -> Vec<(String, u64)> {
    let answer: Value = serde_json::from_str(
        &outcome_with_input(&mut life(&format!("info --json {args}")), input).success(),
    )
    .unwrap();
    let entry = |object: &Value| {
        (object["name"].as_str().unwrap().to_owned(), object["count"].as_u64().unwrap())
    };
    let mut objects = Vec::from_iter(answer["objects"].as_array().unwrap().iter().map(entry));
    objects.sort();
    objects
}

#[track_caller]
fn assert_objects(args: &str, input: &str, expected: &[(&str, u64)]) {
    let found = objects_of(args, input);
    assert_eq!(Vec::from_iter(found.iter().map(|(name, count)| (name.as_str(), *count))), expected);
}

#[test]
fn the_objects_are_the_published_ones() {
    let r_pentomino = [
        ("beehive", 4),
        ("blinker", 4),
        ("block", 8),
        ("boat", 1),
        ("glider", 6),
        ("loaf", 1),
        ("ship", 1),
    ];
    assert_objects("r-pentomino", "", &r_pentomino);
    assert_objects(
        "acorn",
        "",
        &[
            ("barge", 2),
            ("beehive", 30),
            ("blinker", 41),
            ("block", 34),
            ("boat", 8),
            ("glider", 13),
            ("loaf", 5),
            ("mango", 1),
            ("pond", 2),
            ("ship", 3),
        ],
    );
    // The T-tetromino becomes a traffic light.
    assert_objects("-", "3o$bo!", &[("blinker", 4)]);
    assert_objects("-", "2ob2o$2ob2o!", &[("block", 2)]);
    assert_objects("pulsar", "", &[("pulsar", 1)]);

    let ash = output_of(&mut life("run r-pentomino -n 2000"));
    assert_objects("-", &ash, &r_pentomino);
    let printed = outcome_with_input(&mut life("info - --json"), &ash).success();
    assert!(
        printed.contains("\"settled_by\": 2000") && !printed.contains("settles_at"),
        "{printed}"
    );
}

#[test]
fn bloms_lifespan_is_one_more_than_its_population_tells() {
    let blom = "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!";
    let printed = outcome_with_input(&mut life("info - --json"), blom).success();
    assert!(
        printed.contains("\"lifespan\": 23314") && printed.contains("\"settles_at\": 23313"),
        "{printed}"
    );
}

#[test]
fn the_simulators_own_patterns_do_what_is_published() {
    let ship = |period, dx, dy| json!({"kind": "spaceship", "period": period, "dx": dx, "dy": dy});
    let oscillator = |period| json!({"kind": "oscillator", "period": period});
    let grows =
        |period, cells| json!({"kind": "grows", "period": period, "cells_per_period": cells});
    for (name, expected) in [
        ("pond", json!({"apgcode": "xs8_6996"})),
        ("ship", json!({"apgcode": "xs6_356"})),
        ("clock", oscillator(2)),
        ("octagon-2", oscillator(5)),
        ("galaxy", oscillator(8)),
        ("tumbler", oscillator(14)),
        ("queen-bee", oscillator(30)),
        ("buckaroo", oscillator(30)),
        ("copperhead", ship(10, 0, -1)),
        ("loafer", ship(7, -1, 0)),
        ("weekender", ship(7, 0, -2)),
        ("gosper-gun", grows(30, 5)),
        ("simkin-gun", grows(120, 5)),
        ("new-gun", grows(46, 5)),
        ("blinker-puffer", grows(8, 3)),
        ("space-rake", grows(20, 5)),
        // Golly's figures. Its trail repeats every 140 generations, but holds objects of period 3.
        ("puffer-train", grows(210, 660)),
        ("b-heptomino", json!({"lifespan": 148, "known_as": "b-heptomino"})),
        ("thunderbird", json!({"lifespan": 243})),
        ("rabbits", json!({"lifespan": 17331, "final_population": 1744})),
        ("moon", ship(1, -1, 0)),
        ("brain-ship", ship(1, -1, 0)),
        ("brain-wheel", oscillator(3)),
        ("photon", ship(1, -1, 0)),
    ] {
        assert_says(name, expected);
    }
    assert!(
        output_of(&mut life("run replicator -n 12 --format json")).contains("\"population\": 24,")
    );
}

#[test]
fn a_still_life_of_millions_of_cells_is_one() {
    let levels = (4..14).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let blocks = format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{}", String::from_iter(levels));
    assert!(outcome_with_input(&mut life("info -"), blocks).success().contains("still life"));
}

#[test]
fn an_empty_board_that_flashes_is_an_oscillator() {
    let answer =
        outcome_with_input(&mut life("info -"), "x = 0, y = 0, rule = B0/S:T4,4\n!").success();
    assert!(answer.contains("oscillator with period 2"), "{answer}");
}

#[test]
fn too_long_a_search_is_warned_of_and_a_name_cannot_turn_the_line_round() {
    for flags in ["", "--json"] {
        let outcome =
            outcome_with_input(&mut life(&format!("info - -n 1e8 {flags}")), "#N a\u{202e}b\n3o!");
        assert!(outcome.stderr.contains("at most 10000000") && outcome.success().contains("a b"));
    }
}

#[test]
fn a_board_is_dated_though_its_period_is_longer_than_the_populations_that_are_kept() {
    // The lone cell dies at once, and the glider's lap takes 4 x 131 x 137 generations.
    let text = "x = 9, y = 3, rule = B3/S23:T131,137\nbo6bo$2bo$3o!";
    let answer = outcome_with_input(&mut life("info - -n 1e6"), text).success();
    assert!(answer.contains("settles at generation 1 with 5 cells"), "{answer}");
}

#[test]
fn a_soup_is_censused_as_its_cells_on_the_plane_are() {
    let cells = output_of(&mut life("run --size 16 --seed 1 --edges open"));
    let of_the_file = outcome_with_input(&mut life("info --json -"), cells).success();
    assert!(of_the_file.contains("xs4_33"));
    assert_eq!(output_of(&mut life("info --json --size 16 --seed 1")), of_the_file);
}

#[test]
fn where_there_are_no_objects_it_says_why() {
    for (args, why) in [
        ("block --size 8", "only on the unbounded plane"),
        ("gosper-gun", "never settles"),
        ("--size 1 --seed 1 --density 1 --rule W0", "not written to treat those alike"),
    ] {
        let printed = output_of(&mut life(&format!("info {args}")));
        assert!(printed.contains(why), "{printed}");
    }
}
