//! The window's frame time and processor use, under Xvfb. Each frame sets the title, and `xprop`
//! reports each time that it does.

use std::process::Command;
use std::{fs, io::Read, thread::sleep, time::Duration};

use life_tests::programs::{Running, life, outcome_of, start, start_x_server, wait_for};

const SECONDS: u64 = 4;

/// Hundredths of a second of processor time.
fn ticks(program: &Running) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", program.0.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

/// Frames in all, and the percentage of a core used.
fn measure(args: &str) -> (usize, f64) {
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
    let before = ticks(&program);
    sleep(Duration::from_secs(SECONDS));
    let used = ticks(&program) - before;
    let (mut pipe, mut titles) = (spy.0.stdout.take().unwrap(), String::new());
    drop(spy);
    pipe.read_to_string(&mut titles).unwrap();
    (titles.lines().count() - 1, used as f64 / SECONDS as f64)
}

fn main() {
    println!("| `life` | Frame time | Against the first | One core |\n|---|---|---|---|");
    let mut peer = None;
    for args in [
        "--delay 0",
        "--delay 0 --size 4096",
        "--delay 0 --size 4096 --scale 1",
        "--delay 0 --size 4096 --scale 1 --ages",
        "--delay 0 --size 4096 --scale 2 --ages",
        "--delay 0 --size 4096 --scale 8 --ages",
    ] {
        let (frames, load) = measure(args);
        let millis = 1000.0 * SECONDS as f64 / frames as f64;
        println!(
            "| `{args}` | {millis:.0} ms | {:.1}x | {load:.0}% |",
            millis / *peer.get_or_insert(millis)
        );
    }
    let (frames, load) = measure("-n 0 --size 4096");
    println!("| `-n 0 --size 4096` (paused) | {frames} frames | | {load:.1}% |");
}
