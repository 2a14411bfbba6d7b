//! Threads, as a shell lends them. A universe asks for them only while it runs a large board.

use anyhow::Result;
use embedded_life::board::Threads;

/// Work that can use the threads that it is given. `None` is just the caller's own.
pub type Work<'a> = &'a mut (dyn FnMut(Option<&dyn Threads>) + Send);

pub trait ThreadPool: Send + Sync {
    /// Calls `work` once, with at most `most` threads.
    fn lend(&self, most: usize, work: Work<'_>) -> Result<()>;
}

/// For a shell that has no threads, or work that needs none.
pub struct OneThread;

impl ThreadPool for OneThread {
    fn lend(&self, _: usize, work: Work<'_>) -> Result<()> {
        work(None);
        Ok(())
    }
}
