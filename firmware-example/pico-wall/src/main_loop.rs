//! The main loop, which is the same for every panel.

use core::convert::Infallible;

use embedded_life_drivers::{BusError, Driver, Press, SET_UP_MILLIS};
use embedded_life_wall::{Config, Light, Memory, PanelColor, TestPicture, Wall};

use crate::button;
use crate::chip::{Timer, hal::Watchdog};
use crate::controls::{Controls, Status};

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
        let mut status = Status::NoAnswer;
        // Times are in microseconds.
        let (mut due, mut next_set_up) = (self.now(), 0);
        loop {
            let sets_up = status == Status::NoAnswer || self.now() >= next_set_up;
            if sets_up {
                next_set_up = self.now() + 1000 * u64::from(SET_UP_MILLIS);
            }
            status = self.update(wall, panel, status, sets_up).unwrap_or(Status::NoAnswer);
            if status != Status::Out {
                wall.advance();
            }
            // Frames keep to the clock. After a late one, the next is not hurried.
            due = (due + 1000 * u64::from(self.config.frame_ms())).max(self.now());
            let mut press = self.wait_until(due, status);
            if press.is_some() {
                due = self.now();
            }
            while let Some(kind) = press {
                match kind {
                    Press::Held => self.controls.dimmer.step_down(),
                    Press::Short if self.controls.dimmer.switch_on() => {}
                    Press::Short => wall.show_mut().next_game(),
                }
                press = button::take_press();
            }
        }
    }

    /// Sends the panel what it should show now.
    fn update<P: Driver>(
        &self,
        wall: &mut Wall<'static, P::Color>,
        panel: &mut P,
        before: Status,
        sets_up: bool,
    ) -> Result<Status, BusError> {
        if sets_up {
            panel.set_up()?;
        }
        let Some(light) = self.controls.dimmer.light(self.now() / 1000) else {
            if sets_up || before != Status::Out {
                panel.set_light(Light { brightness: Some(0), ..self.config.light() })?;
                panel.show_picture(&|_| P::Color::DARK)?;
            }
            return Ok(Status::Out);
        };
        let lighting = panel.set_light(light)?;
        wall.show_mut().set_lighting(lighting);
        if self.config.test_picture {
            let picture = TestPicture::new(self.config, lighting);
            panel.show_picture(&|point| picture.color_at(point).into())?;
        } else if before == Status::Out {
            panel.show_frame(wall.begin_frame().whole())?;
        } else {
            panel.show_frame(wall.begin_frame())?;
        }
        Ok(Status::Playing)
    }

    /// A press of the button ends the wait.
    fn wait_until(&mut self, due: u64, status: Status) -> Option<Press> {
        loop {
            let now = self.now();
            self.watchdog.feed();
            self.controls.poll(now / 1000, status);
            let press = button::take_press();
            if press.is_some() || now >= due {
                return press;
            }
        }
    }

    fn now(&self) -> u64 {
        self.timer.get_counter().ticks()
    }
}
