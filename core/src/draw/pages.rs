//! OLEDs such as the SSD1306, whose memory is pages of 8 rows, with a byte for each column.

use core::ops::{Deref, Range};

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::changes::{Addressing, Band, Changes};
use super::frame::Frame;
use super::picture::Picture;
use super::view::{CellsAt, View};
use super::widgets::Uncovered;
use crate::board::Board;
use crate::shape::WORD_BITS;

const PAGE_ROWS: u8 = 8;

impl<B: Board> Frame<'_, B, BinaryColor> {
    /// The columns of each page that the display needs. No frame buffer is used.
    ///
    /// On I2C, through the `ssd1306` crate, a frame never costs more than a full flush. Where the
    /// picture's top or bottom cuts through a page, the rest of that page is sent as off.
    ///
    /// ```
    /// # use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
    /// # use embedded_life::{Grid, Player, Style};
    /// # use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
    /// # let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    /// # let style = Style::new(BinaryColor::On, BinaryColor::Off);
    /// let mut player = Player::<Grid<128, 64>, _>::new(style);
    /// let frame = player.begin_frame(Rectangle::new(Point::zero(), Size::new(128, 64)), &mut rng);
    /// let mut sent = 0;
    /// for window in frame.pages() {
    ///     // Set the display's window from `window.start()` to `window.end()`.
    ///     for bytes in window.bytes() {
    ///         sent += bytes.len();
    ///     }
    /// }
    /// frame.finish();
    /// assert_eq!(sent, 1024);
    /// ```
    pub fn pages(&self) -> impl Iterator<Item = PageWindow<'_, B>> {
        let picture = self.picture;
        Changes::new(picture, self.shown(), self.view.as_ref(), Pages)
            .map(move |area| PageWindow { picture, area: picture.rectangle(&area.xs, &area.ys) })
    }
}

/// Some columns of one page, or of several pages in a row.
#[derive(Debug)]
pub struct PageWindow<'a, B> {
    picture: Picture<'a, B, BinaryColor>,
    /// The part of the window that the picture covers.
    area: Rectangle,
}

impl<'a, B: Board> PageWindow<'a, B> {
    /// The top-left pixel. Its `y` is a multiple of 8.
    pub fn start(&self) -> Point {
        Point::new(self.area.top_left.x, page_top(self.area.top_left.y))
    }

    /// Just past the bottom-right pixel. Its `y` is a multiple of 8.
    pub fn end(&self) -> Point {
        let Rectangle { top_left, size } = self.area;
        let bottom = top_left.y.saturating_add_unsigned(size.height.saturating_add(7));
        Point::new(top_left.x.saturating_add_unsigned(size.width), page_top(bottom))
    }

    /// The bytes that fill the window, from left to right and then page by page.
    pub fn bytes(&self) -> impl Iterator<Item = PageBytes> {
        let (start, end) = (self.start(), self.end());
        let mut next = start;
        core::iter::from_fn(move || {
            if next.x == end.x {
                next = Point::new(start.x, next.y.saturating_add(PAGE_ROWS.into()));
            }
            if next.y >= end.y {
                return None;
            }
            let (position, len) = (next, end.x.abs_diff(next.x).min(u32::BITS));
            next.x += len as i32;
            let columns = transpose(self.rows_at(position, len));
            Some(PageBytes { position, columns, len: len as usize })
        })
    }

    /// The parts of it that none of `widgets` covers. A widget keeps the whole height of each
    /// page that it touches.
    pub fn outside<'w>(
        self,
        widgets: &'w [Rectangle],
    ) -> impl Iterator<Item = Self> + use<'a, 'w, B> {
        Uncovered::new(self.area, widgets, PAGE_ROWS).map(move |area| Self { area, ..self })
    }

    /// The 8 rows of `len` pixels from `corner`, with the leftmost in the lowest bit.
    fn rows_at(&self, corner: Point, len: u32) -> [u32; 8] {
        let mut rows = [0; 8];
        let top = corner.y.max(self.area.top_left.y);
        let offset = self.picture.offset_of(Point::new(corner.x, top));
        let rows_left = self.area.size.height - top.abs_diff(self.area.top_left.y);
        let covered = rows.iter_mut().skip(top.abs_diff(corner.y) as usize);
        let covered = covered.take(rows_left.min(PAGE_ROWS.into()) as usize);
        if self.picture.style.pitch() == 1 && self.picture.ages.is_empty() {
            self.copy_cells(covered, offset);
        } else {
            self.paint_pixels(covered, offset, len);
        }
        rows
    }

    /// Where a cell is a pixel, a row is a word of the board, or parts of two.
    #[inline]
    fn copy_cells<'r>(&self, rows: impl Iterator<Item = &'r mut u32>, offset: Size) {
        let Picture { board, style, .. } = self.picture;
        let all_or_none = |color: BinaryColor| if color.is_on() { u32::MAX } else { 0 };
        let (dead, flip) = (all_or_none(style.dead), all_or_none(style.alive));
        let flip = flip ^ dead;
        let (words, row_words) = (board.words(), board.width().div_ceil(WORD_BITS));
        let (x, y) = (offset.width as usize, offset.height as usize);
        let (mut i, shift) = (y * row_words + x / WORD_BITS, x % WORD_BITS);
        for row in rows {
            // Past the end of a row this reads other cells, but those columns are not sent.
            let right = words.get(i + 1).map_or(0, |word| word << 1 << (31 - shift));
            *row = ((words[i] >> shift | right) & flip) ^ dead;
            i += row_words;
        }
    }

    fn paint_pixels<'r>(&self, rows: impl Iterator<Item = &'r mut u32>, offset: Size, len: u32) {
        let style = self.picture.style;
        let columns = CellsAt::new(style, offset.width, len);
        for (row, y) in rows.zip(CellsAt::new(style, offset.height, PAGE_ROWS.into())) {
            for (bit, x) in columns.clone().enumerate() {
                *row |= u32::from(self.picture.color(x, y).is_on()) << bit;
            }
        }
    }
}

