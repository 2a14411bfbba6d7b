//! The figures for small chips. They are counts, the same on every run, so a missed budget fails.

use std::process::ExitCode;

use embedded_graphics::prelude::Point;
use life_tests::buses::{async_frames, mipi_frames, ssd1306_page_frames};
use life_tests::firmware::{Chip, Elf, arm64_readings};
use life_tests::{boards::soup, table::Table};
use serde_json::json;

const SEEDS: u64 = 10;
const GENERATIONS: usize = 1000;

fn instructions(table: &mut Table) {
    let read = |name, chip, profile| Elf::probe(name, chip, profile).readings(chip);
    let mut stack = 0;
    for (chip, name, budget) in [(Chip::M3, "M3", 8220), (Chip::M0, "M0", 13_000)] {
        for (profile, build) in [("release", "with LTO"), ("untuned", "Cargo's own release")] {
            let step = read("step", chip, profile);
            let what = format!("128x64 `step`, Cortex-{name} instructions, {build}");
            table.at_most(&what, step["instructions"].max(step["inlined"]), budget);
            stack = stack.max(step["stack"]);
        }
    }
    let small = read("step", Chip::M0, "small");
    table.note("the same at opt-level `s`", small["instructions"]);
    let stack = stack.max(small["stack"]);
    table.at_most("stack for that `step`, bytes, worst of those builds", stack, 640);

    let families = read("families", Chip::M0, "release");
    for (rule, budget) in
        [("B2-a3/S23-i", 80_000), ("B2/S34H", 35_000), ("B13/S012V", 35_000), ("345/2/4", 42_200)]
    {
        table.at_most(
            &format!("128x64 step under `{rule}`, Cortex-M0 instructions"),
            families[rule],
            budget,
        );
    }

    for (profile, level, budget) in [("release", "3", 50_900), ("small", "s", 63_500)] {
        let frame = read("pages", Chip::M0, profile);
        let what =
            format!("whole 128x64 frame by pages, Cortex-M0 instructions, opt-level `{level}`");
        table.at_most(&what, frame["instructions"], budget);
    }
    let frame = read("frame", Chip::M0, "release");
    let what = "the same into a frame buffer, against a loop over the cells";
    table.times_fewer(what, frame["player"] as f64, frame["plain"] as f64, 10.0);
}

fn gallery(table: &mut Table) {
    for (probe, what, mean, worst, through_wall) in [
        ("gallery_ws2812", "16x16 as a strip", 150_000, 300_000, 160_000),
        ("gallery_strip", "64x32 as a strip", 350_000, 800_000, 400_000),
        ("gallery_slow", "the same at 8 frames a generation", 500_000, 900_000, 400_000),
        ("gallery_tft", "80x60 round cells on an ST7789", 1_180_000, 2_400_000, 1_330_000),
    ] {
        let frame = Elf::probe(probe, Chip::M0, "small").readings(Chip::M0);
        table.at_most(
            &format!("the gallery's mean frame, {what}, Cortex-M0 instructions"),
            frame["mean"],
            mean,
        );
        table.at_most("its worst frame", frame["worst"], worst);
        table.at_most(
            "its mean through a wall, sized at run time",
            frame["wall_mean"],
            through_wall,
        );
    }
}

fn colour(table: &mut Table) {
    for (probe, what, mean, worst) in [
        ("tft", "80x60 at 4 px, by packets", 1_000_000, 2_500_000),
        ("hub75", "64x32 under a cap, by patches", 400_000, 900_000),
        ("ws2812", "16x16 under a cap, as a strip", 111_100, 239_100),
    ] {
        let frame = Elf::probe(probe, Chip::M0, "small").readings(Chip::M0);
        table.at_most(
            &format!("a show's mean frame, {what}, Cortex-M0 instructions"),
            frame["mean"],
            mean,
        );
        table.at_most("its worst frame", frame["worst"], worst);
    }
}

