//! Pictures: from a PNG, a JPEG or a GIF to cells.
//!
//! A picture is cut out of its background, and made to fit. For a wall it is then brought
//! down to 16 colours. A config keeps it as text: those colours, a space, and RLE whose
//! states `A` to `P` stand for them.

mod cut_out;
mod palette;

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use embedded_graphics::prelude::Size;
use embedded_life::rule::{Generations, Rule};
use embedded_life::{Pattern, draw::Spectrum};
use embedded_life_wall::{List, Rgb, value::Value};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

const MAX_BYTES: u64 = 32 << 20;
/// A phone's largest photographs have 48 million.
const MAX_PIXELS: u64 = 50_000_000;
/// A larger picture is shrunk to this as it is read.
const LARGEST: Size = Size::new(1024, 1024);
/// A config keeps enough of it for any LED wall, and so little that it fits a link.
const KEPT: Size = Size::new(192, 128);

pub type Colors = List<Rgb, { Spectrum::MAX_COLORS }>;

/// It has at least one cell.
#[derive(Clone)]
pub struct Picture {
    size: Size,
    /// Row by row, with `None` for the background.
    cells: Vec<Option<Rgb>>,
}

/// Whether a file that starts with these bytes is one.
pub fn is_picture(start: &[u8]) -> bool {
    matches!(
        image::guess_format(start),
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif)
    )
}

impl Picture {
    /// Of a GIF, this is the first frame.
    pub fn read(file: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "a picture's file has at most 32 MiB");
        let damaged = "the picture is damaged";
        let mut decoder = ImageReader::new(Cursor::new(bytes))
            .with_guessed_format()?
            .into_decoder()
            .context(damaged)?;
        let (width, height) = decoder.dimensions();
        ensure!(
            u64::from(width) * u64::from(height) <= MAX_PIXELS,
            "the picture is {width}x{height}, and the limit is 50 million pixels; save it smaller"
        );
        let orientation = decoder.orientation().context(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).context(damaged)?;
        image.apply_orientation(orientation);
        let image = cut_out::foreground(image.into_rgba8());
        let [left, top, right, bottom] = cut_out::bounds(&image).context("the picture is blank")?;
        let size = Size::new(right - left, bottom - top);
        let cell_at = |x, y| cut_out::color_of(image.get_pixel(left + x, top + y));
        Ok(Self::sampled(size, &cell_at, fit(size, size.component_min(LARGEST))))
    }

    /// As large as fits, up to 1,024 cells a side.
    pub fn fitted(&self, room: Size) -> Self {
        let room = room.component_min(LARGEST);
        Self::sampled(
            self.size,
            &|x, y| self.cells[(y * self.size.width + x) as usize],
            fit(self.size, room),
        )
    }

    /// Each cell is alive if enough of its part of the source is.
    fn sampled(from: Size, cell_at: &dyn Fn(u32, u32) -> Option<Rgb>, size: Size) -> Self {
        let part = |at: u32, from: u32, to: u32| {
            let edge = |at: u32| (u64::from(at) * u64::from(from) / u64::from(to)) as u32;
            edge(at)..edge(at + 1).max(edge(at) + 1)
        };
        let mut parts = Vec::new();
        let mut colors = Vec::new();
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            let (columns, rows) =
                (part(x, from.width, size.width), part(y, from.height, size.height));
            let pixels = columns.len() * rows.len();
            colors.clear();
            colors.extend(rows.flat_map(|y| columns.clone().filter_map(move |x| cell_at(x, y))));
            // A colour that is really there, and not a blend, keeps a logo's edges sharp.
            let color = palette::mean(&colors).map(|mean| colors[palette::nearest(&colors, mean)]);
            parts.push((color, colors.len() as f32 / pixels as f32));
        }
        // A drawing in thin lines covers little of any cell, and must not vanish.
        let enough = 0.4 * parts.iter().map(|&(_, covered)| covered).fold(0.0, f32::max);
        Self {
            size,
            cells: parts
                .into_iter()
                .map(|(color, covered)| color.filter(|_| covered >= enough))
                .collect(),
        }
    }

    /// For a panel of two colours, and for a pattern: a photograph's shades become dots.
    pub fn dithered(mut self) -> Self {
        const ORDER: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let is_photograph = 4 * self.cells.iter().flatten().count() > 3 * self.cells.len()
            && palette::of(&self.cells).len() > 8;
        let width = self.size.width as usize;
        for (index, cell) in self.cells.iter_mut().enumerate().filter(|_| is_photograph) {
            cell.take_if(|&mut color| {
                palette::luma(color) <= 16 * ORDER[index / width % 4][index % width % 4]
            });
        }
        self
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The (x, y) of each live cell.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let width = i64::from(self.size.width);
        (0..)
            .zip(&self.cells)
            .filter_map(move |(index, cell)| cell.map(|_| (index % width, index / width)))
    }

    /// Sixteen colours, of which some may be the same, and the RLE that has them as its states.
    pub fn hues(&self) -> (Colors, String) {
        let colors = palette::of(&self.cells);
        let colors = Vec::from_iter(
            (0..Spectrum::MAX_COLORS).map(|hue| colors[hue * colors.len() / Spectrum::MAX_COLORS]),
        );
        let symbol = |cell: &Option<Rgb>| {
            cell.map_or('.', |color| char::from(b'A' + palette::nearest(&colors, color) as u8))
        };
        let row = |cells: &[Option<Rgb>]| {
            let symbols = Vec::from_iter(cells.iter().map(symbol));
            let run = |run: &[char]| {
                if run.len() > 1 { format!("{}{}", run.len(), run[0]) } else { run[0].to_string() }
            };
            String::from_iter(symbols.chunk_by(char::eq).map(run))
        };
        let rows = Vec::from_iter(self.cells.chunks(self.size.width as usize).map(row));
        (List::of(&colors).expect("there are 16"), rows.join("$") + "!")
    }

    /// As a config keeps it.
    pub fn to_text(&self) -> String {
        let (colors, cells) = self.fitted(self.size.component_min(KEPT)).hues();
        format!("{} {cells}", Vec::from_iter(colors.iter().map(Rgb::to_string)).join(","))
    }

    /// `None` unless [`to_text`](Self::to_text) could have written it.
    pub fn from_text(text: &str) -> Option<Self> {
        let (colors, cells) = text.split_once(' ')?;
        let colors = Colors::parse(colors)?;
        let rle = format!("x = 0, y = 0\n{cells}");
        let pattern =
            Pattern::parse_under(&rle, Generations::new(Rule::LIFE, 1 + colors.len() as u16))
                .ok()?;
        let size = Size::new(pattern.width().try_into().ok()?, pattern.height().try_into().ok()?);
        if size.width == 0 || size.component_max(KEPT) != KEPT {
            return None;
        }
        let mut cells = vec![None; pattern.width() * pattern.height()];
        pattern.for_each_run(|columns, y, state| {
            cells[y * pattern.width()..][columns].fill(Some(colors[usize::from(state) - 1]));
        });
        Some(Self { size, cells })
    }
}

/// The largest size of that shape which fits. Small pictures grow by a whole factor, so that they stay even.
fn fit(size: Size, room: Size) -> Size {
    let scale = (f64::from(room.width) / f64::from(size.width))
        .min(f64::from(room.height) / f64::from(size.height));
    let scale = if scale >= 2.0 { scale.floor() } else { scale };
    let side = |len: u32| ((f64::from(len) * scale).round() as u32).max(1);
    Size::new(side(size.width), side(size.height))
}
