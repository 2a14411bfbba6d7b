//! `life patterns`, which lists the built-in ones.

use std::io::{self, Write};

use embedded_life::patterns;

pub fn print() -> io::Result<()> {
    let mut out = io::stdout().lock();
    for named in patterns::ALL {
        let size = format!("{}x{}", named.pattern.width(), named.pattern.height());
        writeln!(out, "{:<15} {size:<6} {}", named.name, named.description)?;
    }
    Ok(())
}
