//! Rules that are not Life-like, state for state against Golly.

use std::{fs, path::Path};

use embedded_life::rule::{AnyRule, Family};
use life_tests::golly;
use life_tests::programs::{life, output_of};

const LETTERS: [&str; 7] =
    ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];

/// The header and the cells. Both programs write these in one way only, but for line breaks.
fn essence(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with('#')).collect()
}

/// Golly runs `theirs` and we run `ours`, for the same `generations`.
#[track_caller]
fn assert_agree(ours: &Path, theirs: &Path, rule: AnyRule, generations: u64) {
    let algorithm = if rule.states() > 2 { "Generations" } else { "HashLife" };
    let our_end = output_of(life(&format!("run -n {generations}")).arg(ours));
    let last = our_end.lines().next().unwrap().split("Gen=").nth(1).unwrap().parse().unwrap();
    let their_end = golly::resave_with(algorithm, theirs, last)
        .unwrap_or_else(|| panic!("Golly cannot load {}", theirs.display()));
    let (our_end, their_end) = (essence(&our_end), essence(&their_end));
    assert!(our_end == their_end, "{rule} {}\n{our_end:.200}\n{their_end:.200}", ours.display());
}

fn assert_soup_agrees(rule: &str, edges: &str, ending: &str, generations: u64) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("soup.{ending}"));
    output_of(
        life(&format!(
            "run --size 97x80 --seed 1 -n 1 --density 0.4 --edges {edges} --rule {rule} -o"
        ))
        .arg(&file),
    );
    assert_agree(&file, &file, rule.parse().unwrap(), generations);
}

#[test]
#[ignore = "needs bgolly"]
fn each_of_hensels_letters_means_what_it_does_in_golly() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("blocks.rle");
    // Every block of 3x3 cells, side by side.
    let cell = |block: usize, bit: usize| if block >> bit & 1 == 1 { "o" } else { "b" };
    let row = |y: usize| {
        (0..512)
            .flat_map(|block| {
                [cell(block, 3 * y), cell(block, 3 * y + 1), cell(block, 3 * y + 2), "3b\n"]
            })
            .collect::<String>()
    };
    let blocks = [row(0), row(1), row(2)].join("$");
    for (count, letters) in (1..).zip(LETTERS) {
        for letter in letters.chars() {
            for rule in [format!("B{count}{letter}/S"), format!("B/S{count}-{letter}")] {
                fs::write(&file, format!("x = 3072, y = 3, rule = {rule}\n{blocks}!\n")).unwrap();
                assert_agree(&file, &file, rule.parse().unwrap(), 1);
            }
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_resumes_our_files_of_every_family() {
    let (_, map) = life_tests::naive::random_map({
        let mut pick = life_tests::boards::picker(3);
        let mut is_first = true;
        // The first entry is B0, which Golly only imitates.
        move |bound| if std::mem::take(&mut is_first) { 1 } else { pick(bound) }
    });
    for rule in [
        "B2-a3/S23-i",
        "B2/S34H",
        "B13/S012V",
        &map,
        "/2/3",
        "345/2/4",
        "345/2/4H",
        "12/13/5V",
        "23-a/2k3/200",
    ] {
        for (edges, ending) in
            [("wrap", "rle"), ("dead", "rle"), ("open", "rle"), ("open", "mc"), ("wrap", "mc")]
        {
            // Golly 3.3 runs a lopsided MAP otherwise from Macrocell than from RLE, even in its own
            // files.
            let generations = if rule == map && ending == "mc" { 0 } else { 37 };
            assert_soup_agrees(rule, edges, ending, generations);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_lopsided_map_of_six_or_four_neighbours_runs_as_in_golly() {
    for rule in ["MAPAIAAAAAAAACAAAAAAAAAAA", "MAPFkY3aBZohkBo4EAgaICAEA", "MAPFmiWAA"] {
        assert_soup_agrees(rule, "open", "rle", 9);
        assert_soup_agrees(&format!("{rule}/4"), "open", "rle", 9);
    }
}

#[test]
#[ignore = "needs Debian's golly package"]
fn every_such_file_of_gollys_collection_runs_as_in_golly() {
    let mut compared = 0;
    for path in golly::collection().into_iter().filter(|path| path.extension().unwrap() != "lua") {
        let Some(rule) =
            golly::rule_of(&path).filter(|rule| rule.life_like().is_none() && !rule.has_b0())
        else {
            continue;
        };
        assert_agree(&path, &path, rule, 100);
        compared += 1;
    }
    println!("{compared} files agree");
    assert!(compared >= 20, "{compared}");
}

/// By then the plane is remembering the futures of subtiles.
#[test]
#[ignore = "needs Debian's golly package"]
fn long_runs_of_gollys_isotropic_machines_end_as_in_golly() {
    let names = ["JustFriends/oscillators.rle", "infinite-binary-ruler-generator.rle"];
    for name in names {
        let path = golly::collection().into_iter().find(|path| path.ends_with(name)).unwrap();
        assert_agree(&path, &path, golly::rule_of(&path).unwrap(), 1 << 14);
    }
}
