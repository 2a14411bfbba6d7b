//! The firmwares that play the show, in an emulator, against the same show on the host.

use std::fmt::Write;
use std::process::Command;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::board::Kind;
use embedded_life::show::programmes::{GALLERY, GalleryShow};
use embedded_life::show::{Lighting, ShowColor, Stage};
use embedded_life::{Board, Grid, Show, Style, Theme, patterns};
use life_tests::boards::rng;
use life_tests::firmware::Elf;
use life_tests::programs::{build, outcome_of, repository};
use serde_json::{Value, json};

use crate::emulators::{as_json, oled_after_50};

const MONO: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);
const OLED: Size = Size::new(128, 64);
const TFT: Size = Size::new(320, 240);

/// The frames of a show's first game, up to the one in which it is held.
fn first_game<B: Board, C: ShowColor, const AGES: usize, K: Kind>(
    mut show: Show<B, C, AGES, K>,
    seed: u64,
) -> usize {
    show.set_audition_steps(0);
    let mut rng = rng(seed);
    let mut is_over = || {
        show.advance(&mut rng);
        show.stage() != Stage::Playing
    };
    (1..).find(|_| is_over()).unwrap()
}

/// Compares a firmware with `show` from the end of its first game to well into its second.
/// `wire_seed` gives the oscillator's bits for a seed, and `mishaps` go to the emulator.
fn assert_change_over<B: Board + Clone, C, const AGES: usize, K: Kind>(
    firmware: &str,
    mut show: Show<B, C, AGES, K>,
    size: Size,
    wire_seed: fn(u64) -> u64,
    mut settings: Value,
) where
    C: ShowColor + From<BinaryColor> + IntoStorage<Storage: Into<u32>>,
{
    // Emulation is slow, so this takes the seed with the shortest first game.
    let lengths = (0..200).map(|seed| (first_game(show.clone(), seed), seed));
    let (end, seed) = lengths.filter(|&(end, _)| end > 20).min().unwrap();
    let looks: Vec<_> = (end..end + 100).step_by(7).collect();

    let (mut display, mut rng) = (SimulatorDisplay::<C>::new(size), rng(seed));
    let (mut pictures, mut stages) = (Vec::new(), Vec::new());
    for frame in 1..end + 100 {
        stages.push(show.stage());
        let Ok(()) = show.frame(&mut display, &mut rng);
        pictures.extend(looks.contains(&frame).then(|| as_json(&display)));
    }
    assert!(stages.contains(&Stage::Entering) && show.stage() == Stage::Playing);

    settings["seed"] = json!(wire_seed(seed).to_string());
    (settings["frames"], settings["looks"]) = (json!(looks.last()), json!(looks));
    let run = Elf::example(firmware, &[]).run_on_pico(settings);
    for (i, (frame, picture)) in looks.iter().zip(&pictures).enumerate() {
        assert!(run["pictures"][i] == *picture, "frame {frame}: {:?}", stages[frame - 1]);
    }
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_ssd1306_changes_over_as_the_host_does() {
    let show = Show::<Grid<128, 64>, _>::new(MONO);
    assert_change_over("pico-ssd1306", show, OLED, |seed| seed, json!({"panel": "ssd1306"}));
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_ssd1306_frees_a_stuck_bus_and_notices_an_abort_on_a_long_write() {
    for mishap in ["stuckAt", "glitchAt"] {
        // The frame that failed never arrives, so generation 50 is the 50th to do so.
        let settings = json!({"panel": "ssd1306", "seed": 7, "frames": 50, mishap: 45});
        let run = Elf::example("pico-ssd1306", &[]).run_on_pico(settings);
        assert_ne!(run["refused"], 0, "{mishap}");
        assert!(run["pixels"] == oled_after_50(7), "{mishap}");
    }
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_st7789_changes_over_as_the_host_does() {
    let style = Style::new(Rgb565::new(31, 40, 4), Rgb565::new(0, 0, 3)).with_cell_size(4);
    let show = Show::<Grid<80, 60>, _>::new(style);
    assert_change_over("pico-st7789", show, TFT, |seed| seed, json!({"panel": "st7789"}));
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_st7789_sets_up_a_panel_that_lost_power_before_the_next_game() {
    let style = Style::new(Rgb565::new(31, 40, 4), Rgb565::new(0, 0, 3)).with_cell_size(4);
    let mut show = Show::<Grid<80, 60>, _>::new(style);
    let (end, seed) = (0..200).map(|seed| (first_game(show.clone(), seed), seed)).min().unwrap();
    let (mut display, mut rng) = (SimulatorDisplay::new(TFT), rng(seed));
    for _ in 0..end + 60 {
        let Ok(()) = show.frame(&mut display, &mut rng);
    }
    let settings =
        json!({"panel": "st7789", "seed": seed, "frames": end + 60, "cutAt": 5, "looks": [9]});
    let run = Elf::example("pico-st7789", &[]).run_on_pico(settings);
    assert!(run["pictures"][0].as_array().unwrap().iter().all(|pixel| pixel == 0));
    assert!(run["pixels"] == as_json(&display));
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_ws2812_changes_over_as_the_host_does() {
    let mut show = GalleryShow::<Grid<16, 16>, Rgb888>::new(Theme::FIRE.aged_style());
    show.set_programme(GALLERY).unwrap();
    show.set_lighting(Some(Lighting::new(255).with_milliamps(190)));
    let size = Size::new(16, 16);
    assert_change_over("pico-ws2812", show, size, |seed| seed, json!({"panel": "ws2812"}));
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_ws2812_keeps_its_pulses_within_the_datasheet() {
    let run = Elf::example("pico-ws2812", &[])
        .run_on_pico(json!({"panel": "ws2812", "seed": 1, "frames": 1}));
    // The chip runs at 125 MHz. A 0 is high for one clock of SPI, and a 1 for three.
    let clock_nanos = 8 * run["spiDivisor"].as_u64().unwrap();
    assert!((220..=380).contains(&clock_nanos), "{clock_nanos}");
    assert!((580..=1000).contains(&(3 * clock_nanos)), "{clock_nanos}");
}

fn embassy_show() -> GalleryShow<Grid<80, 60>, Rgb565> {
    let mut show = Show::new(Theme::FIRE.aged_style().with_cell_size(4));
    show.set_programme(GALLERY).unwrap();
    show
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn embassy_st7789_changes_over_as_the_host_does() {
    // Embassy fills its seed from the lowest byte up.
    let settings = json!({"panel": "st7789"});
    assert_change_over("embassy-st7789", embassy_show(), TFT, u64::swap_bytes, settings);
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn embassy_st7789_answers_its_button_in_mid_frame_and_drops_a_glider() {
    let seed = 7u64.swap_bytes().to_string();
    let settings = json!({"panel": "st7789", "seed": seed, "frames": 12, "pressAt": 8});
    let run = Elf::example("embassy-st7789", &[]).run_on_pico(settings);
    assert_eq!(run["framesToAnswer"], 0);

    let (mut show, mut display, mut rng) = (embassy_show(), SimulatorDisplay::new(TFT), rng(7));
    for frame in 0..12 {
        let Ok(()) = show.frame(&mut display, &mut rng);
        if frame == 8 {
            show.drop_pattern(&patterns::GLIDER, 2, 2).unwrap();
        }
    }
    assert!(run["pixels"] == as_json(&display));
}

#[test]
#[ignore = "needs the riscv32imc target"]
fn the_esp32_image_links_the_show_and_describes_itself_to_the_bootloader() {
    let symbols = Elf::example("esp32c3-ssd1306", &[]).symbols();
    for wanted in ["embedded_life", "esp_app_desc"] {
        assert!(symbols.iter().any(|symbol| symbol.contains(wanted)), "{wanted}");
    }
}

#[test]
#[ignore = "needs qemu-system-riscv32 and the riscv32imc target"]
fn risc_v_plays_as_the_host_does() {
    let elf =
        build(&repository().join("tests/on-target/riscv"), "riscv-probe", &["--release"], &[]);
    let mut qemu = Command::new("qemu-system-riscv32");
    qemu.args(["-M", "virt", "-bios", "none", "-display", "none", "-semihosting", "-kernel"]);
    let printed = outcome_of(qemu.arg(elf)).success();

    let (mut show, mut rng) = (Show::<Grid<128, 64>, _>::new(MONO), rng(7));
    show.set_time_limit(250);
    let mut expected = String::new();
    for number in 0..1000 {
        let frame = show.begin_frame(Rectangle::new(Point::zero(), OLED), &mut rng);
        for window in frame.pages().filter(|_| number % 100 == 0) {
            for bytes in window.bytes() {
                writeln!(expected, "{} {:?}", bytes.position(), &*bytes).unwrap();
            }
        }
        frame.finish();
        show.advance(&mut rng);
    }
    let mut snapshot = vec![0; show.snapshot_len()];
    show.save(&mut snapshot).unwrap();
    assert!(printed == format!("{expected}{snapshot:?}\n"));
}

#[test]
#[ignore = "needs gcc-avr, avr-libc and simavr"]
fn an_uno_plays_as_the_host_does() {
    let frames = Elf::uno().run_on_uno().frames;
    let mut show = Show::<Grid<32, 8>, _>::new(MONO);
    let mut rng = rng(7);
    show.set_time_limit(100);
    for (number, printed) in frames.iter().enumerate() {
        let frame = show.begin_frame(Rectangle::new(Point::zero(), Size::new(32, 8)), &mut rng);
        let mut expected = String::new();
        for window in frame.pages() {
            write!(expected, "{:02x}", window.start().x).unwrap();
            for byte in window.bytes().flat_map(|bytes| bytes.to_vec()) {
                write!(expected, "{byte:02x}").unwrap();
            }
        }
        assert_eq!(*printed, expected, "frame {number}");
        frame.finish();
        show.advance(&mut rng);
    }
    assert_eq!(frames.len(), 600);
}
