//! The threads that the workbench is lent, from rayon.

use std::num::NonZeroUsize;
use std::thread;

use anyhow::{Context, Result};
use embedded_life::board::Threads;
use life_workbench::universe::threads::{ThreadPool, Work};

/// Starts threads for each run that needs them, and lets them go afterwards.
#[derive(Default)]
pub struct Cores {
    /// `None` is one for each core.
    pub limit: Option<NonZeroUsize>,
}

impl ThreadPool for Cores {
    fn lend(&self, most: usize, work: Work<'_>) -> Result<()> {
        let available = || self.limit.or_else(|| thread::available_parallelism().ok());
        // Counting the cores takes system calls, which a small board can do without.
        let count = if most == 1 { 1 } else { most.min(available().map_or(1, usize::from)) };
        if count == 1 {
            work(None);
            return Ok(());
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        // From inside the pool, handing a job over takes no system call.
        pool.context("cannot start threads")?.install(|| work(Some(&Rayon)));
        Ok(())
    }
}

struct Rayon;

impl Threads for Rayon {
    fn count(&self) -> usize {
        rayon::current_num_threads()
    }

    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        rayon::join(a, b);
    }
}
