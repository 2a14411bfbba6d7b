//! Walls as `life` plays them, from a config in a folder.

use std::fs;

use tempfile::TempDir;

use crate::programs::{Outcome, life, outcome_of};

pub type Pixel = [u8; 3];

pub struct WallFolder(pub TempDir);

impl WallFolder {
    /// `config` has `;` between its lines. The seed is 1.
    pub fn new(config: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("wall.toml", format!("seed = 1;{config}").replace(';', "\n"));
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn run(&self, args: &str) -> Outcome {
        outcome_of(life(args).current_dir(&self.0))
    }

    /// The pixels of the first `count` frames of a config's file.
    pub fn frames_of(&self, file: &str, count: usize) -> Vec<Vec<Pixel>> {
        let args = format!("run --config {file} --format rgb -n {}", count - 1);
        let output = life(&args).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let frames = output.stdout.chunks(output.stdout.len() / count);
        frames.map(|frame| frame.as_chunks().0.to_vec()).collect()
    }

    pub fn frames(&self, count: usize) -> Vec<Vec<Pixel>> {
        self.frames_of("wall.toml", count)
    }
}

/// Rows of `#` for what is lit, and `.` for what is not.
pub fn art(pixels: &[Pixel], width: usize) -> Vec<String> {
    let row =
        |row: &[Pixel]| row.iter().map(|&pixel| if pixel == [0; 3] { '.' } else { '#' }).collect();
    pixels.chunks(width).map(row).collect()
}
