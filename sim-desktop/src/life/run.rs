//! `life run`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use embedded_life::Edges;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::{RunOptions, TextFormat, usage_error};
use crate::image::{GifWriter, Layout, Scene};
use crate::look::{FADE_FRAMES, Look};
use crate::save::{self, Destination};
use crate::{input::printable, report, size::BoardSize, threads, world::World};

const INTERRUPTED_STATUS: u8 = 130;
/// A run that is over sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

enum Format {
    Text(TextFormat),
    Png,
    Gif,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("rle") => Self::Text(TextFormat::Rle),
            Some("cells") => Self::Text(TextFormat::Cells),
            Some("png") => Self::Png,
            Some("gif") => Self::Gif,
            _ => {
                return Err(usage_error(format!(
                    "{} must end in .rle, .cells, .png or .gif",
                    printable(path)
                )));
            }
        })
    }
}

pub fn run(options: &RunOptions) -> Result<ExitCode> {
    let format = options.output.as_deref().map_or(Ok(Format::Text(options.format)), Format::of)?;
    let destination = options.output.as_deref().map(Destination::check).transpose()?;
    let deliver = |write: &mut dyn FnMut(&mut dyn Write) -> Result<()>| match &destination {
        Some(destination) => destination.replace(write),
        None => save::write_buffered(io::stdout().lock(), write),
    };
    let mut world = World::start(&options.board, options.look.display, Edges::Wrap)?;
    let (start, goal) = (world.generation, world.generation_after(options.generations)?);
    let layout = Layout::new(
        BoardSize::of(&world.board),
        Look::new(&options.look),
        options.look.scale,
        !options.no_caption,
    );
    let threads = options.threads.map_or(0, |threads| threads.get().into());

    let progress = Progress::start(options.generations)?;
    let reached = match format {
        Format::Text(format) => {
            threads::advance(&mut world, goal - start, threads, |done| progress.update(done))?;
            progress.bar.finish_and_clear();
            deliver(&mut |out| Ok(world.write_text(format, out)?))?;
            world.generation
        }
        Format::Png => {
            let layout = layout.map_err(usage_error)?;
            // Ages come from the last few frames, so those are played and not skipped.
            let played = if options.look.ages { FADE_FRAMES } else { 0 };
            threads::advance(&mut world, (goal - start).saturating_sub(played), threads, |done| {
                progress.update(done)
            })?;
            let mut scene = Scene::new(world, layout);
            while scene.generation() < goal
                && progress.update(scene.generation() - start).is_continue()
            {
                scene.advance();
            }
            deliver(&mut |out| scene.write_png(out))?;
            scene.generation()
        }
        Format::Gif => {
            let mut scene = Scene::new(world, layout.map_err(usage_error)?);
            deliver(&mut |out| {
                let mut gif = GifWriter::start(out, &scene, options.delay)?;
                while scene.generation() < goal
                    && progress.update(scene.generation() - start).is_continue()
                {
                    scene.advance();
                    gif.add_frame(&scene)?;
                }
                gif.finish()
            })?;
            scene.generation()
        }
    };
    progress.bar.finish_and_clear();

    if !INTERRUPTED.load(Ordering::Relaxed) {
        return Ok(ExitCode::SUCCESS);
    }
    let kept = options
        .output
        .as_deref()
        .map_or("printed".to_owned(), |path| format!("saved in {}", printable(path)));
    report(format_args!("interrupted: generation {reached} of {goal} was {kept}"));
    Ok(INTERRUPTED_STATUS.into())
}

/// The progress bar, and Ctrl-C.
struct Progress {
    /// Draws only if standard error is a terminal.
    bar: ProgressBar,
}

impl Progress {
    fn start(generations: u64) -> Result<Self> {
        let mut interrupts = 0;
        ctrlc::set_handler(move || {
            INTERRUPTED.store(true, Ordering::Relaxed);
            // One key press can arrive twice, by way of a parent process. A third means "now".
            interrupts += 1;
            if interrupts == 3 {
                process::exit(INTERRUPTED_STATUS.into());
            }
        })
        .context("cannot watch for Ctrl-C")?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} generations, {eta} left")?;
        Ok(Self { bar: ProgressBar::new(generations).with_style(style) })
    }

    fn update(&self, done: u64) -> ControlFlow<()> {
        if self.bar.elapsed() > PROGRESS_DELAY {
            self.bar.set_position(done);
        }
        if INTERRUPTED.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
