//! Starting, restarting, and the controls.

use std::fs;

use serde_json::json;

use super::{Pico, pictures, strip};

#[test]
#[ignore = "needs rp2040js"]
fn a_damaged_config_drives_no_pin() {
    let pico = Pico::flashed("display = 'ws2812'");
    let path = pico.0.path().join("life.uf2");
    let mut file = fs::read(&path).unwrap();
    let is_config = |block: &[u8]| block[12..16] == 0x1004_0000_u32.to_le_bytes();
    let config = 512 * file.chunks(512).position(is_config).unwrap();
    file[config + 32 + 25] ^= 1;
    fs::write(path, file).unwrap();
    let answer = pico.run(strip(19, 50));
    assert_eq!((&answer["driven"], &answer["pictures"]), (&json!([]), &json!([])));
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

#[test]
#[ignore = "needs rp2040js"]
fn each_start_plays_other_games_unless_there_is_a_seed() {
    for (seed, is_the_same) in [("", false), ("seed = 1", true)] {
        let pico = Pico::flashed_as_it_is(&format!("display = 'ws2812';{seed}"));
        let [first, second] = [1, 2].map(|noise| {
            let mut settings = strip(19, 40);
            settings["noise"] = json!(noise);
            pictures(&pico.run(settings)).remove(0)
        });
        assert_eq!(first == second, is_the_same);
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn the_watchdog_restarts_a_firmware_that_is_stuck_and_not_one_that_waits() {
    let mut stuck = strip(19, 3000);
    stuck["jamAt"] = json!(30);
    let restart =
        Pico::flashed("display = 'ws2812';delay = 20").run_to_any_end(stuck)["restart"].as_f64();
    assert!(restart.is_some_and(|millis| (2000.0..2400.0).contains(&millis)), "{restart:?}");

    let mut waiting = strip(19, 3000);
    waiting["skip"] = json!({"from": 40, "to": 3000});
    Pico::flashed("display = 'ws2812-8x8';delay = 60000").run(waiting);
}

#[test]
#[ignore = "needs rp2040js"]
fn only_a_known_board_gets_the_fast_reading_of_flash_and_has_its_led_driven() {
    for (hardware, pin, flash, driven) in [
        ("", 19, json!([0x03, 4]), json!([19])),
        ("hardware = 'scorpio'", 16, json!([0x03, 4]), json!([16])),
        ("hardware = 'pico-w'", 19, json!([0xa0, 2]), json!([19])),
        ("hardware = 'plasma'", 15, json!([0xa0, 2]), json!([15, 17])),
    ] {
        let answer =
            Pico::flashed(&format!("display = 'ws2812-8x8';{hardware}")).run(strip(pin, 30));
        assert_eq!((&answer["flash"], &answer["driven"]), (&flash, &driven), "{hardware}");
        assert_eq!(pictures(&answer).len(), 1);
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn a_press_that_ends_within_one_frame_is_not_missed() {
    // Each frame waits 63 ms for the one before it to go out.
    let acts = "[[act]];text = 'A';opening = 999;[[act]];text = 'B';opening = 999";
    let pico = Pico::flashed(&format!(
        "display = 'ws2812:64x32';delay = 0;milliamps = 'unlimited';change-over = 0;button = 15;{acts}"
    ));
    let mut settings = strip(19, 460);
    settings["press"] = json!({"pin": 15, "from": 90, "to": 120});
    let seen = pictures(&pico.run(settings));
    assert!(seen[0] != seen[seen.len() - 1]);
}

#[test]
#[ignore = "needs rp2040js"]
fn it_goes_out_after_its_hours_and_plays_on_the_next_day() {
    let pico = Pico::flashed("display = 'ws2812-8x8';delay = 20;hours-on = 16");
    let mut settings = strip(19, 200);
    settings["leaps"] = json!([[35, 15], [70, 1], [100, 7], [140, 1]]);
    let seen = pictures(&pico.run(settings));
    let mut is_lit =
        Vec::from_iter(seen.iter().map(|picture| picture.iter().any(|&value| value > 0)));
    is_lit.dedup();
    assert_eq!(is_lit, [true, false, true]);
}

#[test]
#[ignore = "needs rp2040js"]
fn a_stack_overflow_leaves_the_picture_alone_and_restarts_the_chip() {
    let pins = [0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13];
    let panel = json!({"kind": "hub75", "pins": pins, "width": 16, "height": 16});
    let pico = Pico::flashed("display = 'hub75:16x16';delay = 1000");
    let answer = pico.run_to_any_end(json!({"panel": panel, "sinkAt": 40, "millis": 2500}));
    assert_eq!(pictures(&answer).len(), 1);
    assert!(answer["restart"].as_f64().is_some_and(|millis| millis < 2100.0));
}
