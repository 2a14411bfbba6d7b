//! A push button, from samples of its pin.

/// A shorter press than this is the contacts bouncing.
const SHORTEST_MILLIS: u32 = 20;
const HOLD_MILLIS: u32 = 700;

/// What has been done to a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// It was pressed and let go.
    Short,
    /// It has been held for another 0.7 s.
    Held,
}

/// Tells presses from bounces. Sample it in a timer's interrupt, so that a long frame hides no press.
#[derive(Clone, Copy, Debug, Default)]
pub struct Button {
    down_millis: u32,
}

impl Button {
    /// The time between two samples.
    pub const SAMPLE_MILLIS: u32 = 5;

    /// One that is not pressed.
    pub const fn new() -> Self {
        Self { down_millis: 0 }
    }

    /// Takes the next sample.
    pub fn sample(&mut self, is_down: bool) -> Option<Press> {
        if is_down {
            self.down_millis = self.down_millis.saturating_add(Self::SAMPLE_MILLIS);
            self.down_millis.is_multiple_of(HOLD_MILLIS).then_some(Press::Held)
        } else {
            let millis = core::mem::take(&mut self.down_millis);
            (SHORTEST_MILLIS..HOLD_MILLIS).contains(&millis).then_some(Press::Short)
        }
    }
}
