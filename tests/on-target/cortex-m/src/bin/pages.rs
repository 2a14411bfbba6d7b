//! Instructions for a frame by pages, to a bus that does nothing.
#![no_std]
#![no_main]

use cortex_m_semihosting::hprintln;
use panic_semihosting as _;
use probes::{Counter, instructions_by_pages};

#[cortex_m_rt::entry]
fn main() -> ! {
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    hprintln!("instructions {}", instructions_by_pages::<false>(&counter));
    probes::exit()
}
