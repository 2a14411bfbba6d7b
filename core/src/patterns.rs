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

macro_rules! patterns {
    ($($constant:ident $name:literal, $description:literal, $body:literal;)*) => {
        $(
            #[doc = $description]
            pub const $constant: Pattern<'static> = Pattern::from_rle($body);
        )*

        /// Every built-in pattern: its name, what it does and who found it, and its cells.
        pub const ALL: &[(&str, &str, Pattern<'static>)] = &[$(($name, $description, $constant)),*];
    };
}

patterns! {
    BLOCK "block", "Still life", "2o$2o!";
    BEEHIVE "beehive", "Still life", "b2o$o2bo$b2o!";
    LOAF "loaf", "Still life", "b2o$o2bo$bobo$2bo!";
    BOAT "boat", "Still life", "2o$obo$bo!";
    TUB "tub", "Still life", "bo$obo$bo!";
    EATER "eater", "Still life that eats gliders (Bill Gosper's group)", "2o$obo$2bo$2b2o!";
    BLINKER "blinker", "Oscillator, period 2 (John Conway)", "3o!";
    TOAD "toad", "Oscillator, period 2 (Simon Norton)", "b3o$3o!";
    BEACON "beacon", "Oscillator, period 2 (John Conway)", "2o$o$3bo$2b2o!";
    PULSAR "pulsar", "Oscillator, period 3 (John Conway)",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
    FIGURE_EIGHT "figure-eight", "Oscillator, period 8 (Simon Norton)", "3o$3o$3o$3b3o$3b3o$3b3o!";
    PENTADECATHLON "pentadecathlon", "Oscillator, period 15 (John Conway)", "2bo4bo$2ob4ob2o$2bo4bo!";
    GLIDER "glider", "Ship, 1 cell diagonally in 4 generations (Richard Guy)", "bo$2bo$3o!";
    LWSS "lwss", "Lightweight spaceship, 2 cells in 4 generations (John Conway)", "bo2bo$o$o3bo$4o!";
    MWSS "mwss", "Middleweight spaceship, 2 cells in 4 generations (John Conway)", "3bo$bo3bo$o$o4bo$5o!";
    HWSS "hwss", "Heavyweight spaceship, 2 cells in 4 generations (John Conway)", "3b2o$bo4bo$o$o5bo$6o!";
    GOSPER_GUN "gosper-gun", "Gun, a glider every 30 generations (Bill Gosper)",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    R_PENTOMINO "r-pentomino", "Methuselah, settles at generation 1103 (John Conway)", "b2o$2o$bo!";
    PI_HEPTOMINO "pi-heptomino", "Methuselah, settles at generation 173 (John Conway)", "3o$obo$obo!";
    DIEHARD "diehard", "Methuselah, vanishes at generation 130", "6bo$2o$bo3b3o!";
    ACORN "acorn", "Methuselah, settles at generation 5206 (Charles Corderman)", "bo$3bo$2o2b3o!";
}
