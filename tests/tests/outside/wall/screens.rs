//! Panels that keep their own picture: OLEDs, TFTs and MAX7219s.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::IntoStorage;
use serde_json::{Value, json};

use super::{ACTS, Pico, millis_a_frame};

fn mono([red, ..]: [u8; 3]) -> u16 {
    (red > 0).into()
}

fn rgb565([red, green, blue]: [u8; 3]) -> u16 {
    Rgb565::from(Rgb888::new(red, green, blue)).into_storage()
}

/// The panel's pictures, and the simulator's, each without repeats.
pub fn films(pico: &Pico, answer: &Value, frames: usize) -> [Vec<Vec<u16>>; 2] {
    let seen: Vec<Vec<u16>> = serde_json::from_value(answer["pictures"].clone()).unwrap();
    let pixel = if seen.concat().iter().all(|&value| value <= 1) { mono } else { rgb565 };
    let pixels = |frame: Vec<u8>| frame.as_chunks().0.iter().copied().map(pixel).collect();
    let expected = pico.frames(frames, "").into_iter().map(pixels).collect();
    [seen, expected].map(|mut film| {
        film.dedup();
        film
    })
}

fn assert_plays(config: &str, panel: Value, millis: u32) -> Value {
    let pico = Pico::flashed(config);
    let answer = pico.run(json!({"panel": panel, "millis": millis}));
    let [seen, expected] = films(&pico, &answer, 12);
    let least = if config.contains("test-picture") { 1 } else { 2 };
    assert!(seen.len() >= least && expected.starts_with(&seen), "{config}: {}", seen.len());
    answer
}

pub fn oled(width: u32, height: u32, left: u32, turns: u32) -> Value {
    let in_order = matches!((width, height), (128, 32) | (96, 16));
    json!({"kind": "ssd1306", "pins": [4, 5], "block": 0, "width": width, "height": height, "left": left, "turns": turns, "hasRowsInOrder": in_order})
}

pub fn st7789(width: u32, height: u32, (left, top): (u32, u32), turns: u32) -> Value {
    json!({"kind": "tft", "pins": [18, 19, 17, 16, 20], "block": 0, "leastPeriod": 16, "width": width, "height": height, "left": left, "top": top, "turns": turns})
}

pub fn max7219(width: u32, height: u32) -> Value {
    json!({"kind": "max7219", "pins": [18, 19, 17], "block": 0, "leastPeriod": 100, "width": width, "height": height})
}

#[test]
#[ignore = "needs rp2040js"]
fn an_oled_plays_at_its_pace_in_each_size_and_rotation() {
    let config = format!("display = 'oled';delay = 70;hold = 0;change-over = 2;{ACTS}");
    assert_plays(&config, oled(128, 64, 0, 0), 500);
    let answer = assert_plays("display = 'oled:96x16';delay = 40", oled(96, 16, 0, 0), 250);
    assert!((millis_a_frame(&answer) - 40.0).abs() < 0.5, "{}", millis_a_frame(&answer));
    for (display, panel) in [
        ("'oled:32x128'", oled(128, 32, 0, 1)),
        ("'oled:72x40';rotation = 180;size = '20x12'", oled(72, 40, 28, 2)),
        ("'oled:48x64';rotation = 270", oled(64, 48, 32, 3)),
        ("'oled:64x32';test-picture = true", oled(64, 32, 32, 0)),
    ] {
        assert_plays(&format!("delay = 50;display = {display}"), panel, 130);
    }
    let mut panel = oled(128, 32, 0, 0);
    (panel["pins"], panel["block"]) = (json!([26, 3]), json!(1));
    let config = "display = 'oled:128x32';delay = 50;pins = [26, 3];brightness = 60";
    assert_eq!(assert_plays(config, panel, 130)["levels"][0], 30);
}

