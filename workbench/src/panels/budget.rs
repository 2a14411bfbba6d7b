//! The memory, bus traffic and current that a board costs on a panel.

use anyhow::{Context, Result};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life::{Board, Grid, Player, Show, Style, draw::Frame};
use serde_json::{Value, json};

use super::traffic;
use crate::settings::look::{AGE_BITS, Look, player_of};
use crate::settings::panel::{Model, Panel};
use crate::settings::size::{BoardSize, Cells};
use crate::universe::{Universe, start::generator};

const I2C_HZ: u32 = 400_000;
const SPI_HZ: u32 = 31_250_000;
/// From its datasheet.
const ILI9341_HZ: u32 = 10_000_000;
const WS2812_HZ: u32 = 800_000;
const CHANNEL_MILLIAMPS: u32 = 20;

/// The figures, for a program and for a person.
pub struct Budget {
    pub fields: Value,
    pub lines: Vec<(String, String)>,
    pub warnings: Vec<String>,
}

/// What to measure.
pub struct Trial<'a> {
    pub universe: &'a Universe,
    pub panel: Panel,
    pub look: Look,
    pub generations: u64,
    pub bus_hz: Option<u32>,
}

/// Of the frames that follow the first, whole one.
struct Costs {
    mean: f64,
    worst: u32,
}

struct Bus {
    hz: u32,
    cycles_a_byte: f64,
    full_frame: u32,
}

