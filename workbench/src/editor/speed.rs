//! When the next generation is due. Times are from the window's opening.

use std::time::Duration;

use crate::settings::DEFAULT_DELAY_MS;

/// The longest that stepping may keep the window from answering.
pub const STEP_BUDGET: Duration = Duration::from_millis(7);
/// On the way to a given generation, the frames matter less.
pub const GOAL_BUDGET: Duration = Duration::from_millis(60);
const MIN_DELAY: Duration = Duration::from_micros(900);
const MAX_DELAY: Duration = Duration::from_secs(4);
/// After a longer stall than this, the missed generations are dropped and not raced through.
const MAX_LAG: Duration = Duration::from_millis(100);
/// On the plane, full speed could be any speed. So it goes on doubling from this many a frame.
const FIRST_LEAP: u64 = 32;
const LAST_LEAP: u64 = 1 << 44;

pub struct Speed {
    /// Zero is as fast as it goes.
    delay: Duration,
    /// How many frames share that time, as they do in a show that is played slowly.
    frames: u32,
    leap: u64,
    /// When the last generation was due, or `None` while paused.
    last_due: Option<Duration>,
}

impl Speed {
    pub fn new(delay: Duration) -> Self {
        Self { delay, frames: 1, leap: FIRST_LEAP, last_due: Some(Duration::ZERO) }
    }

    pub fn delay_ms(&self) -> u32 {
        self.delay.as_micros().div_ceil(1000) as u32
    }

    pub fn set_delay(&mut self, delay: Duration, frames: u32) {
        (self.delay, self.frames) = (delay, frames);
    }

    pub fn is_running(&self) -> bool {
        self.last_due.is_some()
    }

    /// At full speed: the generations in a frame on the plane.
    pub fn leap(&self) -> Option<u64> {
        self.delay.is_zero().then_some(self.leap)
    }

    pub fn next_due(&self) -> Option<Duration> {
        Some(self.last_due? + self.delay / self.frames)
    }

    /// Whether a generation is due. If so, it is counted as run.
    pub fn take_due(&mut self, now: Duration) -> bool {
        let Some(due) = self.next_due().filter(|&due| due <= now) else {
            return false;
        };
        self.last_due = Some(if now - due > MAX_LAG { now } else { due });
        true
    }

    pub fn pause(&mut self) {
        self.last_due = None;
    }

    pub fn resume(&mut self, now: Duration) {
        self.last_due = Some(now);
    }

    pub fn faster(&mut self, is_plane: bool) {
        if self.delay.is_zero() && is_plane {
            self.leap = (self.leap * 2).min(LAST_LEAP);
        }
        self.delay /= 2;
        if self.delay < MIN_DELAY {
            self.delay = Duration::ZERO;
        }
    }

    pub fn slower(&mut self, is_plane: bool) {
        if is_plane && self.leap > FIRST_LEAP {
            self.leap /= 2;
            return;
        }
        // From full speed, rejoin the steps that lead back to the default.
        let fastest = Duration::from_millis(DEFAULT_DELAY_MS.into()) / 128;
        let slower = if self.delay.is_zero() { fastest } else { self.delay * 2 };
        self.delay = slower.min(MAX_DELAY.max(self.delay));
        self.leap = FIRST_LEAP;
    }

    pub fn describe(&self, is_plane: bool) -> String {
        match self.delay.as_secs_f64() {
            0.0 if is_plane => format!("2^{} a frame", self.leap.ilog2()),
            0.0 => "full speed".to_owned(),
            seconds => format!("{} gen/s", (100.0 / seconds).round() / 100.0),
        }
    }
}
