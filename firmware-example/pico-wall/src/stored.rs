//! The config in flash.

use core::mem::MaybeUninit;

use embedded_life::{Pattern, show::Act};
use embedded_life_wall::Config;
use embedded_life_wall::pico::{CONFIG_ADDRESS, CONFIG_BYTES, MOST_ACTS, Setup, Stored};

pub type Acts = heapless::Vec<Act, MOST_ACTS>;
pub type Patterns = [MaybeUninit<Pattern<'static>>; MOST_ACTS];

/// `None` if there is no config, or it is damaged. Text and cells stay in flash.
pub fn read(
    acts: &'static mut Acts,
    patterns: &'static mut Patterns,
) -> Option<(Setup<'static>, Config)> {
    // SAFETY: the chip maps these bytes of flash for reading, and this program never writes to them.
    let flash = unsafe { core::slice::from_raw_parts(CONFIG_ADDRESS as *const u8, CONFIG_BYTES) };
    let (setup, plans) = Stored::open(flash).ok()?.read()?;
    let mut places = patterns.iter_mut();
    for plan in plans {
        plan?.make(|pattern| Some(places.next()?.write(pattern)), |act| acts.push(act).ok())?;
    }
    Some((setup, setup.plan.config(acts)?))
}
