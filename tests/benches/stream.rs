//! The processor time of `life stream`, and its memory over a week that `faketime` speeds up.

use std::io::{self, Read};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use life_tests::programs::{Running, life, life_path, start};
use life_tests::wled::Wled;

const SECONDS: u64 = 30;
const FRAMES_A_DAY: u64 = 24 * 60 * 60 * 8;
const FRAME_BYTES: u64 = 16 * 16 * 3;

fn percent_of_a_core() -> f64 {
    let wled = Wled::matrix(64, 32, 0);
    let args =
        format!("stream --to 127.0.0.1:{} --programme gallery --seed 1 --delay 33", wled.port);
    let stream = Running(start(&mut life(&args)));
    thread::sleep(Duration::from_secs(1));
    let (before, began) = (stream.processor_time(), Instant::now());
    thread::sleep(Duration::from_secs(SECONDS));
    100.0 * (stream.processor_time() - before).div_duration_f64(began.elapsed())
}

fn main() {
    println!(
        "The gallery on 64x32, at 30 frames a second, by DDP: {:.1}% of a core",
        percent_of_a_core()
    );

    let mut command = Command::new("faketime");
    // `faketime` stays as the parent of what it starts, so a shell says which process that is.
    command
        .args(["-f", "+0 x100000", "sh", "-c", "printf %8d $$; exec \"$0\" \"$@\""])
        .arg(life_path());
    command.args(
        format!("stream --display ws2812 --programme gallery --seed 1 -n {}", 8 * FRAMES_A_DAY)
            .split(' '),
    );
    let mut stream = Running(start(&mut command));
    let (mut frames, mut process) = (stream.0.stdout.take().unwrap(), [0; 8]);
    frames.read_exact(&mut process).unwrap();
    for day in 1..=7 {
        let read = io::copy(&mut frames.by_ref().take(FRAMES_A_DAY * FRAME_BYTES), &mut io::sink())
            .unwrap();
        assert_eq!(read, FRAMES_A_DAY * FRAME_BYTES);
        let status = fs::read_to_string(format!(
            "/proc/{}/status",
            String::from_utf8_lossy(&process).trim()
        ))
        .unwrap();
        println!(
            "After day {day}: {}",
            status.lines().find(|line| line.starts_with("VmRSS")).unwrap()
        );
    }
}
