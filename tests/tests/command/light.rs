//! Flashing, current and darkness, judged on the frames that `life` gives.

use std::fs::{self, File};

use life_tests::boards::picker;
use life_tests::images::{Image, Rgb};
use life_tests::light::{
    hub75_milliamps, measures, most_flashes, on_leds, on_screen, ws2812_milliamps,
};
use life_tests::programs::{life, outcome_of, output_of, repository};

type Film = Vec<Vec<Rgb>>;

/// `config` has `;` between its lines.
pub fn film(config: &str, frames: usize) -> Film {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("w.toml"), config.replace(';', "\n")).unwrap();
    let args = format!("run --config w.toml --format rgb -n {}", frames - 1);
    let output = life(&args).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{config}: {}", String::from_utf8_lossy(&output.stderr));
    let pixels = output.stdout.as_chunks().0;
    pixels.chunks(pixels.len() / frames).map(Vec::from).collect()
}

fn flashes(film: &Film, frame_ms: u64, has_leds: bool) -> f64 {
    let light = if has_leds { on_leds } else { on_screen };
    let timed = (0..).zip(film).map(|(frame, pixels)| (frame * frame_ms, measures(&light(pixels))));
    most_flashes(&Vec::from_iter(timed))
}

fn lit(pixels: &[Rgb]) -> Vec<bool> {
    pixels.iter().map(|&pixel| pixel != [0; 3]).collect()
}

fn light(film: &Film) -> u64 {
    film.iter().flatten().flatten().map(|&value| u64::from(value)).sum()
}

/// Set `LIFE_CONFIGS` to play more of them.
#[test]
fn random_configs_neither_flash_nor_pass_their_supply_nor_go_dark() {
    let count = std::env::var("LIFE_CONFIGS").map_or(80, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut pick = picker(seed);
        let mut one_of = |choices: &str| {
            let choices = Vec::from_iter(choices.split('|'));
            choices[pick(choices.len() as u32) as usize].to_owned()
        };
        let display = one_of(
            "ws2812:8x8|ws2812:16x16|ws2812:20x20|ws2812:32x8|hub75:32x16|hub75:64x32|st7789:48x32|max7219:8x8|oled:16x16",
        );
        let (model, size) = display.split_once(':').unwrap();
        let (width, height) = size.split_once('x').unwrap();
        let (width, height): (usize, usize) = (width.parse().unwrap(), height.parse().unwrap());
        let delay: u64 = one_of("20|40|60|125|240").parse().unwrap();
        let frames: u64 = one_of("1|1|2|4").parse().unwrap();
        let supply = one_of("500|700|2000|9000|unlimited");
        let config = [
            format!("seed = {seed};display = '{display}';delay = {delay};frames-per-generation = {frames}"),
            format!("milliamps = '{supply}'"),
            one_of("||brightness = 1|brightness = 19|brightness = 170"),
            one_of("||theme = 'mono'|theme = 'classroom'|theme = 'ember'|theme = 'ocean'|spectrum = 'sunset'"),
            one_of("|ages = true"),
            one_of("|||rule = 'B2/S'|rule = 'B017/S1'|rule = 'B0123/S8'|rule = '/2/3'"),
            one_of("||hold = 0;change-over = 0|change-over = 3"),
            one_of("||programme = 'gallery'|programme = 'variety'|[[act]];soup = 0.9;length = 1;theme = 'fire';[[act]];text = 'Hi';opening = 1;length = 2"),
        ]
        .join(";");
        let film = film(&config, 400);

        let has_leds = matches!(model, "ws2812" | "hub75");
        let most = flashes(&film, delay.div_ceil(frames), has_leds);
        assert!(most <= 3.0, "{most} flashes: {config}");
        if !has_leds {
            continue;
        }
        for pixels in &film {
            let drawn = if model == "ws2812" {
                ws2812_milliamps(pixels)
            } else {
                hub75_milliamps(pixels, height)
            };
            assert!(drawn <= supply.parse().unwrap_or(f64::MAX), "{drawn} mA: {config}");
        }
        // The same cells, on a screen that is not dimmed. No hold against flashing may part the two.
        let free = format!("allow-flashes = true;{config}");
        let [dim, plain] = [free.clone(), on_a_screen(&free, width, height)]
            .map(|config| self::film(&config, 200));
        for (frame, (dim, plain)) in dim.iter().zip(&plain).enumerate() {
            let is_bright = |pixel: &Rgb| pixel.iter().any(|&value| value >= 240);
            let has_picture = plain.iter().any(is_bright)
                && plain.iter().any(|pixel| pixel.iter().all(|&value| value < 20));
            assert!(!has_picture || lit(dim).contains(&true), "frame {frame} is dark: {config}");
        }
    }
}

