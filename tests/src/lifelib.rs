//! Adam P. Goucher's lifelib, the library behind Catagolue's censuses.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::programs::output_of;

const VERSION: &str = "2.5.6";

/// The folder that holds its package, which is fetched into `scratch` the first time.
pub fn package(scratch: &Path) -> PathBuf {
    let folder = scratch.join(format!("lifelib-{VERSION}"));
    if !folder.exists() {
        let mut pip = Command::new("python3");
        pip.args(["-m", "pip", "install", "--no-deps", "--target"]).arg(&folder);
        output_of(pip.arg(format!("python-lifelib=={VERSION}")));
    }
    folder
}
