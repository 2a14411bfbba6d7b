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
use crate::kernel::shape::WORD_BITS;

pub(super) const PAGE_ROWS: u8 = 8;
/// The columns that are worked out together, which is also what `ssd1306` sends in one write.
pub(super) const COLUMNS: u32 = 16;

impl<B: Board> Frame<'_, B, BinaryColor> {
    /// The columns of each page that the display needs. No frame buffer is used.
    ///
    /// Coordinates are the picture's. A panel that is narrower than its controller, such as one of
    /// 72x40, needs its column offset added. For one that is turned by 90 degrees, see
    /// [`turned_pages`](Self::turned_pages).
    ///
    /// On I2C, through the `ssd1306` crate, a frame never costs more than a full flush. Where the
    /// picture's top or bottom cuts through a page, the rest of that page is sent as off.
    ///
    /// ```
    /// use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
    /// use embedded_life::{Grid, Player, Style};
    /// use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
    ///
    /// let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
    /// let style = Style::new(BinaryColor::On, BinaryColor::Off);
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
        let picture = self.picture();
        Changes::new(picture, self.shown(), self.view.as_ref(), Pages)
            .map(move |area| PageWindow { picture, area: picture.rectangle(&area.xs, &area.ys) })
    }
}

/// Some columns of one page, or of several pages in a row. `IS_TURNED` is for a display that is
/// mounted on its side.
#[derive(Debug)]
pub struct PageWindow<'a, B, const IS_TURNED: bool = false> {
    pub(super) picture: Picture<'a, B, BinaryColor>,
    /// The part of the window that the picture covers, in the picture's coordinates.
    pub(super) area: Rectangle,
}

impl<'a, B: Board> PageWindow<'a, B> {
    /// The top-left pixel. Its `y` is a multiple of 8.
    #[inline]
    pub fn start(&self) -> Point {
        Point::new(self.area.top_left.x, page_top(self.area.top_left.y))
    }

    /// Just past the bottom-right pixel. Its `y` is a multiple of 8.
    #[inline]
    pub fn end(&self) -> Point {
        let Rectangle { top_left, size } = self.area;
        let right = top_left.x.wrapping_add_unsigned(size.width);
        let bottom = top_left.y.wrapping_add_unsigned(size.height);
        Point::new(right, page_top(bottom.wrapping_add(7)))
    }