fn on_a_screen(config: &str, width: usize, height: usize) -> String {
    let is_kept = |line: &&str| {
        !["display", "brightness", "milliamps"].iter().any(|key| line.starts_with(key))
    };
    let kept = Vec::from_iter(config.split(';').filter(is_kept)).join(";");
    format!("display = 'grey:{width}x{height}';{kept}")
}

#[test]
fn colour_cannot_hide_a_flash() {
    let blocks = "[[act]];pattern = 'block';length = 1;theme = 'classroom';[[act]];pattern = 'block';length = 1;theme = 'fire'";
    let config = format!("display = 'tft:40x40';delay = 10;hold = 0;change-over = 0;{blocks}");
    assert!(flashes(&film(&format!("allow-flashes = true;{config}"), 300), 10, false) > 10.0);
    assert!(flashes(&film(&config, 300), 10, false) <= 3.0);
}

#[test]
fn a_fade_does_not_dip_and_so_needs_no_guard() {
    for (config, frame_ms, has_leds) in [
        (
            "display = 'hub75';rule = 'B2/S';theme = 'mono';frames-per-generation = 2;milliamps = 'unlimited'",
            63,
            true,
        ),
        ("display = 'st7789:160x120';frames-per-generation = 4", 32, false),
    ] {
        let film = film(&format!("seed = 1;allow-flashes = true;{config}"), 120);
        assert!(flashes(&film, frame_ms, has_leds) <= 1.0, "{config}");
    }
}

/// Each frame's delay in milliseconds, and its pixels.
fn gif_of(args: &str) -> Vec<(u64, Vec<Rgb>)> {
    let folder = tempfile::tempdir().unwrap();
    output_of(life(&format!("run {args} -o x.gif")).current_dir(&folder));
    let gif = gif::Decoder::new(File::open(folder.path().join("x.gif")).unwrap()).unwrap();
    let read = |frame: gif::Frame<'_>| {
        let palette = frame.palette.unwrap();
        let pixels = frame.buffer.iter().map(|&index| palette.as_chunks().0[usize::from(index)]);
        (10 * u64::from(frame.delay), pixels.collect())
    };
    gif.into_iter().map(|frame| read(frame.unwrap())).collect()
}

#[test]
fn a_gif_does_not_flash_as_it_loops() {
    for generations in [1, 2, 3, 5, 6, 7, 12, 31] {
        let gif = gif_of(&format!(
            "--size 10 --scale 2 --rule B0/S --density 0 -n {generations} --delay 20 --no-caption"
        ));
        let mut now = 0;
        let looped = gif.iter().cycle().take(100).map(|(delay, pixels)| {
            now += delay;
            (now - delay, measures(&on_screen(pixels)))
        });
        assert!(most_flashes(&Vec::from_iter(looped)) <= 3.0, "{generations}");
    }
    assert!(gif_of("blinker -n 1 --delay 20").iter().all(|(delay, _)| *delay == 20));
}

#[test]
fn a_png_is_the_last_frame_of_the_gif() {
    let folder = tempfile::tempdir().unwrap();
    for display in
        ["--display ws2812 --programme gallery", "--display hub75:32x16 --ages", "--size 20 --ages"]
    {
        let args = format!("--show {display} --seed 1 --frames-per-generation 8 --scale 1 -n 100");
        output_of(life(&format!("run {args} -o x.png")).current_dir(&folder));
        assert!(
            Image::from_png(&folder.path().join("x.png")).pixels == gif_of(&args).pop().unwrap().1,
            "{args}"
        );
    }
}

#[test]
fn milliamps_is_the_whole_supply() {
    for written in ["2000", "'2 A'", "'2a'", "'2,0 A'", "'2,000 mA'"] {
        let film = film(&format!("seed = 1;display = 'ws2812:32x32';milliamps = {written}"), 50);
        let most = film.iter().map(|pixels| ws2812_milliamps(pixels)).fold(0.0, f64::max);
        assert!((1950.0..=2000.0).contains(&most), "{most} for {written}");
    }
}

#[test]
fn firmware_needs_a_supply_for_the_dark_panel_and_the_faintest_light() {
    let folder = tempfile::tempdir().unwrap();
    let with = |command: &str, milliamps: u32| {
        outcome_of(
            life(&format!("{command} --display ws2812:32x32 --milliamps {milliamps}"))
                .current_dir(&folder),
        )
    };
    // 50 for the board, and for each LED 1 while dark and 20/255 for its faintest light.
    with("firmware -o x.uf2", 1154).assert_refused(1, &["at least 1155"]);
    with("firmware -o x.uf2", 1155).success();
    let preview = with("run --show --seed 1", 900);
    assert!(preview.stderr.contains("may stay dark") && preview.status == Some(0));
}

