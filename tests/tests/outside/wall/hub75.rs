//! HUB75 panels.

use serde_json::{Value, json};

use super::{Pico, millis_a_frame, pictures};

fn hub75(width: u32, height: u32, pins: &[u8], fm6126a: bool, millis: u32) -> Value {
    json!({"panel": {"kind": "hub75", "pins": pins, "width": width, "height": height, "fm6126a": fm6126a}, "millis": millis})
}

/// Each channel must be lit for a time in proportion to the top `bits` of its value.
/// Returns the nanoseconds for each step of those.
fn assert_hub75_shows(seen: &[Vec<u64>], mut frames: Vec<Vec<u8>>, bits: u32) -> f64 {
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
fn a_dim_hub75_lights_the_leds_that_the_simulator_does_and_as_brightly() {
    const FULL_STEP_NANOS: f64 = 60.0 * 16.0;
    for brightness in [3, 19, 120] {
        let pico = Pico::flashed(&format!(
            "display = 'hub75';programme = 'gallery';delay = 20;allow-flashes = true;brightness = {brightness}"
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
