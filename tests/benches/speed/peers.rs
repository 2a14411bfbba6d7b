//! Golly's QuickLife and lifelib, on an unbounded plane, where both are at their fastest.

use std::path::{Path, PathBuf};
use std::{fs, process::Command};

use embedded_life::{Edges, Pattern, Rule, pattern::Rle};
use life_tests::boards::{Live, soup};
use life_tests::programs::{life, outcome_with_input, output_of};
use life_tests::{golly, lifelib};

use crate::seconds;

/// The peers skip settled areas, so they are timed while the soup is young.
pub const GENERATIONS: u64 = 1000;

/// Golly runs `file` to generation `last`, `step` at a time, in as much memory as `life` has.
pub fn golly_seconds(algorithm: &str, file: &Path, last: u64, step: u64) -> f64 {
    let mut golly = Command::new("bgolly");
    golly.args(["-a", algorithm, "-M", "1024", "-q", "-q"]);
    golly.args(["-m", &last.to_string(), "-i", &step.to_string()]);
    seconds(golly.arg(file))
}

pub fn folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

/// Fetches lifelib's headers and builds a driver for this very processor.
pub fn build_lifelib(name: &str) -> PathBuf {
    let (package, driver) = (lifelib::package(folder()), folder().join(name));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/speed/{name}.cpp"));
    output_of(
        Command::new("g++")
            .args(["-O3", "-march=native", "-o"])
            .arg(&driver)
            .arg("-I")
            .arg(package.join("lifelib"))
            .arg(source),
    );
    driver
}

/// The soup of seed 1, as a file with no bounds.
pub struct Soup {
    size: (usize, usize),
    pub file: PathBuf,
    body: String,
}

impl Soup {
    pub fn new(width: usize, height: usize) -> Self {
        let rle = Rle::new(&soup(width, height, 1), Rule::LIFE, Edges::Wrap, 0).to_string();
        let (file, body) = (
            folder().join(format!("soup-{width}.rle")),
            rle.lines().skip(2).collect::<Vec<_>>().join("\n"),
        );
        fs::write(&file, format!("x = {width}, y = {height}, rule = B3/S23\n{body}\n")).unwrap();
        Self { size: (width, height), file, body }
    }

    pub fn golly_seconds(&self, generations: u64) -> f64 {
        let (last, step) = (generations.to_string(), GENERATIONS.to_string());
        seconds(
            Command::new("bgolly")
                .args(["-a", "QuickLife", "-q", "-q", "-m", &last, "-i", &step])
                .arg(&self.file),
        )
    }

    /// The seconds and the population.
    pub fn run_lifelib(&self, driver: &Path) -> (f64, usize) {
        let printed =
            outcome_with_input(Command::new(driver).arg(GENERATIONS.to_string()), &self.body)
                .success();
        let (seconds, population) = printed.lines().last().unwrap().split_once(' ').unwrap();
        (seconds.parse().unwrap(), population.parse().unwrap())
    }

    /// Nothing spreads faster than half a cell a generation, so with this margin our board is the
    /// same as their plane.
    pub fn assert_engines_agree(&self, lifelib: &Path) {
        let margins = GENERATIONS as usize + 8;
        let args = format!(
            "run -n {GENERATIONS} --size {}x{}",
            self.size.0 + margins,
            self.size.1 + margins
        );
        let mut ours = Live::new();
        Pattern::parse(&output_of(life(&args).arg(&self.file)))
            .unwrap()
            .for_each_run(|xs, y, _| ours.extend(xs.map(|x| (x, y))));
        assert!(
            ours == golly::cells_of(&golly::resave(&self.file, GENERATIONS).unwrap()),
            "Golly disagrees"
        );
        assert_eq!(ours.len(), self.run_lifelib(lifelib).1, "lifelib disagrees");
    }
}