#[test]
fn under_a_low_cap_dead_cells_go_dark_and_live_ones_stay_lit() {
    let cells = film("seed = 1;display = 'oled:20x20'", 60);
    for theme in ["classroom", "ocean", "mono"] {
        let film = film(
            &format!("seed = 1;display = 'ws2812:20x20';theme = '{theme}';allow-flashes = true"),
            60,
        );
        assert!(film.iter().zip(&cells).all(|(seen, cells)| lit(seen) == lit(cells)), "{theme}");
    }
}

#[test]
fn more_brightness_is_never_less_and_is_a_share_of_the_cap() {
    for config in [
        "display = 'ws2812';programme = 'gallery'",
        "display = 'ws2812';theme = 'classroom';ages = true",
        "display = 'hub75:32x16';programme = 'gallery'",
        "display = 'tft:32x32'",
        "display = 'ws2812';test-picture = true",
        "display = 'hub75:128x64';test-picture = true",
        "display = 'tft:32x32';test-picture = true",
    ] {
        let at = |brightness: &u8| {
            film(&format!("seed = 1;allow-flashes = true;brightness = {brightness};{config}"), 12)
        };
        let films =
            Vec::from_iter([0, 1, 8, 10, 19, 30, 50, 52, 100, 170, 254, 255].iter().map(at));
        assert!(
            light(&films[0]) == 0 && films[1].iter().all(|pixels| lit(pixels).contains(&true)),
            "{config}"
        );
        for pair in films.windows(2) {
            let [less, more] = [0, 1].map(|i| pair[i].concat().concat());
            assert!(less.iter().zip(&more).all(|(less, more)| less <= more), "{config}");
        }
        // 170 is two thirds to the eye: two fifths of an LED's light, and two thirds of a screen's values.
        let share = light(&films[9]) as f64 / light(&films[11]) as f64;
        let expected = if config.contains("tft") { 0.62..0.70 } else { 0.33..0.46 };
        assert!(expected.contains(&share), "{share}: {config}");
    }
}

#[test]
fn the_advised_supply_seldom_caps_the_wall_and_the_next_smaller_one_does() {
    let budget = |flags: &str| -> serde_json::Value {
        let args = format!(
            "budget --json --show --seed 7 --display ws2812:32x32 --programme gallery {flags}"
        );
        serde_json::from_str(&output_of(&mut life(&args))).unwrap()
    };
    let advised = budget("")["advised_supply_milliamps"].as_u64().unwrap();
    let capped =
        |milliamps| budget(&format!("--milliamps {milliamps}"))["capped_share"].as_f64().unwrap();
    assert!(capped(advised) < 0.2 && capped(advised / 3) > 0.5, "{advised}");
}

#[test]
fn a_config_that_can_only_be_dark_gets_a_warning() {
    for (flags, is_dark) in [
        ("--brightness 0", true),
        ("--density 0", true),
        ("--density 0 --rule B0/S", false),
        ("--brightness 1", false),
    ] {
        let said =
            outcome_of(&mut life(&format!("run --show --seed 1 --display ws2812 {flags}"))).stderr;
        assert_eq!(said.contains("stays dark"), is_dark, "{flags}: {said}");
    }
}

/// The page shows these same steps.
#[test]
fn the_docs_give_the_steps_that_life_firmware_does() {
    let folder = tempfile::tempdir().unwrap();
    let docs = fs::read_to_string(repository().join("docs/power.md")).unwrap().replace("\r", "");
    let examples = Vec::from_iter(
        docs.split("`life firmware ").skip(1).filter_map(|rest| rest.split_once("` says:")),
    );
    assert_eq!(examples.len(), 3);
    let words =
        |text: &str| Vec::from_iter(text.split_whitespace().filter(|word| *word != "-")).join(" ");
    for (flags, after) in examples {
        let printed = output_of(life(&format!("firmware {flags}")).current_dir(&folder));
        let (_, steps) = printed.split_once("\n\n").unwrap();
        assert!(steps.starts_with("1. Switch the panel's supply off"));
        assert!(words(after).starts_with(&words(steps)), "{flags}:\n{steps}");
    }
}

/// Fire's orange is so near to saturated red that the rounding of a duty can take it across.
#[test]
fn a_dimmed_hub75_is_judged_on_what_it_shows() {
    let light = "display = 'hub75:32x16';delay = 40;milliamps = 700;brightness = 170";
    let acts =
        "[[act]];soup = 0.9;length = 1;theme = 'fire';[[act]];text = 'Hi';opening = 1;length = 2";
    let film = film(
        &format!("seed = 2328;{light};rule = 'B0123/S8';hold = 0;change-over = 0;{acts}"),
        400,
    );
    assert!(flashes(&film, 40, true) <= 3.0);
}
