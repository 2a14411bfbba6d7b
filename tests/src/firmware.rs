//! Building firmware, measuring its images, and running it in emulators.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::{collections::HashMap, fs, process::Command};

use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};
use serde_json::{Value, json};

use crate::programs::{Running, build, outcome_of, outcome_with_input, repository, start};

#[derive(Clone, Copy)]
pub enum Chip {
    M0,
    M3,
}

impl Chip {
    fn target_and_machine(self) -> (&'static str, &'static str) {
        match self {
            Self::M0 => ("thumbv6m-none-eabi", "microbit"),
            Self::M3 => ("thumbv7m-none-eabi", "lm3s6965evb"),
        }
    }
}

pub struct Elf(pub PathBuf);

/// What `tests/on-target/avr` prints.
pub struct UnoRun {
    /// For each frame, each window's column and bytes, in hexadecimal.
    pub frames: Vec<String>,
    pub untouched_ram: u64,
}

impl Elf {
    /// Builds a board's crate as its user would.
    pub fn example(name: &str, env: &[(&str, &str)]) -> Self {
        Self(build(&repository().join("firmware-example").join(name), name, &["--release"], env))
    }

    pub fn probe(name: &str, chip: Chip, profile: &str) -> Self {
        let args = ["--bin", name, "--profile", profile, "--target", chip.target_and_machine().0];
        Self(build(&repository().join("tests/on-target/cortex-m"), name, &args, &[]))
    }

    pub fn uno() -> Self {
        let folder = repository().join("tests/on-target/avr");
        Self(build(&folder, "avr-probe", &["--profile", "small"], &[("RUSTC_BOOTSTRAP", "1")]))
    }

    pub fn run_on_uno(&self) -> UnoRun {
        let mut command = Command::new("simavr");
        command.args(["-m", "atmega328p", "-f", "16000000"]).arg(&self.0);
        let mut simavr = Running(start(&mut command));
        let mut frames = Vec::new();
        // simavr colours each line of the serial port, and ends it with dots.
        let digits =
            |text: &str| text.chars().take_while(char::is_ascii_hexdigit).collect::<String>();
        for line in BufReader::new(simavr.0.stderr.take().unwrap()).lines() {
            let line = line.unwrap();
            if let Some((_, frame)) = line.split_once('>') {
                frames.push(digits(frame));
            } else if let Some((_, untouched)) = line.split_once('=') {
                let untouched_ram = u64::from_str_radix(&digits(untouched), 16).unwrap();
                return UnoRun { frames, untouched_ram };
            }
        }
        panic!("simavr stopped after {} frames", frames.len());
    }

    /// Runs a probe in QEMU, and returns the `name number` lines that it prints.
    pub fn readings(&self, chip: Chip) -> HashMap<String, u64> {
        // A probe that faults would spin for ever.
        let mut qemu = Command::new("timeout");
        qemu.args(["300", "qemu-system-arm", "-M", chip.target_and_machine().1]);
        qemu.args(["-display", "none", "-semihosting", "-icount", "shift=0"]);
        if let Chip::M0 = chip {
            // The gallery on a TFT needs more than a micro:bit's 16 KiB.
            qemu.args(["-global", "nrf51-soc.sram-size=65536"]);
        }
        readings_in(&outcome_of(qemu.arg("-kernel").arg(&self.0)).success())
    }

    /// What is written to flash, from its first address on.
    pub fn flash(&self) -> Vec<u8> {
        let bytes = fs::read(&self.0).unwrap();
        let file = ElfFile32::<LittleEndian>::parse(&*bytes).unwrap();
        let loaded = file
            .elf_program_headers()
            .iter()
            .filter(|segment| segment.p_type(LittleEndian) == object::elf::PT_LOAD);
        let mut pieces: Vec<_> = loaded
            .map(|segment| {
                (
                    segment.p_paddr(LittleEndian) as usize,
                    segment.data(LittleEndian, &*bytes).unwrap(),
                )
            })
            .collect();
        pieces.retain(|(_, data)| !data.is_empty());
        pieces.sort();
        let mut image = Vec::new();
        for (address, data) in &pieces {
            image.resize(address - pieces[0].0, 0);
            image.extend(*data);
        }
        image
    }

    /// The bytes of flash that hold the first values of statics.
    pub fn initial_data(&self) -> u64 {
        let bytes = fs::read(&self.0).unwrap();
        object::File::parse(&*bytes).unwrap().section_by_name(".data").unwrap().size()
    }

    pub fn static_ram(&self) -> u64 {
        let bytes = fs::read(&self.0).unwrap();
        let file = object::File::parse(&*bytes).unwrap();
        [".data", ".bss", ".uninit"]
            .iter()
            .map(|name| file.section_by_name(name).unwrap().size())
            .sum()
    }

    pub fn symbols(&self) -> Vec<String> {
        let bytes = fs::read(&self.0).unwrap();
        object::File::parse(&*bytes)
            .unwrap()
            .symbols()
            .map(|symbol| symbol.name().unwrap().to_owned())
            .collect()
    }

    /// Runs a Pico image in rp2040js. `emulator/pico.mjs` describes the settings and the answer.
    pub fn run_on_pico(&self, mut settings: Value) -> Value {
        settings["flash"] = json!(self.flash());
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("emulator/pico.mjs");
        serde_json::from_str(
            &outcome_with_input(Command::new("node").arg(script), settings.to_string()).success(),
        )
        .unwrap()
    }
}

/// The hashes and instruction counts that `tests/on-target/arm64` prints in QEMU.
pub fn arm64_readings() -> HashMap<String, u64> {
    // Linux and macOS allow unaligned loads, and the bare-metal target does not.
    let flags = [("RUSTFLAGS", "-Ctarget-feature=-strict-align")];
    let folder = repository().join("tests/on-target/arm64");
    let elf = build(&folder, "arm64-probe", &["--profile", "untuned"], &flags);
    let mut qemu = Command::new("qemu-system-aarch64");
    qemu.args([
        "-M",
        "virt",
        "-cpu",
        "cortex-a53",
        "-display",
        "none",
        "-nic",
        "none",
        "-semihosting",
    ]);
    readings_in(&outcome_of(qemu.args(["-icount", "shift=0", "-kernel"]).arg(elf)).success())
}

fn readings_in(printed: &str) -> HashMap<String, u64> {
    let pairs = printed.lines().filter_map(|line| line.split_once(' '));
    pairs.map(|(name, number)| (name.to_owned(), number.parse().unwrap())).collect()
}
