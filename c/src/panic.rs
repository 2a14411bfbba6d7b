//! A panic would be a bug of ours. The chip then starts again, so that a wall on a shelf never hangs.

#[cfg(all(target_arch = "arm", target_os = "none"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // On these chips, C's `abort` is often an endless loop.
    cortex_m::peripheral::SCB::sys_reset()
}

#[cfg(not(all(target_arch = "arm", target_os = "none")))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        /// On an ESP32 this restarts the chip.
        safe fn abort() -> !;
    }
    abort()
}
