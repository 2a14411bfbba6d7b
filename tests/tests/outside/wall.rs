//! The ready firmware, from its UF2 to the light of a panel, in rp2040js.

use std::{fs, process::Command};

use life_tests::programs::{life, outcome_with_input, output_of, repository};
use serde_json::{Value, json};
use tempfile::TempDir;

const ACTS: &str = "[[act]]\ntext = 'Hi'\nopening = 2\nlength = 1\n[[act]]\npattern = 'glider'\nlength = 2\n[[act]]\nprogramme = 'gallery'";

struct Pico(TempDir);

impl Pico {
    /// `config` has `;` between its lines.
    fn flashed(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("wall.toml"),
            format!("seed = 1\n{}", config.replace(';', "\n")),
        )
        .unwrap();
        output_of(life("firmware --config wall.toml -o life.uf2").current_dir(&folder));
        Self(folder)
    }

    /// `emulator/wall.mjs` describes the settings and the answer.
    fn run(&self, mut settings: Value) -> Value {
        settings["uf2"] = json!(self.0.path().join("life.uf2"));
        let script = repository().join("tests/emulator/wall.mjs");
        let answer =
            outcome_with_input(Command::new("node").arg(script), settings.to_string()).success();
        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert_eq!(answer["faults"], json!([]));
        // That is what the statics leave of the RAM.
        assert!(answer["stack"].as_u64().unwrap() < 36_000, "{}", answer["stack"]);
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

/// `place_of` gives the pixel of each LED, and `bytes_of` what an LED takes for a colour.
fn assert_strip_shows(
    pico: &Pico,
    answer: &Value,
    place_of: fn(usize) -> usize,
    bytes_of: fn([u8; 3]) -> Vec<u8>,
) {
    let seen = pictures(answer);
    assert!(seen.len() >= 3, "{}", seen.len());
    for (number, (seen, frame)) in seen.iter().zip(pico.frames(seen.len(), "")).enumerate() {
        let (pixels, _) = frame.as_chunks();
        let expected = (0..pixels.len()).flat_map(|led| bytes_of(pixels[place_of(led)]));
        assert!(expected.map(u64::from).eq(seen.iter().copied()), "frame {number}");
    }
}

fn serpentine<const WIDTH: usize>(led: usize) -> usize {
    let (row, along) = (led / WIDTH, led % WIDTH);
    row * WIDTH + if row % 2 == 1 { WIDTH - 1 - along } else { along }
}

#[test]
#[ignore = "needs rp2040js"]
fn a_strip_plays_its_acts_at_its_pace_and_within_its_cap() {
    let pico = Pico::flashed(&format!(
        "display = 'ws2812';delay = 12;hold = 0;change-over = 1;allow-flashes = true;{ACTS}"
    ));
    let answer = pico.run(strip(19, 350));
    assert_strip_shows(&pico, &answer, serpentine::<16>, |[r, g, b]| vec![g, r, b]);
    assert!((millis_a_frame(&answer) - 12.0).abs() < 0.3, "{}", millis_a_frame(&answer));
    assert!(pictures(&answer).iter().all(|picture| picture.iter().sum::<u64>() * 20 / 255 <= 194));
    assert_eq!(answer["driven"], json!([19]));
}

#[test]
#[ignore = "needs rp2040js"]
fn odd_tiles_of_rgbw_leds_get_the_show_and_the_test_picture() {
    for picture in ["programme = 'gallery'", "test-picture = true"] {
        let wiring =
            "wiring = 'rows';tiles = '2x1';tile-turns = [0, 180];color-order = 'brg';rgbw = true";
        let pico = Pico::flashed(&format!(
            "display = 'ws2812:14x5';pins = 2;delay = 10;{wiring};{picture}"
        ));
        let place_of = |led| {
            if led < 35 { led / 7 * 14 + led % 7 } else { (69 - led) / 7 * 14 + 7 + (69 - led) % 7 }
        };
        assert_strip_shows(&pico, &pico.run(strip(2, 90)), place_of, |[r, g, b]| {
            let white = r.min(g).min(b);
            vec![b - white, r - white, g - white, white]
        });
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn a_strip_can_have_2048_leds() {
    let pico =
        Pico::flashed("display = 'ws2812:64x32';delay = 63;milliamps = 5000;programme = 'gallery'");
    assert_strip_shows(&pico, &pico.run(strip(19, 300)), serpentine::<64>, |[r, g, b]| {
        vec![g, r, b]
    });
}

fn hub75(width: u32, height: u32, pins: &[u8], fm6126a: bool, millis: u32) -> Value {
    json!({"panel": {"kind": "hub75", "pins": pins, "width": width, "height": height, "fm6126a": fm6126a}, "millis": millis})
}

/// Each channel must be lit for a time in proportion to the top `bits` of its value.
/// Returns the nanoseconds for each step of those.
fn assert_hub75_shows(seen: &[Vec<u64>], mut frames: Vec<Vec<u8>>, bits: u32) -> f64 {
    frames.dedup();
    assert!((2..=frames.len()).contains(&seen.len()), "{}", seen.len());
    let levels =
        |frame: &[u8]| Vec::from_iter(frame.iter().map(|value| f64::from(value >> (8 - bits))));
    let step = seen[0].iter().sum::<u64>() as f64 / levels(&frames[0]).iter().sum::<f64>();
    for (number, (seen, frame)) in seen.iter().zip(&frames).enumerate() {
        let is_right = |(&nanos, level): (&u64, f64)| (nanos as f64 / step - level).abs() < 0.5;
        assert!(seen.iter().zip(levels(frame)).all(is_right), "frame {number}");
    }
    step
}

const INTERSTATE: [u8; 13] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13];

#[test]
#[ignore = "needs rp2040js"]
fn a_hub75_has_8_bits_200_scans_and_30_frames_a_second_with_no_tearing() {
    let pico = Pico::flashed(
        "display = 'hub75';programme = 'gallery';delay = 264;frames-per-generation = 8",
    );
    let answer = pico.run(hub75(64, 32, &INTERSTATE, false, 260));
    assert_hub75_shows(&pictures(&answer), pico.frames(10, ""), 8);
    assert!((millis_a_frame(&answer) - 33.0).abs() < 1.5, "{}", millis_a_frame(&answer));
    let since_first = 260.0 - answer["times"][0].as_f64().unwrap() / 1e6;
    assert!(answer["scans"].as_f64().unwrap() - 1.0 >= 0.2 * since_first, "{}", answer["scans"]);
}

#[test]
#[ignore = "needs rp2040js"]
fn larger_hub75s_play_on_scattered_pins_and_with_fm6126a() {
    let pins = [8, 7, 9, 11, 10, 12, 25, 24, 29, 28, 3, 13, 1, 0];
    for (width, bits) in [(64, 8), (128, 5)] {
        let pico = Pico::flashed(&format!(
            "display = 'hub75:{width}x64';programme = 'gallery';delay = 20;fm6126a = true;pins = {pins:?}"
        ));
        let answer = pico.run(hub75(width, 64, &pins, true, 170));
        assert_hub75_shows(&pictures(&answer), pico.frames(10, ""), bits);
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn a_dim_hub75_keeps_its_colours() {
    let step_at = |brightness| {
        let pico = Pico::flashed(&format!(
            "display = 'hub75';programme = 'gallery';delay = 20;milliamps = 'unlimited';brightness = {brightness}"
        ));
        let seen = pictures(&pico.run(hub75(64, 32, &INTERSTATE, false, 90)));
        assert_hub75_shows(&seen, pico.frames(6, "--brightness 255"), 8)
    };
    let share = step_at(128) / step_at(255);
    assert!((share - 0.5f64.powf(2.2)).abs() < 0.02, "{share}");
}

#[test]
#[ignore = "needs rp2040js"]
fn a_damaged_config_drives_only_the_led() {
    let pico = Pico::flashed("display = 'ws2812'");
    let path = pico.0.path().join("life.uf2");
    let mut file = fs::read(&path).unwrap();
    let config = file.len() - 16 * 512;
    file[config + 32 + 25] ^= 1;
    fs::write(path, file).unwrap();
    let answer = pico.run(strip(19, 300));
    assert_eq!((&answer["driven"], &answer["pictures"]), (&json!([25]), &json!([])));
    assert!(answer["blinks"].as_u64().unwrap() >= 2);
}

#[test]
#[ignore = "needs rp2040js"]
fn the_button_and_the_sensor_change_the_game_and_the_light() {
    let acts = "[[act]];text = 'A';opening = 999;[[act]];text = 'B';opening = 999";
    let pico = Pico::flashed(&format!(
        "display = 'ws2812-8x8';delay = 30;change-over = 0;milliamps = 'unlimited';button = 15;sensor = 26;{acts}"
    ));
    let run = |sensor: u32, held: u32, millis| {
        let mut settings = strip(19, millis);
        (settings["sensor"], settings["press"]) =
            (json!(sensor), json!({"pin": 15, "from": 40, "to": 40 + held}));
        pictures(&pico.run(settings))
    };
    let shape =
        |picture: &Vec<u64>| Vec::from_iter(picture.iter().step_by(3).map(|&green| green > 0));
    let light = |picture: &Vec<u64>| picture.iter().sum::<u64>();

    let pressed = run(4095, 40, 220);
    assert!(
        shape(&pressed[0]) != shape(pressed.last().unwrap()) && light(pressed.last().unwrap()) > 0
    );
    let held = run(4095, 720, 820);
    assert!(shape(&held[0]) == shape(held.last().unwrap()));
    assert!(2 * light(held.last().unwrap()) < light(&held[0]));
    let dusk = Vec::from_iter(run(0, 1, 300).iter().map(light));
    assert!(
        dusk.windows(2).all(|pair| pair[1] <= pair[0] && 10 * pair[1] > 9 * pair[0]),
        "{dusk:?}"
    );
    assert!(10 * dusk[dusk.len() - 1] < 8 * dusk[0], "{dusk:?}");
}
