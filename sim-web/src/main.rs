//! Builds `page` for WebAssembly, and packs it with its markup and script into one HTML file.

use std::io::Write;
use std::path::Path;
use std::{fs, process::Command};

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(folder)
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Ctarget-feature=+simd128");
    cargo.args(["build", "--locked", "--package", "life-page", "--profile", "page"]);
    let status = cargo.args(["--target", TARGET, "--target-dir", "target"]).status()?;
    ensure!(status.success(), "the build failed; it needs `rustup target add {TARGET}`");

    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&fs::read(folder.join("target").join(TARGET).join("page/life_page.wasm"))?)?;
    let page = fs::read_to_string(folder.join("page/life.html"))?
        .replace("/* SCRIPT */", &fs::read_to_string(folder.join("page/life.js"))?)
        .replace("/* MODULE */", &BASE64_STANDARD.encode(gzip.finish()?));
    let path = folder.join("dist/life.html");
    fs::create_dir_all(folder.join("dist"))?;
    fs::write(&path, &page)?;
    println!("Wrote {}, {} bytes", path.display(), page.len());
    Ok(())
}
