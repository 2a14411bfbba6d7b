//! Long runs on rayon's threads.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use embedded_life::{Board, Runner, Threads};

use crate::world::World;

/// Below this many words of cells, the runner uses one thread, so none is started.
const MIN_THREADED_WORDS: usize = 1 << 18;
/// The largest board has work for no more.
const MAX_THREADS: usize = 64;

struct Rayon;

impl Threads for Rayon {
    fn count(&self) -> usize {
        rayon::current_num_threads()
    }

    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        rayon::join(a, b);
    }
}

/// Runs `generations` on at most `threads` threads (0: one for each core), or until `progress` breaks.
pub fn advance(
    world: &mut World,
    generations: u64,
    threads: usize,
    progress: impl FnMut(u64) -> ControlFlow<()> + Send,
) -> Result<()> {
    if generations == 0 {
        return Ok(());
    }
    let runner = Runner::new(world.rule, world.edges);
    let is_threaded = threads != 1 && world.board.words().len() >= MIN_THREADED_WORDS;
    let run = |runner: Runner<'_>| {
        let mut scratch = vec![0; runner.scratch_words(&world.board)];
        runner.run_with_progress(&mut world.board, &mut scratch, generations, progress)
    };
    world.generation += if is_threaded {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.min(MAX_THREADS))
            .build()
            .context("cannot start threads")?;
        // From inside the pool, handing a job over takes no system call.
        pool.install(|| run(runner.with_threads(&Rayon)))?
    } else {
        run(runner)?
    };
    Ok(())
}
