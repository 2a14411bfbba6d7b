//! Keeping a picture from flashing as a whole more than three times a second.
//!
//! A flash is two swings of the whole picture's light, one up and one down, and more than three in a
//! second can bring on a seizure. The guard follows the swings of each measure of a [`Level`]. After
//! six within a second, it asks for the picture to be held until that second is over.

use embedded_life::draw::Level;

const MAX_SWINGS: usize = 6;
/// A little over a second, so that no way of counting finds a seventh swing in one.
const SECOND_MS: u64 = 1020;
/// Nor may those six come as a burst: a flash takes at least this long.
const SHORTEST_FLASH_MS: u64 = 240;
/// WCAG counts 10% of luminance, and 20 in 320 of red. These are a fifth less, since real panels differ.
const LUMINANCE_SWING: u32 = Level::FULL * 8 / 100;
const RED_SWING: u32 = Level::FULL * 16 / 320;

/// Says how long each picture must stay up.
#[derive(Clone, Debug, Default)]
pub struct FlashGuard {
    luminance: Swings,
    saturated_red: Swings,
    blended_red: Swings,
}

impl FlashGuard {
    /// No picture is ever held for longer.
    pub const LONGEST_HOLD_MS: u64 = SECOND_MS;

    /// Notes that a picture of this level goes up at `now`. Returns the earliest time at which the
    /// next may follow. Times are in milliseconds.
    pub fn show(&mut self, level: Level, now: u64) -> u64 {
        let for_luminance = self.luminance.follow(level.luminance, LUMINANCE_SWING, now);
        let for_red = self.saturated_red.follow(level.saturated_red, RED_SWING, now);
        let for_blend = self.blended_red.follow(level.blended_red, RED_SWING, now);
        for_luminance.max(for_red).max(for_blend)
    }
}

/// A level, and when it was first reached.
#[derive(Clone, Copy, Debug)]
struct Extreme {
    level: u32,
    at: u64,
}

/// The recent swings of one measure. The first picture counts as one, from whatever came before.
#[derive(Clone, Debug, Default)]
struct Swings {
    /// The lowest and the highest level since the present swing was noticed.
    range: Option<(Extreme, Extreme)>,
    is_rising: Option<bool>,
    /// For each swing before the present one, the latest first: a second after it ended.
    /// Counting from its end holds for any larger threshold too, which a swing passes later.
    forgotten_at: [u64; MAX_SWINGS - 1],
    /// For the present swing and the one before: when a flash that began with it may end.
    flash_ends_at: [u64; 2],
}

impl Swings {
    /// Returns the earliest time for another swing.
    fn follow(&mut self, level: u32, least_swing: u32, now: u64) -> u64 {
        let here = Extreme { level, at: now };
        let (lowest, highest) = self.range.get_or_insert((here, here));
        let has_risen = level >= lowest.level + least_swing && self.is_rising != Some(true);
        let has_fallen = level + least_swing <= highest.level && self.is_rising != Some(false);
        if has_risen || has_fallen {
            let turned_at = if has_risen { lowest.at } else { highest.at };
            self.forgotten_at.copy_within(..MAX_SWINGS - 2, 1);
            self.forgotten_at[0] = turned_at + SECOND_MS;
            self.flash_ends_at = [now + SHORTEST_FLASH_MS, self.flash_ends_at[0]];
            self.is_rising = Some(has_risen);
            (*lowest, *highest) = (here, here);
        } else if level < lowest.level {
            *lowest = here;
        } else if level > highest.level {
            *highest = here;
        }
        self.forgotten_at[MAX_SWINGS - 2].max(self.flash_ends_at[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each of some pictures goes up, if they are due every 10 ms.
    fn times(levels: impl Iterator<Item = Level>) -> Vec<u64> {
        let mut guard = FlashGuard::default();
        let mut next = 0;
        let show = |level| {
            let now = next;
            next = guard.show(level, now).max(now + 10);
            now
        };
        levels.map(show).collect()
    }

    fn grey(percent: u32) -> Level {
        Level { luminance: Level::FULL * percent / 100, ..Level::default() }
    }

    #[test]
    fn a_strobe_has_six_swings_in_a_second_at_most() {
        let white: fn(u32) -> Level = |frame| grey(frame % 2 * 100);
        let red = |frame| Level { saturated_red: frame % 2 * Level::FULL * 20 / 320, ..grey(0) };
        for level_of in [white, red] {
            let times = times((0..100).map(level_of));
            assert!(times.windows(7).all(|swings| swings[6] - swings[0] > 1000));
            assert!(times[99] < 100 * 180, "and is no slower than it need be");
        }
    }

    #[test]
    fn a_fade_and_a_shimmer_keep_their_pace() {
        assert_eq!(times((0..100).map(grey))[99], 990);
        assert_eq!(times((0..100).map(|frame| grey(30 + frame % 2 * 5)))[99], 990);
    }
}
