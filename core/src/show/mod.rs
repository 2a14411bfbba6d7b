//! Life to leave on a shelf: a [`Show`] and its programme.
//!
//! A show is a player with a list of [`Act`]s, each of which describes one kind of game. It plays
//! them in turn, and fades from each to the next.

mod act;
mod audition;
mod building;
mod course;
mod event;
mod gallery;
mod glider;
mod movement;
mod museum;
mod picture;
pub mod programmes;
mod saving;
mod seed;
mod setters;
mod settings;
mod state;
mod text;
mod timing;
mod transition;

#[doc(inline)]
pub use crate::draw::{Lighting, ShowColor};
pub use act::{Act, ActError, Programme};
pub use event::{Ending, Event, Stage};
pub use seed::Symmetry;
pub use state::Show;
pub use timing::{Span, Timing};
