//! The button. An interrupt samples it, so that no press is missed during a long frame.

use core::cell::RefCell;

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_rt::exception;
use embedded_hal::digital::InputPin;
use embedded_life_drivers::{Button, Press};
use heapless::Deque;

use crate::chip::CLOCK_HZ;
use crate::chip::hal::gpio::{DynPinId, FunctionSioInput, Pin, PullUp};

type Input = Pin<DynPinId, FunctionSioInput, PullUp>;

struct Watched {
    pin: Input,
    button: Button,
    /// More than a finger can make in the longest frame.
    presses: Deque<Press, 16>,
}

static WATCHED: Mutex<RefCell<Option<Watched>>> = Mutex::new(RefCell::new(None));

pub fn watch(pin: Input, mut systick: SYST) {
    let watched = Watched { pin, button: Button::new(), presses: Deque::new() };
    interrupt::free(|section| WATCHED.borrow(section).replace(Some(watched)));
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(CLOCK_HZ / 1000 * Button::SAMPLE_MILLIS - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();
}

/// The oldest that has not been taken.
pub fn take_press() -> Option<Press> {
    interrupt::free(|section| WATCHED.borrow(section).borrow_mut().as_mut()?.presses.pop_front())
}

#[exception]
fn SysTick() {
    interrupt::free(|section| {
        if let Some(Watched { pin, button, presses }) = &mut *WATCHED.borrow(section).borrow_mut()
            && let Some(press) = button.sample(pin.is_low() == Ok(true))
        {
            presses.push_back(press).ok();
        }
    });
}
