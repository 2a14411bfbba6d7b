//! The window's speed and processor use, under Xvfb. Each frame puts its generation in the title,
//! and `xprop` reports each time that it does.

use std::process::Command;
use std::{io::Read, thread::sleep, time::Duration, time::Instant};

use life_tests::programs::{Running, life, outcome_of, output_of, start, start_x_server, wait_for};

const SECONDS: u64 = 4;

/// What a window did in each second.
struct Rates {
    frames: f64,
    generations: f64,
    percent_of_a_core: f64,
}

fn measure(args: &str) -> Rates {
    let (_server, display) = start_x_server();
    let program = Running(start(life(args).args(["--seed", "1"]).env("DISPLAY", &display)));
    let window = wait_for("the window", || {
        let found = outcome_of(
            Command::new("xdotool")
                .args(["search", "--name", "Generation"])
                .env("DISPLAY", &display),
        );
        found.stdout.lines().next().map(str::to_owned)
    });
    sleep(Duration::from_secs(1));

    let mut spy = Running(start(
        Command::new("xprop").args(["-spy", "-id", &window, "WM_NAME"]).env("DISPLAY", &display),
    ));
    let before = program.processor_time();
    sleep(Duration::from_secs(SECONDS));
    let used = program.processor_time() - before;
    let (mut pipe, mut titles) = (spy.0.stdout.take().unwrap(), String::new());
    drop(spy);
    pipe.read_to_string(&mut titles).unwrap();
    let generation_in = |title: &str| {
        let (_, number) = title.rsplit_once("Generation ").unwrap();
        number.trim_end_matches('"').parse::<u64>().unwrap()
    };
    let shown: Vec<_> = titles.lines().map(generation_in).collect();
    let a_second = |count: u64| count as f64 / SECONDS as f64;
    Rates {
        frames: a_second(shown.len() as u64 - 1),
        generations: a_second(shown[shown.len() - 1] - shown[0]),
        percent_of_a_core: 100.0 * used.as_secs_f64() / SECONDS as f64,
    }
}

/// The generations a second of the same soup with no window, on one thread.
fn without_window(size: u32) -> f64 {
    let generations = 20_000_000_000 / u64::from(size * size);
    let args = format!("run --size {size} --seed 1 --threads 1 --format json -n {generations}");
    let mut command = life(&args);
    let start = Instant::now();
    output_of(&mut command);
    generations as f64 / start.elapsed().as_secs_f64()
}

fn main() {
    println!("| `life` | Generations a second | Against `life run` | Frames a second | One core |");
    println!("|---|---|---|---|---|");
    for (size, flags) in [
        (50, ""),
        (1024, ""),
        (4096, ""),
        (4096, " --scale 1"),
        (4096, " --scale 1 --ages"),
        (4096, " --scale 8 --ages"),
    ] {
        let args = format!("--delay 0 --size {size}{flags}");
        let Rates { frames, generations, percent_of_a_core } = measure(&args);
        let ratio = generations / without_window(size);
        println!(
            "| `{args}` | {generations:.0} | {ratio:.2}x | {frames:.0} | {percent_of_a_core:.0}% |"
        );
    }
    let Rates { frames, generations, percent_of_a_core } = measure("-n 0 --size 4096");
    println!(
        "| `-n 0 --size 4096` (paused) | {generations} | | {frames} | {percent_of_a_core:.1}% |"
    );
}
