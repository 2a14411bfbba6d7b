//! Putting a board on a `DrawTarget`.

pub(crate) mod ages;
mod caption;
mod changes;
mod picture;
mod style;
mod theme;
mod view;

pub use caption::Caption;
pub use picture::Picture;
pub use style::Style;
pub use theme::Theme;
