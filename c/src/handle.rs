//! What a `life_wall *` points to.

use core::iter::repeat;
use core::mem::MaybeUninit;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life_wall::stored::{Stored, StoredError};
use embedded_life_wall::{Colors, Config, Family, Light, Memory, TestPicture, Wall};

use crate::error::*;
use crate::player::{Player, Sink, fill, out_of_line, send_area};

/// What `malloc` gives on every chip.
const ALIGNMENT: usize = 4;

/// A wall that is playing.
pub struct Handle {
    pub(crate) config: Config<'static>,
    pub(crate) player: &'static mut dyn Player,
    pub(crate) error: Error,
    light: Light,
    /// The caller's screen holds the last frame.
    is_on_screen: bool,
}

// Out of line, so that its stack is not added to that of checking.
#[inline(never)]
pub fn read_config(bytes: &'static [u8]) -> Result<Config<'static>, Error> {
    let stored = Stored::open(bytes).map_err(|error| match error {
        StoredError::Missing | StoredError::Damaged => LIFE_ERROR_DAMAGED,
        StoredError::UnknownVersion(_) => LIFE_ERROR_OTHER_RELEASE,
    })?;
    stored.config().ok_or(LIFE_ERROR_OTHER_RELEASE)
}

/// With no panel, colours are sent as they are.
fn colors_of(config: &Config<'_>) -> Colors {
    config.display.map_or(Colors::Leds, |panel| panel.colors())
}

impl Handle {
    pub(crate) fn bytes_needed(config: &Config<'_>) -> usize {
        let of_wall = match colors_of(config) {
            Colors::Mono | Colors::Red => Wall::<BinaryColor>::bytes_needed(config),
            Colors::Rgb565 => Wall::<Rgb565>::bytes_needed(config),
            Colors::Grey | Colors::Leds => Wall::<Rgb888>::bytes_needed(config),
        };
        of_wall.saturating_add(align_of::<Self>() + size_of::<Self>())
    }

    pub(crate) fn check_memory(
        address: usize,
        bytes: usize,
        config: &Config<'_>,
    ) -> Result<(), Error> {
        match address {
            0 => Err(LIFE_ERROR_NULL),
            _ if !address.is_multiple_of(ALIGNMENT) => Err(LIFE_ERROR_MISALIGNED),
            _ if bytes < Self::bytes_needed(config) => Err(LIFE_ERROR_SHORT_MEMORY),
            _ => Ok(()),
        }
    }

    pub(crate) fn open(
        config: &Config<'static>,
        seed: u32,
        memory: &'static mut [MaybeUninit<u8>],
    ) -> Option<&'static mut Self> {
        let mut memory = Memory(memory);
        let place = memory.take(1)?.first_mut()?;
        let seed = config.seed.unwrap_or(seed.into());
        let player: &mut dyn Player = match colors_of(config) {
            Colors::Mono | Colors::Red => Wall::<BinaryColor>::open(config, seed, memory.0).ok()?,
            Colors::Rgb565 => Wall::<Rgb565>::open(config, seed, memory.0).ok()?,
            Colors::Grey | Colors::Leds => Wall::<Rgb888>::open(config, seed, memory.0).ok()?,
        };
        Some(out_of_line(|| {
            place.write(Self {
                config: *config,
                player,
                error: LIFE_OK,
                light: config.light(),
                is_on_screen: false,
            })
        }))
    }

    /// Notes how it went, and turns an error into a length of 0.
    pub(crate) fn attempt(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<usize, Error>,
    ) -> usize {
        let outcome = write(self);
        self.error = outcome.err().unwrap_or(LIFE_OK);
        outcome.unwrap_or(0)
    }

    pub(crate) fn set_brightness(&mut self, brightness: u8) {
        self.light.brightness = Some(brightness);
        self.player.set_lighting(self.light.lighting(self.config.panel()));
    }

    fn test_picture(&self) -> Option<TestPicture> {
        self.config
            .test_picture
            .then(|| TestPicture::new(&self.config, self.light.lighting(self.config.panel())))
    }

    pub(crate) fn draw_changes(&mut self, sink: Sink<'_>) {
        let panel = self.config.panel();
        let whole = Rectangle::new(Point::zero(), panel.size);
        if let Some(picture) = self.test_picture() {
            return send_area(
                whole,
                &mut whole.points().map(|point| picture.color_at(point)),
                sink,
            );
        }
        let is_whole = !core::mem::replace(&mut self.is_on_screen, true);
        if is_whole && self.config.board() != panel.size {
            // A frame covers only the board, which may leave a margin.
            let is_paper = panel.family() == Family::Epaper;
            let theme =
                self.config.theme.map_or(panel.model.spec().theme.theme(), |chosen| chosen.theme());
            send_area(whole, &mut repeat(if is_paper { theme.dead } else { Rgb888::BLACK }), sink);
        }
        self.player.draw(is_whole, sink);
    }

    pub(crate) fn write_rows(&mut self, room: &mut [u8]) -> Result<usize, Error> {
        let panel = self.config.panel();
        let frame = room
            .get_mut(..(panel.pixels() as usize).saturating_mul(3))
            .ok_or(LIFE_ERROR_SHORT_BUFFER)?;
        self.is_on_screen = false;
        self.draw_changes(&mut |Point { x, y }, run| {
            frame[3 * (y as usize * panel.size.width as usize + x as usize)..][..run.len()]
                .copy_from_slice(run);
        });
        self.is_on_screen = false;
        Ok(frame.len())
    }

    pub(crate) fn write_strip(&mut self, room: &mut [u8]) -> Result<usize, Error> {
        if self.config.chain().is_some() { self.write_chain(room) } else { self.write_rows(room) }
    }

    #[inline(never)]
    fn write_chain(&mut self, room: &mut [u8]) -> Result<usize, Error> {
        let config = &self.config;
        let leds = config.panel().pixels() + config.skipped_leds();
        let leds =
            room.as_chunks_mut().0.get_mut(..leds as usize).ok_or(LIFE_ERROR_SHORT_BUFFER)?;
        let mut write = |colors: &mut dyn Iterator<Item = Rgb888>| match config.skipped_leds() {
            0 => fill(leds, colors),
            _ => fill(leds, &mut config.with_skipped(colors, Rgb888::BLACK)),
        };
        match self.test_picture() {
            Some(picture) => {
                write(&mut config.wiring().points().map(|point| picture.color_at(point)))
            }
            None => self.player.strip(config, &mut write),
        }
        self.is_on_screen = false;
        Ok(size_of_val(leds))
    }
}
