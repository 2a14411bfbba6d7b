//! `life` with little memory or disk.

use std::{fs, process::Command};

use life_tests::programs::{life_path, outcome_of, outcome_with_input};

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
        let args = format!("run glider --size 8192 -n 40 --threads {threads}");
        assert!(
            outcome_of(&mut limited(&format!("ulimit -d {kib}"), &args))
                .success()
                .contains("Gen=40")
        );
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
