//! Classic patterns of Conway's Life. Each takes flash only if it is used.
//!
//! ```
//! use embedded_life::{Grid, patterns};
//!
//! let mut grid = Grid::<64, 32>::new();
//! patterns::GOSPER_GUN.place(&mut grid, 1, 1).unwrap();
//! patterns::GLIDER.rotated().flipped().place(&mut grid, 50, 20).unwrap();
//! assert_eq!(grid.population(), 36 + 5);
//! ```

use crate::pattern::Pattern;

/// What a pattern does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back, in the same place.
    Oscillator,
    /// It comes back, further on.
    Ship,
    /// It stays, and sends out ships.
    Gun,
    /// It travels, and leaves a trail.
    Puffer,
    /// It is small, and takes long to settle.
    Methuselah,
}

/// A row of the table of built-in patterns.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// As it is typed.
    pub name: &'static str,
    /// What it does.
    pub kind: Kind,
    /// The same in words, with who found it.
    pub description: &'static str,
    /// Its cells.
    pub pattern: &'static Pattern<'static>,
    /// How [`CLASSICS`](crate::show::programmes::CLASSICS) shows it. Still lifes are not shown, nor
    /// patterns whose discoverer is unknown.
    pub(crate) exhibit: Option<Exhibit>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhibit {
    pub pattern: &'static Pattern<'static>,
    pub title: &'static str,
    /// The title, above who found it.
    pub label: &'static str,
    pub placing: Placing,
    /// The smallest board on which it works.
    pub room: (u8, u8),
    /// The most generations that it is on for.
    pub length: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Placing {
    /// As many copies as fit, on a torus.
    Tiled,
    /// One copy, so many per cent of the way across and down, with room ahead of it.
    Alone(u8, u8),
    /// The same, after a quarter turn that makes it grow along a wide board.
    Turned(u8, u8),
}

macro_rules! patterns {
    (@exhibit $constant:ident $($who:literal)?) => { None };
    (@exhibit $constant:ident $who:literal, $title:literal, $placing:expr, $room:expr, $length:literal) => {{
        use Placing::*;
        let label = concat!($title, "\n", $who);
        Some(Exhibit { pattern: &$constant, title: $title, label, placing: $placing, room: $room, length: $length })
    }};
    ($(
        $constant:ident $name:literal $kind:ident $does:literal $(by $who:literal)?, $cells:literal
        $(, shown as $title:literal, $placing:expr, $room:expr, $length:literal)?;
    )*) => {
        $(
            #[doc = concat!($does $(, " (", $who, ")")?)]
            pub const $constant: Pattern<'static> = Pattern::from_rle($cells);
        )*

        /// Every built-in pattern.
        pub const ALL: &[Entry] = &[$(Entry {
            name: $name,
            kind: Kind::$kind,
            description: concat!($does $(, " (", $who, ")")?),
            pattern: &$constant,
            exhibit: patterns!(@exhibit $constant $($who)? $(, $title, $placing, $room, $length)?),
        }),*];
    };
}

patterns! {
    BLOCK "block" StillLife "Still life",
        "2o$2o!";
    BEEHIVE "beehive" StillLife "Still life",
        "b2o$o2bo$b2o!";
    LOAF "loaf" StillLife "Still life",
        "b2o$o2bo$bobo$2bo!";
    BOAT "boat" StillLife "Still life",
        "2o$obo$bo!";
    TUB "tub" StillLife "Still life",
        "bo$obo$bo!";
    EATER "eater" StillLife "Still life that eats gliders, also called eater 1" by "Bill Gosper's group",
        "2o$obo$2bo$2b2o!";
    BLINKER "blinker" Oscillator "Oscillator, period 2" by "John Conway",
        "3o!",
        shown as "BLINKER", Tiled, (4, 4), 48;
    TOAD "toad" Oscillator "Oscillator, period 2" by "Simon Norton",
        "b3o$3o!",
        shown as "TOAD", Tiled, (5, 5), 48;
    BEACON "beacon" Oscillator "Oscillator, period 2" by "John Conway",
        "2o$o$3bo$2b2o!",
        shown as "BEACON", Tiled, (6, 6), 48;
    PULSAR "pulsar" Oscillator "Oscillator, period 3" by "John Conway",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
        shown as "PULSAR", Tiled, (16, 16), 48;
    FIGURE_EIGHT "figure-eight" Oscillator "Oscillator, period 8" by "Simon Norton",
        "3o$3o$3o$3b3o$3b3o$3b3o!",
        shown as "FIGURE EIGHT", Tiled, (11, 11), 48;
    PENTADECATHLON "pentadecathlon" Oscillator "Oscillator, period 15" by "John Conway",
        "2bo4bo$2ob4ob2o$2bo4bo!",
        shown as "PENTADECATHLON", Tiled, (17, 10), 60;
    GLIDER "glider" Ship "Ship, 1 cell diagonally in 4 generations" by "Richard Guy",
        "bo$2bo$3o!",
        shown as "GLIDER", Tiled, (5, 5), 96;
    LWSS "lwss" Ship "Lightweight spaceship, 2 cells in 4 generations" by "John Conway",
        "bo2bo$o$o3bo$4o!",
        shown as "LIGHT SPACESHIP", Tiled, (7, 6), 80;
    MWSS "mwss" Ship "Middleweight spaceship, 2 cells in 4 generations" by "John Conway",
        "3bo$bo3bo$o$o4bo$5o!",
        shown as "MIDDLE SPACESHIP", Tiled, (8, 7), 80;
    HWSS "hwss" Ship "Heavyweight spaceship, 2 cells in 4 generations" by "John Conway",
        "3b2o$bo4bo$o$o5bo$6o!",
        shown as "HEAVY SPACESHIP", Tiled, (9, 7), 80;
    GOSPER_GUN "gosper-gun" Gun "Gun, a glider every 30 generations" by "Bill Gosper",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
        shown as "GLIDER GUN", Alone(5, 5), (38, 13), 240;
    R_PENTOMINO "r-pentomino" Methuselah "Methuselah, settles at generation 1103" by "John Conway",
        "b2o$2o$bo!",
        shown as "R-PENTOMINO", Alone(70, 50), (56, 29), 600;
    PI_HEPTOMINO "pi-heptomino" Methuselah "Methuselah, settles at generation 173" by "John Conway",
        "3o$obo$obo!",
        shown as "PI-HEPTOMINO", Turned(70, 50), (69, 37), 180;
    DIEHARD "diehard" Methuselah "Methuselah, vanishes at generation 130",
        "6bo$2o$bo3b3o!";
    ACORN "acorn" Methuselah "Methuselah, settles at generation 5206" by "Charles Corderman",
        "bo$3bo$2o2b3o!",
        shown as "ACORN", Alone(70, 50), (58, 37), 600;
    POND "pond" StillLife "Still life",
        "b2o$o2bo$o2bo$b2o!";
    SHIP "ship" StillLife "Still life",
        "2o$obo$b2o!";
    CLOCK "clock" Oscillator "Oscillator, period 2" by "Simon Norton",
        "2bo$obo$bobo$bo!",
        shown as "CLOCK", Tiled, (5, 5), 48;
    OCTAGON_2 "octagon-2" Oscillator "Oscillator, period 5" by "Sol Goodman and Arthur Taber",
        "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!",
        shown as "OCTAGON 2", Tiled, (9, 9), 50;
    GALAXY "galaxy" Oscillator "Oscillator, period 8" by "Jan Kok",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
        shown as "GALAXY", Tiled, (14, 14), 48;
    TUMBLER "tumbler" Oscillator "Oscillator, period 14" by "George Collins",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
        shown as "TUMBLER", Tiled, (10, 8), 56;
    QUEEN_BEE "queen-bee" Oscillator "Shuttle, period 30" by "Bill Gosper",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
        shown as "QUEEN BEE", Tiled, (23, 8), 120;
    BUCKAROO "buckaroo" Oscillator "Reflector, period 30, that turns a glider by a right angle" by "Dave Buckingham",
        "10bo$8bobo$7bobo$6bo2bo11b2o$7bobo11b2o$2b2o4bobo$bobo6bo$bo$2o!",
        shown as "BUCKAROO", Tiled, (24, 10), 120;
    COPPERHEAD "copperhead" Ship "Ship, 1 cell in 10 generations" by "zdr",
        "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!",
        shown as "COPPERHEAD", Tiled, (11, 15), 200;
    LOAFER "loafer" Ship "Ship, 1 cell in 7 generations" by "Josh Ball",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
        shown as "LOAFER", Tiled, (11, 12), 168;
    WEEKENDER "weekender" Ship "Ship, 2 cells in 7 generations" by "David Eppstein",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
        shown as "WEEKENDER", Tiled, (19, 13), 84;
    SIMKIN_GUN "simkin-gun" Gun "Gun, a glider every 120 generations" by "Michael Simkin",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
        shown as "SIMKIN GUN", Alone(95, 95), (35, 26), 300;
    NEW_GUN "new-gun" Gun "Gun, a glider every 46 generations" by "Bill Gosper",
        "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!",
        shown as "NEW GUN", Alone(5, 5), (38, 37), 240;
    BLINKER_PUFFER "blinker-puffer" Puffer "Puffer, a blinker every 8 generations" by "Robert Wainwright",
        "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
        shown as "BLINKER PUFFER", Alone(95, 70), (37, 24), 600;
    PUFFER_TRAIN "puffer-train" Puffer "Puffer, whose trail comes to repeat every 140 generations" by "Bill Gosper",
        "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
        shown as "PUFFER TRAIN", Turned(30, 95), (44, 23), 600;
    SPACE_RAKE "space-rake" Puffer "Rake: a moving gun, with a glider every 20 generations",
        "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
    B_HEPTOMINO "b-heptomino" Methuselah "Methuselah, settles at generation 148" by "John Conway",
        "ob2o$3o$bo!",
        shown as "B-HEPTOMINO", Turned(70, 70), (41, 35), 155;
    THUNDERBIRD "thunderbird" Methuselah "Methuselah, lasts 243 generations",
        "3o2$bo$bo$bo!";
    RABBITS "rabbits" Methuselah "Methuselah, settles at generation 17331" by "Andrew Trevorrow",
        "o3b3o$3o2bo$bo!",
        shown as "RABBITS", Turned(70, 50), (39, 27), 600;
    CATERER "caterer" Oscillator "Oscillator, period 3" by "Dean Hickerson",
        "2bo$o3b4o$o3bo$o$3bo$b2o!",
        shown as "CATERER", Tiled, (10, 8), 48;
    CROSS "cross" Oscillator "Oscillator, period 3" by "Robert Wainwright",
        "2b4o$2bo2bo$3o2b3o$o6bo$o6bo$3o2b3o$2bo2bo$2b4o!",
        shown as "CROSS", Tiled, (11, 11), 48;
    JAM "jam" Oscillator "Oscillator, period 3" by "Achim Flammenkamp",
        "3b2o$2bo2bo$o2bobo$o3bo$o$3bo$b2o!",
        shown as "JAM", Tiled, (9, 9), 48;
    MAZING "mazing" Oscillator "Oscillator, period 4" by "Dave Buckingham",
        "3b2o$bobo$o5bo$bo3b2o2$3bobo$4bo!",
        shown as "MAZING", Tiled, (9, 9), 48;
    MOLD "mold" Oscillator "Oscillator, period 4" by "Achim Flammenkamp",
        "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!",
        shown as "MOLD", Tiled, (8, 8), 48;
    MONOGRAM "monogram" Oscillator "Oscillator, period 4" by "Dean Hickerson",
        "2o3b2o$bobobo$b2ob2o$bobobo$2o3b2o!",
        shown as "MONOGRAM", Tiled, (8, 8), 48;
    PINWHEEL "pinwheel" Oscillator "Oscillator, period 4" by "Simon Norton",
        "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!",
        shown as "PINWHEEL", Tiled, (14, 14), 48;
    FUMAROLE "fumarole" Oscillator "Oscillator, period 5" by "Dean Hickerson",
        "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!",
        shown as "FUMAROLE", Tiled, (9, 8), 50;
    UNIX "unix" Oscillator "Oscillator, period 6" by "Dave Buckingham",
        "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!",
        shown as "UNIX", Tiled, (11, 11), 48;
    ACHIMS_P16 "achims-p16" Oscillator "Oscillator, period 16" by "Achim Flammenkamp",
        "7b2o$7bobo$2bo4bob2o$b2o5bo$o2bo$3o2$10b3o$9bo2bo$4bo5b2o$2b2obo4bo$3bobo$4b2o!",
        shown as "ACHIM'S P16", Tiled, (16, 16), 64;
    TWIN_BEES "twin-bees" Oscillator "Shuttle, period 46" by "Bill Gosper",
        "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!",
        shown as "TWIN BEES", Tiled, (34, 14), 184;
    DART "dart" Ship "Ship, 1 cell in 3 generations" by "David Bell",
        "7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo!",
        shown as "DART", Tiled, (16, 12), 80;
    TURTLE "turtle" Ship "Ship, 1 cell in 3 generations" by "Dean Hickerson",
        "b3o7bo$b2o2bob2ob2o$3b3o4bo$bo2bobo3bo$o4bo4bo$o4bo4bo$bo2bobo3bo$3b3o4bo$b2o2bob2ob2o$b3o7bo!",
        shown as "TURTLE", Tiled, (15, 13), 80;
    SPIDER "spider" Ship "Ship, 1 cell in 5 generations" by "David Bell",
        "9bo7bo$3b2obobob2o3b2obobob2o$3obob3o9b3obob3o$o3bobo5bobo5bobo3bo$4b2o6bobo6b2o$b2o9bobo9b2o$b2ob2o15b2ob2o$5bo15bo!",
        shown as "SPIDER", Tiled, (32, 10), 120;
    CANADA_GOOSE "canada-goose" Ship "Ship, 1 cell diagonally in 4 generations" by "Jason Summers",
        "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!",
        shown as "CANADA GOOSE", Tiled, (15, 15), 96;
    SCHICK_ENGINE "schick-engine" Ship "Ship, 6 cells in 12 generations" by "Paul Schick",
        "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!",
        shown as "SCHICK ENGINE", Tiled, (24, 12), 80;
    COE_SHIP "coe-ship" Ship "Ship, 8 cells in 16 generations" by "Tim Coe",
        "4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!",
        shown as "COE SHIP", Tiled, (19, 14), 80;
    SWITCH_ENGINE "switch-engine" Methuselah "Methuselah, settles at generation 3911" by "Charles Corderman",
        "bobo$o$bo2bo$3b3o!",
        shown as "SWITCH ENGINE", Alone(50, 70), (39, 40), 600;
}
