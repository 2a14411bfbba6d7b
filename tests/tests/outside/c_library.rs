//! The Arduino library as it is shipped: C programs on three kinds of chip, and the sketches on the host.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use life_tests::programs::{life, outcome_of, output_of, repository};
use life_tests::walls::{Pixel, WallFolder};

/// It has an archive for the host too, in `src/host`.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("EmbeddedLife");
    output_of(Command::new("bash").arg(repository().join("c/package")).arg(&library));
    let host = output_of(Command::new("rustc").args(["--print", "host-tuple"]));
    output_of(
        Command::new("bash")
            .arg(repository().join("c/archive"))
            .arg(host.trim())
            .arg(library.join("src/host/libembedded_life.a")),
    );
    library
});

struct Chip {
    folder: &'static str,
    gcc: &'static str,
    qemu: &'static str,
    /// Where its code and its RAM start, and the bytes of RAM.
    memory: [u32; 3],
}

#[rustfmt::skip]
const CHIPS: [Chip; 4] = [
    Chip { folder: "cortex-m0plus", gcc: "arm-none-eabi-gcc -mcpu=cortex-m0plus", qemu: "qemu-system-arm -M microbit -global nrf51-soc.sram-size=131072", memory: [0, 0x2000_0000, 1 << 17] },
    Chip { folder: "cortex-m33", gcc: "arm-none-eabi-gcc -mcpu=cortex-m33 -mfloat-abi=soft", qemu: "qemu-system-arm -M mps2-an505", memory: [0x1000_0000, 0x3800_0000, 1 << 20] },
    Chip { folder: "cortex-m4/fpv4-sp-d16-hard", gcc: "arm-none-eabi-gcc -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard", qemu: "qemu-system-arm -M mps2-an386", memory: [0, 0x2000_0000, 1 << 20] },
    Chip { folder: "esp32c3", gcc: "riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32", qemu: "qemu-system-riscv32 -M virt -bios none", memory: [0x8000_0000, 0x8010_0000, 1 << 20] },
];

fn command(line: &str, folder: &WallFolder) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(&folder.0);
    command
}

/// Compiles and links `sources`, which are in `tests/c`, into `program`.
fn link(compiler: &str, sources: &[&str], archive: &str, folder: &WallFolder) {
    let mut gcc = command(&format!("{compiler} -Os -Wall -Wextra -Werror -I. -o program"), folder);
    gcc.arg("-I")
        .arg(LIBRARY.join("src"))
        .args(sources.iter().map(|name| repository().join("tests/c").join(name)));
    output_of(gcc.arg("-L").arg(LIBRARY.join("src").join(archive)).arg("-lembedded_life"));
}

/// What `play.c` prints. With no chip, it runs on the host.
fn play(folder: &WallFolder, chip: Option<&Chip>) -> Printed {
    folder.run("firmware --config wall.toml -o wall.h").success();
    let Some(Chip { folder: archive, gcc, qemu, memory: [code, ram, bytes] }) = chip else {
        link("gcc", &["play.c", "host.c"], "host", folder);
        return Printed(output_of(&mut Command::new(folder.0.path().join("program"))));
    };
    folder.write("chip.ld", include_str!("../../c/chip.ld"));
    let layout = format!(
        "-Wl,--defsym=CODE={code},--defsym=RAM={ram},--defsym=RAM_BYTES={bytes} -T chip.ld"
    );
    link(
        &format!("{gcc} -ffreestanding -nostdlib {layout}"),
        &["play.c", "chip.c"],
        archive,
        folder,
    );
    let outcome = outcome_of(&mut command(
        &format!("timeout 120 {qemu} -display none -semihosting -kernel program"),
        folder,
    ));
    assert_eq!(outcome.status, Some(0), "{archive}: {}", outcome.stderr);
    Printed(outcome.stderr)
}

struct Printed(String);

impl Printed {
    fn texts(&self, name: &str) -> Vec<&str> {
        self.0.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(' ')).collect()
    }

    fn numbers(&self, name: &str) -> Vec<u32> {
        self.texts(name).into_iter().map(|hex| u32::from_str_radix(hex, 16).unwrap()).collect()
    }
}

