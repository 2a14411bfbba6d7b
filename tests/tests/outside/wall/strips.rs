//! WS2812s and SK6812s.

use serde_json::{Value, json};

use super::{ACTS, Pico, millis_a_frame, pictures, strip};

/// `place_of` gives the pixel of each LED, and `bytes_of` what an LED takes for a colour.
pub fn assert_strip_shows(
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

pub fn serpentine<const WIDTH: usize>(led: usize) -> usize {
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
        Pico::flashed("display = 'ws2812:64x32';delay = 63;milliamps = 7000;programme = 'gallery'");
    assert_strip_shows(&pico, &pico.run(strip(19, 300)), serpentine::<64>, |[r, g, b]| {
        vec![g, r, b]
    });
}

#[test]
#[ignore = "needs rp2040js"]
fn tiles_in_columns_play_with_skipped_leds_dark() {
    let wiring = "tiles = '2x2';tiles-by-columns = true;skip-first = 3;skip-at-turns = 1";
    let pico = Pico::flashed(&format!("display = 'ws2812:8x6';delay = 10;{wiring}"));
    let mut places = vec![None; 3];
    for (left, top) in [(0, 0), (0, 3), (4, 0), (4, 3)] {
        for row in 0..3 {
            places.extend((row > 0).then_some(None));
            places.extend((0..4).map(|along| {
                Some((top + row) * 8 + left + if row == 1 { 3 - along } else { along })
            }));
        }
    }
    let seen = pictures(&pico.run(strip(19, 60)));
    assert!(seen.len() >= 3);
    for (seen, frame) in seen.iter().zip(pico.frames(seen.len(), "")) {
        let led = |place: &Option<usize>| {
            [1, 0, 2].map(|channel| place.map_or(0, |pixel| frame[3 * pixel + channel]))
        };
        assert!(places.iter().flat_map(led).map(u64::from).eq(seen.iter().copied()));
    }
}
