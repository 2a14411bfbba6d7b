//! How a player's state is kept: as zeros in a `static` until it is used ([`slot`]), and as bytes
//! through deep sleep ([`snapshot`]).

pub(crate) mod slot;
pub mod snapshot;
