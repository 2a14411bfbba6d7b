//! Running a universe, and writing the result in any format.
//!
//! An [`Export`] first skips, at full speed, the generations that its format does not show. It then
//! plays the rest one by one, and writes each as it goes. It writes to any `Write`, so the shell
//! decides whether that is a file.

pub mod frames;
mod image;
pub mod saving;
pub mod scene;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result};
use embedded_graphics::prelude::Point;
use embedded_life_plane::Area;

use crate::panels::show::PreviewShow;
use crate::settings::{look::FADE_FRAMES, usage_error};
use crate::universe::threads::{OneThread, ThreadPool};
use crate::universe::{Progress, Universe};
use crate::universe::{advice::Remedy, pace::Pace};
use crate::{config::Checked, config::rust, firmware};
use embedded_life_formats::FileFormat;
use embedded_life_formats::Notes;
use image::GifWriter;
use scene::{Framing, Layout, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Text(FileFormat),
    Csv,
    Png,
    Gif,
    /// The pixels of every frame, as red, green and blue bytes.
    Rgb,
    /// A wall's config.
    Toml,
    /// The ready firmware, with that config in it.
    Uf2,
    /// A module that plays it in a firmware of your own.
    Rust,
    /// The config for the C library.
    Header,
}

impl Format {
    /// Whether the cells could be opened again from it.
    pub fn holds_cells(self) -> bool {
        matches!(self, Self::Text(text) if text != FileFormat::Json)
    }

    pub fn holds_config(self) -> bool {
        matches!(self, Self::Toml | Self::Uf2)
    }

    /// Whether it is made from a config alone.
    pub fn is_of_config(self) -> bool {
        self.holds_config() || matches!(self, Self::Rust | Self::Header)
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::Rgb)
    }

    /// The ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text(FileFormat::Rle) => "rle",
            Self::Text(FileFormat::Cells) => "cells",
            Self::Text(FileFormat::Macrocell) => "mc",
            Self::Text(FileFormat::Json) => "json",
            Self::Csv => "csv",
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Rgb => "rgb",
            Self::Toml => "toml",
            Self::Uf2 => "uf2",
            Self::Rust => "rs",
            Self::Header => "h",
        }
    }

    /// The format that a file's ending names.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let texts = [FileFormat::Rle, FileFormat::Cells, FileFormat::Macrocell, FileFormat::Json]
            .map(Self::Text);
        let mut all = texts.into_iter().chain([
            Self::Csv,
            Self::Png,
            Self::Gif,
            Self::Rgb,
            Self::Toml,
            Self::Uf2,
            Self::Rust,
            Self::Header,
        ]);
        all.find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// A run, and what is to be made of it.
pub struct Export {
    pub universe: Universe,
    /// If there is one, it plays in place of the universe, and `steps` counts its frames.
    pub show: Option<PreviewShow>,
    pub steps: u64,
    pub format: Format,
    pub framing: Framing,
    pub config: Checked,
    /// Generations and their populations. If there are any, a CSV holds these, and nothing is run.
    pub populations: Vec<(u64, u128)>,
    pub pool: Arc<dyn ThreadPool>,
    /// How many of the steps have been taken.
    pub done: u64,
    /// The limit that stopped the run early. What it had reached is still written.
    pub limit: Option<Error>,
}

impl Export {
    pub fn new(universe: Universe, format: Format, framing: Framing, config: Checked) -> Self {
        Self {
            universe,
            show: None,
            steps: 0,
            format,
            framing,
            config,
            populations: Vec::new(),
            pool: Arc::new(OneThread),
            done: 0,
            limit: None,
        }
    }

    /// Does all of the run that comes before the first byte is written.
    pub fn prepare(&mut self, progress: Progress<'_>) -> Result<()> {
        if let Format::Text(text) = self.format {
            text.check_holds(self.universe.rule())?;
        }
        let is_picture = self.format.is_picture();
        if let Some(board) =
            self.universe.bounds().filter(|_| is_picture && self.framing.part.is_none())
        {
            Layout::new(board, self.framing).map_err(usage_error)?;
        }
        let may_have_trails = self.framing.look.ages || self.universe.inherits_colour();
        if let Some(show) = self.show.as_mut().filter(|_| is_picture) {
            show.arrange(self.framing.look, Point::zero(), 1);
        }
        let steps = match self.format {
            Format::Text(_) => self.steps,
            // Ages come from the last few frames, so those are played and not skipped.
            Format::Png if may_have_trails => self.steps.saturating_sub(FADE_FRAMES),
            Format::Png => self.steps,
            Format::Csv
            | Format::Gif
            | Format::Rgb
            | Format::Toml
            | Format::Uf2
            | Format::Rust
            | Format::Header => 0,
        };
        self.skip(steps, progress)
    }

    /// For a pipe, which has no limit and gets no notes. A file takes [`save`](Self::save).
    pub fn write(&mut self, out: &mut dyn Write, progress: Progress<'_>) -> Result<()> {
        let pace = Pace::unhurried();
        pace.finish(self.write_at(&pace, out, progress))
    }

