//! `life run` on the unbounded plane.

use std::fs;

use embedded_life::{Board, Edges, Rule, patterns};
use life_tests::boards::{empty, from_saved};
use life_tests::images::Image;
use life_tests::programs::{life, outcome_of, outcome_with_input, output_of};
use serde_json::{Value, json};

fn counted(args: &str) -> Value {
    serde_json::from_str(&output_of(&mut life(&format!("run --format json {args}")))).unwrap()
}

#[test]
fn a_pattern_that_names_no_board_runs_on_the_plane() {
    assert_eq!(counted("acorn -n 5206")["population"], 633);
    assert_eq!(counted("gosper-gun -n 3e13")["population"], 5_000_000_000_036u64);
    assert_eq!(
        counted("glider -n 400"),
        json!({"generation": 400, "population": 5, "rule": "B3/S23", "edges": "open", "x": 99, "y": 99, "width": 3, "height": 3})
    );
    assert_eq!(
        output_of(&mut life("run glider -n 4")),
        "#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn files_of_format_2_open_whole() {
    for extension in ["rle", "cells", "mc"] {
        let fixture = format!("{}/fixtures/plane-2.{extension}", env!("CARGO_MANIFEST_DIR"));
        let folder = tempfile::tempdir().unwrap();
        output_of(life("run -n 4 -o later.rle").arg(fixture).current_dir(&folder));
        // The glider was at (200, 30) in generation 400, and moves a cell in 4 generations.
        assert_eq!(
            fs::read_to_string(folder.path().join("later.rle")).unwrap(),
            "#CXRLE Pos=201,31 Gen=404\n#N Glider\n#O Richard K. Guy\n#C The smallest spaceship.\n\
             x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
            "{extension}"
        );
    }
}

#[test]
fn any_flag_for_a_board_or_a_random_start_keeps_the_board() {
    for args in ["glider --size 60", "glider --edges wrap", "glider --display ssd1306", "--seed 1"]
    {
        assert_eq!(counted(args)["edges"], "wrap", "{args}");
    }
}

#[test]
fn open_edges_free_a_random_start_and_a_bounded_file() {
    let soup = counted("--seed 1 --size 20 --edges open -n 30");
    assert!(soup["edges"] == "open" && soup["width"].as_u64() > Some(20), "{soup}");
    let text = "#CXRLE Pos=1,1\nx = 3, y = 3, rule = B3/S23:P8,8\nbo$2bo$3o!";
    let printed = outcome_with_input(&mut life("run - --edges open -n 40"), text).success();
    assert!(
        printed.starts_with("#CXRLE Pos=11,11 Gen=40\nx = 3, y = 3, rule = B3/S23\n"),
        "{printed}"
    );
    for (args, naming) in
        [("--rule B0/S8", "B0"), ("--display hub75", "border"), ("--show", "bounded")]
    {
        outcome_of(&mut life(&format!("run --edges open {args}"))).assert_refused(2, &[naming]);
    }
}

#[test]
fn a_pattern_too_wide_for_a_board_opens() {
    let printed = outcome_with_input(&mut life("run -"), "#Life 1.06\n0 0\n999999999 0").success();
    assert!(
        printed.ends_with("x = 1000000000, y = 1, rule = B3/S23\no999999998bo!\n"),
        "{printed}"
    );
}

#[test]
fn rows_and_pictures_keep_the_usual_board_until_the_pattern_leaves_it() {
    let rows = |args| {
        Vec::from_iter(
            output_of(&mut life(&format!("run glider --format cells {args}")))
                .lines()
                .skip(1)
                .map(str::to_owned),
        )
    };
    assert_eq!(rows("-n 40"), rows("-n 40 --edges wrap"));
    assert_eq!(rows("-n 400"), [".O.", "..O", "OOO"]);

    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, args: &str| {
        output_of(
            life(&format!("run glider -o {name} --no-caption --scale 2 {args}"))
                .current_dir(&folder),
        );
        folder.path().join(name)
    };
    assert!(
        fs::read(saved("a.png", "-n 40")).unwrap()
            == fs::read(saved("b.png", "-n 40 --edges wrap")).unwrap()
    );
    assert_eq!(Image::from_png(&saved("c.png", "-n 400")).width, 6);
    let gif = gif::Decoder::new(fs::File::open(saved("d.gif", "-n 200")).unwrap()).unwrap();
    assert_eq!((gif.width(), gif.height()), (2 * 53, 2 * 53));
}

#[test]
fn a_border_that_nobody_asked_for_is_mentioned_once_when_it_is_reached() {
    for (args, count) in [
        ("run glider -n 500 --display hub75", 1),
        ("run glider -n 50 --display hub75", 0),
        ("run glider -n 500 --display hub75 --size 20", 0),
        ("run glider -n 9 --rule B013/S01", 1),
        ("console glider -n 200", 1),
        ("console glider -n 200 --edges dead", 0),
        ("budget glider --display ssd1306", 1),
    ] {
        let outcome = outcome_of(&mut life(args));
        assert_eq!(
            (outcome.status, outcome.stderr.matches("reached the border").count()),
            (Some(0), count),
            "{args}"
        );
    }
}

#[test]
fn stopping_and_resuming_equals_an_unbroken_run() {
    let folder = tempfile::tempdir().unwrap();
    for start in [
        "acorn",
        "--seed 3 --size 31x20 --rule B36/S23 --edges open",
        "--seed 3 --size 31x20 --rule B013/S01",
    ] {
        for name in ["a.rle", "b.cells", "c.mc"] {
            output_of(life(&format!("run {start} -n 777 -o {name}")).current_dir(&folder));
            let resumed = output_of(life(&format!("run {name} -n 223")).current_dir(&folder));
            assert_eq!(
                resumed,
                output_of(&mut life(&format!("run {start} -n 1000"))),
                "{start} by {name}"
            );
        }
    }
}

#[test]
fn gzipped_macrocell_is_read_and_damage_is_named() {
    let text = output_of(&mut life("run gosper-gun -n 3e13 --format mc"));
    let printed =
        outcome_with_input(&mut life("run - --format json"), crate::input::gzip(text.as_bytes()))
            .success();
    assert!(printed.contains("5000000000036"));
    outcome_with_input(&mut life("run -"), &text[..text.len() / 2])
        .assert_refused(1, &["standard input", "line "]);
}

#[test]
fn too_little_memory_gives_the_generation_reached_and_exits_1() {
    let soup = "--seed 1 --size 200 --edges open --rule B34/S34";
    let outcome = outcome_of(&mut life(&format!("run {soup} -n 1e9 --memory 1 --format json")));
    let reached: Value = serde_json::from_str(&outcome.stdout).unwrap();
    outcome.assert_refused(
        1,
        &["1 MiB", "--memory", &format!("generation {} of", reached["generation"])],
    );
    assert!(reached["generation"].as_u64() > Some(100));
    assert_eq!(reached, counted(&format!("{soup} -n {}", reached["generation"])));
}

#[test]
fn an_output_too_large_for_its_format_points_to_the_others() {
    let folder = tempfile::tempdir().unwrap();
    for output in ["", "--format cells", "-o a.gif"] {
        let mut command = life(&format!("run gosper-gun -n 3e13 {output}"));
        outcome_of(command.current_dir(&folder)).assert_refused(1, &[".mc", "json"]);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn csv_has_the_population_of_every_generation() {
    let printed = output_of(&mut life("run r-pentomino -n 4 --format csv"));
    assert_eq!(printed, "generation,population\n0,5\n1,6\n2,7\n3,9\n4,8\n");
}

#[test]
fn a_few_cells_on_a_large_board_end_as_if_every_cell_had_been_stepped() {
    for (name, pattern) in
        [("acorn", patterns::ACORN), ("lwss", patterns::LWSS), ("gosper-gun", patterns::GOSPER_GUN)]
    {
        for (flag, edges) in [("wrap", Edges::Wrap), ("dead", Edges::Dead)] {
            let mut expected = empty(601, 500);
            pattern.load(&mut expected).unwrap();
            expected.simulate_with(2100, Rule::LIFE, edges);
            let printed =
                output_of(&mut life(&format!("run {name} --size 601x500 --edges {flag} -n 2100")));
            assert!(from_saved(&printed) == expected, "{name} {flag}");
        }
    }
}
