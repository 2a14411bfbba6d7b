//! How long a frame takes, counted in the emulated chip's cycles and the bus's clocks.

use std::fs;

use life_tests::programs::{life, outcome_of};
use serde_json::{Value, json};

use super::hub75::{INTERSTATE, hub75};
use super::screens::{max7219, oled, st7789};
use super::{Pico, strip};

/// In milliseconds. The first three are left out, which start the chip, the wall and the panel.
fn work(answer: &Value) -> Vec<f64> {
    serde_json::from_value::<Vec<f64>>(answer["work"].clone()).unwrap().split_off(3)
}

#[test]
#[ignore = "needs rp2040js"]
fn a_frame_of_the_gallery_on_an_st7789_keeps_to_its_budget_of_cycles() {
    let mut panel = st7789(240, 320, (0, 0), 1);
    panel["isUnwatched"] = json!(true);
    let pico = Pico::flashed("display = 'st7789';programme = 'gallery'");
    let answer = pico.run(json!({"panel": panel, "isTimed": true, "millis": 25_000}));
    let frames = work(&answer);
    let (mean, worst) = (
        frames.iter().sum::<f64>() / frames.len() as f64,
        frames.iter().copied().fold(0.0, f64::max),
    );
    println!("{} frames: {mean:.1} ms, and {worst:.1} at worst", frames.len());
    assert!(frames.len() > 190 && mean <= 25.0 && worst <= 55.0, "{mean} {worst} {frames:.0?}");
}

/// What `life firmware` says, when it refuses a delay of 1.
fn least_delay(config: &str) -> u32 {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wall.toml"), config.replace(';', "\n")).unwrap();
    let error =
        outcome_of(life("firmware --config wall.toml --delay 1 -o life.uf2").current_dir(&folder))
            .stderr;
    let (_, advice) = error.split_once("raise `delay` to ").expect(&error);
    advice.split(',').next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs rp2040js"]
fn the_fastest_pace_that_is_accepted_is_kept() {
    let acts = "allow-flashes = true;hold = 0;change-over = 2;[[act]];spectrum = 'neon';length = 5;[[act]];rule = 'Star Wars';theme = 'fire';length = 20";
    let matrix = || hub75(64, 32, &INTERSTATE, false, 0)["panel"].take();
    for (display, mut panel) in [
        ("'ws2812:8x8';wiring = 'columns'", strip(19, 0)["panel"].take()),
        ("'ws2812';size = 8", strip(19, 0)["panel"].take()),
        ("'hub75'", matrix()),
        ("'hub75:32x64';rotation = 90", matrix()),
        ("'oled'", oled(128, 64, 0, 0)),
        ("'oled:64x128'", oled(128, 64, 0, 1)),
        ("'oled';size = '64x32'", oled(128, 64, 0, 0)),
        ("'max7219';tile-turns = 90", max7219(32, 8)),
        ("'st7789'", st7789(240, 320, (0, 0), 1)),
        ("'st7789';size = '160x120'", st7789(240, 320, (0, 0), 1)),
    ] {
        let config = format!("hardware = 'pico';display = {display};{acts}");
        let delay = least_delay(&config);
        panel["isUnwatched"] = json!(true);
        let start = if panel["kind"] == "tft" { 260 } else { 20 };
        let settings = json!({"panel": panel, "isTimed": true, "millis": start + 16 * delay});
        let frames = work(&Pico::flashed(&format!("delay = {delay};{config}")).run(settings));
        println!("{display}: {delay} ms for {frames:.1?}");
        assert!(
            frames.len() >= 10 && frames.iter().all(|&millis| millis <= delay.into()),
            "{display}: {delay} ms for {frames:.1?}"
        );
    }
}
