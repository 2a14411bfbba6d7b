//! A wall's config, as its owner wrote it.
//!
//! Each option is defined once, in the tables below. Flags, links, TOML files and the Panel tab all
//! go through those. [`Config::wall`] then gives what the `wall` crate plays.

pub mod acts;
pub mod choices;
mod file;
pub mod link;
mod uf2;
mod value;
mod wall;
pub mod warnings;

use std::num::{NonZeroU8, NonZeroU32};

use anyhow::Result;
use embedded_life::{board::Density, rule::AnyRule, show::Symmetry};
use embedded_life_wall::{Cap, ColorOrder, Light};

use crate::settings::look::{Look, ThemeName};
use crate::settings::start::{Border, Programme, StartOptions};
use crate::settings::{panel::Panel, size::BoardSize};
use choices::{Corner, Rotation, SpectrumName, Winding};
pub use file::{MAX_CONFIG_BYTES, ReadPattern, has_comments, pattern_text};
pub use uf2::{is_uf2, write_uf2};
pub use value::Span;
use value::{PinList, Slot, Turns};

/// One option of a `T`.
pub struct Setting<T> {
    pub key: &'static str,
    /// What `--help` calls its value. Empty for a switch.
    pub value_name: &'static str,
    pub help: &'static str,
    slot: fn(&T) -> &dyn Slot,
    slot_mut: fn(&mut T) -> &mut dyn Slot,
}

impl<T: Default> Setting<T> {
    /// Empty text leaves a value out, and turns a switch on.
    pub fn set(&self, options: &mut T, text: &str) -> Result<()> {
        (self.slot_mut)(options).set(text)
    }

    /// `None` if it is left out, or off.
    pub fn get(&self, options: &T) -> Option<String> {
        (self.slot)(options).get()
    }

    /// Its values, where they are few enough to list.
    pub fn names(&self) -> Vec<&'static str> {
        (self.slot)(&T::default()).names()
    }

    pub fn is_switch(&self) -> bool {
        self.value_name.is_empty()
    }
}

/// Something that has a table of options.
pub trait Options: Default + 'static {
    const SETTINGS: &[Setting<Self>];

    /// A key may have `_` for `-`.
    fn setting(key: &str) -> Option<&'static Setting<Self>> {
        Self::SETTINGS.iter().find(|setting| setting.key == key.replace('_', "-"))
    }

    /// The options that were given, with their values.
    fn given(&self) -> impl Iterator<Item = (&'static Setting<Self>, String)> {
        Self::SETTINGS.iter().filter_map(|setting| Some((setting, setting.get(self)?)))
    }
}

