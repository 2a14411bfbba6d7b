//! Golly's Macrocell format, which holds a quadtree and so suits patterns of any size.
//!
//! After an `[M2]` line and some `#` lines, each line is a square: either 8x8 cells in `.`, `*` and
//! `$`, or a level and the numbers of four earlier lines. The last is the whole pattern. Under a
//! Generations rule, the smallest squares are `1` and the states of 2x2 cells.

pub mod lines;
mod marks;
mod read;
mod squares;
pub mod write;
