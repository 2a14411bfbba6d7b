//! The formats that programs write, and that have a specification.
//!
//! Each has a `decode` that turns text into runs of live cells, and most have a `starts_here` that
//! recognises their first line. What a file says before its cells is read by [`header`].

pub mod apgcode;
pub mod bell;
pub mod header;
pub mod life_105;
pub mod life_106;
pub mod mcell;
pub mod rle;
pub mod xlife;
