//! The memory, bus traffic and current that a board costs on a panel.
//!
//! A [`Trial`] plays the board through the core's own frames, and counts what a driver would send
//! for each. The result is plain numbers, which [`report`](super::report) puts into words.

use anyhow::{Context, Result};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life::draw::{Frame, ShowColor};
use embedded_life::rule::AnyRule;
use embedded_life::{Board, Grid, Player, Rule, Show, board::CellKind};

use super::player::{HUE_BITS, PreviewPlayer};
use super::{show, supply, traffic};
use crate::config::{Config, acts::Needs};
use crate::settings::look::AGE_BITS;
use crate::settings::panel::Panel;
use crate::settings::size::{BoardSize, Cells};
use crate::universe::border::BorderContact;
use crate::universe::{Universe, generator};
use embedded_life_wall::{Light, Model, Wall};

const I2C_HZ: u32 = 400_000;
const SPI_HZ: u32 = 31_250_000;
/// From its datasheet.
const ILI9341_HZ: u32 = 10_000_000;
const WS2812_HZ: u32 = 800_000;

/// What to measure.
pub struct Trial<'a> {
    pub universe: &'a Universe,
    pub panel: Panel,
    pub config: &'a Config,
    pub generations: u64,
    pub bus_hz: Option<u32>,
    /// The config's show plays in place of the universe, and `generations` counts its frames.
    pub is_show: bool,
}

pub struct Budget {
    pub panel: Panel,
    pub board: BoardSize,
    pub cell_pixels: u32,
    pub seed: Option<u64>,
    pub generations: u64,
    pub is_show: bool,
    pub light: Light,
    pub memory: Memory,
    /// `None` where there is no driver to check a count against.
    pub bus: Option<Bus>,
    /// Bytes a frame, through the driver's usual mode.
    pub frames: Option<Costs>,
    /// Bytes a frame by the page path.
    pub pages: Option<Costs>,
    pub current: Option<Current>,
    /// The supply that makes its show look good, in mA.
    pub advised_supply: Option<u32>,
    pub is_overclocked: bool,
    pub border_contact: Option<BorderContact>,
}

/// In bytes. Those of the player and the show are upper bounds.
pub struct Memory {
    pub board: usize,
    pub player: usize,
    pub show: usize,
    pub player_boards: usize,
    pub show_boards: usize,
}

/// What lit LEDs draw, in mA.
#[derive(Clone, Copy)]
pub struct Current {
    pub mean: f64,
    /// No frame passes this.
    pub bound: u32,
    /// The share of the frames that the cap dimmed.
    pub capped: f64,
}

