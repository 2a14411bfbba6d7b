//! Makes a module of each recipe in `docs/displays.md`, so that tests can call the very code there.

use std::{env, fs, path::Path};

fn main() -> std::io::Result<()> {
    const PAGE: &str = "../docs/displays.md";
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE)?;
    let recipes = page.split("```rust").skip(1).filter_map(|rest| rest.split("```").next());
    let modules = recipes.enumerate().map(|(i, code)| format!("mod r{i} {{{code}}} use r{i}::*;"));
    let folder = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("recipes.rs"), String::from_iter(modules))
}
