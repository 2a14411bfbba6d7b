//! Boards that people type by hand, or print from their own programs.
//!
//! These have no specification, so the readers here must guess. Text with one sensible reading
//! gets it, and text with two is refused. [`plaintext`] reads rows of symbols, which includes
//! `.cells` files. [`prose`] tells such rows from the words around them.

pub mod array;
pub mod decimals;
pub mod pairs;
pub mod plaintext;
pub mod prose;
pub mod sheet;
pub mod size_lines;
