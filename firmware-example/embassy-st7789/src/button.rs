//! The second task: a button.

use embassy_rp::gpio::{Input, Output};
use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, signal::Signal};
use embassy_time::Timer;

/// Set by a press, and taken between frames.
pub static PRESSED: Signal<CriticalSectionRawMutex, ()> = Signal::new();

const BOUNCE_MILLIS: u64 = 20;

#[embassy_executor::task]
pub async fn watch(mut switch: Input<'static>, mut lamp: Output<'static>) {
    loop {
        switch.wait_for_low().await;
        lamp.set_high();
        PRESSED.signal(());
        Timer::after_millis(BOUNCE_MILLIS).await;
        switch.wait_for_high().await;
        lamp.set_low();
        Timer::after_millis(BOUNCE_MILLIS).await;
    }
}
