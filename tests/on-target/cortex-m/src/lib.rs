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

pub fn exit() -> ! {
    loop {
        cortex_m_semihosting::debug::exit(Ok(()));
    }
}
