//! `life run` against Golly and lifelib. Prints the tables of docs/performance.md.

mod families;
mod peers;
mod plane;

use std::process::{Command, Stdio};
use std::{fs, time::Instant};

use embedded_life::{Board, Edges, Rule};
use life_tests::boards::soup;
use life_tests::programs::life;
use peers::Soup;

const ROUNDS: usize = 7;
/// Our speed does not depend on the cells, so small boards run longer to be timed well.
const MIN_UPDATES: u64 = 50_000_000_000;

fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(
        command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success(),
        "{command:?}"
    );
    start.elapsed().as_secs_f64()
}

/// Takes the timings in turn, round after round, and keeps the best of each.
fn best_of<const N: usize>(timings: [&dyn Fn() -> f64; N]) -> [f64; N] {
    best_of_rounds(ROUNDS, timings)
}

fn best_of_rounds<const N: usize>(rounds: usize, timings: [&dyn Fn() -> f64; N]) -> [f64; N] {
    (0..rounds)
        .fold([f64::INFINITY; N], |best, _| std::array::from_fn(|i| best[i].min(timings[i]())))
}

struct Case {
    width: usize,
    height: usize,
}

impl Case {
    fn cells(&self) -> u64 {
        (self.width * self.height) as u64
    }

    fn generations(&self) -> u64 {
        (MIN_UPDATES / self.cells()).max(peers::GENERATIONS)
    }

    /// Printing `cells` takes the same time whatever they are, so a run of 0 measures all but the
    /// stepping.
    fn life(&self, generations: u64, flags: &str) -> Command {
        life(&format!(
            "run --size {}x{} --seed 1 --format cells -n {generations} {flags}",
            self.width, self.height
        ))
    }

    fn ours(&self, flags: &str) -> f64 {
        seconds(&mut self.life(self.generations(), flags))
    }

    fn overhead(&self) -> f64 {
        seconds(&mut self.life(0, ""))
    }

    /// In G cell updates a second.
    fn speed(&self, generations: u64, seconds: f64) -> f64 {
        (self.cells() * generations) as f64 / seconds / 1e9
    }

    fn peak_mib(&self) -> f64 {
        let mut child = self.life(100, "").stdout(Stdio::null()).spawn().unwrap();
        let mut peak = 0.0;
        while child.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kib = status
                .split("VmHWM:")
                .nth(1)
                .and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok());
            peak = kib.map_or(peak, |kib| kib / 1024.0);
        }
        peak
    }
}

fn against_peers() {
    let lifelib = peers::build_lifelib("lifelib");
    println!(
        "| Soup | `life` | Dead edges | QuickLife | lifelib | Against QuickLife | With dead edges | Against lifelib |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (width, height) in
        [(64, 64), (128, 64), (256, 256), (1024, 1024), (1999, 1001), (2048, 2048), (4096, 4096)]
    {
        let (case, soup) = (Case { width, height }, Soup::new(width, height));
        soup.assert_engines_agree(&lifelib);
        let [wrap, dead, overhead, golly, golly_loading, lifelib] = best_of([
            &|| case.ours("--threads 1"),
            &|| case.ours("--threads 1 --edges dead"),
            &|| case.overhead(),
            &|| soup.golly_seconds(peers::GENERATIONS),
            &|| soup.golly_seconds(0),
            &|| soup.run_lifelib(&lifelib).0,
        ]);
        let [wrap, dead] =
            [wrap, dead].map(|seconds| case.speed(case.generations(), seconds - overhead));
        let [golly, lifelib] =
            [golly - golly_loading, lifelib].map(|seconds| case.speed(peers::GENERATIONS, seconds));
        let ratios =
            format!("{:.1}x | {:.1}x | {:.1}x", wrap / golly, dead / golly, wrap / lifelib);
        println!(
            "| {width}x{height} | {wrap:.0} | {dead:.0} | {golly:.1} | {lifelib:.1} | {ratios} |"
        );
    }
}

fn against_itself() {
    println!(
        "| Soup | One thread | Two threads | Day & Night | `step_with` | Peak MiB (board) |\n|---|---|---|---|---|---|"
    );
    for side in [64, 1024, 2048, 4096, 8192, 16384] {
        let (case, start) = (Case { width: side, height: side }, soup(side, side, 1));
        let single_steps = case.generations() / 100;
        let [one, two, other_rule, overhead, single] = best_of([
            &|| case.ours("--threads 1"),
            &|| case.ours("--threads 2"),
            &|| case.ours("--threads 1 --rule B3678/S34678"),
            &|| case.overhead(),
            &|| {
                let (mut board, clock) = (start.clone(), Instant::now());
                board.simulate_with(single_steps, Rule::LIFE, Edges::Wrap);
                clock.elapsed().as_secs_f64()
            },
        ]);
        let [one, two, other_rule] = [one, two, other_rule]
            .map(|seconds| case.speed(case.generations(), seconds - overhead));
        println!(
            "| {side}x{side} | {one:.0} | {two:.0} ({:.2}x) | {other_rule:.0} ({:.2}x) | {:.0} | {:.0} ({:.1}) |",
            two / one,
            other_rule / one,
            case.speed(single_steps, single),
            case.peak_mib(),
            size_of_val(start.words()) as f64 / f64::from(1 << 20),
        );
    }
}

fn main() {
    let cpu = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "))
        .map_or("this machine", |(_, name)| name);
    println!("On {model}, best of alternating runs.\n");
    // `cargo bench --bench speed -- plane` prints only that table, and `plane lifelib` adds that
    // peer.
    let names = Vec::from_iter(std::env::args().skip(1).filter(|arg| !arg.starts_with('-')));
    let is_wanted = |name| names.is_empty() || names.iter().any(|wanted| wanted == name);
    if is_wanted("families") {
        families::against_golly();
    }
    if is_wanted("reading") {
        plane::reading();
    }
    if is_wanted("plane") {
        plane::life_like(is_wanted("lifelib"));
    }
    if is_wanted("collection") {
        plane::other_families();
    }
    if is_wanted("soups") {
        plane::isotropic_soups();
    }
    if is_wanted("steps") {
        plane::single_steps();
    }
    if is_wanted("boards") {
        against_peers();
        println!();
        against_itself();
    }
}
