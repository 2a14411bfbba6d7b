//! `life budget` against the real drivers.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::{pixelcolor::Rgb565, prelude::Point};
use embedded_life::{Grid, Player, Show, Theme, show::programmes};
use life_tests::boards::{from_saved, soup};
use life_tests::buses::{mipi_frames, mipi_show_frames, ssd1306_frames, ssd1306_page_frames};
use life_tests::programs::{life, output_of};
use mipidsi::models::{ILI9341Rgb565, ST7789};
use serde_json::Value;

const GENERATIONS: usize = 100;

fn budget(args: &str) -> Value {
    serde_json::from_str(&output_of(&mut life(&format!(
        "budget --json --seed 4 -n {GENERATIONS} {args}"
    ))))
    .unwrap()
}

#[track_caller]
fn assert_counts(args: &str, sent: Vec<usize>) {
    let report = budget(args);
    let total = report["mean_frame_bytes"].as_f64().unwrap() * GENERATIONS as f64;
    assert_eq!(total.round() as usize, sent[1..].iter().sum::<usize>());
    assert_eq!(report["worst_frame_bytes"], *sent[1..].iter().max().unwrap());
}

#[test]
fn counts_equal_what_mipidsi_sends() {
    let usual = mipi_frames(ST7789, soup(80, 60, 4), Point::zero(), 4, GENERATIONS);
    assert_eq!(budget("--display st7789")["full_frame_bytes"], usual[0]);
    assert_counts("--display st7789", usual);
    assert_counts(
        "--display st7789 --size 320x240",
        mipi_frames(ST7789, soup(320, 240, 4), Point::zero(), 1, GENERATIONS),
    );
    assert_counts(
        "--display ili9341 --size 100x70",
        mipi_frames(ILI9341Rgb565, soup(100, 70, 4), Point::new(10, 15), 3, GENERATIONS),
    );
}

#[test]
fn counts_equal_what_ssd1306_sends() {
    let usual = ssd1306_frames(soup(128, 64, 4), Point::zero(), 1, GENERATIONS);
    assert_eq!(budget("--display ssd1306")["full_frame_bytes"], usual[0]);
    assert_counts("--display ssd1306", usual);
    for name in ["glider", "block", "acorn"] {
        let board = from_saved(&output_of(&mut life(&format!("run {name} --size 20"))));
        assert_counts(
            &format!("{name} --display ssd1306 --size 20"),
            ssd1306_frames(board, Point::new(34, 2), 3, GENERATIONS),
        );
    }
}

#[test]
fn the_frame_rate_follows_the_bus_clock() {
    // A full frame is 1,162 bytes, and I2C takes nine clocks for each.
    assert_eq!(budget("--display ssd1306 --bus-hz 104580")["full_fps"], 10.0);
}

#[test]
fn a_panel_with_no_checked_driver_reports_memory_only() {
    let report = budget("--display hub75");
    assert_eq!(
        (&report["board_bytes"], report.get("mean_frame_bytes")),
        (&Value::from(64 * 32 / 8), None)
    );
}

#[test]
fn page_counts_equal_what_ssd1306_sends() {
    for (size, board, corner, cell_size) in [
        ("128x64", soup(128, 64, 4), Point::zero(), 1),
        ("20", soup(20, 20, 4), Point::new(34, 2), 3),
    ] {
        let sent = ssd1306_page_frames(board, corner, cell_size, GENERATIONS);
        let report = budget(&format!("--display ssd1306 --size {size}"));
        let total = report["page_mean_frame_bytes"].as_f64().unwrap() * GENERATIONS as f64;
        assert_eq!(total.round() as usize, sent[1..].iter().sum::<usize>());
        assert_eq!(report["page_worst_frame_bytes"], *sent[1..].iter().max().unwrap());
    }
}

#[test]
fn the_ili9341_runs_within_its_rated_clock_or_says_that_it_does_not() {
    assert_eq!(budget("--display ili9341")["bus_hz"], 8_928_572);
    assert!(
        output_of(&mut life("budget --display ili9341 --seed 1 -n 1 --bus-hz 40000000"))
            .contains("rated 10 MHz")
    );
}

#[test]
fn a_white_block_draws_60_ma_a_cell_and_a_show_takes_a_board_more() {
    let report = budget("block --display ws2812 --theme mono --milliamps 606");
    assert_eq!([&report["mean_milliamps"], &report["worst_milliamps"]], [240.0, 300.0]);
    let real = [size_of::<Player<Grid<16, 16>, Rgb888>>(), size_of::<Show<Grid<16, 16>, Rgb888>>()];
    for (name, real) in ["player_bytes", "show_bytes"].into_iter().zip(real) {
        let stated = report[name].as_u64().unwrap() as usize;
        // On this machine, each pointer and length may be twice as large as on a chip.
        assert!((real * 9 / 10..=real + 32).contains(&stated), "{name}: {stated} for {real}");
    }
}

#[test]
fn the_shows_budget_is_what_the_show_sends_and_keeps_to_its_cap() {
    let mut show = Show::<Grid<80, 60>, Rgb565, 3>::new(
        Theme::EMBER.style().with_cell_size(4).with_window_cost(56),
    );
    show.set_programme(programmes::VARIETY).unwrap();
    assert_counts(
        "--display st7789 --show --programme variety",
        mipi_show_frames(show, 4, GENERATIONS),
    );

    let worst = |flags| {
        budget(&format!("--display ws2812 --show {flags}"))["worst_milliamps"].as_f64().unwrap()
    };
    assert!(
        worst("") == 194.0 && worst("--brightness 60 --milliamps unlimited") < 256.0 * 60.0 / 10.0
    );
    // The board takes 50 mA of the supply, and each dark LED 1.
    assert_eq!(worst("--milliamps 1A"), 694.0);
}
