//! PNG and GIF files.

use std::collections::HashMap;
use std::io::Write;

use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life_wall::FlashGuard;

use crate::panels::level::level_of;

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
    guard: Option<FlashGuard>,
    /// When the next frame goes up.
    now_ms: u64,
}

impl<'a> GifWriter<'a> {
    /// Browsers show anything faster as slow.
    const MIN_CENTISECONDS: u16 = 2;

    pub fn start(
        out: &'a mut dyn Write,
        first: Indexed,
        delay_ms: u32,
        guard: Option<FlashGuard>,
    ) -> Result<Self> {
        let Size { width, height } = first.size;
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let centiseconds = u16::try_from(delay_ms.saturating_add(5) / 10).unwrap_or(u16::MAX);
        let mut writer = Self {
            encoder,
            centiseconds: centiseconds.max(Self::MIN_CENTISECONDS),
            guard,
            now_ms: 0,
        };
        writer.add_frame(first)?;
        Ok(writer)
    }

    pub fn add_frame(&mut self, Indexed { size, palette, indices }: Indexed) -> Result<()> {
        let color_at = |Point { x, y }| {
            let index = indices[y as usize * size.width as usize + x as usize];
            let [red, green, blue] = palette.as_chunks().0[usize::from(index)];
            Rgb888::new(red, green, blue)
        };
        let hold_until = self
            .guard
            .as_mut()
            .map_or(0, |guard| guard.show(level_of(size, color_at), self.now_ms));
        let centiseconds =
            self.centiseconds.max(hold_until.saturating_sub(self.now_ms).div_ceil(10) as u16);
        self.now_ms += 10 * u64::from(centiseconds);

        let (width, height) = (size.width as u16, size.height as u16);
        let mut frame = gif::Frame::from_palette_pixels(width, height, indices, palette, None);
        frame.delay = centiseconds;
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner()?;
        Ok(())
    }
}
