//! Golly as the oracle, through Debian's `bgolly`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt::Write, fs};

use crate::boards::Live;
use crate::programs::output_of;

/// Golly's cells on the file's own bounded board, after `generations`.
pub fn run_bounded(file: &Path, width: usize, height: usize, generations: u64) -> Live {
    run_and_copy("QuickLife", file, width, height, generations)
}

/// The cells of a square around (0, 0), counted from its corner.
pub fn cells_near_origin(file: &Path, side: usize) -> Live {
    run_and_copy("HashLife", file, side, side, 0)
}

fn run_and_copy(
    algorithm: &str,
    file: &Path,
    width: usize,
    height: usize,
    generations: u64,
) -> Live {
    let (left, top) = (-(width as i64 / 2), -(height as i64 / 2));
    // On a bounded grid, each `step` is one generation whatever its argument.
    let mut script = "step 1\n".repeat(generations as usize);
    writeln!(
        script,
        "copy {left} {top} {} {}\nshowcut",
        left + width as i64 - 1,
        top + height as i64 - 1
    )
    .unwrap();
    let commands = tempfile::NamedTempFile::new().unwrap();
    fs::write(&commands, script).unwrap();
    let printed = output_of(
        Command::new("bgolly").args(["-a", algorithm, "--exec"]).arg(commands.path()).arg(file),
    );
    assert!(printed.contains("pixels copied"), "{printed}");
    let cell = |line: &str| {
        let (x, y) = line.split_once(' ')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    printed.lines().filter_map(cell).collect()
}

/// The RLE that Golly writes for a file after `generations`, or `None` if its two-state engine
/// cannot load the file.
pub fn resave(file: &Path, generations: u64) -> Option<String> {
    resave_with("QuickLife", file, generations)
}

/// The same with another of Golly's algorithms. `generations` is the one to stop at.
pub fn resave_with(algorithm: &str, file: &Path, generations: u64) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.rle");
    let mut golly = Command::new("bgolly");
    golly
        .args(["-a", algorithm, "-q", "-q", "-m", &generations.to_string(), "-o"])
        .arg(&saved)
        .arg(file);
    crate::programs::outcome_of(&mut golly);
    fs::read_to_string(saved).ok()
}

/// Whether Golly's two-state HashLife opens a file.
pub fn runs_two_states(file: &Path) -> bool {
    let outcome = crate::programs::outcome_of(
        Command::new("bgolly").args(["-a", "HashLife", "-m", "0"]).arg(file),
    );
    outcome.status == Some(0)
}

/// Runs a file to generation `last` in one step, saves that as Macrocell, and returns its
/// population.
pub fn hash_life(file: &Path, last: u64, step: u64, saved: &Path) -> String {
    let mut golly = Command::new("bgolly");
    golly.args(["-a", "HashLife", "-m", &last.to_string(), "-i", &step.to_string(), "-o"]);
    let printed = output_of(golly.arg(saved).arg(file));
    let mut counts = printed.lines().filter_map(|line| line.split_once(": "));
    counts.next_back().unwrap().1.split_whitespace().next().unwrap().replace(',', "")
}

/// Decodes Golly's own tidy RLE without the product's help, from the corner of its live cells.
pub fn cells_of(rle: &str) -> Live {
    let body = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars);
    let (mut cells, mut x, mut y, mut count) = (Vec::new(), 0, 0, 0);
    for c in body {
        let len = count.max(1);
        match c {
            '0'..='9' => {}
            '$' => (x, y) = (0, y + len),
            'b' => x += len,
            'o' => {
                cells.extend((x..x + len).map(|x| (x, y)));
                x += len;
            }
            _ => break,
        }
        count = c.to_digit(10).map_or(0, |digit| count * 10 + digit as usize);
    }
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// Every file of the pattern collection in Debian's package.
pub fn collection() -> Vec<PathBuf> {
    let listing = output_of(Command::new("dpkg").args(["-L", "golly"]));
    listing
        .lines()
        .filter(|line| line.contains("/Patterns/"))
        .map(PathBuf::from)
        .filter(|path| path.is_file())
        .collect()
}

/// The rule that `life` finds in a file, if it opens it.
pub fn rule_of(file: &Path) -> Option<embedded_life::rule::AnyRule> {
    let printed =
        crate::programs::outcome_of(crate::programs::life("run --format json").arg(file)).stdout;
    printed.split("\"rule\": \"").nth(1)?.split('"').next()?.parse().ok()
}
