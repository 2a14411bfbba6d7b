//! PNG and GIF pictures of a board.

use std::io::Write;

use anyhow::{Context, Result};
use embedded_graphics::mono_font::{MonoFont, ascii::FONT_9X15};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::{Board, Caption};

use crate::look::{DesktopPlayer, Look};
use crate::size::BoardSize;
use crate::world::{World, generator};

const MAX_PIXELS: u64 = 1 << 26;
/// A GIF holds its size in 16 bits.
const MAX_SIDE: u32 = u16::MAX as u32;
/// With no `--scale`, a picture is about this wide or tall.
const USUAL_SIDE: u32 = 640;
const MAX_USUAL_SCALE: u32 = 20;

const FONT: &MonoFont<'_> = &FONT_9X15;
const CAPTION_MARGIN: u32 = 5;
const CAPTION_SIZE: Size = Size::new(200, FONT.character_size.height + 2 * CAPTION_MARGIN);

/// The plan of a picture that is within the limits.
#[derive(Clone, Copy)]
pub struct Layout {
    look: Look,
    scale: u32,
    size: Size,
    has_caption: bool,
}

impl Layout {
    /// A panel shows only what its firmware would draw, so it gets no caption.
    pub fn new(
        board: BoardSize,
        look: Look,
        scale: Option<u32>,
        wants_caption: bool,
    ) -> Result<Self, String> {
        let subject = look.subject(board);
        let scale = scale
            .unwrap_or((USUAL_SIDE / subject.width.max(subject.height)).clamp(1, MAX_USUAL_SCALE));
        let has_caption = wants_caption && look.panel.is_none();
        let mut size = subject * scale;
        if has_caption {
            size = Size::new(size.width.max(CAPTION_SIZE.width), size.height + CAPTION_SIZE.height);
        }
        let Size { width, height } = size;
        if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(format!(
                "a {width}x{height} picture is past the limit of {MAX_SIDE} pixels a side and {MAX_PIXELS} in all"
            ));
        }
        Ok(Self { look, scale, size, has_caption })
    }
}

/// A player, and the display that it draws on.
pub struct Scene {
    layout: Layout,
    player: DesktopPlayer,
    display: SimulatorDisplay<Rgb888>,
}

impl Scene {
    pub fn new(world: World, layout: Layout) -> Self {
        let style = layout.look.colors();
        Self::from_player(world.into_player(style), layout)
    }

    pub fn from_player(mut player: DesktopPlayer, layout: Layout) -> Self {
        let (Layout { look, scale, size, .. }, board) = (layout, BoardSize::of(player.board()));
        let left = (size.width - look.subject(board).width * scale) / 2;
        player.set_style(look.style(board, Point::new(left as i32, 0), scale));
        let display = match look.panel {
            Some(panel) => SimulatorDisplay::new(panel.size()),
            None => SimulatorDisplay::with_default_color(size, look.theme().gap),
        };
        let mut scene = Self { layout, player, display };
        scene.draw();
        scene
    }

    pub fn generation(&self) -> u64 {
        self.player.generation()
    }

    pub fn advance(&mut self) {
        self.player.advance(&mut generator(0));
        self.draw();
    }

    fn draw(&mut self) {
        let Ok(()) = self.player.draw(&mut self.display);
        if self.layout.has_caption {
            let (Size { width, height }, theme) = (self.layout.size, self.layout.look.theme());
            let corner = Point::zero()
                + Size::new(CAPTION_MARGIN, height - CAPTION_SIZE.height + CAPTION_MARGIN);
            let caption =
                Caption::new(corner, width - CAPTION_MARGIN, FONT, theme.alive, theme.gap);
            let Ok(()) = caption.draw(
                self.player.generation(),
                self.player.board().population(),
                &mut self.display,
            );
        }
    }

    /// The picture as indices into a palette. A theme and its fades come to few colours.
    fn indexed(&self) -> Result<(Vec<u8>, Vec<u8>)> {
        let (mut palette, mut indices) = (Vec::new(), Vec::new());
        for point in Rectangle::new(Point::zero(), self.layout.size).points() {
            let color = match self.layout.look.panel {
                Some(panel) => panel.magnified(&self.display, self.layout.scale, point),
                None => self.display.get_pixel(point),
            };
            let index = palette.iter().position(|&known| known == color).unwrap_or_else(|| {
                palette.push(color);
                palette.len() - 1
            });
            indices.push(u8::try_from(index).context("the picture has too many colours")?);
        }
        Ok((palette.iter().flat_map(|color| [color.r(), color.g(), color.b()]).collect(), indices))
    }

    pub fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let (palette, indices) = self.indexed()?;
        let mut encoder = png::Encoder::new(out, self.layout.size.width, self.layout.size.height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&indices)?;
        Ok(writer.finish()?)
    }
}

/// A looping animation that is written as it is played.
pub struct GifWriter<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    centiseconds: u16,
}

impl<'a> GifWriter<'a> {
    /// Browsers show anything faster as slow.
    const MIN_CENTISECONDS: u16 = 2;

    pub fn start(out: &'a mut dyn Write, first: &Scene, delay_ms: u32) -> Result<Self> {
        let Size { width, height } = first.layout.size;
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let centiseconds = u16::try_from(delay_ms.saturating_add(5) / 10)
            .unwrap_or(u16::MAX)
            .max(Self::MIN_CENTISECONDS);
        let mut writer = Self { encoder, centiseconds };
        writer.add_frame(first)?;
        Ok(writer)
    }

    pub fn add_frame(&mut self, scene: &Scene) -> Result<()> {
        let (Size { width, height }, (palette, indices)) = (scene.layout.size, scene.indexed()?);
        let mut frame =
            gif::Frame::from_palette_pixels(width as u16, height as u16, indices, palette, None);
        frame.delay = self.centiseconds;
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<()> {
        self.encoder.into_inner()?;
        Ok(())
    }
}
