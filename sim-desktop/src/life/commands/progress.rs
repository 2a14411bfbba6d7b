//! The progress bar, and Ctrl-C.

use std::ops::ControlFlow;
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::save;

pub const INTERRUPTED_STATUS: u8 = 130;
/// A run that is over sooner than this shows no progress bar.
const DELAY: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn watch_for_interrupts() -> Result<()> {
    let mut interrupts = 0;
    let on_interrupt = move || {
        INTERRUPTED.store(true, Ordering::Relaxed);
        // One key press can arrive twice, by way of a parent process. A third means "now".
        interrupts += 1;
        if interrupts == 3 {
            save::remove_drafts();
            process::exit(INTERRUPTED_STATUS.into());
        }
    };
    keeping_nohup(|| ctrlc::set_handler(on_interrupt)).context("cannot watch for Ctrl-C")
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub struct Progress {
    /// Draws only if standard error is a terminal.
    bar: ProgressBar,
}

impl Progress {
    pub fn start(steps: u64, unit: &str) -> Result<Self> {
        watch_for_interrupts()?;
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"
        ))?;
        Ok(Self { bar: ProgressBar::new(steps).with_style(style) })
    }

    pub fn update(&self, done: u64) -> ControlFlow<()> {
        if self.bar.elapsed() > DELAY {
            self.bar.set_position(done);
        }
        if is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

/// `ctrlc` also takes over the hang-up signal, which under `nohup` must stay ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_nohup<T>(set_handler: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal installs no code, so there is nothing that could misbehave.
    let ignore = |signal| unsafe { libc::signal(signal, libc::SIG_IGN) };
    // A file that outgrows its limit then gives an error, and not a death that leaves a draft.
    ignore(libc::SIGXFSZ);
    let was_ignored = ignore(libc::SIGHUP) == libc::SIG_IGN;
    let outcome = set_handler();
    if was_ignored {
        ignore(libc::SIGHUP);
    }
    outcome
}

#[cfg(not(unix))]
fn keeping_nohup<T>(set_handler: impl FnOnce() -> T) -> T {
    set_handler()
}