/// The first frame, and the mean and the worst of those after it.
fn over_seeds(run: impl Fn(u64) -> Vec<usize>) -> (f64, f64, usize) {
    let runs: Vec<_> = (0..SEEDS).map(run).collect();
    let later = || runs.iter().flat_map(|frames| &frames[1..]);
    let mean = later().sum::<usize>() as f64 / later().count() as f64;
    (runs[0][0] as f64, mean, *later().max().unwrap())
}

fn bus_bytes(table: &mut Table) {
    let (whole, mean, worst) =
        over_seeds(|seed| ssd1306_page_frames(soup(128, 64, seed), Point::zero(), 1, GENERATIONS));
    table.at_most("I2C bytes a frame through `ssd1306`, by pages", mean.ceil() as u64, 635);
    table.at_most("the worst such frame, against a full flush", worst as u64, whole as u64);

    for (width, height, cell_size, budget) in [(80, 60, 4, 15.0), (320, 240, 1, 5.7)] {
        let board = |seed| soup(width, height, seed);
        let model = || mipidsi::models::ST7789;
        let (whole, blocking, _) = over_seeds(|seed| {
            mipi_frames(model(), board(seed), Point::zero(), cell_size, GENERATIONS)
        });
        let what = format!("bytes a frame through `mipidsi`, {width}x{height} at {cell_size} px");
        table.times_fewer(&what, blocking, whole, budget);
        let (_, pulled, _) = over_seeds(|seed| {
            embassy_futures::block_on(async_frames(board(seed), cell_size, GENERATIONS))
        });
        let what = "the same through `lcd-async` with a buffer of 1 KiB";
        table.at_most(what, pulled.round() as u64, (blocking * 1.1) as u64);
    }
}

fn memory(table: &mut Table) {
    let probe = |name| Elf::probe(name, Chip::M0, "small");
    let added = |name| (probe(name).flash().len() - probe("without_step").flash().len()) as u64;
    table.at_most("flash that `step` adds on Cortex-M0 at opt-level `s`", added("with_step"), 1024);
    let what = "flash that a `Player` adds, with its drawing and a generator";
    table.at_most(what, added("with_player"), 9 * 1024);
    table.at_most("of that, its empty boards", probe("with_player").initial_data(), 0);
    table.at_most("flash that `Pattern::parse` and `load` add", added("with_parser"), 10_000);

    let wall = probe("open_wall").readings(Chip::M0);
    table.at_most("stack for opening a wall and playing it, bytes", wall["stack"], 4096);
    table.at_most("memory for a wall of 24x10 that plays the gallery", wall["memory"], 12_000);

    let pico = Elf::example("pico-ssd1306", &[]);
    let settings = json!({"panel": "ssd1306", "seed": 1, "frames": 50, "unplugAt": 20});
    let stack = pico.run_on_pico(settings)["stack"].as_u64().unwrap();
    table.at_most("`pico-ssd1306` flash, bytes", pico.flash().len() as u64, 16 * 1024);
    table.at_most("`pico-ssd1306` RAM with its stack, bytes", pico.static_ram() + stack, 5 * 1024);
}

fn uno(table: &mut Table) {
    let elf = Elf::uno();
    table.at_most("a 32x8 `Show` on an Arduino Uno, flash", elf.flash().len() as u64, 32_256);
    table.at_most(
        "its RAM with the stack, bytes",
        2048 - elf.run_on_uno().untouched_ram,
        2048 - 128,
    );
}

fn neon(table: &mut Table) {
    let readings = arm64_readings();
    for (name, what, budget) in [
        ("runner", "1,000 generations of 1024x1024", 237_000_000),
        ("rows", "one step of 1024x1024", 333_000),
        ("tiles", "a leaf of the plane, 16 generations", 10_550),
    ] {
        table.at_most(&format!("64-bit Arm instructions for {what}"), readings[name], budget);
    }
}

fn main() -> ExitCode {
    let mut table = Table::start();
    instructions(&mut table);
    colour(&mut table);
    gallery(&mut table);
    bus_bytes(&mut table);
    memory(&mut table);
    uno(&mut table);
    neon(&mut table);
    table.outcome()
}
