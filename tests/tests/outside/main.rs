//! Tests that need other programs. `.ci/run` installs those, and runs these with `--ignored`.

mod emulators;
mod golly;
mod shows;
mod terminal;
mod window;