#[test]
#[ignore = "needs rp2040js"]
fn an_st7789_plays_in_each_size_and_rotation() {
    for (display, panel) in [
        ("'st7789';programme = 'gallery'", st7789(240, 320, (0, 0), 1)),
        ("'st7789:135x240';rotation = 180", st7789(135, 240, (52, 40), 2)),
        ("'st7789:240x135';rotation = 270;size = 9;brightness = 99", st7789(135, 240, (52, 40), 3)),
        ("'st7789:240x240';rotation = 270;size = 12", st7789(240, 240, (0, 0), 3)),
        ("'st7789:240x280';test-picture = true", st7789(240, 280, (0, 20), 0)),
        ("'st7789:320x172';test-picture = true", st7789(172, 320, (34, 0), 1)),
    ] {
        let millis = if display.contains("test-picture") { 440 } else { 560 };
        assert_plays(&format!("delay = 200;display = {display}"), panel, millis);
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn an_ili9341_plays_within_its_clock_on_the_other_bus() {
    let panel = json!({"kind": "tft", "pins": [10, 27, 0, 1, 2], "block": 1, "leastPeriod": 100, "isIps": false, "isMirrored": true, "isBgr": true});
    assert_plays("display = 'ili9341';delay = 350;pins = [10, 27, 0, 1, 2]", panel, 680);
}

#[test]
#[ignore = "needs rp2040js"]
fn max7219s_play_within_what_usb_can_give() {
    let answer =
        assert_plays(&format!("display = 'max7219';delay = 20;{ACTS}"), max7219(32, 8), 150);
    // 4 modules, with 8 LEDs of 40 mA each, for 9/32 of the time.
    assert_eq!(answer["levels"][0], 4);
    assert_plays("display = 'max7219:24x16';delay = 20", max7219(24, 16), 90);
}

#[test]
#[ignore = "needs rp2040js"]
fn a_panel_that_loses_power_gets_its_picture_back() {
    for (display, panel, first_frame_ends) in [
        ("oled", oled(128, 64, 0, 0), 100),
        ("max7219", max7219(32, 8), 50),
        ("st7789:135x240", st7789(135, 240, (52, 40), 0), 340),
    ] {
        let pico = Pico::flashed(&format!("display = '{display}';delay = 5300"));
        let skip = json!({"from": first_frame_ends, "to": 5290});
        let millis = 5350 + first_frame_ends;
        let answer =
            pico.run(json!({"panel": panel, "cutAt": 1000, "skip": skip, "millis": millis}));
        let [seen, expected] = films(&pico, &answer, 2);
        assert!(seen == expected, "{display}: {}", seen.len());
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn an_sh1106_plays_at_the_other_address() {
    let mut panel = oled(128, 64, 2, 0);
    (panel["kind"], panel["address"]) = (json!("sh1106"), json!(0x3d));
    assert_plays("display = 'sh1106';delay = 70;size = '50x20'", panel, 210);
    assert_plays("display = 'oled:96x16';delay = 40;rotation = 180", oled(96, 16, 0, 2), 130);
}

#[test]
#[ignore = "needs rp2040js"]
fn an_st7735_plays_with_no_select_or_reset_and_with_an_offset() {
    let st7735 = |(width, height), corner, (columns, rows), turns| {
        let mut panel = st7789(width, height, corner, turns);
        (panel["columns"], panel["rows"]) = (json!(columns), json!(rows));
        (panel["pins"], panel["leastPeriod"], panel["isIps"]) =
            (json!([18, 19, null, 16]), json!(66), json!(false));
        panel
    };
    for (display, panel) in [
        ("'st7735'", st7735((128, 160), (0, 0), (128, 160), 1)),
        ("'st7735';offset = '2x1';rotation = 270", st7735((128, 160), (2, 1), (132, 162), 3)),
        ("'st7735:128x128';rotation = 180", st7735((128, 128), (2, 1), (132, 132), 2)),
    ] {
        let config = format!(
            "delay = 200;pins = ['GP18', 'GP19', 'none', 'GP16', 'none'];display = {display}"
        );
        assert_eq!(
            assert_plays(&config, panel, 420)["driven"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|&pin| pin == 17 || pin == 20)
                .count(),
            0
        );
    }
}

#[test]
#[ignore = "needs rp2040js"]
fn ready_made_screens_play_and_their_backlights_dim() {
    let round = json!({"kind": "tft", "pins": [10, 11, 9, 8, 12], "block": 1, "leastPeriod": 10, "height": 240, "rows": 240, "turns": 0, "isBgr": true, "backlight": 25});
    let answer = assert_plays("hardware = 'lcd-1.28';delay = 200;brightness = 128", round, 460);
    assert!((answer["levels"][0].as_f64().unwrap() - 0.5f64.powf(2.2)).abs() < 0.01);

    let mut panel = st7789(135, 240, (52, 40), 1);
    (panel["pins"], panel["backlight"]) = (json!([2, 3, 5, 1, 0]), json!(4));
    let answer = assert_plays("hardware = 't-display';delay = 200", panel, 440);
    assert_eq!(answer["levels"][0], 1);
    let is_high = |pin: u8| answer["high"].as_array().unwrap().contains(&json!(pin));
    assert!(is_high(22) && is_high(25), "its power switch and its LED");
}

#[test]
#[ignore = "needs rp2040js"]
fn the_led_blinks_only_while_the_panel_does_not_answer() {
    let pico = Pico::flashed("hardware = 'pico';display = 'oled'");
    let blinks = |address: u8| {
        let mut panel = oled(128, 64, 0, 0);
        panel["address"] = json!(address);
        let skip = json!({"from": 60, "to": 110});
        pico.run(json!({"panel": panel, "led": 25, "millis": 700, "skip": skip}))["blinks"]
            .as_u64()
            .unwrap()
    };
    assert!(blinks(0x27) >= blinks(0x3c) + 4);
}
