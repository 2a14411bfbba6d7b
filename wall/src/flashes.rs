//! Keeping a picture from flashing as a whole more than three times a second.
//!
//! A flash is a rise and a fall of the whole picture's light, and more than three in a second can
//! bring on a seizure. The guard watches the light turn. After six turns within a second, it asks
//! for the picture to be held until that second is over.

const MOST_TURNS: usize = 6;
/// A little over a second, so that no way of counting finds a seventh turn in one.
const SECOND_MS: u64 = 1020;
/// Nor may those six come as a burst: a flash takes at least this long.
const SHORTEST_FLASH_MS: u64 = 240;

/// Says how long each picture must stay up.
#[derive(Clone, Debug, Default)]
pub struct FlashGuard {
    /// The brightest and the darkest level since the last turn.
    range: Option<(u32, u32)>,
    /// The way that the light last turned.
    is_rising: Option<bool>,
    /// When it last turned, the latest first.
    turned_at: [Option<u64>; MOST_TURNS],
}

impl FlashGuard {
    /// The level of a picture that is all white.
    pub const WHITE: u32 = 1000;
    /// Guidelines count a change of a tenth of white. This is less, since levels may be estimates.
    const TURN: u32 = 70;

    /// Notes that a picture of this level goes up at `now`. Returns the earliest time at which the
    /// next may follow. Times are in milliseconds.
    pub fn show(&mut self, level: u32, now: u64) -> u64 {
        let (brightest, darkest) = self.range.unwrap_or((level, level));
        let has_risen = level >= darkest + Self::TURN && self.is_rising != Some(true);
        let has_fallen = level + Self::TURN <= brightest && self.is_rising != Some(false);
        self.range = Some((brightest.max(level), darkest.min(level)));
        if has_risen || has_fallen {
            self.range = Some((level, level));
            self.is_rising = Some(has_risen);
            self.turned_at.copy_within(..MOST_TURNS - 1, 1);
            self.turned_at[0] = Some(now);
        }
        let [_, second, .., sixth] = self.turned_at;
        second.map_or(0, |at| at + SHORTEST_FLASH_MS).max(sixth.map_or(0, |at| at + SECOND_MS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each of some pictures goes up, if they are due every 10 ms.
    fn times(levels: impl Iterator<Item = u32>) -> Vec<u64> {
        let mut guard = FlashGuard::default();
        let mut next = 0;
        let show = |level| {
            let now = next;
            next = guard.show(level, now).max(now + 10);
            now
        };
        levels.map(show).collect()
    }

    #[test]
    fn a_strobe_has_six_turns_in_a_second_at_most() {
        let times = times((0..100).map(|frame| frame % 2 * FlashGuard::WHITE));
        assert!(times[1..].windows(7).all(|turns| turns[6] - turns[0] > 1000));
        assert!(times[99] < 100 * 180, "and is no slower than it need be");
    }

    #[test]
    fn a_fade_and_a_shimmer_keep_their_pace() {
        assert_eq!(times((0..100).map(|frame| 10 * frame))[99], 990);
        assert_eq!(times((0..100).map(|frame| 300 + frame % 2 * 50))[99], 990);
    }
}
