//! `rp2350-trace FILE.uf2 MILLIS` prints a line for each thing that the chip sends: its kind, the
//! time in nanoseconds, and its values. `emulator/trace.mjs` plays those to a model of a panel.

mod bus;
mod flash;

use std::io::{BufWriter, Write, stdout};

use rp2350_emu::{Config, EmulatorBuilder};

use bus::{MendedBus, State};

const CYCLE_NANOS: u64 = 8;
/// The pins are looked at after this many cycles.
const QUANTUM: u32 = 4;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, millis] = &Vec::from_iter(std::env::args())[..] else {
        return Err("expected a UF2 and a number of milliseconds".into());
    };
    let flash = flash::from_uf2(&std::fs::read(path)?);
    let mut chip = EmulatorBuilder::new(Config::default()).step_quantum(QUANTUM).build().unwrap();
    // The crate has no boot ROM. One that holds the image's first two vectors goes straight there.
    chip.load_bootrom(&flash[..8]);
    chip.load_flash(&flash);
    chip.reset();
    chip.core_mut(0).ppb.vtor = flash::ADDRESS;
    chip.core_mut(1).halt();

    let (mut state, mut levels) = (State::default(), 0);
    let mut out = BufWriter::new(stdout().lock());
    let end = millis.parse::<u64>()? * 1_000_000 / CYCLE_NANOS;
    while chip.cycles() < end {
        // The core runs ahead on the mended bus, so that `step` has only the peripherals to move.
        let ahead = chip.cycles() + u64::from(QUANTUM);
        let core = &mut chip.cores.expect_arm_mut()[0];
        while core.cycles() < ahead {
            core.step(&mut MendedBus { bus: &mut chip.bus, state: &mut state });
        }
        chip.step().unwrap();
        state.restart_scan(&mut chip.bus);

        let nanos = chip.cycles() * CYCLE_NANOS;
        for (kind, pins, byte) in state.sent.drain(..) {
            writeln!(out, "{kind} {nanos} {pins} {byte}")?;
        }
        let now = chip.gpio_read_all() as u32;
        if std::mem::replace(&mut levels, now) != now {
            writeln!(out, "pins {nanos} {levels}")?;
        }
    }
    assert_eq!(u64::from(chip.bus.sys_clk_hz()) * CYCLE_NANOS, 1_000_000_000, "the clock");
    Ok(writeln!(out, "pins {} {levels}", end * CYCLE_NANOS)?)
}
