//! Two fingers, which pan and pinch. One finger, or a pen, is the pointer.

use std::collections::BTreeMap;

use egui::{Pos2, TouchId, TouchPhase, Vec2};

/// A step of zoom is about this much closer.
const ZOOM_STEP: f32 = 1.4;

#[derive(Default)]
pub struct Fingers {
    down: BTreeMap<TouchId, Pos2>,
    /// There have been two since the last time that there were none.
    is_gesture: bool,
    /// Pinching that does not yet add up to a step of zoom, as a logarithm.
    steps: f32,
}

/// What two fingers have just done.
pub struct Gesture {
    pub middle: Pos2,
    pub moved: Vec2,
    pub zoom: f32,
}

impl Fingers {
    pub fn is_gesture(&self) -> bool {
        self.is_gesture
    }

    pub fn follow(&mut self, id: TouchId, phase: TouchPhase, position: Pos2) -> Option<Gesture> {
        let before = self.pair();
        match phase {
            TouchPhase::Start => {
                self.is_gesture = !self.down.is_empty();
                self.down.insert(id, position);
                return None;
            }
            TouchPhase::Move => *self.down.get_mut(&id)? = position,
            TouchPhase::End | TouchPhase::Cancel => {
                self.down.remove(&id);
                self.is_gesture &= !self.down.is_empty();
                return None;
            }
        }
        let ((old_middle, old_span), (middle, span)) = before.zip(self.pair())?;
        Some(Gesture { middle, moved: middle - old_middle, zoom: span / old_span })
    }

    /// Whole steps of zoom, closer if positive, once this `factor` is added to the pinch so far.
    pub fn take_steps(&mut self, factor: f32) -> i32 {
        self.steps += factor.max(0.01).log(ZOOM_STEP);
        let whole = self.steps.trunc();
        self.steps -= whole;
        whole as i32
    }

    /// The middle of the first two fingers, and how far apart they are.
    fn pair(&self) -> Option<(Pos2, f32)> {
        let mut fingers = self.down.values();
        let (a, b) = (*fingers.next()?, *fingers.next()?);
        Some((a.lerp(b, 0.5), a.distance(b).max(1.0)))
    }
}
