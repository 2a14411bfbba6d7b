//! The real window, under Xvfb.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use embedded_life::Board;
use life_tests::boards::{from_saved, live};
use life_tests::images::Image;
use life_tests::programs::{
    Running, build, life, life_path, outcome_of, output_of, repository, start, start_x_server,
    wait_for,
};
use tempfile::TempDir;

/// A screen of its own, with one window on it at the origin.
struct Desktop {
    program: Running,
    _server: Running,
    display: String,
    window: String,
    folder: TempDir,
}

impl Desktop {
    fn open(program: &Path, args: &str) -> Self {
        let ((_server, display), folder) = (start_x_server(), tempfile::tempdir().unwrap());
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(&folder).env("DISPLAY", &display);
        let program = Running(start(
            command.env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY"),
        ));
        let mut desktop = Self { program, _server, display, window: String::new(), folder };
        desktop.window = wait_for("the window", || {
            let found = outcome_of(desktop.tool("xdotool").args([
                "search",
                "--onlyvisible",
                "--name",
                "Generation",
            ]));
            found.stdout.lines().next().map(str::to_owned)
        });
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, args: &str) -> String {
        output_of(self.tool("xdotool").args(args.split(' ')))
    }

    fn wait_for_generation(&self, wanted: impl Fn(u64) -> bool) {
        wait_for("the title", || {
            let title = self.xdotool(&format!("getwindowname {}", self.window));
            wanted(title.trim().rsplit_once("Generation ")?.1.parse().unwrap()).then_some(())
        });
    }

    fn screenshot(&self) -> Image {
        Image::from_ppm(
            &self
                .tool("import")
                .args(["-window", &self.window, "-depth", "8", "ppm:-"])
                .output()
                .unwrap()
                .stdout,
        )
    }

    fn saved(&self, name: &str) -> String {
        wait_for(name, || fs::read_to_string(self.folder.path().join(name)).ok())
    }

    fn quit(mut self) {
        self.xdotool("key q");
        assert!(wait_for("the exit", || self.program.0.try_wait().unwrap()).success());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_window_stops_at_n_and_shows_that_board_at_any_size() {
    let desktop = Desktop::open(life_path(), "--seed 5 -n 12 --delay 10");
    desktop.wait_for_generation(|generation| generation == 12);
    let board = from_saved(&output_of(&mut life("run --seed 5 -n 12")));
    let wait_for_picture = |pitch: usize| {
        wait_for("the picture", || {
            let shot = desktop.screenshot();
            let is_right = |x, y| {
                shot.at(x * pitch + 2, y * pitch + 2)
                    == if board.get(x, y) { [0; 3] } else { [255; 3] }
            };
            (shot.width == 50 * pitch && (0..50).all(|y| (0..50).all(|x| is_right(x, y))))
                .then_some(())
        });
    };
    wait_for_picture(14);
    desktop.xdotool(&format!("windowsize {} 400 438", desktop.window));
    wait_for_picture(8);
    desktop.xdotool("key n n n b");
    desktop.wait_for_generation(|generation| generation == 14);
    desktop.xdotool("key space");
    desktop.wait_for_generation(|generation| generation > 20);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_draws_erases_and_stamps() {
    let desktop = Desktop::open(life_path(), "-n 0");
    desktop.xdotool("key c");
    desktop.xdotool("mousemove 7 7 mousedown 1 mousemove 133 7 mouseup 1 mousemove 35 7 click 3");
    desktop.xdotool("key p");
    desktop.xdotool("mousemove 285 285 click 1 key s");
    let line = (0..10).filter(|&x| x != 2).map(|x| (x, 0));
    let block = [(19, 19), (20, 19), (19, 20), (20, 20)];
    assert_eq!(live(&from_saved(&desktop.saved("life-1.rle"))), line.chain(block).collect());
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn patterns_go_both_ways_through_the_clipboard() {
    let desktop = Desktop::open(life_path(), "-n 0");
    let text = desktop.folder.path().join("pasted");
    fs::write(&text, "#CXRLE Gen=77\nx = 3, y = 1, rule = B36/S23\n3o!").unwrap();
    let _owner = Running(start(
        desktop
            .tool("xclip")
            .args(["-quiet", "-selection", "clipboard"])
            .arg(text)
            .stdin(Stdio::null()),
    ));
    let clipboard =
        || outcome_of(desktop.tool("xclip").args(["-o", "-selection", "clipboard"])).stdout;
    wait_for("xclip", || clipboard().contains("3o!").then_some(()));
    desktop.xdotool("key ctrl+v");
    desktop.wait_for_generation(|generation| generation == 77);
    desktop.xdotool("key n ctrl+c");
    let copied = wait_for("the copy", || Some(clipboard()).filter(|text| text.contains("Gen=78")));
    assert_eq!(copied, "#CXRLE Pos=0,-1 Gen=78\nx = 1, y = 3, rule = B36/S23:T50,50\no$o$o!\n");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_classroom_example_plays() {
    let example = build(repository(), "classroom", &["--example", "classroom"], &[]);
    let desktop = Desktop::open(&example, "");
    desktop.wait_for_generation(|generation| generation >= 3);
    let black = desktop.screenshot().pixels.iter().filter(|&&pixel| pixel == [0; 3]).count();
    assert!((10_000..200_000).contains(&black), "{black} black pixels");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_window_library_is_named() {
    let (_server, display) = start_x_server();
    for library in ["libxkbcommon-x11.so", "libXcursor.so"] {
        // The loader finds a stand-in first, which it cannot load.
        let folder = tempfile::tempdir().unwrap();
        for suffix in ["", ".0", ".1"] {
            fs::write(folder.path().join(format!("{library}{suffix}")), "").unwrap();
        }
        let outcome = outcome_of(
            life("--seed 1").env("DISPLAY", &display).env("LD_LIBRARY_PATH", folder.path()),
        );
        outcome.assert_refused(1, &[library.trim_end_matches(".so"), "life run", "life console"]);
        assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
    }
}