    /// The same, yielding after each frame of a GIF.
    async fn write_at(
        &mut self,
        pace: &Pace,
        out: &mut dyn Write,
        progress: Progress<'_>,
    ) -> Result<()> {
        match self.format {
            Format::Text(text) => self.universe.write(text, &Notes::default(), out),
            Format::Csv => self.write_csv(out, progress),
            Format::Png => {
                let mut scene = self.scene(progress)?;
                while self.play(&mut scene, progress) {}
                scene.picture().write_png(out)?;
                self.universe = scene.universe;
                Ok(())
            }
            Format::Toml => Ok(out.write_all(self.config.written().to_toml()?.as_bytes())?),
            Format::Uf2 => Ok(out.write_all(&firmware::uf2(&self.config)?)?),
            Format::Rust => Ok(out.write_all(rust::module(&self.config)?.as_bytes())?),
            Format::Header => Ok(out.write_all(self.config.c_header()?.as_bytes())?),
            Format::Rgb => {
                let mut scene = self.scene(progress)?;
                out.write_all(&scene.bytes())?;
                while self.play(&mut scene, progress) {
                    out.write_all(&scene.bytes())?;
                }
                self.universe = scene.universe;
                Ok(())
            }
            Format::Gif => {
                let config = self.config.config();
                let frame_ms = if self.show.is_some() { config.frame_ms() } else { config.delay };
                let allows_flashes = config.allow_flashes;
                let mut scene = self.scene(progress)?;
                let mut gif = GifWriter::start(out, scene.picture(), frame_ms, allows_flashes)?;
                while self.play(&mut scene, progress) {
                    gif.add_frame(scene.picture())?;
                    pace.yield_now().await;
                }
                self.universe = scene.universe;
                gif.finish()
            }
        }
    }

    /// Takes steps of which no picture is wanted.
    fn skip(&mut self, steps: u64, progress: Progress<'_>) -> Result<()> {
        let before = self.done;
        if let Some(show) = &mut self.show {
            while self.done < before + steps && progress(self.done).is_continue() {
                if self.format.is_picture() {
                    show.advance()
                } else {
                    show.advance_cells()
                };
                self.done += 1;
            }
            self.universe = show.universe(&self.universe)?;
        } else {
            let start = self.universe.generation();
            let outcome =
                self.universe.advance(steps, &*self.pool, &mut |more| progress(before + more));
            self.limit = outcome.err();
            self.done += self.universe.generation() - start;
        }
        Ok(())
    }

    fn goes_on(&self, progress: Progress<'_>) -> bool {
        self.done < self.steps && self.limit.is_none() && progress(self.done).is_continue()
    }

    fn write_csv(&mut self, out: &mut dyn Write, progress: Progress<'_>) -> Result<()> {
        writeln!(out, "generation,population")?;
        if !self.populations.is_empty() {
            return Ok(self.populations.iter().try_for_each(|(generation, population)| {
                writeln!(out, "{generation},{population}")
            })?);
        }
        let start = self.universe.generation();
        writeln!(out, "{start},{}", self.universe.population())?;
        while self.show.is_some() && self.goes_on(progress) {
            self.skip(1, progress)?;
            writeln!(out, "{},{}", self.universe.generation(), self.universe.population())?;
        }
        if !self.goes_on(progress) {
            return Ok(());
        }
        let (before, mut written) = (self.done, Ok(()));
        let outcome = self.universe.advance_counting(self.steps - before, |population| {
            self.done += 1;
            written = writeln!(out, "{},{population}", start + (self.done - before));
            if written.is_ok() { progress(self.done) } else { ControlFlow::Break(()) }
        });
        self.limit = outcome.err();
        Ok(written?)
    }

    /// Takes one step, and returns whether there was one.
    fn play(&mut self, scene: &mut Scene, progress: Progress<'_>) -> bool {
        if !self.goes_on(progress) {
            return false;
        }
        self.limit = scene.advance().err();
        if self.limit.is_some() {
            return false;
        }
        self.done += 1;
        true
    }

    fn scene(&mut self, progress: Progress<'_>) -> Result<Scene> {
        let layout = match self.framing.part.or(self.universe.bounds()) {
            Some(board) => Layout::new(board, self.framing).map_err(usage_error)?,
            None => self.layout_on_plane(progress)?,
        };
        Scene::new(self.universe.clone(), self.show.take(), layout)
    }

    /// A PNG frames the last generation and a GIF every one, so the rest of the run is tried first,
    /// on a copy.
    fn layout_on_plane(&self, progress: Progress<'_>) -> Result<Layout> {
        let layout_for = |live: Option<Area>| {
            let layout = Layout::new(self.universe.frame_for(live), self.framing);
            layout.map_err(|why| Remedy::Macrocell.after(why))
        };
        let steps = if self.limit.is_some() { 0 } else { self.steps - self.done };
        let layout_now = layout_for(self.universe.census().area);
        // A copy can be large, so none is made if the answer is known.
        if steps == 0 || (self.format != Format::Png && layout_now.is_err()) {
            return layout_now;
        }
        // Leaping to the end first refuses a hopeless picture at once. A limit is met again later.
        let mut trial_run = self.universe.clone();
        let _ = trial_run.advance(steps, &OneThread, &mut |_| progress(self.done));
        let mut live = trial_run.census().area;
        let mut layout = layout_for(live)?;
        if self.format != Format::Png {
            trial_run = self.universe.clone();
            for _ in 0..steps {
                live = [live, trial_run.census().area].into_iter().flatten().reduce(Area::union);
                layout = layout_for(live)?;
                let outcome = trial_run.step();
                if outcome.is_err() || progress(self.done).is_break() {
                    break;
                }
            }
        }
        Ok(layout)
    }
}
