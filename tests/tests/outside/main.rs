//! Tests that need other programs. `.ci/run` installs those, and runs these with `--ignored`.

mod c_library;
mod desktop;
mod emulators;
mod families;
mod golly;
mod lifelib;
mod neon;
mod page;
mod shows;
mod terminal;
mod wall;
mod window;
