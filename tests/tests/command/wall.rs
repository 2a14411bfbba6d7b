//! `--config`, and the frames that a wall is sent.

use std::fs::{self, File};
use std::mem::MaybeUninit;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use embedded_life::{Grid, show::programmes::GalleryShow};
use life_tests::programs::{life, outcome_of, output_of};
use serde_json::Value;
use tempfile::TempDir;

const WALL: &str = r#"display = "ws2812:32x16"
brightness = 110
milliamps = 1500
seed = 1

[[act]]
text = "HELLO"
opening = 40
length = 30

[[act]]
pattern = "own.cells"
theme = "ice"
"#;

fn folder_with(config: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wall.toml"), config).unwrap();
    fs::write(folder.path().join("own.cells"), ".O.\n..O\nOOO\n").unwrap();
    folder
}

fn frames(folder: &TempDir, args: &str) -> Vec<u8> {
    let output = life(&format!("run --format rgb {args}")).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// What `life run -o wall.rs` writes for [`WALL`].
#[rustfmt::skip]
#[path = "../../fixtures/wall.rs"]
mod copied;

#[test]
fn the_copied_rust_plays_the_frames_of_the_command_line() {
    let folder = folder_with(WALL);
    output_of(life("run --config wall.toml -o wall.rs").current_dir(&folder));
    assert_eq!(
        fs::read_to_string(folder.path().join("wall.rs")).unwrap(),
        include_str!("../../fixtures/wall.rs")
    );

    let mut expected = Vec::new();
    let send = |leds: &mut dyn Iterator<Item = Rgb888>| {
        let mut leds = Vec::from_iter(leds);
        // The strip winds back along every second row.
        leds.chunks_mut(32).skip(1).step_by(2).for_each(<[_]>::reverse);
        expected.extend(leds.iter().flat_map(|led| [led.r(), led.g(), led.b()]));
    };
    let mut waits = Vec::new();
    let wait = |millis| {
        waits.push(millis);
        waits.len() <= 300
    };
    copied::play(&mut [MaybeUninit::uninit(); _], 7, send, wait).unwrap();
    assert_eq!(waits, [125; 301]);
    let windows_text = format!("\u{feff}{}", WALL.replace('\n', "\r\n"));
    for text in [WALL, &windows_text] {
        assert!(frames(&folder_with(text), "--config wall.toml -n 300") == expected);
    }
}

#[test]
fn flags_win_over_the_file_and_a_written_config_plays_the_same() {
    let folder = folder_with(WALL);
    let flags = "--config wall.toml --display ws2812 --theme orchid --frames-per-generation 3";
    let film = frames(&folder, &format!("{flags} -n 99"));
    assert_eq!(film.len(), 100 * 16 * 16 * 3);
    output_of(life(&format!("run {flags} -o copy.toml")).current_dir(&folder));
    assert!(frames(&folder, "--config copy.toml -n 99") == film);
    outcome_of(life("run --config wall.toml -o wall.toml").current_dir(&folder))
        .assert_refused(1, &["choose another name"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs mkfifo"]
fn a_config_from_a_named_pipe_is_opened_only_once() {
    use life_tests::programs::{Running, start, wait_for};

    let folder = folder_with("an earlier config");
    let pipe = folder.path().join("pipe");
    output_of(std::process::Command::new("mkfifo").arg(&pipe));
    let mut run = Running(start(life("run --config pipe -o wall.toml").current_dir(&folder)));
    std::thread::spawn(|| fs::write(pipe, "delay = 77\n"));
    assert!(wait_for("the run to end", || run.0.try_wait().unwrap()).success());
    assert!(fs::read_to_string(folder.path().join("wall.toml")).unwrap().contains("delay = 77"));
}

#[test]
fn a_fault_in_a_config_is_named_with_its_line() {
    for (from, to, naming) in [
        (
            "brightness",
            "brigthness",
            "line 2: there is no option `brigthness`; did you mean `brightness`?",
        ),
        ("110", "300", "line 2: `brightness`"),
        (
            "seed = 1",
            "tiles = \"3x1\"",
            "line 4: `tiles`: a 32x16 panel does not divide into 3x1 tiles",
        ),
        ("seed = 1", "size = 40", "line 4: `size`: a 40x40 board does not fit"),
        ("seed = 1", "seed = ", "line 4: "),
        ("HELLO", "HI \u{2603}", "line 7: `text` of act 1: the font has no '\u{2603}'"),
        ("opening = 40", "soup = 0.3", "line 7: `text` of act 1: this act has `soup` already"),
        (
            "length = 30",
            "delay = 30",
            "line 9: there is no option `delay`; it belongs above the first [[act]]",
        ),
        ("own.cells", "gosper-gun", "line 12: `pattern` of act 2: it is 36x9, which does not fit"),
        (
            "own.cells",
            "pulsr",
            "line 12: `pattern` of act 2: no such file or built-in pattern; did you mean `pulsar`?",
        ),
        ("\"ice\"", "\"icy\"", "line 13: `theme` of act 2: expected up to 16 colours"),
    ] {
        let folder = folder_with(WALL.replace(from, to));
        outcome_of(life("run --config wall.toml").current_dir(&folder))
            .assert_refused(1, &["wall.toml", naming]);
    }
}

fn budget(args: &str) -> Value {
    serde_json::from_str(&output_of(&mut life(&format!(
        "budget --json --show --seed 1 -n 200 {args}"
    ))))
    .unwrap()
}

#[test]
fn the_budget_bounds_every_frame_and_each_panel_has_its_own_model() {
    let folder = folder_with("");
    for (flags, bound) in
        [("", 194.0), ("--milliamps 900", 900.0 - 306.0), ("--milliamps unlimited", 256.0 * 60.0)]
    {
        let args = format!("--display ws2812 --programme gallery {flags}");
        assert_eq!(budget(&args)["worst_milliamps"], bound);
        let film = frames(&folder, &format!("--show --seed 1 -n 200 {args}"));
        let milliamps =
            |frame: &[u8]| frame.iter().map(|&value| f64::from(value)).sum::<f64>() * 20.0 / 255.0;
        assert!(film.chunks(768).all(|frame| milliamps(frame) <= bound));
    }
    let white =
        budget("--display hub75 --milliamps unlimited")["worst_milliamps"].as_f64().unwrap();
    assert!((6950.0..7050.0).contains(&white), "{white}");
    assert_eq!(budget("--display ws2812:32x32")["needs_own_supply"], true);

    let real = size_of::<GalleryShow<Grid<16, 16>, Rgb888>>() as u64;
    let stated = budget("--display ws2812 --programme gallery")["show_bytes"].as_u64().unwrap();
    assert!((real * 9 / 10..real * 12 / 10).contains(&stated), "{stated} for {real}");
}

#[test]
fn a_gif_of_a_strobe_is_slowed_to_three_flashes_a_second() {
    let folder = folder_with("");
    let delays = |flags: &str| {
        output_of(
            life(&format!("run --rule B017/S1 --seed 1 -n 30 --delay 20 -o x.gif {flags}"))
                .current_dir(&folder),
        );
        let gif = gif::Decoder::new(File::open(folder.path().join("x.gif")).unwrap()).unwrap();
        Vec::from_iter(gif.into_iter().map(|frame| frame.unwrap().delay))
    };
    assert_eq!(delays("--allow-flashes"), [2; 31]);
    assert!(delays("")[2..].windows(6).all(|six| six.iter().sum::<u16>() > 100));
}

#[test]
fn a_uf2_gives_its_config_back_and_so_does_one_of_format_1() {
    let folder = folder_with(WALL);
    let run = |args| output_of(life(args).current_dir(&folder));
    assert!(run("firmware --config wall.toml -o life.uf2").contains("GP19 (pin 25) goes to DIN"));
    assert_eq!(
        run("run --config life.uf2 --format toml"),
        run("run --config wall.toml --format toml")
    );

    fs::write(folder.path().join("old.uf2"), include_bytes!("../../fixtures/config-1.uf2"))
        .unwrap();
    assert_eq!(
        run("run --config old.uf2 --format toml"),
        "display = \"hub75\"\nprogramme = \"gallery\"\nbutton = 14\n"
    );
}

#[test]
fn firmware_that_could_not_work_is_refused() {
    let folder = folder_with("");
    for (flags, naming) in [
        ("ws2812 --button 19", "GP19 is used for both DIN and the button"),
        ("ws2812 --pins 30", "there is no GP30"),
        ("ws2812 --pins 31", "Pin 31 of a Pico's header is GP26"),
        ("ws2812 --hardware pico-w --pins 25", "Pin 25 of a Pico's header is GP19"),
        ("ws2812 --pins none", "needs a GPIO for DIN"),
        ("hub75:64x64 --hardware feather-matrix", "needs a GPIO for E"),
        ("ws2812 --dark-below 5%", "it needs a `sensor`"),
        ("ws2812 --sensor 5", "GP5 cannot measure a voltage"),
        ("ws2812:64x32 --delay 40", "raise `delay` to 63"),
        ("ws2812:200x200 --delay 5000", "too large for the Pico's RAM"),
        ("ws2812 --rule 2/13/21", "up to 8 states"),
        ("hub75 --pins 1,2,3", "needs 13: R1, G1"),
        ("hub75:64x30", "16, 32 or 64 rows"),
        ("epaper", "no driver for epaper"),
        ("oled --pins 5,4", "GP5 cannot be SDA here; choose one of 0, 2, 4"),
        ("oled --pins 4,7", "GP7 cannot be SCL here; choose one of 1, 5, 9"),
        ("oled --delay 27", "to draw and send; raise `delay`"),
        ("oled:100x50", "choose 128x64, 128x32"),
        ("max7219 --pins 18,11,17", "GP11 cannot be DIN here; choose one of 3, 7, 19, 23"),
        ("max7219:30x8", "each of 8x8"),
        ("st7789 --rotation 0", "`rotation`: st7789 has one of 90 or 270"),
        ("ili9341 --delay 20", "raise `delay`"),
    ] {
        outcome_of(life(&format!("firmware -o life.uf2 --display {flags}")).current_dir(&folder))
            .assert_refused(1, &[naming]);
        assert!(!folder.path().join("life.uf2").exists());
    }
}

#[test]
fn the_steps_suit_the_board_the_wiring_and_the_pace() {
    let folder = folder_with("");
    let steps = |flags: &str| {
        output_of(life(&format!("firmware -o life.uf2 {flags}")).current_dir(&folder))
    };
    assert!(steps("--display ws2812:32x8").contains("usually sold in columns"));
    let wound = steps("--display ws2812:32x8 --wiring serpentine-columns");
    assert!(wound.contains("and then serpentine columns") && !wound.contains("usually sold"));
    assert!(!steps("--hardware t-display").contains("Wire"));
    assert!(!steps("--hardware plasma").contains("pin 40"));
    assert!(steps("--display st7789 --size 320x240").contains("For an even pace"));
}

#[test]
fn a_config_of_format_4_opens_whole() {
    let folder = folder_with(include_str!("../../fixtures/wall-4.toml"));
    let toml = output_of(life("run --config wall.toml --format toml").current_dir(&folder));
    assert_eq!(toml, include_str!("../../fixtures/wall-4.toml"));
}

#[test]
fn the_budget_and_the_firmware_agree_on_each_bus() {
    let folder = folder_with("");
    // 1,024 LEDs of 32 bits at 800 kHz, and their latch; 64 modules of 18 bytes at 1 MHz.
    for (flags, bytes, millis) in
        [("ws2812:32x32 --rgbw", 4096, 42), ("max7219:64x64 --milliamps 9000", 1152, 10)]
    {
        let budget = budget(&format!("--display {flags}"));
        assert_eq!(budget["full_frame_bytes"], bytes);
        assert_eq!((1000.0 / budget["full_fps"].as_f64().unwrap()).ceil(), f64::from(millis));
        let faster = format!("firmware -o life.uf2 --delay {} --display {flags}", millis - 1);
        outcome_of(life(&faster).current_dir(&folder)).assert_refused(1, &["raise `delay`"]);
    }
    assert_eq!(budget("--display ili9341 --size 8")["bus_hz"], 8_928_572);
}
