//! `life patterns`, which lists the built-in ones.

use std::io::{self, Write};

use life_workbench::read::builtin;

pub fn print() -> io::Result<()> {
    let mut out = io::stdout().lock();
    for named in builtin::all() {
        let size = format!("{}x{}", named.width, named.height);
        writeln!(out, "{:<15} {size:<6} {}", named.name, named.description)?;
    }
    Ok(())
}
