//! The main loop, which is the same for every panel.

use embedded_life_wall::pico::{PicoWall, Setup};
use embedded_life_wall::{Config, Light, TestPicture};
use rp2040_hal::{Timer, Watchdog};

use crate::{controls::Controls, panel::Panel};

/// Times are in microseconds. A panel that has lost power is back within this one.
const SET_UP_INTERVAL: u64 = 5_000_000;

pub struct Stage<'a> {
    pub setup: &'a Setup<'static>,
    pub config: &'a Config,
    pub seed: u64,
    pub controls: Controls,
    pub timer: Timer,
    pub watchdog: Watchdog,
}

impl Stage<'_> {
    // Out of line, only one panel's wall is on the stack.
    #[inline(never)]
    pub fn play<P: Panel>(mut self, arena: &'static mut [u32], panel: &mut P) -> ! {
        // `life firmware` has played this config, so it cannot be refused.
        let Ok(wall) = &mut PicoWall::in_arena(self.config, self.seed, arena) else { panic!() };
        let mut due = self.now();
        let mut next_set_up = due;
        loop {
            let is_fresh = self.now() >= next_set_up;
            if is_fresh {
                panel.set_up();
                next_set_up = self.now() + SET_UP_INTERVAL;
            }
            self.send_frame(wall, panel, is_fresh);
            // Frames keep to the clock. After a late one, the next is not hurried.
            due = (due + 1000 * u64::from(self.config.frame_ms())).max(self.now());
            wall.advance();
            if self.wait_until(due) {
                wall.show_mut().next_game();
            }
        }
    }

    fn send_frame<P: Panel>(
        &self,
        wall: &mut PicoWall<'static, P::Color>,
        panel: &mut P,
        is_whole: bool,
    ) {
        let config = self.config;
        let brightness = self.controls.dimmed(config.light.brightness);
        let lighting = panel.set_light(Light { brightness, ..config.light });
        wall.show_mut().set_lighting(lighting);
        if self.setup.shows_test_picture {
            let points = panel.wiring(config).points();
            let picture = TestPicture::new(config, lighting);
            return panel.show(points.map(|point| picture.color_at(point).into()));
        }
        let frame = if is_whole { wall.begin_frame().whole() } else { wall.begin_frame() };
        panel.show_frame(&frame, config);
        frame.finish();
    }

    /// Returns whether the button was pressed meanwhile.
    fn wait_until(&mut self, due: u64) -> bool {
        let mut was_pressed = false;
        loop {
            let now = self.now();
            self.watchdog.feed();
            was_pressed |= self.controls.poll(now);
            if now >= due {
                return was_pressed;
            }
        }
    }

    fn now(&self) -> u64 {
        self.timer.get_counter().ticks()
    }
}