/// Defines a struct and its table. Each line is a field, its key, the name of its value, and its help.
macro_rules! options {
    (
        $(#[$doc:meta])* $name:ident { $($extra:tt)* }
        $($field:ident: $type:ty, $key:literal, $value_name:literal, $help:literal;)+
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name {
            $(pub $field: $type,)+
            $($extra)*
        }

        impl Options for $name {
            const SETTINGS: &[Setting<Self>] = &[$(Setting {
                key: $key,
                value_name: $value_name,
                help: $help,
                slot: |options| &options.$field,
                slot_mut: |options| &mut options.$field,
            }),+];
        }
    };
}

options! {
    /// Whatever is left out has its default.
    Config { pub acts: Vec<ActConfig>, }
    display: Option<Panel>, "display", "NAME", "The panel, with cells as large as fit";
    size: Option<BoardSize>, "size", "WxH", "The board [default: what suits the panel]";
    edges: Option<Border>, "edges", "EDGES", "What lies beyond the border [default: wrap]";
    rule: Option<AnyRule>, "rule", "RULE", "The rule of acts that name none [default: B3/S23]";
    density: Option<Density>, "density", "P", "The share of a plain soup that is alive [default: 0.5]";
    seed: Option<u64>, "seed", "N", "The same seed gives the same games [default: a fresh one]";
    memory: Option<NonZeroU32>, "memory", "MIB", "On the unbounded plane, the most that the process may take";
    scale: Option<NonZeroU32>, "scale", "N", "Pixels for each cell, or for each pixel of a panel, up to 256 [default: what fits]";
    theme: Option<ThemeName>, "theme", "NAME", "Colours, in every programme too [default: classroom, or what suits the panel]";
    spectrum: Option<SpectrumName>, "spectrum", "NAME", "Inherited colours, for every programme of the show";
    ages: bool, "ages", "", "Colour cells by age, with fading trails";
    inherit: bool, "inherit", "", "On a board, give each newborn the colour of its parents";
    brightness: Option<u8>, "brightness", "N", "From 0 to 255, which is all the light that the supply allows [default: 255]";
    milliamps: Option<Cap>, "milliamps", "MA", "What the supply can give, as on its label: 2000, \"2 A\" or `unlimited` [default: USB's 500; 2 A for a HUB75]";
    delay: Option<u32>, "delay", "MS", "Milliseconds a generation; 0 is as fast as it goes [default: 125]";
    frames_per_generation: Option<NonZeroU8>, "frames-per-generation", "N", "In the show, fade from each generation to the next in this many frames [default: 1]";
    hold: Option<Span>, "hold", "TIME", "How long the show holds a game's last picture, in frames or as \"2.5 s\"";
    change_over: Option<Span>, "change-over", "TIME", "How long a game takes to go out, and the next to come in, in frames or as \"2.5 s\"";
    allow_flashes: bool, "allow-flashes", "", "Let the whole picture flash more than three times a second";
    programme: Option<Programme>, "programme", "NAME", "What the show plays, in place of a config's acts [default: soups]";
    first_led: Option<Corner>, "first-led", "CORNER", "Where a strip starts, as seen from the front [default: top-left]";
    wiring: Option<Winding>, "wiring", "PATH", "How a strip winds through each tile [default: serpentine-rows; rows for MAX7219s]";
    tiles: Option<BoardSize>, "tiles", "AxD", "How many matrices are chained, across and down [default: 1x1]";
    serpentine_tiles: bool, "serpentine-tiles", "", "Every second row of tiles is chained backwards";
    tile_turns: Option<Turns>, "tile-turns", "DEGREES", "How far each tile of the chain is turned clockwise, as in 0,180";
    color_order: Option<ColorOrder>, "color-order", "ORDER", "The order in which an LED or a TFT takes its colours [default: grb; what is usual for the TFT]";
    rgbw: bool, "rgbw", "", "Each LED has a white channel too, as an SK6812 RGBW does";
    fm6126a: bool, "fm6126a", "", "The HUB75 has FM6126A chips, and stays dark without this";
    rotation: Option<Rotation>, "rotation", "DEGREES", "How far an OLED's or a TFT's picture is turned clockwise [default: the least that gives its size]";
    negative: bool, "negative", "", "The TFT shows a negative without this";
    pins: Option<PinList>, "pins", "GPIOS", "The pin for each of the panel's inputs, in the order that `life firmware` lists them";
    button: Option<u8>, "button", "GPIO", "A button to ground: press for the next game, hold to dim";
    sensor: Option<u8>, "sensor", "GPIO", "A light sensor, on a pin from 26 to 29";
    test_picture: bool, "test-picture", "", "Show a picture that checks the wiring, in place of the show";
}

options! {
    /// One of the first four says what it is. With none of them, it is a soup.
    ActConfig {}
    soup: Option<Density>, "soup", "P", "A random board, with this share alive";
    pattern: Option<String>, "pattern", "PATTERN", "A built-in name, an apgcode or pattern text";
    text: Option<String>, "text", "TEXT", "One line, which scrolls if it is too wide";
    programme: Option<Programme>, "programme", "NAME", "All the acts of a built-in programme";
    symmetry: Option<Symmetry>, "symmetry", "NAME", "How a soup repeats itself";
    rule: Option<AnyRule>, "rule", "RULE", "Its own rule";
    edges: Option<Border>, "edges", "EDGES", "Its own edges";
    theme: Option<ThemeName>, "theme", "NAME", "Its own colours";
    spectrum: Option<SpectrumName>, "spectrum", "NAME", "Its own inherited colours";
    length: Option<NonZeroU32>, "length", "N", "The most generations that it plays";
    opening: Option<Span>, "opening", "TIME", "How long its first picture is held, in frames or as \"2.5 s\"";
}

impl Config {
    /// Takes every option that `flags` has.
    pub fn overlay(&mut self, flags: &Self) {
        for (setting, text) in flags.given() {
            setting.set(self, &text).expect("a value is read back from its text");
        }
        if flags.programme.is_some() {
            self.acts.clear();
        }
    }

    /// Drops what holds for only one panel.
    pub fn forget_wiring(&mut self) {
        for key in ["first-led", "wiring", "tiles", "tile-turns", "color-order", "rotation", "pins"]
        {
            let setting = Self::setting(key).expect("the key is an option's");
            setting.set(self, "").expect("any value can be left out");
        }
        (self.serpentine_tiles, self.rgbw, self.fm6126a, self.negative) = Default::default();
    }

    pub fn look(&self) -> Look {
        let light = Light { brightness: self.brightness, cap: self.milliamps.unwrap_or_default() };
        Look { light, ..Look::new(self.display, self.theme, self.ages) }
    }

    pub fn start_options(&self) -> StartOptions {
        let Self { size, edges, rule, density, memory, .. } = *self;
        StartOptions { size, edges, rule, density, memory: memory.map(NonZeroU32::get) }
    }
}
