//! Threads, as the caller supplies them.
//!
//! The core has no operating system to ask, so it describes the little that it needs as a trait.

/// A way to do two things at once, which lets a [`Runner`](crate::board::Runner) use several cores
/// without this crate knowing about threads.
///
/// With rayon, `count` is `rayon::current_num_threads()` and `join` is `rayon::join`.
pub trait Threads: Sync {
    /// How many jobs can run at the same time.
    fn count(&self) -> usize;

    /// Calls each job once, and returns when both have finished. A job may call `join` again.
    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send));
}

pub(crate) struct OneThread;

impl Threads for OneThread {
    fn count(&self) -> usize {
        1
    }

    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        a();
        b();
    }
}
