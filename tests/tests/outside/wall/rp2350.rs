//! The other half of the same file, on an RP2350.

use std::{path::PathBuf, process::Command, sync::LazyLock};

use life_tests::programs::{build, outcome_with_input, repository};
use serde_json::{Value, json};

use super::hub75::{INTERSTATE, assert_hub75_shows, hub75};
use super::screens::{films, max7219, oled, st7789};
use super::strips::{assert_strip_shows, serpentine};
use super::{Pico, pictures, strip};

static TRACER: LazyLock<PathBuf> = LazyLock::new(|| {
    build(&repository().join("tests/rp2350"), "rp2350-trace", &["--release"], &[])
});

fn run(pico: &Pico, mut settings: Value) -> Value {
    (settings["uf2"], settings["tracer"]) = (json!(pico.0.path().join("life.uf2")), json!(*TRACER));
    let script = repository().join("tests/emulator/trace.mjs");
    let answer =
        outcome_with_input(Command::new("node").arg(script), settings.to_string()).success();
    let answer: Value = serde_json::from_str(&answer).unwrap();
    assert_eq!(answer["faults"], json!([]));
    answer
}

#[test]
#[ignore = "needs node"]
fn a_strip_plays() {
    let pico = Pico::flashed("hardware = 'plasma';programme = 'gallery';delay = 12");
    assert_strip_shows(&pico, &run(&pico, strip(15, 80)), serpentine::<16>, |[r, g, b]| {
        vec![g, r, b]
    });
}

#[test]
#[ignore = "needs node"]
fn a_hub75_plays() {
    let pico = Pico::flashed("hardware = 'interstate75';programme = 'gallery';delay = 20");
    assert_hub75_shows(
        &pictures(&run(&pico, hub75(64, 32, &INTERSTATE, false, 80))),
        pico.frames(6, ""),
        8,
    );
}

#[test]
#[ignore = "needs node"]
fn screens_play() {
    for (display, panel, millis) in [
        ("oled", oled(128, 64, 0, 0), 100),
        ("max7219", max7219(32, 8), 100),
        ("st7789:240x135", st7789(135, 240, (52, 40), 1), 360),
    ] {
        let pico = Pico::flashed(&format!("display = '{display}';delay = 60"));
        let [seen, expected] =
            films(&pico, &run(&pico, json!({"panel": panel, "millis": millis})), 6);
        // A TFT's first frame is late, so the second follows before the bus has gone quiet.
        let skipped = usize::from(display.starts_with("st7789"));
        assert!(
            seen.len() >= 2 && expected[skipped..].starts_with(&seen),
            "{display}: {}",
            seen.len()
        );
    }
}
