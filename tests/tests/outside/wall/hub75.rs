//! HUB75 panels.

use serde_json::{Value, json};

use super::{Pico, millis_a_frame, pictures};

pub fn hub75(width: u32, height: u32, pins: &[u8], fm6126a: bool, millis: u32) -> Value {
    json!({"panel": {"kind": "hub75", "pins": pins, "width": width, "height": height, "fm6126a": fm6126a}, "millis": millis})
}

/// Each channel must be lit for a time in proportion to the top `bits` of its value.
/// Returns the nanoseconds for each step of those.
pub fn assert_hub75_shows(seen: &[Vec<u64>], mut frames: Vec<Vec<u8>>, bits: u32) -> f64 {
    frames.dedup();
    assert!((2..=frames.len()).contains(&seen.len()), "{}", seen.len());
    assert!(frames.iter().flatten().all(|value| value.trailing_zeros() >= 8 - bits));
    let levels =
        |frame: &[u8]| Vec::from_iter(frame.iter().map(|value| f64::from(value >> (8 - bits))));
    let step = seen[0].iter().sum::<u64>() as f64 / levels(&frames[0]).iter().sum::<f64>();
    for (number, (seen, frame)) in seen.iter().zip(&frames).enumerate() {
        let is_right = |(&nanos, level): (&u64, f64)| (nanos as f64 / step - level).abs() < 0.5;
        assert!(seen.iter().zip(levels(frame)).all(is_right), "frame {number}");
    }
    step
}

pub const INTERSTATE: [u8; 13] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13];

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
            "display = 'hub75:{width}x64';programme = 'gallery';delay = 0;fm6126a = true;pins = {pins:?}"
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
            "display = 'hub75';programme = 'gallery';delay = 30;milliamps = 'unlimited';brightness = {brightness}"
        ));
        let seen = pictures(&pico.run(hub75(64, 32, &INTERSTATE, false, 90)));
        assert_hub75_shows(&seen, pico.frames(6, "--brightness 255"), 8)
    };
    let share = step_at(128) / step_at(255);
    assert!((share - 0.5f64.powf(2.2)).abs() < 0.02, "{share}");
}

#[test]
#[ignore = "needs rp2040js"]
fn a_dim_hub75_lights_the_leds_that_the_simulator_does_and_as_brightly() {
    const FULL_STEP_NANOS: f64 = 51.0 * 16.0;
    for brightness in [3, 19, 120] {
        let pico = Pico::flashed(&format!(
            "display = 'hub75';programme = 'gallery';delay = 30;allow-flashes = true;brightness = {brightness}"
        ));
        let seen = pictures(&pico.run(hub75(64, 32, &INTERSTATE, false, 90)));
        assert!(seen.len() >= 2);
        for (seen, frame) in seen.iter().zip(pico.frames(6, "")) {
            for (&nanos, value) in seen.iter().zip(frame) {
                assert_eq!(nanos > 0, value > 0);
                assert!(
                    (nanos as f64 / FULL_STEP_NANOS - f64::from(value)).abs() < 1.1,
                    "{nanos} for {value}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn fm6126as_that_lose_power_are_set_up_again() {
    let pico = Pico::flashed("display = 'hub75';fm6126a = true;test-picture = true");
    let mut settings = hub75(64, 32, &INTERSTATE, true, 90);
    settings["cutAt"] = json!(62);
    let seen = pictures(&pico.run(settings));
    assert!(seen.len() == 3 && seen[0] != seen[1] && seen[0] == seen[2], "{}", seen.len());
}

/// `seen_at` gives the pixel that is seen at each column and row of the chain.
fn assert_lays_out(
    config: &str,
    mut settings: Value,
    seen_at: fn(usize, usize) -> usize,
    inputs: [usize; 3],
) {
    let pico =
        Pico::flashed(&format!("programme = 'gallery';delay = 0;milliamps = 'unlimited';{config}"));
    let [columns, rows] =
        ["width", "height"].map(|side| settings["panel"][side].as_u64().unwrap() as usize);
    settings["panel"]["leastPeriod"] = json!(if config.contains("fast-clock") { 80 } else { 125 });
    let in_chain_order = |frame: Vec<u8>| {
        let pixels = (0..columns * rows).map(|led| seen_at(led % columns, led / columns));
        Vec::from_iter(pixels.flat_map(|pixel| inputs.map(|channel| frame[3 * pixel + channel])))
    };
    let frames = pico.frames(14, "").into_iter().map(in_chain_order).collect();
    assert_hub75_shows(&pictures(&pico.run(settings)), frames, 8);
}

const RGB: [usize; 3] = [0, 1, 2];

#[test]
#[ignore = "needs rp2040js"]
fn four_hub75s_play_in_a_u() {
    let config = "display = 'hub75:128x64';tiles = '2x2';serpentine-tiles = true;tile-turns = [0, 0, 180, 180]";
    let seen_at = |x, y| if x < 128 { y * 128 + x } else { (63 - y) * 128 + 255 - x };
    assert_lays_out(config, hub75(256, 32, &INTERSTATE, false, 150), seen_at, RGB);
}

#[test]
#[ignore = "needs rp2040js"]
fn a_turned_chain_plays_in_its_own_order_of_colours_on_a_feather() {
    let config = "hardware = 'feather-matrix';display = 'hub75:16x64';tiles = '1x2';rotation = 90;color-order = 'gbr'";
    let pins = [8, 7, 9, 11, 10, 12, 25, 24, 29, 13, 1, 0];
    assert_lays_out(config, hub75(64, 16, &pins, false, 80), |x, y| (63 - x) * 16 + y, [1, 2, 0]);
}

#[test]
#[ignore = "needs rp2040js"]
fn outdoor_hub75s_play_with_scans_of_an_eighth_and_a_quarter() {
    // Each row of the chain is two rows of the picture, with the lower one further along.
    let eighth = hub75(128, 16, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13], false, 80);
    let seen_at = |x, y| (y / 8 * 16 + y % 8 + if x < 64 { 8 } else { 0 }) * 64 + x % 64;
    assert_lays_out("display = 'hub75';scan = 8", eighth, seen_at, RGB);

    let quarter = hub75(64, 8, &[0, 1, 2, 3, 4, 5, 6, 7, 11, 12, 13], false, 80);
    let seen_at =
        |x, y| (y / 4 * 8 + y % 4 + if x % 16 < 8 { 4 } else { 0 }) * 32 + x / 16 * 8 + x % 8;
    assert_lays_out(
        "display = 'hub75:32x16';scan = 4;scan-block = 8;fast-clock = true",
        quarter,
        seen_at,
        RGB,
    );
}

#[test]
#[ignore = "needs rp2040js"]
fn a_hub75_of_192x64_has_8_bits() {
    let pins = Vec::from_iter(0..14);
    assert_lays_out(
        "display = 'hub75:192x64'",
        hub75(192, 64, &pins, false, 200),
        |x, y| y * 192 + x,
        RGB,
    );
}
