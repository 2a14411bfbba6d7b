//! The figures for small chips. They are counts, the same on every run, so a missed budget fails.

use std::process::ExitCode;

use embedded_graphics::prelude::Point;
use life_tests::firmware::{Chip, Elf};
use life_tests::{boards::soup, buses::mipi_frames};
use serde_json::json;

const SEEDS: u64 = 10;
const GENERATIONS: usize = 1000;

#[derive(Default)]
struct Table {
    misses: usize,
}

impl Table {
    fn at_most(&mut self, what: &str, value: u64, budget: u64) {
        self.row(what, format!("{value} | at most {budget}"), value <= budget);
    }

    fn times_fewer(&mut self, what: &str, value: f64, peer: f64, budget: f64) {
        let ratio = peer / value;
        self.row(
            what,
            format!("{value:.0} against {peer:.0}: {ratio:.1}x fewer | at least {budget}x"),
            ratio >= budget,
        );
    }

    fn row(&mut self, what: &str, figures: String, is_met: bool) {
        println!("| {what} | {figures}{} |", if is_met { "" } else { " MISSED" });
        self.misses += usize::from(!is_met);
    }
}

fn main() -> ExitCode {
    let mut table = Table::default();
    println!("| What | Measured | Budget |\n|---|---|---|");

    let step = |chip, profile| Elf::probe("step", chip, profile).readings(chip);
    let (m3, m0, m0_small) =
        (step(Chip::M3, "release"), step(Chip::M0, "release"), step(Chip::M0, "small"));
    table.at_most("128x64 `step`, Cortex-M3 instructions", m3["instructions"], 8000);
    table.at_most("128x64 `step`, Cortex-M0 instructions", m0["instructions"], 13_000);
    println!("| the same at opt-level `s` | {} | |", m0_small["instructions"]);
    table.at_most(
        "stack for that `step`, bytes, worst of those builds",
        m3["stack"].max(m0["stack"]).max(m0_small["stack"]),
        640,
    );
    let flash = |name| Elf::probe(name, Chip::M0, "small").flash().len() as u64;
    table.at_most(
        "flash that `step` adds on Cortex-M0 at opt-level `s`, bytes",
        flash("with_step") - flash("without_step"),
        1024,
    );

    let frame = Elf::probe("frame", Chip::M0, "release").readings(Chip::M0);
    table.times_fewer(
        "whole 128x64 frame, Cortex-M0 instructions",
        frame["player"] as f64,
        frame["plain"] as f64,
        10.0,
    );

    for (width, height, cell_size, budget) in [(80, 60, 4, 15.0), (320, 240, 1, 5.7)] {
        let run = |seed| {
            mipi_frames(
                mipidsi::models::ST7789,
                soup(width, height, seed),
                Point::zero(),
                cell_size,
                GENERATIONS,
            )
        };
        let runs: Vec<_> = (0..SEEDS).map(run).collect();
        let total: usize = runs.iter().flat_map(|frames| &frames[1..]).sum();
        let what = format!("bytes a frame through mipidsi, {width}x{height} at {cell_size} px");
        table.times_fewer(
            &what,
            total as f64 / (runs.len() * GENERATIONS) as f64,
            runs[0][0] as f64,
            budget,
        );
    }

    let pico = Elf::example("pico-ssd1306", &[]);
    let stack = pico
        .run_on_pico(json!({"panel": "ssd1306", "seed": 1, "frames": 50, "unplugAt": 20}))["stack"]
        .as_u64()
        .unwrap();
    table.at_most("`pico-ssd1306` flash, bytes", pico.flash().len() as u64, 16 * 1024);
    table.at_most("`pico-ssd1306` RAM with its stack, bytes", pico.static_ram() + stack, 5 * 1024);

    if table.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
