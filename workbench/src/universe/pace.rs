//! Long work that takes turns with the window.
//!
//! A browser has no threads to lend, so such work is an `async fn` that yields whenever its slice of
//! time is used up. Nothing ever wakes it: its owner simply polls it again in the next frame.

use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use anyhow::Result;

use super::Universe;
use super::threads::OneThread;

/// The time since the program began.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

const SLICE: Duration = Duration::from_millis(30);

/// What a piece of work shares with its owner.
#[derive(Clone)]
pub struct Pace {
    clock: Clock,
    /// In microseconds.
    slice_end: Arc<AtomicU64>,
    done: Arc<AtomicU64>,
}

impl Pace {
    fn new(clock: Clock) -> Self {
        Self { clock, slice_end: Arc::default(), done: Arc::default() }
    }

    /// For work that is never interrupted.
    pub fn unhurried() -> Self {
        Self::new(Arc::new(|| Duration::ZERO))
    }

    /// Gives `work` one slice of time. Returns its result, if it has finished.
    fn poll<T>(&self, work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
        self.slice_end.store(((self.clock)() + SLICE).as_micros() as u64, Relaxed);
        match work.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        loop {
            if let Some(result) = self.poll(work.as_mut()) {
                return result;
            }
        }
    }

    /// Tells the owner how far the work has come.
    pub fn set_done(&self, done: u64) {
        self.done.store(done, Relaxed);
    }

    fn is_time_up(&self) -> bool {
        (self.clock)().as_micros() as u64 > self.slice_end.load(Relaxed)
    }

    /// Waits for the next slice, if this one is used up.
    pub async fn yield_now(&self) {
        std::future::poll_fn(|_| if self.is_time_up() { Poll::Pending } else { Poll::Ready(()) })
            .await;
    }

    /// [`Universe::advance`], yielding now and then.
    pub async fn advance(&self, universe: &mut Universe, generations: u64) -> Result<()> {
        let goal = universe.generation_after(generations)?;
        while universe.generation() < goal {
            self.yield_now().await;
            let progress = &mut |_| {
                if self.is_time_up() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            universe.advance(goal - universe.generation(), &OneThread, progress)?;
        }
        Ok(())
    }
}

/// Work that takes turns with the window. To stop it, drop it.
pub struct Job<T> {
    pace: Pace,
    work: Pin<Box<dyn Future<Output = T>>>,
}

impl<T> Job<T> {
    pub fn new<F: Future<Output = T> + 'static>(
        clock: Clock,
        work: impl FnOnce(Pace) -> F,
    ) -> Self {
        let pace = Pace::new(clock);
        Self { work: Box::pin(work(pace.clone())), pace }
    }

    /// Gives it one slice of time. Returns its result, if it has finished.
    pub fn take_turn(&mut self) -> Option<T> {
        self.pace.poll(self.work.as_mut())
    }

    /// How far it says that it has come.
    pub fn done(&self) -> u64 {
        self.pace.done.load(Relaxed)
    }
}