impl Trial<'_> {
    pub fn measure(&self) -> Result<Budget> {
        let cells = self.universe.board().context("a panel needs a bounded board")?;
        let mut budget = Budget { fields: json!({}), lines: Vec::new(), warnings: Vec::new() };
        self.memory(cells, &mut budget);
        let whole = Rectangle::new(Point::zero(), self.panel.size);
        match self.panel.model {
            Model::Ssd1306 => {
                let full_frame = traffic::ssd1306_buffered(Some(whole));
                let bus = self.bus("I2C", I2C_HZ, 9.0, full_frame, &mut budget);
                let colors = self.look.colors::<BinaryColor>();
                let flushed = self.costs(colors, &mut budget, |frame| {
                    traffic::ssd1306_buffered(frame.dirty_box())
                })?;
                budget.add_costs("", "frame", &flushed, &bus);
                let paged = self.costs(colors, &mut budget, traffic::ssd1306_pages)?;
                budget.add_costs("page_", "pages", &paged, &bus);
            }
            Model::St7789 | Model::Ili9341 => {
                let usual_hz = if self.panel.model == Model::Ili9341 { ILI9341_HZ } else { SPI_HZ };
                let bus =
                    self.bus("SPI", usual_hz, 8.0, traffic::mipi([whole].into_iter()), &mut budget);
                let sent = |frame: &Frame<'_, _, Rgb565>| {
                    traffic::mipi(frame.patches().map(|patch| patch.area()))
                };
                let costs = self.costs(self.look.colors(), &mut budget, sent)?;
                budget.add_costs("", "frame", &costs, &bus);
                if self.panel.model == Model::Ili9341 && bus.hz > ILI9341_HZ {
                    budget.add("Clock", "above the ILI9341's rated 10 MHz; many modules manage it, but none promises to");
                }
            }
            Model::Ws2812 => {
                self.bus(
                    "one wire",
                    WS2812_HZ,
                    8.0,
                    3 * whole.size.width * whole.size.height,
                    &mut budget,
                );
                self.current(&mut budget)?;
            }
            _ => {
                budget.add("Bus", "not counted: there is no driver here to check the count against")
            }
        }
        Ok(budget)
    }

    fn memory(&self, cells: &Cells, budget: &mut Budget) {
        let (size, Size { width, height }) = (BoardSize::of(cells), self.panel.size);
        let (name, cell_size) = (self.panel.to_string(), self.panel.placement(size).1);
        let board = size_of_val(cells.words());
        let boards = 2 + if self.look.ages { AGE_BITS } else { 0 };
        // As laid out on this machine, which is no tighter than on a 32-bit chip.
        let word = size_of::<Grid<32, 1>>();
        let player = boards * board + size_of::<Player<Grid<32, 1>, Rgb888>>() - 2 * word;
        let show = (boards + 1) * board + size_of::<Show<Grid<32, 1>, Rgb888>>() - 3 * word;
        budget.fields = json!({
            "display": name, "width": cells.width(), "height": cells.height(), "cell_pixels": cell_size,
            "seed": self.universe.seed, "board_bytes": board, "player_bytes": player, "show_bytes": show,
        });
        budget.add("Display", format!("{name}, {width}x{height}"));
        budget.add("Board", format!("{size}, cells of {cell_size} px"));
        budget.add("Board RAM", format!("{board} bytes"));
        budget.add(
            "Player RAM",
            format!(
                "at most {player} bytes, with its {boards} boards; the driver's buffer is extra"
            ),
        );
        budget.add("Show RAM", format!("at most {show} bytes, with its {} boards", boards + 1));
    }

    fn bus(
        &self,
        name: &str,
        usual_hz: u32,
        cycles_a_byte: f64,
        full_frame: u32,
        budget: &mut Budget,
    ) -> Bus {
        let (hz, generations) = (self.bus_hz.unwrap_or(usual_hz), self.generations);
        budget.add("Bus", format!("{name} at {hz} Hz, over {generations} generations"));
        (budget.fields["bus_hz"], budget.fields["generations"]) = (json!(hz), json!(generations));
        let bus = Bus { hz, cycles_a_byte, full_frame };
        budget.add_bytes("full", "Full frame", json!(full_frame), &bus);
        bus
    }

    fn current(&self, budget: &mut Budget) -> Result<()> {
        let light =
            |color: Rgb888| u32::from(color.r()) + u32::from(color.g()) + u32::from(color.b());
        let summed = |frame: &Frame<'_, _, Rgb888>| {
            frame.picture().pixels().map(|pixel| light(pixel.1)).sum()
        };
        let Costs { mean, worst } = self.costs(self.look.colors(), budget, summed)?;
        let milliamps = |sum: f64| (sum * f64::from(CHANNEL_MILLIAMPS) / 255.0).round();
        let (mean, worst) = (milliamps(mean), milliamps(worst.into()));
        (budget.fields["mean_milliamps"], budget.fields["worst_milliamps"]) =
            (json!(mean), json!(worst));
        budget.add(
            "LED current",
            format!("{mean} mA on average and {worst} at worst, at full brightness with no gamma"),
        );
        budget.add(
            "",
            "each LED takes about 1 mA more, lit or not; a show's Lighting can cap the rest",
        );
        Ok(())
    }

    fn costs<C: PixelColor>(
        &self,
        colors: Style<C>,
        budget: &mut Budget,
        cost: impl Fn(&Frame<'_, Cells, C>) -> u32,
    ) -> Result<Costs> {
        let (mut universe, area) = (self.universe.clone(), self.universe.frame_for(None));
        let cells = universe.copy(area)?;
        let style = self.panel.arrange(colors, BoardSize::of(&cells));
        let (mut player, whole) =
            (player_of(cells, style), Rectangle::new(Point::zero(), self.panel.size));
        player.begin_frame(whole, &mut generator(0)).finish();
        let (mut total, mut worst) = (0.0, 0);
        for _ in 0..self.generations {
            universe.step()?;
            player.step_by_hand(|cells| universe.copy_to(cells, area.x, area.y));
            let frame = player.begin_frame(whole, &mut generator(0));
            let cost = cost(&frame);
            (total, worst) = (total + f64::from(cost), cost.max(worst));
            frame.finish();
        }
        budget.warnings = universe.take_warnings();
        Ok(Costs { mean: total / self.generations as f64, worst })
    }
}

impl Budget {
    fn add(&mut self, label: &str, text: impl Into<String>) {
        self.lines.push((label.to_owned(), text.into()));
    }

    fn add_costs(&mut self, prefix: &str, what: &str, costs: &Costs, bus: &Bus) {
        self.add_bytes(&format!("{prefix}mean"), &format!("Mean {what}"), json!(costs.mean), bus);
        self.add_bytes(
            &format!("{prefix}worst"),
            &format!("Worst {what}"),
            json!(costs.worst),
            bus,
        );
    }

    fn add_bytes(&mut self, key: &str, label: &str, bytes: Value, bus: &Bus) {
        let count = bytes.as_f64().unwrap_or_default();
        let rate = f64::from(bus.hz) / (count * bus.cycles_a_byte);
        let limit = if rate.is_finite() {
            format!("up to {rate:.1} frames a second")
        } else {
            "nothing is sent".to_owned()
        };
        let share = 100.0 * count / f64::from(bus.full_frame);
        self.add(label, format!("{count:.0} bytes ({share:.1}%), {limit}"));
        self.fields[format!("{key}_frame_bytes")] = bytes;
        self.fields[format!("{key}_fps")] = json!(rate);
    }
}
