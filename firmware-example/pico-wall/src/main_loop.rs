//! The main loop, which is the same for every panel.

use core::convert::Infallible;

use embedded_life_wall::{Config, Light, Memory, TestPicture, Wall};
use rp2040_hal::{Timer, Watchdog, fugit::MicrosDurationU32};

use crate::{controls::Controls, driver::Driver};

/// Times are in microseconds. A panel that has lost power is back within this one.
const SET_UP_INTERVAL: u64 = 5_000_000;

pub struct MainLoop<'a> {
    pub config: &'a Config<'static>,
    pub memory: Memory<'static>,
    pub seed: u64,
    pub controls: Controls,
    pub timer: Timer,
    pub watchdog: Watchdog,
}

impl MainLoop<'_> {
    /// Returns only if the wall cannot be opened.
    pub fn play<P: Driver>(mut self, panel: &mut P) -> Option<Infallible> {
        let wall = Wall::open(self.config, self.seed, core::mem::take(&mut self.memory.0)).ok()?;
        self.watchdog.start(MicrosDurationU32::secs(2));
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

    fn send_frame<P: Driver>(
        &self,
        wall: &mut Wall<'static, P::Color>,
        panel: &mut P,
        is_whole: bool,
    ) {
        let config = self.config;
        let brightness = self.controls.dimmed(config.brightness);
        let lighting = panel.set_light(Light { brightness, ..config.light() });
        wall.show_mut().set_lighting(lighting);
        if config.test_picture {
            let points = config.wiring().points();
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
