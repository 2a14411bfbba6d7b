//! `life` with little memory or disk.

use std::{fs, process::Command};

use life_tests::boards::picker;
use life_tests::programs::{Running, life_path, outcome_of, outcome_with_input, start, wait_for};

use crate::input::gzip;

/// `life` under a shell's `limits`.
fn limited(limits: &str, args: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$0\" {args}")]).arg(life_path());
    shell
}

#[test]
fn a_gzip_bomb_is_refused_within_1_5_gib() {
    let bomb = gzip(&vec![b'b'; 16 << 20]).repeat(256);
    outcome_with_input(&mut limited("ulimit -v 1572864", "run -"), bomb)
        .assert_refused(1, &["512 MiB"]);
}

#[test]
fn stepping_fits_in_two_and_a_half_boards_and_16_mib() {
    let kib = 8192 * 8192 / 8 / 1024 * 5 / 2 + 16 * 1024;
    for threads in [1, 2] {
        // A soup, because a few cells would run on the plane and never be repacked.
        let args = format!("run --size 8192 --seed 1 -n 40 --threads {threads} --format json");
        let printed = outcome_of(&mut limited(&format!("ulimit -d {kib}"), &args)).success();
        assert!(printed.contains("\"generation\": 40,"));
    }
}

#[test]
fn the_limit_on_memory_holds_for_the_whole_process() {
    let folder = tempfile::tempdir().unwrap();
    let mut pick = picker(1);
    let cells = (0..12_000).map(|_| format!("{} {}\n", pick(1 << 24), pick(1 << 24)));
    let text = format!("#Life 1.06\n{}", String::from_iter(cells));
    fs::write(folder.path().join("far.lif"), text).unwrap();
    // Its text is longer than the limit.
    let stripes =
        format!("x = 4000, y = 9000\n{}!", format!("{}$\n", "ob".repeat(2000)).repeat(9000));
    fs::write(folder.path().join("long.rle"), stripes).unwrap();
    for args in [
        "run far.lif -o far.mc",
        "run far.mc -n 1",
        "info far.lif",
        "run long.rle --format json",
        "run --size 700 --seed 1 --edges open -n 3000 --format json",
        "run glider -n 1e5 -o x.csv",
    ] {
        let mut command =
            limited(&format!("ulimit -d {}", 32 * 1024), &format!("{args} --memory 32"));
        outcome_of(command.current_dir(&folder)).success();
    }
}

#[test]
fn a_full_disk_leaves_the_old_save_whole() {
    for name in ["old.rle", "old.cells", "old.png", "old.gif"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "precious").unwrap();
        let mut command =
            limited("trap '' XFSZ; ulimit -f 8", &format!("run --size 600 --seed 1 -o {name}"));
        outcome_of(command.current_dir(&folder)).assert_refused(1, &["cannot write", name]);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "precious");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_gif_on_a_full_disk_is_an_error_and_leaves_no_draft() {
    for limits in ["trap '' XFSZ; ulimit -f 0", "ulimit -f 0"] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = limited(limits, "run --size 120 --scale 1 --seed 41 -n 80 -o g.gif");
        outcome_of(command.current_dir(&folder)).assert_refused(1, &["cannot write g.gif"]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn a_hang_up_stops_a_run_unless_it_was_being_ignored() {
    const HANG_UP: u64 = 1;
    const INTERRUPT: u64 = 2;
    for (disposition, is_ignored) in
        [("--ignore-signal=HUP", true), ("--default-signal=HUP", false)]
    {
        // The tests may themselves be run under `nohup`, and a shell cannot undo what it inherits.
        let mut command = Command::new("env");
        command
            .args([disposition, "--"])
            .arg(life_path())
            .args(["run", "--seed", "1", "-n", "1e15"]);
        let run = Running(start(&mut command));
        let signals = |field: &str| {
            let status = fs::read_to_string(format!("/proc/{}/status", run.0.id())).ok()?;
            let is_ready = status.starts_with("Name:\tlife") && status.contains("\nThreads:\t2");
            let mask =
                status.lines().find_map(|line| line.strip_prefix(field)).filter(|_| is_ready)?;
            u64::from_str_radix(mask.trim(), 16).ok()
        };
        let field = if is_ignored { "SigIgn:" } else { "SigCgt:" };
        wait_for("the handlers", || {
            (signals("SigCgt:")? & INTERRUPT != 0 && signals(field)? & HANG_UP != 0).then_some(())
        });
    }
}