/// Of the frames that follow the first, whole one.
#[derive(Clone, Copy)]
pub struct Costs {
    pub mean: f64,
    pub worst: u32,
    /// The share of them that a cap dimmed.
    pub capped: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BusKind {
    I2c,
    Spi,
    OneWire,
}

#[derive(Clone, Copy)]
pub struct Bus {
    pub kind: BusKind,
    pub hz: u32,
    /// The bytes that cover the whole panel.
    pub full_frame: u32,
}

impl Bus {
    /// The most frames of this size that it can carry in a second. Infinite for empty ones.
    pub fn frame_rate(self, bytes: f64) -> f64 {
        // I2C follows each byte with an acknowledgement.
        let clocks_a_byte = if self.kind == BusKind::I2c { 9.0 } else { 8.0 };
        f64::from(self.hz) / (bytes * clocks_a_byte)
    }
}

impl Trial<'_> {
    pub fn measure(&self) -> Result<Budget> {
        let cells = self.universe.board().context("a panel needs a bounded board")?;
        let board = BoardSize::of(cells);
        let (_, cell_pixels) = self.panel.placement(board);
        let bus = self.bus();
        let mut budget = Budget {
            panel: self.panel,
            board,
            cell_pixels,
            seed: if self.is_show { self.config.seed } else { self.universe.seed },
            generations: self.generations,
            is_show: self.is_show,
            light: self.config.look().light,
            memory: self.memory(cells)?,
            bus,
            frames: None,
            pages: None,
            current: None,
            advised_supply: None,
            is_overclocked: self.panel.model == Model::Ili9341
                && bus.is_some_and(|bus| bus.hz > ILI9341_HZ),
            border_contact: None,
        };
        let contact = &mut budget.border_contact;
        match self.panel.model {
            Model::Ssd1306 => {
                let flushed = |frame: &Frame<'_, _, BinaryColor>| {
                    traffic::ssd1306_buffered(frame.dirty_box())
                };
                budget.frames = Some(self.costs(flushed, contact)?);
                budget.pages = Some(self.costs(traffic::ssd1306_pages, contact)?);
            }
            Model::St7789 | Model::Ili9341 => {
                let sent = |frame: &Frame<'_, _, Rgb565>| {
                    traffic::mipi(frame.patches().map(|patch| patch.area()))
                };
                budget.frames = Some(self.costs(sent, contact)?);
            }
            Model::Ws2812 | Model::Hub75 => {
                budget.current = self.current(self.costs(summed_channels, contact)?);
                if self.is_show {
                    budget.advised_supply = supply::advised_milliamps(self.config)?;
                }
            }
            Model::Ssd0323 | Model::Max7219 | Model::Microbit | Model::Epaper => {}
        }
        Ok(budget)
    }

    fn whole_panel(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.panel.size)
    }

    fn bus(&self) -> Option<Bus> {
        let whole = self.whole_panel();
        let (kind, default_hz, full_frame) = match self.panel.model {
            Model::Ssd1306 => (BusKind::I2c, I2C_HZ, traffic::ssd1306_buffered(Some(whole))),
            Model::St7789 => (BusKind::Spi, SPI_HZ, traffic::mipi([whole].into_iter())),
            Model::Ili9341 => (BusKind::Spi, ILI9341_HZ, traffic::mipi([whole].into_iter())),
            Model::Ws2812 => {
                (BusKind::OneWire, WS2812_HZ, 3 * whole.size.width * whole.size.height)
            }
            _ => return None,
        };
        Some(Bus { kind, hz: self.bus_hz.unwrap_or(default_hz), full_frame })
    }

    fn current(&self, channels: Costs) -> Option<Current> {
        let Panel { model, size } = self.panel;
        let mean = channels.mean / 255.0 * f64::from(model.channel_microamps(size)?) / 1000.0;
        let bound = self.config.look().light.worst_milliamps(model, size)?;
        Some(Current { mean: mean.round(), bound, capped: channels.capped })
    }

    fn memory(&self, cells: &Cells) -> Result<Memory> {
        let board = size_of_val(cells.words());
        let Needs { states, has_table, has_hues, has_ages } =
            self.config.needs_for(self.universe, self.is_show)?;
        let state_bits = if states > 2 { states.ilog2() as usize } else { 0 };
        let age_bits = if has_ages { AGE_BITS } else { 0 };
        let hue_bits = if has_hues { HUE_BITS } else { 0 };
        let player_boards = 2 + 2 * state_bits + age_bits + hue_bits;
        let show_boards = player_boards + 1 + state_bits;
        // What each takes besides its boards, as laid out on this machine. That is no tighter than
        // on a 32-bit chip.
        type Tiny = Grid<32, 1>;
        let (player, show) = if states == 2 && !has_table {
            (size_of::<Player<Tiny, Rgb888>>(), size_of::<Show<Tiny, Rgb888>>())
        } else {
            (
                size_of::<Player<Tiny, Rgb888, 0, CellKind<AnyRule, 2>>>(),
                size_of::<Wall<Tiny, Rgb888, CellKind<AnyRule, 2>>>()
                    - AGE_BITS * size_of::<Tiny>(),
            )
        };
        // Each hue has a palette of its own.
        type WithHues = Player<Tiny, Rgb888, 0, CellKind<Rule, 2, 16>>;
        let palettes = size_of::<WithHues>()
            - size_of::<Player<Tiny, Rgb888>>()
            - HUE_BITS * size_of::<Tiny>();
        let palettes = if has_hues { palettes } else { 0 };
        // Boards of an odd number of words may leave a gap after the player's, and after the show's.
        let gap = 2 * align_of::<u64>();
        let player_extra = player - 2 * size_of::<Tiny>() + palettes + gap;
        let show_extra = show - 3 * size_of::<Tiny>() + palettes + gap;
        Ok(Memory {
            show_boards,
            board,
            player: player_boards * board + player_extra,
            show: show_boards * board + show_extra,
            player_boards,
        })
    }

    /// Plays the board or the show, and adds up the `cost` of each frame.
    fn costs<C: ShowColor>(
        &self,
        cost: impl Fn(&Frame<'_, Cells, C>) -> u32,
        contact: &mut Option<BorderContact>,
    ) -> Result<Costs> {
        let mut total = 0.0;
        let mut worst = 0;
        let mut send = |frame: Frame<'_, Cells, C>| {
            let cost = cost(&frame);
            frame.finish();
            total += f64::from(cost);
            worst = cost.max(worst);
        };
        let mut capped = 0;
        if self.is_show {
            self.play_show(&mut send, &mut capped)?;
        } else {
            *contact = self.play_board(&mut send, &mut capped)?;
        }
        let frames = self.generations as f64;
        Ok(Costs { mean: total / frames, worst, capped: capped as f64 / frames })
    }

    fn play_show<C: ShowColor>(
        &self,
        send: &mut dyn FnMut(Frame<'_, Cells, C>),
        capped: &mut u64,
    ) -> Result<()> {
        let mut wall = show::start(self.config)?;
        wall.begin_frame().finish();
        for _ in 0..self.generations {
            wall.advance();
            send(wall.begin_frame());
            *capped += u64::from(wall.show().player().is_capped());
        }
        Ok(())
    }

    fn play_board<C: ShowColor>(
        &self,
        send: &mut dyn FnMut(Frame<'_, Cells, C>),
        capped: &mut u64,
    ) -> Result<Option<BorderContact>> {
        let look = self.config.look();
        let mut universe = self.universe.clone();
        let area = universe.frame_for(None);
        let style = self.panel.arrange(look.colors(), universe.home_size());
        let mut preview = PreviewPlayer::new(&universe, area, style, look)?;
        preview.player.set_lighting(look.light.lighting(self.panel.model, self.panel.size));
        preview.player.set_edges(universe.border().edges().unwrap_or_default());
        preview.player.begin_frame(self.whole_panel(), &mut generator(0)).finish();
        // The player steps by itself, as on a chip. The universe only keeps an eye on the border.
        universe.set_inheriting(false);
        for _ in 0..self.generations {
            universe.step()?;
            preview.player.step();
            send(preview.player.begin_frame(self.whole_panel(), &mut generator(0)));
            *capped += u64::from(preview.player.is_capped());
        }
        Ok(universe.border_contact())
    }
}

pub(super) fn summed_channels(frame: &Frame<'_, Cells, Rgb888>) -> u32 {
    let sum = |color: Rgb888| u32::from(color.r()) + u32::from(color.g()) + u32::from(color.b());
    frame.picture().pixels().map(|Pixel(_, color)| sum(color)).sum()
}
