//! The ready firmware, from its UF2 to the light of a panel, in rp2040js and rp2350-emu.

mod hub75;
mod pace;
mod rp2350;
mod running;
mod screens;
mod strips;

use std::{fs, process::Command};

use life_tests::programs::{life, outcome_with_input, output_of, repository};
use serde_json::{Value, json};
use tempfile::TempDir;

const ACTS: &str = "[[act]]\ntext = 'Hi'\nopening = 2\nlength = 1\n[[act]]\npattern = 'glider'\nlength = 2\n[[act]]\nprogramme = 'gallery'";

struct Pico(TempDir);

impl Pico {
    fn flashed(config: &str) -> Self {
        Self::flashed_as_it_is(&format!("seed = 1;{config}"))
    }

    /// `config` has `;` between its lines.
    fn flashed_as_it_is(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("wall.toml"), config.replace(';', "\n")).unwrap();
        output_of(life("firmware --config wall.toml -o life.uf2").current_dir(&folder));
        Self(folder)
    }

    fn run(&self, settings: Value) -> Value {
        let answer = self.run_to_any_end(settings);
        assert_eq!(answer["restart"], Value::Null);
        answer
    }

    /// `emulator/wall.mjs` describes the settings and the answer.
    fn run_to_any_end(&self, mut settings: Value) -> Value {
        settings["uf2"] = json!(self.0.path().join("life.uf2"));
        let script = repository().join("tests/emulator/wall.mjs");
        let answer =
            outcome_with_input(Command::new("node").arg(script), settings.to_string()).success();
        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert_eq!(answer["faults"], json!([]));
        // Its stack has 32 KiB.
        assert!(answer["stack"].as_u64().unwrap() < 8192, "{}", answer["stack"]);
        answer
    }

    /// What the simulator says that the panel is sent.
    fn frames(&self, count: usize, flags: &str) -> Vec<Vec<u8>> {
        let args = format!("run --config life.uf2 --format rgb -n {} {flags}", count - 1);
        let bytes = life(&args).current_dir(&self.0).output().unwrap().stdout;
        bytes.chunks(bytes.len() / count).map(Vec::from).collect()
    }
}

/// Those after the first, which is black.
fn pictures(answer: &Value) -> Vec<Vec<u64>> {
    let mut pictures: Vec<Vec<u64>> = serde_json::from_value(answer["pictures"].clone()).unwrap();
    assert!(pictures.remove(0).iter().all(|&value| value == 0));
    pictures
}

fn millis_a_frame(answer: &Value) -> f64 {
    let times: Vec<f64> = serde_json::from_value(answer["times"].clone()).unwrap();
    (times[times.len() - 1] - times[2]) / (times.len() - 3) as f64 / 1e6
}

fn strip(pin: u8, millis: u32) -> Value {
    json!({"panel": {"kind": "strip", "pins": [pin]}, "millis": millis})
}
