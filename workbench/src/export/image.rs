//! PNG and GIF files.

use std::collections::HashMap;
use std::io::Write;

use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::draw::{Level, Meter};
use embedded_life_wall::FlashGuard;

/// A picture as indices into a palette. A theme and its fades come to few colours.
pub struct Indexed {
    size: Size,
    palette: Vec<u8>,
    indices: Vec<u8>,
}

impl Indexed {
    pub fn new(size: Size, color_at: impl Fn(Point) -> Rgb888) -> Self {
        // With too many colours, their lowest bits go. Two bits a channel always fit.
        let mut attempts = (0..=6).map(|bits| Self::keeping(0xff << bits, size, &color_at));
        attempts.find_map(|indexed| indexed).expect("64 colours fit a palette")
    }

    /// Keeps the bits of each channel that are in `mask`. `None` if that leaves over 256 colours.
    fn keeping(mask: u8, size: Size, color_at: &impl Fn(Point) -> Rgb888) -> Option<Self> {
        let mut palette = Vec::new();
        let mut known = HashMap::new();
        let mut last = None;
        let mut indices = Vec::with_capacity(size.width as usize * size.height as usize);
        for y in 0..size.height as i32 {
            for x in 0..size.width as i32 {
                let color = color_at(Point::new(x, y));
                let color = [color.r() & mask, color.g() & mask, color.b() & mask];
                let index = match last {
                    Some((same, index)) if same == color => index,
                    _ => *known.entry(color).or_insert_with(|| {
                        palette.extend(color);
                        palette.len() / 3 - 1
                    }),
                };
                last = Some((color, index));
                indices.push(u8::try_from(index).ok()?);
            }
        }
        Some(Self { size, palette, indices })
    }

    fn level(&self) -> Level {
        let mut counts = [0; 256];
        self.indices.iter().for_each(|&index| counts[usize::from(index)] += 1);
        let mut meter = Meter::default();
        for (&[red, green, blue], count) in self.palette.as_chunks().0.iter().zip(counts) {
            meter.add(Rgb888::new(red, green, blue), count);
        }
        meter.level()
    }

    pub fn write_png(self, out: &mut dyn Write) -> Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.indices)?;
        Ok(writer.finish()?)
    }
}

/// A looping animation that is written as it is played.
pub struct GifWriter<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    centiseconds: u16,
    /// It is written once it is known whether it is the last.
    latest: Indexed,
    timing: Option<Timing>,
}

impl<'a> GifWriter<'a> {
    /// Browsers show anything faster as slow.
    const MIN_CENTISECONDS: u16 = 2;

    pub fn start(
        out: &'a mut dyn Write,
        first: Indexed,
        delay_ms: u32,
        allows_flashes: bool,
    ) -> Result<Self> {
        let Size { width, height } = first.size;
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let centiseconds = u16::try_from(delay_ms.saturating_add(5) / 10).unwrap_or(u16::MAX);
        let centiseconds = centiseconds.max(Self::MIN_CENTISECONDS);
        let timing = (!allows_flashes).then(Timing::default);
        Ok(Self { encoder, centiseconds, latest: first, timing })
    }

    pub fn add_frame(&mut self, picture: Indexed) -> Result<()> {
        let before = std::mem::replace(&mut self.latest, picture);
        let least = self.centiseconds;
        let delay = self.timing.as_mut().map_or(least, |timing| timing.add(before.level(), least));
        write_frame(&mut self.encoder, before, delay)
    }

    pub fn finish(mut self) -> Result<()> {
        let least = self.centiseconds;
        let delay = self.timing.map_or(least, |timing| timing.add_last(self.latest.level(), least));
        write_frame(&mut self.encoder, self.latest, delay)?;
        self.encoder.into_inner()?;
        Ok(())
    }
}

fn write_frame(
    encoder: &mut gif::Encoder<&mut dyn Write>,
    Indexed { size, palette, indices }: Indexed,
    centiseconds: u16,
) -> Result<()> {
    let (width, height) = (size.width as u16, size.height as u16);
    let mut frame = gif::Frame::from_palette_pixels(width, height, indices, palette, None);
    frame.delay = centiseconds;
    Ok(encoder.write_frame(&frame)?)
}

/// The delays that keep a loop from flashing. They are in centiseconds.
#[derive(Default)]
struct Timing {
    guard: FlashGuard,
    /// When the next frame goes up.
    now_ms: u64,
    /// The level and the delay of the first frames, which follow the last one too.
    opening: Vec<(Level, u16)>,
}

impl Timing {
    /// Whatever happened longer ago than this has no bearing on a flash.
    const MEMORY_MS: u64 = 3 * FlashGuard::LONGEST_HOLD_MS;

    fn add(&mut self, level: Level, least: u16) -> u16 {
        let hold_ms = self.guard.show(level, self.now_ms).saturating_sub(self.now_ms);
        let delay = least.max(hold_ms.div_ceil(10) as u16);
        if self.now_ms < Self::MEMORY_MS {
            self.opening.push((level, delay));
        }
        self.now_ms += 10 * u64::from(delay);
        delay
    }

    /// The last frame stays until the loop can start again.
    fn add_last(mut self, level: Level, least: u16) -> u16 {
        let is_in_opening = self.now_ms < Self::MEMORY_MS;
        let first_try = self.add(level, least);
        let most = FlashGuard::LONGEST_HOLD_MS.div_ceil(10) as u16;
        let mut tries = first_try..most;
        let delay = tries.find(|&delay| {
            if is_in_opening {
                *self.opening.last_mut().expect("it was just added") = (level, delay);
            }
            self.can_loop_at(self.now_ms + 10 * u64::from(delay - first_try))
        });
        delay.unwrap_or(most.max(first_try))
    }

    fn can_loop_at(&self, start_ms: u64) -> bool {
        let (mut guard, mut now) = (self.guard.clone(), start_ms);
        for &(level, delay) in self.opening.iter().cycle() {
            let hold_until = guard.show(level, now);
            now += 10 * u64::from(delay);
            if now < hold_until || now >= start_ms + Self::MEMORY_MS {
                return now >= hold_until;
            }
        }
        true
    }
}
