//! Each firmware's panel, in its emulator, against the host's drawing.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::{Grid, Player, Style, Theme, draw::Picture};
use life_tests::boards::rng;
use life_tests::firmware::{Chip, Elf};
use life_tests::images::Image;
use life_tests::programs::{Running, start};
use serde_json::{Value, json};

/// Generation 0 has a frame too.
const FRAMES: usize = 51;

pub fn as_json<C: PixelColor + IntoStorage<Storage: Into<u32>>>(
    display: &SimulatorDisplay<C>,
) -> Value {
    display
        .bounding_box()
        .points()
        .map(|point| display.get_pixel(point).into_storage().into())
        .collect::<Vec<u32>>()
        .into()
}

pub fn oled_after_50(seed: u64) -> Value {
    let mut grid = Grid::<128, 64>::random(&mut rng(seed));
    grid.simulate(50);
    let mut display = SimulatorDisplay::new(Size::new(128, 64));
    let Ok(()) =
        Picture::new(&grid, &Style::new(BinaryColor::On, BinaryColor::Off)).draw(&mut display);
    as_json(&display)
}

#[test]
#[ignore = "needs qemu-system-arm and the thumbv7m target"]
fn qemu_oled_shows_the_hosts_picture() {
    let elf = Elf::example("qemu-oled", &[("LIFE_SEED", "7"), ("LIFE_GENERATIONS", "50")]);
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("qemu-system-arm");
    command
        .args(["-M", "lm3s6965evb", "-display", "none", "-serial", "mon:stdio", "-kernel"])
        .arg(&elf.0);
    let mut qemu = Running(start(command.current_dir(&folder).stdin(Stdio::piped())));
    let mut serial = BufReader::new(qemu.0.stdout.take().unwrap()).lines();
    assert!(serial.any(|line| line.unwrap().contains("The simulation has ended.")));
    // Ctrl-A c switches from the serial port to QEMU's monitor.
    qemu.0.stdin.as_mut().unwrap().write_all(b"\x01cscreendump panel.ppm\nquit\n").unwrap();
    serial.for_each(drop);
    let dump = Image::from_ppm(&std::fs::read(folder.path().join("panel.ppm")).unwrap());

    let mut player = Player::<Grid<128, 64>, Gray4, 3>::new(Theme::MONO.aged_style());
    let (mut display, mut rng) = (SimulatorDisplay::new(Size::new(128, 64)), rng(7));
    for _ in 0..FRAMES {
        let Ok(()) = player.frame(&mut display, &mut rng);
    }
    for point in display.bounding_box().points() {
        let grey = display.get_pixel(point).luma() * 17;
        assert_eq!(dump.at(point.x as usize * 4, point.y as usize * 4), [grey; 3], "at {point}");
    }
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_ssd1306_shows_the_board_that_its_entropy_seeds() {
    let elf = Elf::example("pico-ssd1306", &[]);
    for seed in [7, 0xdead_beef] {
        let run = elf.run_on_pico(json!({"panel": "ssd1306", "seed": seed, "frames": FRAMES}));
        assert!(run["pixels"] == oled_after_50(seed), "seed {seed}");
    }
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_ssd1306_survives_losing_its_panel() {
    // The frame whose flush failed never arrives, so generation 50 comes one frame sooner.
    let settings = json!({"panel": "ssd1306", "seed": 7, "frames": FRAMES - 1, "unplugAt": 45});
    let run = Elf::example("pico-ssd1306", &[]).run_on_pico(settings);
    assert_eq!(run["refused"], 3);
    assert!(run["pixels"] == oled_after_50(7));
}

#[test]
#[ignore = "needs node, rp2040js and the thumbv6m target"]
fn pico_st7789_shows_the_hosts_picture() {
    let run = Elf::example("pico-st7789", &[])
        .run_on_pico(json!({"panel": "st7789", "seed": 7, "frames": FRAMES}));
    let mut grid = Grid::<80, 60>::random(&mut rng(7));
    grid.simulate(50);
    let mut display = SimulatorDisplay::new(Size::new(320, 240));
    let style = Style::new(Rgb565::new(31, 40, 4), Rgb565::new(0, 0, 3)).with_cell_size(4);
    let Ok(()) = Picture::new(&grid, &style).draw(&mut display);
    assert!(run["pixels"] == as_json(&display));
}

#[test]
#[ignore = "needs the thumbv6m target"]
fn images_link_no_allocator_parser_or_font() {
    for name in ["pico-ssd1306", "pico-st7789"] {
        let symbols = Elf::example(name, &[]).symbols();
        assert!(symbols.iter().any(|symbol| symbol.contains("embedded_life")));
        let unwanted = |symbol: &&String| {
            ["rust_alloc", "pattern", "mono_font"].iter().any(|word| symbol.contains(word))
        };
        assert_eq!(symbols.iter().find(unwanted), None);
    }
}

#[test]
#[ignore = "needs the thumbv6m target"]
fn a_programme_of_const_patterns_links_no_reader_of_headers() {
    let reads_headers =
        |elf: Elf| elf.symbols().iter().any(|symbol| symbol.contains("7pattern6header"));
    assert!(reads_headers(Elf::probe("with_parser", Chip::M0, "small")));
    assert!(!reads_headers(Elf::example("embassy-st7789", &[])));
}

#[test]
#[ignore = "needs qemu-system-arm and the thumb targets"]
fn both_chips_step_as_the_host_does() {
    let mut grid = Grid::<128, 64>::random(&mut rng(1));
    grid.simulate(100);
    for chip in [Chip::M0, Chip::M3] {
        assert_eq!(
            Elf::probe("step", chip, "release").readings(chip)["population"],
            grid.population() as u64
        );
    }
}
