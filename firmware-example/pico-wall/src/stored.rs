//! The config in flash.

use embedded_life_wall::pico::{self, CONFIG_ADDRESS, CONFIG_BYTES};
use embedded_life_wall::{Config, stored::Stored};

/// `None` unless there is a whole config that this firmware can play. Text and cells stay in flash.
pub fn read() -> Option<Config<'static>> {
    // SAFETY: the chip maps these bytes of flash for reading, and this program never writes to them.
    let flash = unsafe { core::slice::from_raw_parts(CONFIG_ADDRESS as *const u8, CONFIG_BYTES) };
    let config =
        Stored::open(flash).ok()?.config().filter(|config| config.first_problem().is_none())?;
    let mut is_playable = true;
    pico::check(&config, &mut |_, _| is_playable = false);
    is_playable.then_some(config)
}
