//! Running `life` and outside programs.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs `cargo build` with `args` in `folder`, and returns the executable called `name`.
pub fn build(folder: &Path, name: &str, args: &[&str], env: &[(&str, &str)]) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).args([
        "build",
        "--locked",
        "--message-format=json-render-diagnostics",
    ]);
    let messages = output_of(cargo.args(args).envs(env.iter().copied()));
    let executables = messages.lines().filter_map(|line| {
        Some(PathBuf::from(
            serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?,
        ))
    });
    executables.into_iter().find(|path| path.file_stem().unwrap() == name).expect("cargo built it")
}

/// `life`, built in the same profile as the caller. Naming the whole workspace gives its
/// dependencies the features that the tests have, so that none is compiled twice.
pub fn life_path() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    let profile = if cfg!(debug_assertions) { "test" } else { "release" };
    PATH.get_or_init(|| {
        build(repository(), "life", &["--workspace", "--bin", "life", "--profile", profile], &[])
    })
}

/// `life` with the words of `args`, and no screen.
pub fn life(args: &str) -> Command {
    let mut command = Command::new(life_path());
    command.args(args.split_whitespace()).stdin(Stdio::null());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn assert_refused(&self, status: i32, naming: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        for words in naming {
            assert!(self.stderr.contains(words), "{words:?} is not in {:?}", self.stderr);
        }
    }
}

pub fn start(command: &mut Command) -> Child {
    let started = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    started.unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program()))
}

pub fn outcome_of(command: &mut Command) -> Outcome {
    Outcome::of(start(command))
}

#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    outcome_of(command).success()
}

pub fn outcome_with_input(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = start(command.stdin(Stdio::piped()));
    // A program may refuse its input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    Outcome::of(child)
}

/// A process that does not outlive a failed test.
pub struct Running(pub Child);

impl Running {
    /// All that it has used so far. Linux counts it in hundredths of a second.
    pub fn processor_time(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        let ticks = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap());
        Duration::from_millis(10 * ticks.sum::<u64>())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Polls until `probe` has an answer. The limit only stops a broken test from hanging.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = probe() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// Starts Xvfb, and returns it with its `DISPLAY`.
pub fn start_x_server() -> (Running, String) {
    let mut server = Running(start(Command::new("Xvfb").args([
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x1024x24",
    ])));
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, format!(":{number}"))
}

/// Builds the page as its user would, and returns a command that runs a script of `emulator/` on
/// it.
pub fn page_script(name: &str) -> Command {
    let folder = repository().join("sim-web");
    output_of(
        Command::new(env!("CARGO")).args(["run", "--locked", "--release"]).current_dir(&folder),
    );
    let mut node = Command::new("node");
    node.arg(repository().join("tests/emulator").join(name))
        .arg(folder.join("dist/life.html"))
        .arg(life_path());
    node
}
