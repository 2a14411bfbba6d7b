//! The table of a wall's options. A new option needs a row here, and the code that reads its field.

use embedded_life::show::Span;

use super::acts::Acts;
use super::settings::Group::{Board, Colours, Computer, Content, Firmware, Pace, Wiring};
use super::settings::{DRIVEN, Group, Options, SHADED, Setting, options, row};
use crate::choices::{
    Border, CellShape, ColorOrder, Corner, ProgrammeName, Rotation, SpectrumName, ThemeName,
    Winding,
};
use crate::coloring::Coloring;
use crate::hardware::Hardware;
use crate::light::Cap;
use crate::panel::Family::{GreyOled, Hub75, Max7219, Oled, Strip, Tft};
use crate::panel::Panel;
use crate::value::{List, Pin, Value};

/// The most cells along a board's side.
pub const MAX_SIDE: u64 = 65_536;
pub(super) const MAX_TILES: usize = 64;
pub(crate) const MAX_PINS: usize = 14;

options! {
    /// All that describes a wall: its panel, wiring, light, pace and programme.
    Config {
        /// They play in turn.
        #[serde(skip)]
        acts: Acts<'a> = Acts::List(&[]);
    }

    /// A ready-made board, which gives its panel, pins and button
    hardware: Option<Hardware> = None => row("hardware", "Ready-made board", "BOARD", Group::Panel).by_default("any Pico");
    /// The panel, with cells as large as fit
    display: Option<Panel> = None => row("display", "Panel", "NAME", Group::Panel).within(1, 2048, "pixels");
    /// The board, as WxH or N; on the unbounded plane, that of a random start
    size: Option<(u32, u32)> = None => row("size", "Cells across and down", "WxH", Board).within(1, MAX_SIDE, "cells").by_default("the file's or the panel's, else 50x50");
    /// What lies beyond the border
    edges: Option<Border> = None => row("edges", "Beyond the border", "EDGES", Board).by_default("the file's; else open for a pattern, wrap for a board, dead in the console");
    /// A rule, such as B36/S23, B2-a/S12, 345/2/4 or "Star Wars"; in a show, that of acts that name none
    rule: Option<&'a str> = None => row("rule", "Rule", "RULE", Board).by_default("the file's, else B3/S23");
    /// The share of a random board that is alive, from 0 to 1 or as 30%
    density: Option<f32> = None => row("density", "Share of cells alive at first", "P", Board).by_default("0.5");
    /// The same seed gives the same random boards
    seed: Option<u64> = None => row("seed", "Seed, for the same games at every start", "N", Board).within(0, u64::MAX, "").by_default("a fresh one");
    /// On the unbounded plane, the most memory that the process may take
    memory: Option<u32> = None => row("memory", "Memory limit", "MIB", Computer).within(1, u32::MAX as u64, "MiB").by_default("1024");
    /// Pixels for each cell, or for each pixel of a panel
    scale: Option<u32> = None => row("scale", "Size of saved pictures", "N", Computer).within(1, 256, "pixels").by_default("what fits");
    /// Colours, in every programme too: a name, or your own as in hotpink or "#ff2000,#ffb000"
    theme: Option<Coloring<ThemeName>> = None => row("theme", "Colours", "COLOURS", Colours).by_default("classroom, or what suits the panel");
    /// Inherited colours, for every programme of the show: a name, or your own
    spectrum: Option<Coloring<SpectrumName>> = None => row("spectrum", "Colours that cells inherit", "COLOURS", Colours).by_default("each act's own").in_window_or_on(SHADED);
    /// The shape of a cell in a TFT's show
    cells: Option<CellShape> = None => row("cells", "Shape of cells", "SHAPE", Colours).by_default("round").on(&[Tft]);
    /// Colour cells by age, with fading trails
    ages: bool = false => row("ages", "Glow and trails", "", Colours).in_window_or_on(SHADED);
    /// On a board, give each newborn the colour of its parents
    inherit: bool = false => row("inherit", "Newborn cells take their parents' colour", "", Colours).in_window_or_on(SHADED);
    /// From 0 to 255, or as 50%. The most is all the light that the supply allows
    brightness: Option<u8> = None => row("brightness", "Brightness", "N", Group::Panel).within(0, 255, "").or_percentage().by_default("255").on(&[Oled, GreyOled, Tft, Hub75, Max7219, Strip]);
    /// What the supply can give, as on its label: 2000, "2 A" or `unlimited`
    milliamps: Cap = Cap::Safe => row("milliamps", "The supply's current", "MA", Group::Panel).by_default("500 mA, as from USB; 2 A for a HUB75").on(&[Hub75, Max7219, Strip]);
    /// Milliseconds a generation; 0 is as fast as it goes
    delay: u32 = 125 => row("delay", "Time for a generation", "MS", Pace).within(0, u32::MAX as u64, "ms").by_default("125");
    /// In the show, fade from each generation to the next in this many frames
    frames_per_generation: u8 = 1 => row("frames-per-generation", "Fade between generations", "N", Pace).within(1, 255, "frames").by_default("1");
    /// How long the show holds a game's last picture, in frames or as "2.5 s"
    hold: Option<Span> = None => row("hold", "Time for a game's last picture", "TIME", Pace).by_default("2.5 s; less in the gallery");
    /// How long a game takes to go out, and the next to come in, in frames or as "2.5 s"
    change_over: Option<Span> = None => row("change-over", "Time to fade in or out", "TIME", Pace).by_default("2.9 s; less in the gallery");
    /// Let the whole picture flash more than three times a second
    allow_flashes: bool = false => row("allow-flashes", "Allow fast flashing", "", Pace);
    /// What the show plays, in place of a config's acts
    programme: Option<ProgrammeName> = None => row("programme", "What it plays", "NAME", Content).by_default("soups");
    /// Where a strip starts, as seen from the front
    first_led: Corner = Corner::TopLeft => row("first-led", "Corner of the first LED", "CORNER", Wiring).by_default("top-left").on(&[Max7219, Strip]);
    /// How a strip winds through each tile
    wiring: Option<Winding> = None => row("wiring", "Path through a tile", "PATH", Wiring).by_default("serpentine-rows; rows for MAX7219s").on(&[Max7219, Strip]);
    /// How many matrices are chained, across and down
    tiles: (u32, u32) = (1, 1) => row("tiles", "Tiles", "AxD", Wiring).within(1, MAX_TILES as u64, "tiles").by_default("1x1").on(&[Hub75, Strip]);
    /// The tiles are chained down columns, and not along rows
    tiles_by_columns: bool = false => row("tiles-by-columns", "Tiles are chained down columns", "", Wiring).on(&[Hub75, Max7219, Strip]);
    /// The chain visits the tiles from the last to the first
    reverse_chain: bool = false => row("reverse-chain", "The chain starts at the other end", "", Wiring).on(&[Hub75, Max7219, Strip]);
    /// Every second row or column of tiles is chained backwards
    serpentine_tiles: bool = false => row("serpentine-tiles", "The chain zigzags", "", Wiring).on(&[Hub75, Max7219, Strip]);
    /// How far each tile of the chain is turned clockwise, as in 0,180; or one angle for all
    tile_turns: Option<List<Rotation, MAX_TILES>> = None => row("tile-turns", "Turn of each tile", "DEGREES", Wiring).by_default("0").counting("0, 90, 180 or 270 degrees").on(&[Hub75, Max7219, Strip]);
    /// LEDs that stay dark before the strip reaches the matrix
    skip_first: u8 = 0 => row("skip-first", "Unused LEDs at the start", "N", Wiring).within(0, 255, "LEDs").by_default("0").on(&[Strip]);
    /// LEDs that stay dark at each turn, from one row or column of a tile to the next
    skip_at_turns: u8 = 0 => row("skip-at-turns", "Unused LEDs at each turn", "N", Wiring).within(0, 255, "LEDs").by_default("0").on(&[Strip]);
    /// The order in which an LED or a TFT takes its colours
    color_order: Option<ColorOrder> = None => row("color-order", "Order of colours", "ORDER", Wiring).by_default("grb for a strip; else what is usual").on(&[Hub75, Tft, Strip]);
    /// Each LED has a white channel too, as an SK6812 RGBW does
    rgbw: bool = false => row("rgbw", "Each LED has white too (RGBW)", "", Wiring).on(&[Strip]);
    /// The HUB75 has FM6126A chips, and stays dark without this
    fm6126a: bool = false => row("fm6126a", "It has FM6126A chips", "", Wiring).on(&[Hub75]);
    /// The rows that an outdoor HUB75 scans: 8 for 1/8, and 4 for 1/4
    scan: Option<u8> = None => row("scan", "Scan of an outdoor panel", "ROWS", Wiring).within(4, 32, "rows").by_default("half of its rows").on(&[Hub75]);
    /// The columns that an outdoor HUB75 takes from one row before it goes to the other
    scan_block: Option<u32> = None => row("scan-block", "Block of an outdoor panel", "N", Wiring).within(1, 512, "columns").by_default("a whole row").on(&[Hub75]);
    /// Clock a HUB75 at 12.5 MHz, which is brighter, and needs short wires
    fast_clock: bool = false => row("fast-clock", "Fast clock, for short wires", "", Wiring).on(&[Hub75]);
    /// How far a screen's or a HUB75's picture is turned clockwise
    rotation: Option<Rotation> = None => row("rotation", "Turn of the picture", "DEGREES", Wiring).by_default("the least that gives its size").on(&[Hub75, Oled, Tft]);
    /// The TFT shows a negative without this
    negative: bool = false => row("negative", "It shows a negative", "", Wiring).on(&[Tft]);
    /// The columns and rows of memory that a TFT hides at each edge, as in 2x1
    offset: Option<(u32, u32)> = None => row("offset", "Hidden columns and rows", "XxY", Wiring).within(0, 120, "pixels").by_default("what is usual for its size").on(&[Tft]);
    /// The pin for each of the panel's inputs, in the order that `life firmware` lists them
    pins: Option<List<Pin, MAX_PINS>> = None => row("pins", "Pins for the panel", "GPIOS", Firmware).by_default("the panel's usual ones").counting("a GPIO such as 19 or GP19, or `none`").on(DRIVEN);
    /// The pin that lights a TFT, and then does its dimming
    backlight: Option<Pin> = None => row("backlight", "Pin for the backlight", "GPIO", Firmware).by_default("none").on(&[Tft]);
    /// A button to ground: press for the next game, hold to dim it down to off
    button: Option<Pin> = None => row("button", "Pin for a button", "GPIO", Firmware).by_default("none").on(DRIVEN);
    /// A light sensor, on a pin from 26 to 29
    sensor: Option<Pin> = None => row("sensor", "Pin for a light sensor", "GPIO", Firmware).by_default("none").on(DRIVEN);
    /// Put the light out while the sensor reads less than this, as in 5%
    dark_below: Option<f32> = None => row("dark-below", "Go dark below this light", "SHARE", Firmware).by_default("never").on(DRIVEN);
    /// Play for this long in every 24 hours, counted from power-up
    hours_on: Option<u8> = None => row("hours-on", "Time on each day", "HOURS", Firmware).within(1, 24, "hours").by_default("24").on(DRIVEN);
    /// Show a picture that checks the wiring, in place of the show
    test_picture: bool = false => row("test-picture", "Show the test picture", "", Firmware);
}
