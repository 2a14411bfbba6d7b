//! What the tests and the benchmarks share.

pub mod boards;
pub mod buses;
pub mod firmware;
pub mod golly;
pub mod images;
pub mod lifelib;
pub mod light;
// It lives in the core, so that the packaged crate can run its own tests.
#[path = "../../core/src/kernel/naive.rs"]
pub mod naive;
pub mod panels;
pub mod programs;
pub mod showing;
pub mod states;
pub mod table;
pub mod walls;
pub mod wled;

/// The code in the docs is compiled and run with the tests.
#[cfg(doctest)]
mod docs {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/library.md")]
    struct Library;
    #[doc = include_str!("../../docs/firmware.md")]
    struct Firmware;
    #[doc = include_str!("../../docs/wall.md")]
    struct Wall;
    #[doc = include_str!("../../docs/show.md")]
    struct Show;
    #[doc = include_str!("../../docs/window.md")]
    struct Window;
}
