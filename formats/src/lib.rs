#![doc = include_str!("../README.md")]
#![deny(missing_docs, unsafe_code)]

mod decode;
mod error;
mod extra;
mod file;
mod macrocell;
mod notes;
mod placement;
mod read;
mod turns;
mod write;

pub use error::{Cause, Excerpt, ReadError};
pub use extra::Extra;
pub use file::{PatternFile, Warning};
pub use notes::Notes;
pub use read::{ReadOptions, looks_like_apgcode, read, read_in_turns};
pub use write::{FileFormat, WriteError, write, write_in_turns};
