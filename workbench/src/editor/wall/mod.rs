//! The wall: its config as a document, and the player that shows it.

pub(super) mod document;
mod player;
