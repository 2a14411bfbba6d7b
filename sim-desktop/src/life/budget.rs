//! `life budget`: the memory and the bus traffic that a board costs on a panel.

use std::convert::Infallible;
use std::io::{self, Write};

use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_life::{Board, Edges, Grid, Player, Theme};
use serde_json::json;

use crate::cli::{BudgetOptions, name_of};
use crate::world::{World, generator};
use crate::{look::AGE_BITS, panel::Panel, size::BoardSize};

/// A bus, and the driver that fills it. Tests hold these counts to the real drivers'.
#[derive(Clone, Copy)]
enum Bus {
    /// The `ssd1306` crate on I2C. It buffers, then flushes one box around all that was drawn.
    Ssd1306,
    /// The `mipidsi` crate on SPI. It sends each rectangle as it comes.
    Mipi,
}

impl Bus {
    fn of(panel: Panel) -> Option<Self> {
        (panel == Panel::Ssd1306).then_some(Self::Ssd1306).or(panel.is_tft().then_some(Self::Mipi))
    }

    /// Its name, its usual clock, and the clock cycles that a byte takes.
    fn wire(self) -> (&'static str, u32, f64) {
        match self {
            Self::Ssd1306 => ("I2C", 400_000, 9.0),
            Self::Mipi => ("SPI", 31_250_000, 8.0),
        }
    }

    fn bytes_for(self, areas: &[Rectangle]) -> u32 {
        match self {
            Self::Mipi => {
                areas.iter().map(|area| 11 + 2 * area.size.width * area.size.height).sum()
            }
            Self::Ssd1306 => {
                let first = areas.iter().map(|area| area.top_left).reduce(Point::component_min);
                let last =
                    areas.iter().filter_map(Rectangle::bottom_right).reduce(Point::component_max);
                let Some((first, last)) = first.zip(last) else {
                    return 0;
                };
                let (columns, pages) =
                    ((last.x - first.x + 1) as u32, (last.y / 8 - first.y / 8 + 1) as u32);
                // Two commands set the box. Each write of up to 16 bytes follows an address and a control byte.
                2 * 5 + pages * (columns + 2 * columns.div_ceil(16))
            }
        }
    }
}

/// A display that only notes where it is drawn on.
struct Recorder {
    size: Size,
    areas: Vec<Rectangle>,
}

impl OriginDimensions for Recorder {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Recorder {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.areas.extend(
            pixels.into_iter().map(|Pixel(point, _)| Rectangle::new(point, Size::new(1, 1))),
        );
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        _: I,
    ) -> Result<(), Infallible> {
        self.areas.push(*area);
        Ok(())
    }
}

/// The mean and the worst bytes of the frames that follow the first, whole one.
fn measure(world: World, bus: Bus, options: &BudgetOptions) -> (f64, u32) {
    let colors = if options.ages { Theme::MONO.aged_style() } else { Theme::MONO.style() };
    let style = options.display.arrange(colors, BoardSize::of(&world.board));
    let mut player = world.into_player::<_, AGE_BITS>(style);
    let mut recorder = Recorder { size: options.display.size(), areas: Vec::new() };
    let frames = (0..=options.generations).map(|_| {
        recorder.areas.clear();
        let Ok(()) = player.frame(&mut recorder, &mut generator(0));
        bus.bytes_for(&recorder.areas)
    });
    let (total, worst) = frames
        .skip(1)
        .fold((0.0, 0), |(total, worst), bytes| (total + f64::from(bytes), bytes.max(worst)));
    (total / options.generations as f64, worst)
}

pub fn print(options: &BudgetOptions) -> Result<()> {
    let panel = options.display;
    let world = World::start(&options.board, Some(panel), Edges::Wrap)?;
    let (size, Size { width, height }) = (BoardSize::of(&world.board), panel.size());
    let (name, cell_size) = (name_of(&panel), panel.placement(size).1);

    let board_bytes = size_of_val(world.board.words());
    let boards = 2 + if options.ages { AGE_BITS } else { 0 };
    // As laid out on this machine, which is no tighter than on a 32-bit chip.
    let player_bytes = boards * board_bytes + size_of::<Player<Grid<32, 1>, Rgb565>>()
        - 2 * size_of::<Grid<32, 1>>();

    let mut fields = json!({
        "display": name, "width": world.board.width(), "height": world.board.height(), "cell_pixels": cell_size,
        "seed": world.seed, "board_bytes": board_bytes, "player_bytes": player_bytes,
    });
    let mut lines = vec![
        format!("Display      {name}, {width}x{height}"),
        format!("Board        {size}, cells of {cell_size} px"),
        format!("Board RAM    {board_bytes} bytes"),
        format!(
            "Player RAM   at most {player_bytes} bytes, with its {boards} boards; the driver's buffer is extra"
        ),
    ];

    if let Some(bus) = Bus::of(panel) {
        let (bus_name, usual_hz, cycles_per_byte) = bus.wire();
        let (hz, generations) = (options.bus_hz.unwrap_or(usual_hz), options.generations);
        let full = bus.bytes_for(&[Rectangle::new(Point::zero(), panel.size())]);
        let (mean, worst) = measure(world, bus, options);
        lines.push(format!("Bus          {bus_name} at {hz} Hz, over {generations} generations"));
        (fields["bus_hz"], fields["generations"]) = (json!(hz), json!(generations));
        for (label, bytes) in
            [("Full", json!(full)), ("Mean", json!(mean)), ("Worst", json!(worst))]
        {
            let count = bytes.as_f64().unwrap_or_default();
            let rate = f64::from(hz) / (count * cycles_per_byte);
            let limit = if rate.is_finite() {
                format!("up to {rate:.1} frames a second")
            } else {
                "nothing is sent".to_owned()
            };
            let share = 100.0 * count / f64::from(full);
            lines.push(format!(
                "{:<12} {count:.0} bytes ({share:.1}%), {limit}",
                format!("{label} frame")
            ));
            fields[format!("{}_frame_bytes", label.to_lowercase())] = bytes;
            fields[format!("{}_fps", label.to_lowercase())] = json!(rate);
        }
    } else {
        lines.push(
            "Bus          not counted: there is no driver here to check the count against"
                .to_owned(),
        );
    }

    let report = if options.json { format!("{fields:#}") } else { lines.join("\n") };
    Ok(writeln!(io::stdout(), "{report}")?)
}
