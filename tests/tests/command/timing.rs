//! How long things stay on a wall, by the clock.

use life_tests::programs::{life, outcome_of};

use crate::light::film;

/// How long each picture stays, in seconds.
fn stays(config: &str, frame_ms: u32, seconds: u32) -> Vec<f64> {
    let film = film(
        &format!("seed = 1;display = 'oled:32x16';{config}"),
        (1000 * seconds / frame_ms) as usize,
    );
    film.chunk_by(PartialEq::eq)
        .map(|same| same.len() as f64 * f64::from(frame_ms) / 1000.0)
        .collect()
}

const PACES: [(&str, u32); 3] =
    [("delay = 125", 125), ("delay = 500;frames-per-generation = 15", 34), ("delay = 20", 20)];

#[test]
fn a_name_stays_as_long_at_any_pace() {
    for (pace, frame_ms) in PACES {
        for (opening, seconds) in [("", 2.5), ("opening = '4 s'", 4.0), ("opening = '1500ms'", 1.5)]
        {
            let first = stays(&format!("{pace};[[act]];text = 'ADA';{opening}"), frame_ms, 5)[0];
            assert!((first - seconds).abs() < 0.1, "{first}: {pace} {opening}");
        }
    }
    assert_eq!(stays("delay = 50;[[act]];text = 'ADA';opening = 20", 50, 2)[0], 1.0);
}

#[test]
fn wide_text_scrolls_at_a_speed_that_can_be_read() {
    for (pace, frame_ms) in PACES {
        let cells = stays(&format!("{pace};[[act]];text = 'ALEXANDRIA'"), frame_ms, 3);
        assert!(cells[1..10].iter().all(|seconds| (0.1..0.15).contains(seconds)), "{cells:?}");
    }
}

#[test]
fn a_still_pattern_is_seen_and_held_and_then_goes() {
    for (pace, frame_ms) in PACES {
        let block = "[[act]];pattern = 'block';length = 5000;[[act]];text = 'A'";
        let by_default = stays(&format!("{pace};{block}"), frame_ms, 12);
        assert!((5.0..8.0).contains(&by_default[0]), "{pace}: {by_default:?}");
        let hurried = stays(&format!("{pace};hold = 0;change-over = 0;{block}"), frame_ms, 4)[0];
        assert!((2.5..3.2).contains(&hurried), "{pace}: {hurried}");
    }
}

#[test]
fn holds_and_change_overs_take_times() {
    let config = "delay = 40;hold = '3 s';change-over = '0 s';[[act]];pattern = 'blinker';length = 1;[[act]];text = 'A'";
    assert!((stays(config, 40, 4)[1] - 3.0).abs() < 0.1);
    outcome_of(&mut life("run --show --hold 30min --delay 10"))
        .assert_refused(2, &["`hold`", "at most 655 s"]);
    outcome_of(&mut life("run --show --hold soon")).assert_refused(2, &["2.5 s"]);
}

#[test]
fn a_drawing_is_held_before_it_comes_alive_and_a_ship_is_not() {
    assert_eq!(stays("[[act]];pattern = 'b2ob2o$7o$b5o$2b3o$3bo!'", 125, 3)[0], 2.5);
    assert_eq!(stays("[[act]];pattern = 'bo$2bo$3o!'", 125, 3)[0], 0.125);
}
