//! Whole runs on the unbounded plane, against Golly's two algorithms and lifelib's two.

use std::path::{Path, PathBuf};
use std::process::Command;

use life_tests::golly;
use life_tests::programs::{life, outcome_with_input, output_of};

use crate::peers::{self, Soup};
use crate::{best_of, seconds};

/// Past this, QuickLife and lifelib's tiles would take hours.
const MOST_WITHOUT_HASHING: u64 = 30_000;

const SOUP: &str = "1024x1024 soup";
const CASES: [(&str, u64); 9] = [
    ("lidka-predecessor", 30_000),
    ("blom", 23_314),
    ("line-puffer-unstable", 10_000),
    (SOUP, 10_000),
    ("Turing-Machine-3-state", 1 << 20),
    ("twinprimes", 1 << 17),
    ("lidka-predecessor", 1 << 30),
    ("metapixel-galaxy", 1 << 20),
    ("metacatacryst", 1 << 27),
];

fn file_of(name: &str) -> PathBuf {
    if name == SOUP {
        return Soup::new(1024, 1024).file;
    }
    let is_named = |path: &PathBuf| {
        path.file_name().unwrap().to_string_lossy().starts_with(&format!("{name}."))
    };
    golly::collection()
        .into_iter()
        .find(is_named)
        .unwrap_or_else(|| panic!("Golly's collection has no {name}"))
}

fn golly_seconds(algorithm: &str, file: &Path, generations: u64) -> f64 {
    let generations = generations.to_string();
    let mut golly = Command::new("bgolly");
    seconds(
        golly
            .args([
                "-a",
                algorithm,
                "-M",
                "1024",
                "-q",
                "-q",
                "-m",
                &generations,
                "-i",
                &generations,
            ])
            .arg(file),
    )
}

/// The better time of its engines, each run once, and their population.
fn lifelib(drivers: &[PathBuf; 2], file: &Path, generations: u64) -> (f64, String) {
    // lifelib reads no gzip, and only tidy RLE.
    let plain = peers::folder().join("plain.mc");
    std::fs::write(&plain, output_of(life("run --format mc").arg(file))).unwrap();
    let mut printed =
        vec![output_of(Command::new(&drivers[0]).arg(generations.to_string()).arg(plain))];
    if generations <= MOST_WITHOUT_HASHING {
        let body: String = output_of(life("run").arg(file)).lines().skip(2).collect();
        printed.push(
            outcome_with_input(Command::new(&drivers[1]).arg(generations.to_string()), body)
                .success(),
        );
    }
    let results = printed.iter().map(|text| text.lines().last().unwrap().split_once(' ').unwrap());
    let results = results
        .map(|(seconds, population)| (seconds.parse::<f64>().unwrap(), population.to_owned()));
    results.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub fn against_peers() {
    let drivers = ["hashlife", "lifelib"].map(peers::build_lifelib);
    println!(
        "| Pattern | Generations | `life`, s | Golly, s | lifelib, s | Against Golly | Against lifelib |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut logs = [0.0; 2];
    for (name, generations) in CASES {
        let file = file_of(name);
        let run = || {
            let mut command = life(&format!("run --format json -n {generations}"));
            command.arg(&file);
            command
        };
        // On chaos HashLife is several times the slower, so once is enough to show that.
        let algorithm = if generations <= MOST_WITHOUT_HASHING { "QuickLife" } else { "HashLife" };
        let [ours, golly] =
            best_of([&|| seconds(&mut run()), &|| golly_seconds(algorithm, &file, generations)]);
        let golly = golly.min(golly_seconds("HashLife", &file, generations));
        let (lifelib, population) = lifelib(&drivers, &file, generations);
        assert!(
            output_of(&mut run()).contains(&format!("\"population\": {population},")),
            "lifelib disagrees"
        );
        let ratios = [golly / ours, lifelib / ours];
        println!(
            "| {name} | {generations} | {ours:.3} | {golly:.2} | {lifelib:.3} | {:.1}x | {:.1}x |",
            ratios[0], ratios[1]
        );
        logs = [logs[0] + ratios[0].ln(), logs[1] + ratios[1].ln()];
    }
    let [golly, lifelib] = logs.map(|sum| (sum / CASES.len() as f64).exp());
    println!("| geometric mean | | | | | {golly:.1}x | {lifelib:.1}x |");

    let acorn = "run acorn --size 4096 -n 5206 --threads 1 --format json";
    let soup = "run --size 4096 --seed 1 -n 5206 --threads 1 --format json";
    let gun = "run gosper-gun -n 3e13 --format json";
    let [acorn, soup, gun] =
        best_of([&|| seconds(&mut life(acorn)), &|| seconds(&mut life(soup)), &|| {
            seconds(&mut life(gun))
        }]);
    println!(
        "\nAcorn on a 4096x4096 torus: {acorn:.3} s, {:.0}x faster than a soup there.",
        soup / acorn
    );
    println!("The Gosper gun to generation 30 trillion: {gun:.3} s.");
}
