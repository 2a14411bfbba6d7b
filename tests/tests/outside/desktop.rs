//! A program's window on a screen of its own, under Xvfb.

use std::{fs, path::Path, process::Command};

use life_tests::images::Image;
use life_tests::programs::{Running, outcome_of, output_of, start, start_x_server, wait_for};
use tempfile::TempDir;

const BACKDROP: [u8; 3] = [70, 74, 84];

/// A screen of its own, with one window on it at the origin.
pub struct Desktop {
    program: Running,
    _server: Running,
    pub display: String,
    pub window: String,
    pub folder: TempDir,
}

impl Desktop {
    pub fn open(program: &Path, args: &str) -> Self {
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

    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn xdotool(&self, args: &str) -> String {
        output_of(self.tool("xdotool").args(args.split(' ')))
    }

    pub fn wait_for_generation(&self, wanted: impl Fn(u64) -> bool) {
        wait_for("the title", || {
            let title = self.xdotool(&format!("getwindowname {}", self.window));
            wanted(title.trim().rsplit_once("Generation ")?.1.parse().unwrap()).then_some(())
        });
    }

    pub fn screenshot(&self) -> Image {
        Image::from_ppm(
            &self
                .tool("import")
                .args(["-window", &self.window, "-depth", "8", "ppm:-"])
                .output()
                .unwrap()
                .stdout,
        )
    }

    /// The middle of each cell of a 50x50 board, once that is on the screen in the classroom theme.
    pub fn grid(&self) -> impl Fn(usize, usize) -> (usize, usize) + use<> {
        let (left, top, pitch) = wait_for("the board", || find_board(&self.screenshot()));
        move |x, y| (left + x * pitch + pitch / 2, top + y * pitch + pitch / 2)
    }

    /// Clicks, and leaves the controls a frame or two to answer.
    pub fn click(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.15 click 1 sleep 0.3"));
    }

    pub fn is_running(&mut self) -> bool {
        self.program.0.try_wait().unwrap().is_none()
    }

    pub fn saved(&self, name: &str) -> String {
        wait_for(name, || fs::read_to_string(self.folder.path().join(name)).ok())
    }

    pub fn quit(mut self) {
        self.xdotool("key q");
        assert!(wait_for("the exit", || self.program.0.try_wait().unwrap()).success());
    }
}

/// The corner and the pitch of the square that the backdrop surrounds.
pub fn find_board(shot: &Image) -> Option<(usize, usize, usize)> {
    let is_backdrop = |x, y| shot.at(x, y) == BACKDROP;
    let rows = Vec::from_iter((0..shot.height).filter(|&y| is_backdrop(0, y)));
    let middle = *rows.get(rows.len() / 2)?;
    let left = (0..shot.width).find(|&x| !is_backdrop(x, middle))?;
    let right = (left..shot.width).find(|&x| is_backdrop(x, middle))?;
    let top = *rows.iter().find(|&&y| !is_backdrop(left, y))?;
    ((right - left) % 50 == 0).then_some((left, top, (right - left) / 50))
}
