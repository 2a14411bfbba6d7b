//! Panels: what is known of each model, and where a board goes on one.

mod sized;
mod spec;
mod table;

pub use sized::{Panel, Scan};
pub(crate) use spec::Current;
pub use spec::{Bus, BusKind, Colors, Family, Input, Sizes, SoldGlass, Spec};
pub use table::Model;
