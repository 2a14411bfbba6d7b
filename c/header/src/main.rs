//! Prints `embedded_life.h`. After a change to the interface, run this in the folder `c`:
//!
//! `cargo run -p life-header > arduino/src/embedded_life.h`

use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml"))?;
    let builder =
        cbindgen::Builder::new().with_config(config).with_src(folder.join("../src/lib.rs"));
    builder.generate()?.write(std::io::stdout());
    Ok(())
}