fn hash(pixels: &[Pixel]) -> u32 {
    pixels
        .as_flattened()
        .iter()
        .fold(2_166_136_261, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
}

/// Every second row backwards, after so many dark LEDs.
fn serpentine(frame: &[Pixel], width: usize, skipped: usize) -> Vec<Pixel> {
    let mut leds = frame.to_vec();
    leds.chunks_mut(width).skip(1).step_by(2).for_each(<[_]>::reverse);
    [vec![[0; 3]; skipped], leds].concat()
}

fn assert_frames(folder: &WallFolder, printed: &Printed) -> Vec<Vec<Pixel>> {
    let film = folder.frames(150);
    let expected = Vec::from_iter(film.iter().map(|frame| hash(frame)));
    assert_eq!([printed.numbers("rows"), printed.numbers("changes")], [expected.clone(), expected]);
    film
}

#[test]
#[ignore = "needs gcc and QEMU for Arm and RISC-V"]
fn each_chip_plays_the_frames_of_the_simulator_in_little_memory() {
    let acts = "[[act]];text = 'Żó';opening = 3;length = 4;rule = 'tlife';[[act]];programme = 'gallery';length = 12;spectrum = ['red', 'gold']";
    let folder = WallFolder::new(&format!(
        "display = 'ws2812:24x10';delay = 100;skip-first = 2;change-over = 3;{acts}"
    ));
    for chip in &CHIPS {
        let printed = play(&folder, Some(chip));
        let film = assert_frames(&folder, &printed);
        assert_eq!(
            printed.numbers("strip"),
            Vec::from_iter(film.iter().map(|frame| hash(&serpentine(frame, 24, 2))))
        );
        assert_eq!(printed.numbers("millis"), [100]);
        assert_ne!(printed.numbers("next"), [hash(&film[19])]);
        let (bytes, stack) = (printed.numbers("bytes")[0], printed.numbers("stack")[0]);
        println!("{}: {bytes} bytes of memory, and {stack} of stack", chip.folder);
        assert!(bytes <= 12_000 && stack <= 4096, "{}: {bytes}, {stack}", chip.folder);
    }
}

#[test]
#[ignore = "needs gcc and llvm"]
fn every_kind_of_panel_has_the_frames_of_the_simulator() {
    for panel in [
        "display = 'hub75'",
        "display = 'st7789:100x70';size = '20x15'",
        "display = 'oled:96x16'",
        "display = 'max7219'",
        "display = 'epaper:50x41';size = 20",
        "display = 'grey:32x32'",
        "size = 20",
        "display = 'ws2812';test-picture = true",
    ] {
        let folder = WallFolder::new(&format!("{panel};programme = 'variety'"));
        assert_frames(&folder, &play(&folder, None));
    }
}

#[test]
#[ignore = "needs gcc and llvm"]
fn it_dims_and_gives_each_mistake_in_words() {
    let printed = play(&WallFolder::new("display = 'ws2812'"), None);
    assert_eq!(
        printed.numbers("dimmed"),
        [hash(&WallFolder::new("display = 'ws2812';brightness = 90").frames(1)[0])]
    );
    let expected = [
        "null",
        "null",
        "more memory",
        "not aligned",
        "damaged",
        "damaged",
        "another release",
        "too short",
        "null",
        "null",
    ];
    assert_eq!(printed.texts("error").len(), expected.len());
    for (text, words) in printed.texts("error").into_iter().zip(expected) {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
#[ignore = "needs llvm"]
fn an_archive_has_no_statics_needs_no_allocator_and_shows_only_its_own_names() {
    for Chip { folder, .. } in CHIPS {
        let symbols = output_of(
            Command::new("llvm-nm")
                .arg(LIBRARY.join("src").join(folder).join("libembedded_life.a")),
        );
        for (kind, name) in symbols.lines().filter_map(|line| line.get(9..)?.split_once(' ')) {
            let is_right = match kind {
                "T" => name.starts_with("life_"),
                "U" => name == "abort",
                _ => !"bBdDsSW".contains(kind),
            };
            assert!(is_right, "{folder}: {kind} {name}");
        }
    }
}

/// The 40 frames that a sketch shows, and those that the simulator gives for these flags.
fn sketch(name: &str, folder: &WallFolder, flags: &str) -> [Vec<Pixel>; 2] {
    let source =
        std::fs::read_to_string(LIBRARY.join(format!("examples/{name}/{name}.ino"))).unwrap();
    folder.write("sketch.cpp", format!("#include <Arduino.h>\n{source}"));
    let stand_ins = repository().join("tests/c/stand-ins");
    link(
        &format!("g++ -I {} sketch.cpp", stand_ins.display()),
        &["stand-ins/main.cpp"],
        "host",
        folder,
    );
    let simulator = life(&format!("run --show --format rgb -n 39 {flags}"));
    [Command::new(folder.0.path().join("program")), simulator].map(|mut program| {
        program.current_dir(&folder.0).output().unwrap().stdout.as_chunks().0.to_vec()
    })
}

#[test]
#[ignore = "needs g++ and llvm"]
fn the_sketches_play_on_stand_ins() {
    let folder = WallFolder::new("display = 'ws2812:8x8';wiring = 'rows';[[act]];text = 'A'");
    let gallery = "--programme gallery --seed 7 --display";
    let [shown, expected] = sketch("FastLedMatrix", &folder, &format!("{gallery} ws2812"));
    assert!(shown.len() == 40 * 256 && shown == serpentine(&expected, 16, 0));

    for (name, display, tolerance) in [("GfxScreen", "st7789", 7), ("Esp32Hub75", "hub75", 2)] {
        let [shown, expected] = sketch(name, &folder, &format!("{gallery} {display}"));
        let mut channels = shown.as_flattened().iter().zip(expected.as_flattened());
        assert!(
            shown.len() == expected.len() && channels.all(|(a, b)| a.abs_diff(*b) <= tolerance),
            "{name}"
        );
    }

    folder.run("firmware --config wall.toml -o wall.h").success();
    let [shown, expected] = sketch("FastLedMatrix", &folder, "--config wall.toml");
    assert!(shown.len() == 40 * 64 && shown == expected);
}
