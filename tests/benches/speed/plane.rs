//! Whole runs on the unbounded plane, against Golly's better algorithm and lifelib's.
//!
//! The patterns are not chosen: they are all the files of some folders of Golly's collection. Nor
//! is the length of a run, which doubles until Golly needs a second for it.

use std::path::{Path, PathBuf};
use std::process::Command;

use embedded_life::rule::{AnyRule, Family};
use life_tests::golly;
use life_tests::programs::{life, outcome_of, outcome_with_input, output_of};

use crate::peers::{self, Soup};
use crate::{best_of_rounds, seconds};

const SECONDS: f64 = 1.0;
/// A run ends here at the latest. If Golly then needs less than this, there is nothing to time.
const LEAST_SECONDS: f64 = 0.1;
const LAST_DOUBLING: u32 = 40;
const ROUNDS: usize = 3;
/// hashlife.cpp counts cells modulo this.
const LIFELIB_MODULUS: u128 = 1_000_000_007;

/// One file, run for as long as makes it worth timing.
struct Race {
    file: PathBuf,
    generations: u64,
    first: u64,
    /// The better of Golly's for this run.
    algorithm: &'static str,
    /// The same cells as RLE, if they fit. QuickLife cannot open Macrocell.
    flat: Option<PathBuf>,
}

impl Race {
    /// `None` if Golly never needs long enough.
    fn find(file: PathBuf, rule: AnyRule) -> Option<Self> {
        let json = output_of(life("run --format json").arg(&file));
        let first = json.split([' ', ',']).nth(1)?.parse().ok()?;
        let flat = flattened(&file);
        let mut rivals = match (rule.states(), &flat) {
            (3.., _) => vec!["Generations"],
            (_, None) => vec!["HashLife"],
            (_, Some(_)) => vec!["HashLife", "QuickLife"],
        };
        let mut run = Self { file, generations: 0, first, algorithm: rivals[0], flat };
        let loading = run.golly_seconds(run.algorithm);
        for doubling in 4..=LAST_DOUBLING {
            run.generations = 1 << doubling;
            let times = Vec::from_iter(
                rivals.iter().map(|&name| (run.golly_seconds(name) - loading, name)),
            );
            let (best, algorithm) = *times.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
            if best >= if doubling == LAST_DOUBLING { LEAST_SECONDS } else { SECONDS } {
                return Some(Self { algorithm, ..run });
            }
            // One that is past the time while another is short of it would soon take hours.
            rivals.retain(|&name| times.iter().all(|time| time.0 < SECONDS || time.1 != name));
        }
        None
    }

    fn golly_seconds(&self, algorithm: &str) -> f64 {
        let file = self.flat.as_ref().filter(|_| algorithm == "QuickLife").unwrap_or(&self.file);
        peers::golly_seconds(
            algorithm,
            file,
            self.first + self.generations,
            self.generations.max(1),
        )
    }

    fn ours(&self) -> Command {
        let mut command = life(&format!("run --format json -n {}", self.generations));
        command.arg(&self.file);
        command
    }

    /// It can pass 2^64, which serde_json would round.
    fn population(&self) -> u128 {
        let json = output_of(&mut self.ours());
        let (_, rest) = json.split_once("\"population\": ").unwrap();
        rest.split_once(',').unwrap().0.parse().unwrap()
    }

    /// The better time of its engines. Each must arrive at our population.
    fn lifelib_seconds(&self, drivers: &[PathBuf; 2]) -> f64 {
        // lifelib reads no gzip, and only tidy RLE.
        let plain = peers::folder().join("plain.mc");
        std::fs::write(&plain, output_of(life("run --format mc").arg(&self.file))).unwrap();
        let generations = self.generations.to_string();
        let mut printed = vec![output_of(Command::new(&drivers[0]).arg(&generations).arg(plain))];
        if self.algorithm == "QuickLife" {
            let rle = outcome_of(life("run").arg(&self.file)).stdout;
            let body: String = rle.lines().skip(2).collect();
            printed.push(
                outcome_with_input(Command::new(&drivers[1]).arg(&generations), body).success(),
            );
        }
        let expected = self.population() % LIFELIB_MODULUS;
        let time = |text: &String| {
            let (seconds, population) = text.lines().last().unwrap().split_once(' ').unwrap();
            assert_eq!(population.parse(), Ok(expected), "lifelib on {}", self.file.display());
            seconds.parse::<f64>().unwrap()
        };
        printed.iter().map(time).fold(f64::INFINITY, f64::min)
    }
}

