//! Reading: from a file, some text, or a name ([`builtin`]) to a universe ([`start`]).
//! The formats themselves are read by `embedded-life-formats`.

pub mod builtin;
pub mod picture;
pub mod start;

/// The most bytes of text that `life` opens.
pub const MAX_TEXT_BYTES: u64 = embedded_life_formats::ReadOptions::DEFAULT.text_limit;
