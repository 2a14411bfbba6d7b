//! Each option, from the text that is typed to a value that is written here by hand.

use embedded_graphics::prelude::Size;
use embedded_life_wall::*;

const WALL: Config = Config::DEFAULT;
const ACT: ActConfig = ActConfig::DEFAULT;

fn assert_reads<'a, T: Options<'a> + Copy + PartialEq + std::fmt::Debug>(
    default: T,
    cases: &[(&str, &'a str, T)],
) {
    for &(key, text, expected) in cases {
        let mut options = default;
        assert!(options.set(key, text), "{key}");
        assert_eq!(options, expected);
    }
    assert!(
        cases.iter().map(|case| case.0).eq(T::SETTINGS.iter().map(|setting| setting.key)),
        "each key needs a case"
    );
}

#[test]
fn each_key_of_a_wall_sets_its_own_field() {
    use Rotation::{Half, Quarter};
    #[rustfmt::skip]
    assert_reads(WALL, &[
        ("hardware", "Pico-W", Config { hardware: Some(Hardware::PicoW), ..WALL }),
        ("display", "32x8-LED", Config { display: Some(Panel::new(Model::Ws2812, 32, 8)), ..WALL }),
        ("size", "1,000x20", Config { size: Some((1000, 20)), ..WALL }),
        ("edges", "Dead", Config { edges: Some(Border::Dead), ..WALL }),
        ("rule", "Star Wars", Config { rule: Some("Star Wars"), ..WALL }),
        ("density", "25%", Config { density: Some(0.25), ..WALL }),
        ("seed", "2^40", Config { seed: Some(1_099_511_627_776), ..WALL }),
        ("memory", "1.5e3", Config { memory: Some(1500), ..WALL }),
        ("scale", "256", Config { scale: Some(256), ..WALL }),
        ("theme", "orchid", Config { theme: Some(Coloring::Named(ThemeName::Orchid)), ..WALL }),
        ("spectrum", "lagoon", Config { spectrum: Some(Coloring::Named(SpectrumName::Lagoon)), ..WALL }),
        ("cells", "gap", Config { cells: Some(CellShape::Gap), ..WALL }),
        ("ages", "", Config { ages: true, ..WALL }),
        ("inherit", "true", Config { inherit: true, ..WALL }),
        ("brightness", "0", Config { brightness: Some(0), ..WALL }),
        ("milliamps", "2,4 A", Config { milliamps: Cap::Milliamps(2400), ..WALL }),
        ("delay", "40", Config { delay: 40, ..WALL }),
        ("frames-per-generation", "15", Config { frames_per_generation: 15, ..WALL }),
        ("hold", "2 min", Config { hold: Some(Span::Millis(120_000)), ..WALL }),
        ("change-over", "9 frames", Config { change_over: Some(Span::Frames(9)), ..WALL }),
        ("allow-flashes", "1", Config { allow_flashes: true, ..WALL }),
        ("programme", "gallery", Config { programme: Some(ProgrammeName::Gallery), ..WALL }),
        ("first-led", "bottom-left", Config { first_led: Corner::BottomLeft, ..WALL }),
        ("wiring", "columns", Config { wiring: Some(Winding::Columns), ..WALL }),
        ("tiles", "3x2", Config { tiles: (3, 2), ..WALL }),
        ("tiles-by-columns", "1", Config { tiles_by_columns: true, ..WALL }),
        ("reverse-chain", "1", Config { reverse_chain: true, ..WALL }),
        ("serpentine-tiles", "1", Config { serpentine_tiles: true, ..WALL }),
        ("tile-turns", "90, 180", Config { tile_turns: List::of(&[Quarter, Half]), ..WALL }),
        ("skip-first", "3", Config { skip_first: 3, ..WALL }),
        ("skip-at-turns", "2", Config { skip_at_turns: 2, ..WALL }),
        ("color-order", "BGR", Config { color_order: Some(ColorOrder::Bgr), ..WALL }),
        ("rgbw", "1", Config { rgbw: true, ..WALL }),
        ("fm6126a", "1", Config { fm6126a: true, ..WALL }),
        ("scan", "8", Config { scan: Some(8), ..WALL }),
        ("scan-block", "16", Config { scan_block: Some(16), ..WALL }),
        ("fast-clock", "1", Config { fast_clock: true, ..WALL }),
        ("rotation", "270", Config { rotation: Some(Rotation::ThreeQuarters), ..WALL }),
        ("negative", "1", Config { negative: true, ..WALL }),
        ("offset", "2x1", Config { offset: Some((2, 1)), ..WALL }),
        ("pins", "6, gp7, None", Config { pins: List::of(&[Pin::Gpio(6), Pin::Gpio(7), Pin::None]), ..WALL }),
        ("backlight", "GPIO20", Config { backlight: Some(Pin::Gpio(20)), ..WALL }),
        ("button", "GP14", Config { button: Some(Pin::Gpio(14)), ..WALL }),
        ("sensor", "26", Config { sensor: Some(Pin::Gpio(26)), ..WALL }),
        ("dark-below", "5%", Config { dark_below: Some(0.05), ..WALL }),
        ("hours-on", "16", Config { hours_on: Some(16), ..WALL }),
        ("test-picture", "1", Config { test_picture: true, ..WALL }),
    ]);
}

#[test]
fn each_key_of_an_act_sets_its_own_field() {
    #[rustfmt::skip]
    assert_reads(ACT, &[
        ("soup", "0.5", ActConfig { soup: Some(0.5), ..ACT }),
        ("pattern", "3o!", ActConfig { pattern: Some("3o!"), ..ACT }),
        ("text", " Ada", ActConfig { text: Some(" Ada"), ..ACT }),
        ("picture", "2AB!", ActConfig { picture: Some("2AB!"), ..ACT }),
        ("programme", "classics", ActConfig { programme: Some(ProgrammeName::Classics), ..ACT }),
        ("symmetry", "half-turn", ActConfig { symmetry: Some(Symmetry::HalfTurn), ..ACT }),
        ("rule", "B2/S", ActConfig { rule: Some("B2/S"), ..ACT }),
        ("edges", "wrap", ActConfig { edges: Some(Border::Wrap), ..ACT }),
        ("theme", "Hot Pink, #f20, 00ff80", ActConfig { theme: List::of(&[Rgb(255, 105, 180), Rgb(255, 34, 0), Rgb(0, 255, 128)]).map(Coloring::Own), ..ACT }),
        ("spectrum", "neon", ActConfig { spectrum: Some(Coloring::Named(SpectrumName::Neon)), ..ACT }),
        ("length", "1_000", ActConfig { length: Some(1000), ..ACT }),
        ("opening", "2.5 s", ActConfig { opening: Some(Span::Millis(2500)), ..ACT }),
        ("hold", "500 ms", ActConfig { hold: Some(Span::Millis(500)), ..ACT }),
        ("change-over", "0", ActConfig { change_over: Some(Span::Frames(0)), ..ACT }),
    ]);
}

#[test]
fn a_wrong_value_changes_nothing_and_its_error_has_the_range_and_the_unit() {
    for (key, text, expected) in [
        ("frames-per-generation", "0", "expected a whole number from 1 to 255 frames"),
        ("scale", "257", "expected a whole number from 1 to 256 pixels"),
        ("tile-turns", "0,45", "expected a list with commas, each 0, 90, 180 or 270 degrees"),
        ("edges", "round", "expected one of wrap, dead, open"),
    ] {
        let mut config = WALL;
        assert!(!config.set(key, text) && config == WALL);
        let setting = Config::SETTINGS.iter().find(|setting| setting.key == key).unwrap();
        assert_eq!(setting.expected().to_string(), expected);
    }
}

#[test]
fn options_add_up_to_a_board_a_pace_pins_and_a_wiring() {
    let on =
        |model, width, height| Config { display: Some(Panel::new(model, width, height)), ..WALL };
    assert_eq!(
        [WALL.board(), on(Model::St7789, 320, 240).board()],
        [Size::new(50, 50), Size::new(80, 60)]
    );
    assert_eq!(Config { delay: 500, frames_per_generation: 15, ..WALL }.frame_ms(), 34);
    assert!(on(Model::Hub75, 32, 16).gpios().flatten().eq([0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13]));
    let strip = Config {
        first_led: Corner::BottomRight,
        wiring: Some(Winding::SerpentineColumns),
        ..on(Model::Ws2812, 2, 2)
    };
    assert!(strip.wiring().points().map(|led| (led.x, led.y)).eq([(1, 1), (1, 0), (0, 0), (0, 1)]));
}

#[test]
fn hardware_fills_what_is_left_out_and_other_keys_win() {
    let on = |hardware, display| Config { hardware: Some(hardware), display, ..WALL };
    let plasma = on(Hardware::Plasma, Some(Panel::new(Model::Ws2812, 32, 8))).with_hardware();
    assert!(plasma.gpios().eq([Some(15)]) && plasma.button == Some(Pin::Gpio(12)));
    assert_eq!(plasma.panel().size, Size::new(32, 8));
    let own = Config {
        button: Some(Pin::None),
        pins: List::of(&[Pin::Gpio(17)]),
        ..on(Hardware::Plasma, None)
    };
    assert!(pico::wires(&own.with_hardware()).map(|wire| wire.0).eq([17]));
    assert_eq!(pico::led(&own.with_hardware()), None);

    let oled = on(Hardware::Plasma, Some(Panel::usual(Model::Sh1106))).with_hardware();
    assert!(oled.gpios().flatten().eq([4, 5]));
    let wing = on(Hardware::FeatherMatrix, Some(Panel::new(Model::Hub75, 32, 16))).with_hardware();
    assert!(wing.gpios().flatten().eq([8, 7, 9, 11, 10, 12, 25, 24, 29, 13, 1, 0]));

    for &board in Hardware::ALL {
        let display = board.parts().panel.or(Some(Panel::usual(Model::Ws2812)));
        pico::check(&on(board, display).with_hardware(), &mut |key, why| {
            panic!("{board:?}: {key}: {why}")
        });
    }
}

#[test]
fn a_reversed_chain_visits_the_same_tiles_from_the_other_end() {
    for shape in 0..64_u32 {
        let tiles = (1 + shape % 4, 1 + shape / 4 % 4);
        let forward = Config {
            display: Some(Panel::new(Model::Ws2812, tiles.0, tiles.1)),
            tiles,
            serpentine_tiles: shape & 16 != 0,
            tiles_by_columns: shape & 32 != 0,
            ..WALL
        };
        let expected = Vec::from_iter(forward.wiring().points());
        let reversed = Config { reverse_chain: true, ..forward };
        assert!(reversed.wiring().points().eq(expected.into_iter().rev()), "{shape}");
    }
}

#[test]
fn skipped_leds_are_dark_and_count_against_the_supply() {
    let display = Some(Panel::new(Model::Ws2812, 4, 2));
    let config = Config {
        display,
        tiles: (2, 1),
        skip_first: 2,
        skip_at_turns: 1,
        milliamps: Cap::Milliamps(100),
        ..WALL
    };
    assert!(config.with_skipped(1..=8, 0).eq([0, 0, 1, 2, 0, 3, 4, 5, 6, 0, 7, 8]));
    // The board takes 50, and each of the 12 LEDs takes 1.
    assert_eq!(config.light().milliamps(config.panel()), Some(38));
}

#[test]
fn a_packed_config_opens_only_in_the_release_that_packed_it() {
    let config = Config { delay: 40, ..WALL };
    let mut packed = stored::Stored::pack(&config, &mut [0; 128]).unwrap().to_vec();
    assert_eq!(
        stored::Stored { text: &[], packed: &packed }.config().map(|read| read.delay),
        Some(40)
    );
    packed[0] ^= 1;
    assert_eq!(stored::Stored { text: &[], packed: &packed }.config(), None);
}
