//! The memory, bus traffic and current that a board costs on a panel.
//!
//! A [`Trial`] plays the board through the core's own frames, and counts what a driver would send
//! for each. The result is plain numbers, which [`report`](super::report) puts into words.

use anyhow::{Context, Result};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life::draw::{Frame, ShowColor};
use embedded_life_wall::{Family, Light, Panel};

use super::memory::Ram;
use super::player::PreviewPlayer;
use super::traffic::{self, Traffic};
use super::{show, supply};
use crate::config::Checked;
use crate::settings::size::{BoardSize, Cells};
use crate::universe::border::BorderContact;
use crate::universe::{Universe, generator};

/// What to measure.
pub struct Trial<'a> {
    /// With none, the config's show plays, and `generations` counts its frames.
    pub universe: Option<&'a Universe>,
    pub config: &'a Checked,
    pub seed: Option<u64>,
    pub generations: u64,
    pub bus_hz: Option<u32>,
}

pub struct Budget {
    pub panel: Panel,
    pub board: BoardSize,
    pub cell_pixels: u32,
    pub seed: Option<u64>,
    pub generations: u64,
    pub is_show: bool,
    pub light: Light,
    pub memory: Ram,
    /// `None` where there is no driver to check a count against.
    pub traffic: Option<Traffic>,
    /// Bytes a frame, through the driver's usual mode.
    pub frames: Option<Costs>,
    /// Bytes a frame by the page path.
    pub pages: Option<Costs>,
    pub current: Option<Current>,
    /// The supply that makes its show look good, in mA.
    pub advised_supply: Option<u32>,
    pub border_contact: Option<BorderContact>,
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

impl Trial<'_> {
    pub fn measure(&self) -> Result<Budget> {
        let (config, panel) = (self.config.config(), self.panel());
        let board = match self.universe {
            Some(universe) => {
                BoardSize::of(universe.board().context("a panel needs a bounded board")?)
            }
            None => self.config.board(),
        };
        let mut traffic = Traffic::of(config);
        if let Some(Traffic { bus, .. }) = &mut traffic {
            bus.hz = self.bus_hz.unwrap_or(bus.hz);
        }
        let mut budget = Budget {
            panel,
            board,
            cell_pixels: panel.placement(board.pixels()).1,
            seed: self.seed,
            generations: self.generations,
            is_show: self.universe.is_none(),
            light: config.light(),
            memory: Ram::of(self.config, board, self.universe.map(Universe::rule)),
            traffic,
            frames: None,
            pages: None,
            current: None,
            advised_supply: None,
            border_contact: None,
        };
        let contact = &mut budget.border_contact;
        let bound = budget.light.worst_milliamps(panel).unwrap_or(0);
        let mut current = |mean: f64, capped| {
            budget.current = Some(Current { mean: mean.round(), bound, capped })
        };
        match panel.family() {
            Family::Oled => {
                let flushed = |frame: &Frame<'_, _, BinaryColor>| {
                    traffic::ssd1306_buffered(frame.dirty_box())
                };
                budget.frames = Some(self.costs(flushed, contact)?);
                budget.pages = Some(self.costs(traffic::ssd1306_pages, contact)?);
            }
            Family::Tft => {
                let sent = |frame: &Frame<'_, _, Rgb565>| {
                    traffic::mipi(frame.patches().map(|patch| patch.area()))
                };
                budget.frames = Some(self.costs(sent, contact)?);
            }
            Family::Strip | Family::Hub75 => {
                let channels = self.costs(summed_channels, contact)?;
                let milliamps = f64::from(panel.channel_microamps().unwrap_or(0)) / 1000.0;
                current(channels.mean / 255.0 * milliamps, channels.capped);
            }
            Family::Max7219 => {
                let lit = |frame: &Frame<'_, _, BinaryColor>| {
                    frame.picture().pixels().filter(|pixel| pixel.1.is_on()).count() as u32
                };
                let share = self.costs(lit, contact)?.mean / f64::from(panel.pixels());
                current(share * f64::from(bound), 0.0);
            }
            Family::GreyOled | Family::Microbit | Family::Epaper => {}
        }
        if budget.is_show {
            budget.advised_supply = supply::advised_milliamps(self.config)?;
        }
        Ok(budget)
    }

    fn panel(&self) -> Panel {
        self.config.config().panel()
    }

    fn whole_panel(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.panel().size)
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
        match self.universe {
            Some(universe) => {
                *contact = self.play_board(universe.clone(), &mut send, &mut capped)?
            }
            None => self.play_show(&mut send, &mut capped)?,
        }
        let frames = self.generations as f64;
        Ok(Costs { mean: total / frames, worst, capped: capped as f64 / frames })
    }

    fn play_show<C: ShowColor>(
        &self,
        send: &mut dyn FnMut(Frame<'_, Cells, C>),
        capped: &mut u64,
    ) -> Result<()> {
        let mut wall = show::start(self.config, self.config.config(), self.seed.unwrap_or(0))?;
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
        mut universe: Universe,
        send: &mut dyn FnMut(Frame<'_, Cells, C>),
        capped: &mut u64,
    ) -> Result<Option<BorderContact>> {
        let look = self.config.look();
        let area = universe.frame_for(None);
        let style = self.panel().arrange(look.colors(), universe.home_size().pixels());
        let mut preview = PreviewPlayer::new(&universe, area, style, look)?;
        preview.player.set_lighting(look.light.lighting(self.panel()));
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
