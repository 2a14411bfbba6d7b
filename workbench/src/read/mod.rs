//! Reading: from bytes to text ([`bytes`]), and from text or a name ([`builtin`]) to a universe
//! ([`start`]). The formats themselves are read by the core and the plane.

pub mod builtin;
pub mod bytes;
pub mod link;
pub mod rewriting;
pub mod start;
