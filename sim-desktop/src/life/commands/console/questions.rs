//! Asking for numbers until the answers will do.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Result, bail};

use crate::files::report;
use life_workbench::settings::size::{BoardSize, MAX_CELLS, MAX_SIDE};

/// No more of a line is kept, so an endless one cannot fill the memory.
const MAX_ANSWER_BYTES: u64 = 1 << 20;

/// `None` for a width or a height of zero.
pub fn ask_size() -> Result<Option<BoardSize>> {
    let width = ask("Width", MAX_SIDE as u64)? as usize;
    let height = ask("Height", MAX_SIDE.min(MAX_CELLS / width.max(1)) as u64)? as usize;
    Ok(BoardSize::new(width, height).ok())
}

/// Questions go to standard error, so that standard output holds only frames.
pub fn ask(what: &str, limit: u64) -> Result<u64> {
    loop {
        // Only a terminal echoes the end of the answer's line.
        let _ =
            write!(io::stderr(), "{what}:{}", if io::stdin().is_terminal() { ' ' } else { '\n' });
        let mut line = Vec::new();
        match io::stdin().lock().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line)? as u64 {
            0 => {
                bail!("the input ended before the {} was given", what.to_lowercase());
            }
            MAX_ANSWER_BYTES => bail!("the input has a line of more than {MAX_ANSWER_BYTES} bytes"),
            _ => match understand(&String::from_utf8_lossy(&line), limit) {
                Ok(number) => return Ok(number),
                Err(reason) => report(reason),
            },
        }
    }
}

fn understand(line: &str, limit: u64) -> Result<u64, String> {
    let answer = line.trim_start_matches('\u{feff}').trim();
    if !answer.is_empty() && answer.bytes().all(|byte| byte.is_ascii_digit()) {
        let number = answer.parse().ok().filter(|&number| number <= limit);
        return number.ok_or(format!("That is too large: the limit is {limit}."));
    }
    let reason = match answer.parse::<f64>() {
        _ if answer.is_empty() => "Nothing was typed",
        Ok(number) if number < 0.0 => "That is negative",
        Ok(_) if answer.contains('.') => "That has a decimal point",
        _ => "That is not plain digits",
    };
    Err(format!("{reason}. Type a whole number, 0 or more."))
}
