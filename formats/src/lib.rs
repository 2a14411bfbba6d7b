#![doc = include_str!("../README.md")]
#![deny(missing_docs, unsafe_code)]

// A module imports only from those on its left:
//
// error | notes -> file -> read -> macrocell | note_lines -> stream | write
mod decode;
mod error;
mod extra;
mod file;
mod macrocell;
mod note_lines;
mod notes;
mod placement;
mod read;
mod stream;
mod turns;
mod write;

pub use error::{Cause, Excerpt, ReadError};
pub use extra::Extra;
pub use file::{PatternFile, Warning};
pub use notes::Notes;
pub use read::options::ReadOptions;
pub use stream::{looks_like_apgcode, read, read_in_turns};
pub use write::{FileFormat, WriteError, write, write_in_turns};
