//! `life` on a real terminal.

use std::process::Command;

use life_tests::programs::{life_path, output_of, wait_for};
use tempfile::TempDir;

/// A tmux server of its own, running one shell.
struct Tmux(TempDir);

impl Tmux {
    fn start(line: &str) -> Self {
        let tmux = Self(tempfile::tempdir().unwrap());
        let script = format!(
            "trap : INT; {}; echo status $?; cat",
            line.replace("life", life_path().to_str().unwrap())
        );
        tmux.run(&[
            "-u",
            "-f",
            "/dev/null",
            "new-session",
            "-d",
            "-x",
            "60",
            "-y",
            "16",
            "sh",
            "-c",
            &script,
        ]);
        tmux
    }

    fn run(&self, args: &[&str]) -> String {
        output_of(
            Command::new("tmux")
                .env_remove("NO_COLOR")
                .env("LC_ALL", "C.UTF-8")
                .arg("-S")
                .arg(self.0.path().join("socket"))
                .args(args),
        )
    }

    /// The screen and all that has scrolled off it, once it holds `text`.
    fn screen_with(&self, text: &str) -> String {
        wait_for(text, || {
            Some(self.run(&["capture-pane", "-p", "-e", "-S", "-"]))
                .filter(|screen| screen.contains(text))
        })
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_console_redraws_in_place_in_half_blocks() {
    let screen = Tmux::start("NO_COLOR=1 life console blinker --size 5 -n 3 --delay 1")
        .screen_with("status 0");
    let lines: Vec<_> = screen.lines().take(5).collect();
    assert_eq!(lines, ["Generation 3", "  ▄", "  █", "", "The simulation has ended."]);
}

#[test]
#[ignore = "needs tmux"]
fn a_large_board_is_shrunk_to_fit_and_ctrl_c_leaves_the_cursor_shown() {
    let tmux = Tmux::start("life console --seed 1");
    tmux.screen_with("Width:");
    tmux.run(&["send-keys", "200", "Enter", "100", "Enter", "9999", "Enter"]);
    tmux.screen_with("(shown at 1:4)");
    tmux.run(&["send-keys", "C-c"]);
    let screen = tmux.screen_with("status 130");
    assert_eq!(screen.matches("Generation").count(), 1, "{screen}");
    assert!(screen.contains("\x1b["), "there is colour unless NO_COLOR is set");
    assert_eq!(tmux.run(&["display-message", "-p", "#{cursor_flag}"]).trim(), "1");
}

#[test]
#[ignore = "needs tmux"]
fn a_long_run_shows_progress_and_ctrl_c_saves_the_generation_reached() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("out.rle");
    let tmux = Tmux::start(&format!(
        "life run glider --edges wrap -n 1000000000000 -o {}",
        saved.display()
    ));
    tmux.screen_with("/1000000000000 generations");
    tmux.run(&["send-keys", "C-c"]);
    let screen = tmux.screen_with("status 130").replace('\n', "");
    let text = std::fs::read_to_string(saved).unwrap();
    let generation = embedded_life::Pattern::parse(&text).unwrap().generation();
    assert!(screen.contains(&format!("interrupted: generation {generation} of")), "{screen}");
    // A glider laps the 50x50 torus in 200 generations.
    let unbroken = output_of(&mut life_tests::programs::life(&format!(
        "run glider --edges wrap -n {}",
        generation % 200
    )));
    assert_eq!(life_tests::boards::from_saved(&text), life_tests::boards::from_saved(&unbroken));
}

#[test]
#[ignore = "needs tmux"]
fn a_pattern_that_fits_is_shown_at_full_size_though_its_board_does_not() {
    let screen = Tmux::start("NO_COLOR=1 life console pulsar -n 0").screen_with("status 0");
    let cells = |symbol| screen.matches(symbol).count();
    assert_eq!(cells('▀') + cells('▄') + 2 * cells('█'), 48, "{screen}");
}

#[test]
#[ignore = "needs tmux"]
fn a_long_run_on_the_plane_shows_progress_and_stops_at_a_whole_generation() {
    let soup = "run --size 3000 --seed 1 --edges open --rule B34/S34 --format json";
    let tmux = Tmux::start(&format!("life {soup} -n 1e12"));
    tmux.screen_with("/1000000000000 generations");
    tmux.run(&["send-keys", "C-c"]);
    let screen = tmux.screen_with("status 130").replace('\n', "");
    let reached = screen.split("interrupted: generation ").nth(1).unwrap().split(' ').next();
    let unbroken =
        output_of(&mut life_tests::programs::life(&format!("{soup} -n {}", reached.unwrap())));
    assert!(screen.replace(' ', "").contains(&unbroken.trim().replace(' ', "")), "{screen}");
}
