//! A picture of a universe, which can follow it from one generation to the next.

use anyhow::Result;
use embedded_graphics::mono_font::{MonoFont, ascii::FONT_9X15};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::draw::{Caption, Lighting};
use embedded_life_plane::Area;
use embedded_life_wall::Family;

use super::image::Indexed;
use crate::panels::{glow::Glass, player::PreviewPlayer, show::PreviewShow};
use crate::settings::look::Look;
use crate::settings::size::BoardSize;
use crate::universe::Universe;

const MAX_PIXELS: u64 = 1 << 26;
/// A GIF holds its size in 16 bits.
const MAX_SIDE: u32 = u16::MAX as u32;
/// With no `--scale`, a picture is about this wide or tall.
const DEFAULT_SIDE: u32 = 640;
const MAX_DEFAULT_SCALE: u32 = 20;
/// The smallest matrices would be lost at that.
const MAX_DEFAULT_LED_SCALE: u32 = 32;

/// A part that is larger than this is zoomed out.
const MAX_PART_SIDE: u64 = 2048;

const FONT: &MonoFont<'_> = &FONT_9X15;
const CAPTION_MARGIN: u32 = 5;
const CAPTION_SIZE: Size = Size::new(200, FONT.character_size.height + 2 * CAPTION_MARGIN);

/// What is asked of a picture.
#[derive(Clone, Copy)]
pub struct Framing {
    pub look: Look,
    pub scale: Option<u32>,
    pub wants_caption: bool,
    /// The cells to show, zoomed out if they are many. With none it shows them all, at full size.
    pub part: Option<Area>,
}

/// The plan of a picture that is within the limits.
#[derive(Clone, Copy)]
pub struct Layout {
    look: Look,
    frame: Area,
    /// The frame again, if there may be cells outside it. The caption does not count those.
    part: Option<Area>,
    /// The frame, where a cell stands for a square of 2^`shrink` a side.
    board: BoardSize,
    shrink: u32,
    scale: u32,
    size: Size,
    has_caption: bool,
}

impl Layout {
    /// A panel shows only what its firmware would draw, so it gets no caption.
    pub fn new(
        frame: Area,
        Framing { look, scale, wants_caption, part }: Framing,
    ) -> Result<Self, String> {
        let crowding = part.map_or(1, |part| part.width.max(part.height).div_ceil(MAX_PART_SIDE));
        let shrink = crowding.next_power_of_two().ilog2();
        let shrunk = Area {
            width: frame.width.div_ceil(1 << shrink),
            height: frame.height.div_ceil(1 << shrink),
            ..frame
        };
        let board =
            BoardSize::of_area(shrunk).map_err(|why| format!("too large for a picture: {why}"))?;
        let subject = look.subject(board);
        let is_small_matrix = look
            .panel
            .is_some_and(|panel| matches!(panel.family(), Family::Strip | Family::Microbit));
        let most = if is_small_matrix { MAX_DEFAULT_LED_SCALE } else { MAX_DEFAULT_SCALE };
        let most = if shrink > 0 { 1 } else { most };
        let scale =
            scale.unwrap_or((DEFAULT_SIDE / subject.width.max(subject.height)).clamp(1, most));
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
        Ok(Self { look, frame, part, board, shrink, scale, size, has_caption })
    }

    fn corner(&self) -> Point {
        let left = (self.size.width - self.look.subject(self.board).width * self.scale) / 2;
        Point::new(left as i32, 0)
    }
}

/// What draws the cells.
enum Source {
    Player(Box<PreviewPlayer<Rgb888>>),
    Show(Box<PreviewShow>),
    /// Zoomed out, each pixel shows how full its square is.
    Densities,
}

pub struct Scene {
    pub universe: Universe,
    layout: Layout,
    source: Source,
    display: SimulatorDisplay<Rgb888>,
}

impl Scene {
    /// With a `show`, that plays in place of `universe`.
    pub fn new(universe: Universe, show: Option<PreviewShow>, layout: Layout) -> Result<Self> {
        let Layout { look, board, scale, size, frame, .. } = layout;
        let source = match show {
            Some(mut show) => {
                show.arrange(look, layout.corner(), scale);
                Source::Show(Box::new(show))
            }
            None if layout.shrink > 0 => Source::Densities,
            None => {
                let style = look.style(board, layout.corner(), scale);
                Source::Player(Box::new(PreviewPlayer::new(&universe, frame, style, look)?))
            }
        };
        let display = match look.panel {
            Some(panel) => SimulatorDisplay::with_default_color(panel.size, look.blank()),
            None => SimulatorDisplay::with_default_color(size, look.theme().gap),
        };
        let mut scene = Self { universe, layout, source, display };
        scene.draw()?;
        Ok(scene)
    }

    pub fn advance(&mut self) -> Result<()> {
        match &mut self.source {
            Source::Player(player) => {
                self.universe.step()?;
                player.follow(&self.universe);
            }
            Source::Densities => self.universe.step()?,
            Source::Show(show) => {
                show.advance();
            }
        }
        self.draw()
    }

    fn draw(&mut self) -> Result<()> {
        match &mut self.source {
            Source::Player(preview) => preview.player.draw(&mut self.display)?,
            Source::Densities => {
                let Layout { look, frame, board, shrink, .. } = self.layout;
                let (x, y) = self.universe.square_at(frame.x, frame.y, shrink);
                let shades = look.density_shades();
                let colors = self
                    .universe
                    .densities(x, y, board.pixels(), shrink)
                    .into_iter()
                    .map(|level| shades[usize::from(level)]);
                self.display.fill_contiguous(
                    &Rectangle::new(self.layout.corner(), board.pixels()),
                    colors,
                )?;
            }
            Source::Show(show) => {
                show.draw(&mut self.display);
                self.universe = show.universe(&self.universe)?;
            }
        }
        if self.layout.has_caption {
            let Size { width, height } = self.layout.size;
            let theme = self.layout.look.theme();
            let corner = Point::zero()
                + Size::new(CAPTION_MARGIN, height - CAPTION_SIZE.height + CAPTION_MARGIN);
            let caption =
                Caption::new(corner, width - CAPTION_MARGIN, FONT, theme.alive, theme.gap);
            let population = match self.layout.part {
                Some(part) => self.universe.clip(part)?.census().population,
                None => self.universe.population(),
            };
            let population = population.min(usize::MAX as u128) as usize;
            caption.draw(self.universe.generation(), population, &mut self.display)?;
        }
        Ok(())
    }

    /// What the display shows: red, green and blue, row by row.
    pub fn bytes(&self) -> Vec<u8> {
        let colors =
            self.display.bounding_box().points().map(|point| self.display.get_pixel(point));
        let lighting = Lighting::new(u8::MAX).with_duty(self.layout.look.duty());
        colors
            .map(|color| lighting.under_duty(color))
            .flat_map(|color| [color.r(), color.g(), color.b()])
            .collect()
    }

    pub fn picture(&self) -> Indexed {
        let Layout { look, scale, size, .. } = self.layout;
        match look.panel {
            Some(panel) => {
                let glass = Glass::new(panel, look);
                let seen = glass.light_up(&self.display);
                Indexed::new(size, |point| glass.magnified(&seen, scale, point))
            }
            None => Indexed::new(size, |point| self.display.get_pixel(point)),
        }
    }
}
