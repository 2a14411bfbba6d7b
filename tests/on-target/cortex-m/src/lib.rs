//! Counting instructions. Under `-icount shift=0`, QEMU's SysTick advances with them.
#![no_std]

pub mod gallery;
mod shows;
mod sinks;

pub use shows::measure_show;
pub use sinks::{NoBus, NoDisplay, send_packets, send_pages, send_strip};

use cortex_m::peripheral::{SYST, syst::SystClkSource};

const TICK_MASK: u32 = 0xff_ffff;
const CALIBRATION_LOOPS: u32 = 10_000_000;

pub struct Counter {
    calibration_ticks: u64,
}

impl Counter {
    pub fn start(mut clock: SYST) -> Self {
        clock.set_clock_source(SystClkSource::Core);
        clock.set_reload(TICK_MASK);
        clock.clear_current();
        clock.enable_counter();
        // SAFETY: a loop of two instructions that touches only its own register.
        let calibration_ticks = ticks(|| unsafe {
            core::arch::asm!("1: subs {0}, #1", "bne 1b", inout(reg) CALIBRATION_LOOPS => _);
        });
        Self { calibration_ticks }
    }

    pub fn instructions(&self, ticks: u64) -> u64 {
        ticks * 2 * u64::from(CALIBRATION_LOOPS) / self.calibration_ticks
    }
}

#[inline(never)]
pub fn ticks(work: impl FnOnce()) -> u64 {
    let start = SYST::get_current();
    work();
    u64::from(start.wrapping_sub(SYST::get_current()) & TICK_MASK)
}

/// The bytes of stack that some work takes, up to 8 KiB.
#[inline(never)]
pub fn stack_of(work: impl FnOnce()) -> usize {
    const PAINT: u32 = 0xc5c5_c5c5;
    const PAINTED_WORDS: usize = 2048;
    #[inline(never)]
    fn out_of_line(work: impl FnOnce()) {
        work();
    }
    let top = cortex_m::register::msp::read() as *mut u32;
    // SAFETY: the words below the stack pointer are unused RAM, and no interrupt is enabled.
    unsafe {
        for depth in 1..=PAINTED_WORDS {
            top.sub(depth).write_volatile(PAINT);
        }
        out_of_line(work);
        let mut depth = PAINTED_WORDS;
        while top.sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        depth * size_of::<u32>()
    }
}

pub fn exit() -> ! {
    loop {
        cortex_m_semihosting::debug::exit(Ok(()));
    }
}