    /// The bytes that fill the window, from left to right and then page by page.
    #[inline]
    pub fn bytes(&self) -> impl Iterator<Item = PageBytes> {
        let start = self.start();
        let end = self.end();
        let mut next = start;
        core::iter::from_fn(move || {
            if next.x == end.x {
                next = Point::new(start.x, next.y.wrapping_add(PAGE_ROWS.into()));
            }
            if next.y == end.y {
                return None;
            }
            let position = next;
            let len = (end.x.wrapping_sub(next.x) as u32).min(COLUMNS);
            next.x = next.x.wrapping_add_unsigned(len);
            let columns = transpose(self.rows_at(position, len));
            Some(PageBytes::new(position, columns, len as usize))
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

    /// A page's `len` columns from `corner`, as [`transpose`] takes them.
    #[inline(always)]
    fn rows_at(&self, corner: Point, len: u32) -> [u32; 4] {
        let style = self.picture.style;
        let rows_above = corner.y.wrapping_sub(self.area.top_left.y) as u32;
        let is_covered =
            corner.y >= self.area.top_left.y && self.area.size.height - rows_above >= 8;
        if is_covered && style.pitch() == 1 {
            self.copy_cells(self.picture.offset_of(corner), len)
        } else {
            self.paint_pixels(corner, len)
        }
    }

    /// Where a cell is a pixel, a row is part of a word of the board, or of two.
    #[inline(always)]
    fn copy_cells(&self, offset: Size, len: u32) -> [u32; 4] {
        let Picture { board, style, .. } = self.picture;
        let row_words = board.width().div_ceil(WORD_BITS);
        let first = offset.height as usize * row_words + offset.width as usize / WORD_BITS;
        let shift = offset.width % u32::BITS;
        // Past `len` these hold other cells, but those columns are not sent.
        let mut rows = column_of(&board.words()[first..], row_words, |word| word >> shift);
        if shift + len > u32::BITS {
            let rest = &board.words()[first + 1..];
            let [a, b, c, d] = column_of(rest, row_words, |word| word << (u32::BITS - shift));
            rows = [rows[0] | a, rows[1] | b, rows[2] | c, rows[3] | d];
        }
        match (style.alive.is_on(), style.dead.is_on()) {
            (true, false) => rows,
            (false, true) => [!rows[0], !rows[1], !rows[2], !rows[3]],
            (true, true) => [u32::MAX; 4],
            (false, false) => [0; 4],
        }
    }

    #[inline(never)]
    fn paint_pixels(&self, corner: Point, len: u32) -> [u32; 4] {
        let top = corner.y.max(self.area.top_left.y);
        let offset = self.picture.offset_of(Point::new(corner.x, top));
        let height = self.area.size.height - top.abs_diff(self.area.top_left.y);
        let columns = CellsAt::new(self.picture.style, offset.width, len);
        let rows = CellsAt::new(self.picture.style, offset.height, height);
        let mut words = [0; 4];
        for (row, y) in (top.abs_diff(corner.y) as usize..8).zip(rows) {
            for (column, x) in columns.clone().enumerate() {
                let is_on = self.picture.color(x, y).is_on();
                words[row % 4] |= u32::from(is_on) << (row / 4 * 16 + column);
            }
        }
        words
    }
}

/// Up to 16 columns of one page, which deref to bytes. The top pixel is the lowest bit.
#[derive(Clone, Copy, Debug)]
pub struct PageBytes {
    position: Point,
    columns: [[u8; 4]; 4],
    len: usize,
}

impl PageBytes {
    pub(super) const fn new(position: Point, columns: [[u8; 4]; 4], len: usize) -> Self {
        Self { position, columns, len }
    }

    /// The top pixel of the first column, for a controller with no windows, such as the SH1106.
    pub const fn position(&self) -> Point {
        self.position
    }
}

impl Deref for PageBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.columns.as_flattened()[..self.len]
    }
}

/// The low 16 bits of the first word in each of 8 rows, once `shifted`, two rows to a word.
#[inline(always)]
fn column_of(words: &[u32], row_words: usize, shifted: impl Fn(u32) -> u32) -> [u32; 4] {
    let words = &words[..7 * row_words + 1];
    let row = |y: usize| shifted(words[y * row_words]) & 0xffff;
    [row(0) | row(4) << 16, row(1) | row(5) << 16, row(2) | row(6) << 16, row(3) | row(7) << 16]
}

/// Turns 8 rows of 16 pixels into 16 columns of 8. Word `y` holds rows `y` and `y + 4`.
///
/// Write a pixel's column and row in binary, as `x3 x2 x1 x0` and `y2 y1 y0`. Together these digits
/// say which word and which bit it is in, and each exchange swaps one digit of each kind.
#[inline(always)]
fn transpose([a, b, c, d]: [u32; 4]) -> [[u8; 4]; 4] {
    //                                                 word     bit
    //                                                 y1 y0    y2 x3 x2 x1 x0
    let ((a, b), (c, d)) = exchange(a, b, c, d, 1); // y1 x0    y2 x3 x2 x1 y0
    let ((a, b), (c, d)) = exchange(a, b, c, d, 8); // y1 x3    y2 x0 x2 x1 y0
    let ((a, c), (b, d)) = exchange(a, c, b, d, 2); // x1 x3    y2 x0 x2 y1 y0
    let ((a, c), (b, d)) = exchange(a, c, b, d, 16); // y2 x3   x1 x0 x2 y1 y0
    let ((a, c), (b, d)) = exchange(a, c, b, d, 4); // x2 x3    x1 x0 y2 y1 y0
    [a.to_le_bytes(), c.to_le_bytes(), b.to_le_bytes(), d.to_le_bytes()]
}

/// In blocks of `size` bits, swaps the odd blocks of `a` with the even ones of `b`, and likewise
/// for `c` and `d`.
#[inline(always)]
fn exchange(a: u32, b: u32, c: u32, d: u32, size: u32) -> ((u32, u32), (u32, u32)) {
    let even_blocks = u32::MAX / ((1 << size) + 1);
    let first = (a >> size ^ b) & even_blocks;
    let second = (c >> size ^ d) & even_blocks;
    ((a ^ first << size, b ^ first), (c ^ second << size, d ^ second))
}

#[inline]
pub(super) fn page_top(y: i32) -> i32 {
    y & -i32::from(PAGE_ROWS)
}

/// A band is a page, and costs are the I2C bytes that the `ssd1306` crate sends.
#[derive(Clone, Copy)]
struct Pages;

impl Pages {
    /// Two commands of three bytes, each after an address and a control byte.
    const WINDOW_BYTES: u32 = 10;
    /// Data goes 16 bytes at a time, also after an address and a control byte.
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
        let page = width.saturating_add(Self::WRITE_HEADER * width.div_ceil(COLUMNS));
        u64::from(page) * u64::from(self.bands_in(view, ys))
    }

    #[inline]
    fn bridge(self, _: &Band) -> u32 {
        // More than break even: that costs few bytes, and saves the chip many windows.
        Self::WINDOW_BYTES + Self::WRITE_HEADER + 6
    }
}
