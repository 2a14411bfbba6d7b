//! A wall in its panel's own colour type, behind one interface.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_life_wall::{Config, PanelColor, Wall};
use life::draw::Lighting;

/// Is given some pixels of one row: where the first lies, and their red, green and blue.
pub type Sink<'a> = &'a mut dyn FnMut(Point, &[u8]);

/// The most pixels that `life_wall_draw` gives at once.
pub const LIFE_RUN_PIXELS: usize = 32;

pub trait Player {
    /// Gives `sink` the board's part of this frame: all of that, or only what has changed. Then moves on.
    fn draw(&mut self, is_whole: bool, sink: Sink<'_>);
    /// Gives `sink` all the LEDs of this frame, in the strip's order. Then moves on.
    fn strip(
        &mut self,
        config: &Config<'_>,
        sink: &mut dyn FnMut(&mut dyn Iterator<Item = Rgb888>),
    );
    fn next_game(&mut self);
    fn set_lighting(&mut self, lighting: Option<Lighting>);
}

impl<C: PanelColor> Player for Wall<'_, C> {
    fn draw(&mut self, is_whole: bool, sink: Sink<'_>) {
        let frame = self.begin_frame();
        out_of_line(|| {
            let frame = if is_whole { frame.whole() } else { frame };
            for patch in frame.patches() {
                send_area(patch.area(), &mut patch.colors().map(Into::into), sink);
            }
            frame.finish();
        });
        self.advance();
    }

    fn strip(
        &mut self,
        config: &Config<'_>,
        sink: &mut dyn FnMut(&mut dyn Iterator<Item = Rgb888>),
    ) {
        let frame = self.begin_frame();
        out_of_line(|| sink(&mut frame.strip(config.wiring()).map(Into::into)));
        frame.finish();
        self.advance();
    }

    fn next_game(&mut self) {
        self.show_mut().next_game();
    }

    fn set_lighting(&mut self, lighting: Option<Lighting>) {
        self.show_mut().set_lighting(lighting);
    }
}

/// Keeps the stack that `work` takes from being added to that of starting a game, which is the deepest call.
#[inline(never)]
pub fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Cuts the colours of a rectangle into runs.
pub fn send_area(area: Rectangle, colors: &mut dyn Iterator<Item = Rgb888>, sink: Sink<'_>) {
    let mut run = [[0; 3]; LIFE_RUN_PIXELS];
    for y in area.rows() {
        for x in area.columns().step_by(LIFE_RUN_PIXELS) {
            let run = &mut run[..LIFE_RUN_PIXELS.min((area.columns().end - x) as usize)];
            fill(run, colors);
            sink(Point::new(x, y), run.as_flattened());
        }
    }
}

pub fn fill(pixels: &mut [[u8; 3]], colors: &mut dyn Iterator<Item = Rgb888>) {
    for (pixel, color) in pixels.iter_mut().zip(colors) {
        *pixel = [color.r(), color.g(), color.b()];
    }
}
