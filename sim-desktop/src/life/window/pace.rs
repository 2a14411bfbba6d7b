//! When the next generation is due.

use std::time::{Duration, Instant};

use crate::cli::DEFAULT_DELAY_MS;

const MIN_DELAY: Duration = Duration::from_micros(900);
const MAX_DELAY: Duration = Duration::from_secs(4);
/// After a longer stall than this, the missed generations are dropped and not raced through.
const MAX_LAG: Duration = Duration::from_millis(100);

pub struct Pace {
    /// Zero is as fast as it goes.
    delay: Duration,
    /// When the last generation was due, or `None` while paused.
    last_due: Option<Instant>,
}

impl Pace {
    pub fn new(delay: Duration, now: Instant) -> Self {
        Self { delay, last_due: Some(now) }
    }

    pub fn next_due(&self) -> Option<Instant> {
        Some(self.last_due? + self.delay)
    }

    /// Whether a generation is due. If so, it is counted as run.
    pub fn take_due(&mut self, now: Instant) -> bool {
        let Some(due) = self.next_due().filter(|&due| due <= now) else {
            return false;
        };
        self.last_due = Some(if now - due > MAX_LAG { now } else { due });
        true
    }

    pub fn pause(&mut self) {
        self.last_due = None;
    }

    pub fn toggle(&mut self, now: Instant) {
        self.last_due = self.last_due.xor(Some(now));
    }

    pub fn faster(&mut self) {
        self.delay = Some(self.delay / 2).filter(|&delay| delay >= MIN_DELAY).unwrap_or_default();
    }

    pub fn slower(&mut self) {
        // From full speed, rejoin the steps that lead back to the default.
        let fastest = Duration::from_millis(DEFAULT_DELAY_MS.into()) / 128;
        let slower = if self.delay.is_zero() { fastest } else { self.delay * 2 };
        self.delay = slower.min(MAX_DELAY.max(self.delay));
    }

    pub fn describe(&self) -> String {
        let speed = match self.delay.as_secs_f64() {
            0.0 => "full speed".to_owned(),
            seconds => format!("{} gen/s", (100.0 / seconds).round() / 100.0),
        };
        if self.last_due.is_some() { speed } else { format!("{speed}, paused") }
    }
}
