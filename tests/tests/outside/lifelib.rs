//! Apgcodes under Generations and hexagonal rules, against lifelib's.

use std::collections::BTreeSet;
use std::{path::Path, process::Command};

use life_tests::lifelib;
use life_tests::programs::{life, outcome_with_input, output_of, repository};
use serde_json::Value;

#[test]
#[ignore = "needs lifelib, which it fetches with pip, and g++"]
fn the_objects_of_soups_have_lifelib_s_codes() {
    let mut found = BTreeSet::new();
    for (rule, size) in
        [("g3b2s", 6), ("g4b2s345", 4), ("g6b3s235", 14), ("b2s34h", 20), ("g3b3s234h", 12)]
    {
        let before = found.len();
        for seed in 0..30 {
            let args = format!("info --json --rule {rule} --size {size} --seed {seed} -n 500");
            let answer: Value = serde_json::from_str(&output_of(&mut life(&args))).unwrap();
            let objects = answer["objects"].as_array().into_iter().flatten();
            found.extend(
                objects.map(|object| (rule, object["apgcode"].as_str().unwrap().to_owned())),
            );
        }
        assert!(found.len() >= before + 2, "{rule}");
    }

    let mut python = Command::new("python3");
    python.env("PYTHONPATH", lifelib::package(Path::new(env!("CARGO_TARGET_TMPDIR"))));
    python.arg(repository().join("tests/tests/outside/apgcodes.py"));
    let questions = String::from_iter(found.iter().map(|(rule, code)| format!("{rule} {code}\n")));
    let printed = outcome_with_input(&mut python, questions).stdout;
    let answers: Vec<(Option<String>, String)> =
        serde_json::from_str(printed.lines().last().unwrap()).unwrap();
    assert_eq!(answers.len(), found.len());
    for ((rule, code), (theirs, cells)) in found.iter().zip(answers) {
        assert_eq!(theirs.as_ref(), Some(code), "{rule}");
        // lifelib has a spelling of its own for some of these rules.
        let body = format!("x = 0, y = 0\n{}", String::from_iter(cells.lines().skip(2)));
        let printed =
            outcome_with_input(&mut life(&format!("info --json --rule {rule} -")), body).success();
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["apgcode"], **code, "{rule}");
    }
}