/// Up to 32 columns of one page, which deref to bytes. The top pixel is the lowest bit.
#[derive(Clone, Copy, Debug)]
pub struct PageBytes {
    position: Point,
    columns: [u8; WORD_BITS],
    len: usize,
}

impl PageBytes {
    /// The top pixel of the first column, for a controller with no windows, such as the SH1106.
    pub const fn position(&self) -> Point {
        self.position
    }
}

impl Deref for PageBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.columns[..self.len]
    }
}

/// Turns 8 rows of 32 pixels into 32 columns of 8.
///
/// The rows are four squares of 8x8, side by side. To mirror a square in its diagonal, exchange
/// its upper right and lower left quarters, and then do the same within each quarter.
#[inline]
fn transpose(mut rows: [u32; 8]) -> [u8; WORD_BITS] {
    for (size, left_halves) in [(4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for upper in (0..8).filter(|row| row & size == 0) {
            let differing = (rows[upper] >> size ^ rows[upper | size]) & left_halves;
            rows[upper] ^= differing << size;
            rows[upper | size] ^= differing;
        }
    }
    let mut columns = [0; WORD_BITS];
    for (x, row) in rows.iter().enumerate() {
        [columns[x], columns[x + 8], columns[x + 16], columns[x + 24]] = row.to_le_bytes();
    }
    columns
}

#[inline]
fn page_top(y: i32) -> i32 {
    y & -i32::from(PAGE_ROWS)
}

/// A band is a page, and costs are the I2C bytes that the `ssd1306` crate sends.
#[derive(Clone, Copy)]
struct Pages;

impl Pages {
    /// Two commands of three bytes, each after an address and a control byte.
    const WINDOW_BYTES: u32 = 10;
    /// Data goes 16 bytes at a time, also after an address and a control byte.
    const WRITE_LEN: u32 = 16;
    const WRITE_HEADER: u32 = 2;

    /// How far down its page the pixel at this offset lies.
    #[inline]
    fn row_in_page(view: &View, offset: u32) -> u32 {
        offset.wrapping_add_signed(view.y.origin) % u32::from(PAGE_ROWS)
    }
}

impl Addressing for Pages {
    #[inline]
    fn band_after(self, view: &View, band: &Band) -> Option<Band> {
        let top = band.ys.end;
        let height = u32::from(PAGE_ROWS) - Self::row_in_page(view, top);
        let ys = top..top.saturating_add(height).min(view.y.offsets.end);
        (!ys.is_empty()).then(|| Band { rows: view.y.cells_in(&ys), ys })
    }

    #[inline]
    fn bands_in(self, view: &View, ys: &Range<u32>) -> u32 {
        let rows = Self::row_in_page(view, ys.start).saturating_add(ys.end - ys.start);
        rows.div_ceil(PAGE_ROWS.into())
    }

    #[inline]
    fn window_cost(self) -> u32 {
        Self::WINDOW_BYTES
    }

    #[inline]
    fn data_cost(self, view: &View, width: u32, ys: &Range<u32>) -> u64 {
        let page = width.saturating_add(Self::WRITE_HEADER * width.div_ceil(Self::WRITE_LEN));
        u64::from(page) * u64::from(self.bands_in(view, ys))
    }

    #[inline]
    fn bridge(self, _: &Band) -> u32 {
        Self::WINDOW_BYTES + Self::WRITE_HEADER - 1
    }
}
