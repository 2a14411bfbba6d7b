//! All that describes a wall.

use embedded_graphics::prelude::Size;
use embedded_life::draw::{Spectrum, Wiring};
use embedded_life::rule::AnyRule;
use embedded_life::show::{Act, programmes};
use embedded_life::{Edges, Theme};

use crate::light::Light;
use crate::panel::{ColorOrder, Model};

/// A panel, its wiring, its light, the pace and the programme.
#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// The kind of panel.
    pub model: Model,
    /// Its pixels.
    pub panel: Size,
    /// The cells. They are drawn as large as fit, in the middle.
    pub board: Size,
    /// The path of a strip.
    pub wiring: Wiring,
    /// The order of a strip's colours.
    pub order: ColorOrder,
    /// The brightness, and the cap on current.
    pub light: Light,
    /// Milliseconds from one generation to the next.
    pub delay_ms: u32,
    /// Above 1, each generation fades into the next.
    pub frames_per_generation: u8,
    /// Frames for a game's last picture, in place of the show's default.
    pub hold: Option<u16>,
    /// Frames for a game to go out and for the next to come in, in place of the show's default.
    pub change_over: Option<u16>,
    /// Lets the whole picture flash more than three times a second.
    pub allows_flashes: bool,
    /// The colours of every act that has not been given its own.
    pub theme: Option<Theme>,
    /// The same, as inherited hues.
    pub spectrum: Option<&'static Spectrum>,
    /// Glow and trails for plain acts. Those with a theme always have them.
    pub ages: bool,
    /// For acts that name none.
    pub rule: AnyRule,
    /// For acts that name none.
    pub edges: Edges,
    /// The acts, which play in turn.
    pub programme: &'static [Act],
}

impl Config {
    /// Soups at eight generations a second, with a cell for each pixel, in safe light.
    /// A strip winds in serpentine rows from the top left.
    pub const fn new(model: Model, panel: Size) -> Self {
        Self {
            model,
            panel,
            board: panel,
            wiring: Wiring::rows(panel.width as u16, panel.height as u16).serpentine(),
            order: ColorOrder::Grb,
            light: Light { brightness: None, cap: crate::Cap::Safe },
            delay_ms: 125,
            frames_per_generation: 1,
            hold: None,
            change_over: None,
            allows_flashes: false,
            theme: None,
            spectrum: None,
            ages: false,
            rule: AnyRule::LIFE,
            edges: Edges::Wrap,
            programme: programmes::SOUPS,
        }
    }

    /// Milliseconds from one frame to the next. With no delay, that is 10.
    pub fn frame_ms(&self) -> u32 {
        frame_ms(self.delay_ms, self.frames_per_generation)
    }
}

/// [`Config::frame_ms`], before there is a config.
pub fn frame_ms(delay_ms: u32, frames_per_generation: u8) -> u32 {
    if delay_ms == 0 { 10 } else { delay_ms.div_ceil(frames_per_generation.max(1).into()) }
}
