//! Reading: from text to cells.
//!
//! [`lines`] strips the wrappers that surround a pattern. [`detect`] finds where its cells start
//! and which decoder they need: that of a [`specified`] format, or a reader of boards that were
//! [`typed`] by hand. A decoder calls back with each run of cells, and [`text`] puts those on a plane.

pub mod body;
mod detect;
pub mod found;
mod json;
mod lines;
pub mod long_rle;
pub mod options;
pub mod position;
mod remarks;
pub mod scan;
pub mod specified;
mod symbols;
pub mod text;
mod typed;