fn flattened(file: &Path) -> Option<PathBuf> {
    const MAX_CELLS: u64 = 1 << 20;
    if !file.to_string_lossy().contains(".mc") {
        return Some(file.to_owned());
    }
    let facts: serde_json::Value =
        serde_json::from_str(&output_of(life("run --format json").arg(file))).ok()?;
    let is_small = ["population", "width", "height"]
        .iter()
        .all(|key| facts[key].as_u64().is_some_and(|count| count <= MAX_CELLS));
    let flat = peers::folder().join("flat.rle");
    is_small.then(|| std::fs::write(&flat, output_of(life("run").arg(file))).unwrap())?;
    Some(flat)
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// With `drivers`, lifelib runs the files of Conway's rule too.
fn table(files: impl Iterator<Item = (PathBuf, AnyRule)>, drivers: Option<&[PathBuf; 2]>) {
    println!(
        "| Pattern | Generations | `life`, s | Golly, s | Against Golly | Against lifelib |\n|---|---|---|---|---|---|"
    );
    let mut against_golly = Vec::new();
    let mut against_lifelib = Vec::new();
    for (file, rule) in files {
        let name = file.file_name().unwrap().to_string_lossy().into_owned();
        let Some(run) = Race::find(file, rule) else {
            println!("| {name} | too quick to time | | | | |");
            continue;
        };
        let [ours, golly] = best_of_rounds(
            ROUNDS,
            [&|| seconds(&mut run.ours()), &|| run.golly_seconds(run.algorithm)],
        );
        let lifelib = drivers
            .filter(|_| rule == AnyRule::LIFE)
            .map(|drivers| run.lifelib_seconds(drivers) / ours);
        let beside = lifelib.map_or(String::new(), |ratio| format!("{ratio:.1}x"));
        println!(
            "| {name} | 2^{} | {ours:.3} | {golly:.3} {} | {:.1}x | {beside} |",
            run.generations.ilog2(),
            run.algorithm,
            golly / ours
        );
        against_golly.push(golly / ours);
        against_lifelib.extend(lifelib);
    }
    let worst = against_golly.iter().copied().fold(f64::INFINITY, f64::min);
    println!(
        "\n{} runs: {:.1}x Golly in the geometric mean, and {worst:.1}x at worst.",
        against_golly.len(),
        geometric_mean(&against_golly)
    );
    if drivers.is_some() {
        println!(
            "{} of them: {:.1}x lifelib.",
            against_lifelib.len(),
            geometric_mean(&against_lifelib)
        );
    }
}

/// The files of the collection that mean the unbounded plane, and that Golly has an algorithm for.
fn collection(is_wanted: impl Fn(&Path) -> bool) -> impl Iterator<Item = (PathBuf, AnyRule)> {
    let on_plane = |path: &PathBuf| {
        outcome_of(life("run --format json").arg(path)).stdout.contains("\"open\"")
    };
    let files = golly::collection()
        .into_iter()
        .filter(move |path| path.extension().unwrap() != "lua" && is_wanted(path))
        .filter(on_plane);
    let with_rules = files.filter_map(|path| golly::rule_of(&path).map(|rule| (path, rule)));
    with_rules.filter(|(path, rule)| rule.states() > 2 || golly::runs_two_states(path))
}

pub fn life_like(with_lifelib: bool) {
    let drivers = with_lifelib.then(|| ["hashlife", "lifelib"].map(peers::build_lifelib));
    let is_wanted = |path: &Path| {
        ["/HashLife/", "/Life/Methuselahs/"]
            .iter()
            .any(|folder| path.to_string_lossy().contains(folder))
    };
    let files = collection(is_wanted).filter(|(_, rule)| rule.life_like().is_some());
    let soups = [256, 1024].map(|side| (Soup::new(side, side).file, AnyRule::LIFE));
    table(files.chain(soups), drivers.as_ref());
}

pub fn other_families() {
    let files = collection(|_| true).filter(|(_, rule)| rule.life_like().is_none());
    let (tables, generations): (Vec<_>, _) = files.partition(|(_, rule)| rule.states() == 2);
    table(tables.into_iter(), None);
    table(generations.into_iter(), None);
}

pub fn isotropic_soups() {
    // Two rules near Life and two far from it, and in each pair one that explodes.
    let rules = ["B2-a3/S23-i", "B3/S2-i34q", "B2-ak3/S135-c", "B2-a/S12"];
    let soups = rules.into_iter().flat_map(|rule| [(rule, 512, 30), (rule, 1024, 5)]);
    let files = soups.map(|(rule, size, percent)| {
        let file = peers::folder().join(format!("{}-{percent}.rle", rule.replace('/', "_")));
        let args = format!(
            "run --seed 2 --edges open --size {size} --density {percent}% --rule {rule} -o"
        );
        output_of(life(&args).arg(&file));
        (file, rule.parse().unwrap())
    });
    table(files, None);
}

/// Golly prints each population too.
pub fn single_steps() {
    let [glider, graph] = ["glider.rle", "glider.csv"].map(|name| peers::folder().join(name));
    output_of(life("run glider -o").arg(&glider));
    let golly = |algorithm| {
        seconds(
            Command::new("bgolly").args(["-a", algorithm, "-m", "1000000", "-i", "1"]).arg(&glider),
        )
    };
    let [ours, quick, hash] = best_of_rounds(
        ROUNDS,
        [&|| seconds(life("run glider -n 1e6 -o").arg(&graph)), &|| golly("QuickLife"), &|| {
            golly("HashLife")
        }],
    );
    let golly = quick.min(hash);
    println!(
        "A million populations of a glider: {ours:.2} s against Golly's {golly:.2}, {:.1}x as fast.",
        golly / ours
    );
}

pub fn reading() {
    let rle = Soup::new(4096, 4096).file;
    let cells = peers::folder().join("soup.cells");
    // Golly reads no directives in plaintext, so these are the rows alone.
    let rows = output_of(&mut life("run --size 4096 --seed 1 --format cells"));
    std::fs::write(&cells, rows.split_once('\n').unwrap().1).unwrap();
    for file in [rle, cells] {
        let run = Race { file, generations: 0, first: 0, algorithm: "QuickLife", flat: None };
        let [ours, golly] = best_of_rounds(
            ROUNDS,
            [&|| seconds(&mut run.ours()), &|| run.golly_seconds(run.algorithm)],
        );
        let name = run.file.file_name().unwrap().to_string_lossy();
        println!(
            "Reading {name}: {ours:.2} s against Golly's {golly:.2}, {:.1}x as fast.",
            golly / ours
        );
    }
}
