//! A wall's config: its options, what they add up to, and what can be wrong with them.

pub mod acts;
pub mod check;
mod pins;
pub mod resolved;
mod scan;
pub mod settings;
pub mod table;
mod wiring;
