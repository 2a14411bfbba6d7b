//! Paged OLEDs that are mounted on their side.
//!
//! The controller can mirror its memory, but cannot turn it. So the picture's rows become the
//! controller's columns, and each of its pages is a strip of 8 of the picture's columns.

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::frame::Frame;
use super::pages::{COLUMNS, PAGE_ROWS, PageBytes, PageWindow, page_top};
use crate::board::Board;

impl<B: Board> Frame<'_, B, BinaryColor> {
    /// As [`pages`](Self::pages), for a driver that is set to `Rotate90` or `Rotate270`.
    ///
    /// Begin the frame with the turned size, such as 64x128. The windows are in the controller's
    /// coordinates, and each covers one page from its first changed column to its last.
    pub fn turned_pages(&self) -> impl Iterator<Item = PageWindow<'_, B, true>> {
        let whole = self.area();
        let lefts = (page_top(whole.top_left.x)..whole.columns().end).step_by(PAGE_ROWS.into());
        lefts.filter_map(move |left| {
            let size = Size::new(PAGE_ROWS.into(), whole.size.height);
            let page = Rectangle::new(Point::new(left, whole.top_left.y), size);
            let page = page.intersection(&whole);
            let dirty = self.dirty_box_in(page)?;
            let corner = Point::new(page.top_left.x, dirty.top_left.y);
            let area = Rectangle::new(corner, Size::new(page.size.width, dirty.size.height));
            Some(PageWindow { picture: self.picture(), area })
        })
    }
}

impl<B: Board> PageWindow<'_, B, true> {
    /// The controller's first column and row. Its `y` is a multiple of 8.
    pub fn start(&self) -> Point {
        Point::new(self.area.top_left.y, page_top(self.area.top_left.x))
    }

    /// Just past its last column and row.
    pub fn end(&self) -> Point {
        self.start() + Size::new(self.area.size.height, PAGE_ROWS.into())
    }

    /// The bytes that fill the window.
    pub fn bytes(&self) -> impl Iterator<Item = PageBytes> {
        (0..self.area.size.height).step_by(COLUMNS as usize).map(|sent| {
            let position = self.start() + Size::new(sent, 0);
            let len = (self.area.size.height - sent).min(COLUMNS) as usize;
            let mut columns = [[0; 4]; 4];
            for (byte, y) in columns.as_flattened_mut()[..len].iter_mut().zip(position.x..) {
                *byte = self.byte_at(y);
            }
            PageBytes::new(position, columns, len)
        })
    }

    /// The page's 8 pixels of one of the picture's rows, with the leftmost in the lowest bit.
    fn byte_at(&self, y: i32) -> u8 {
        let mut byte = 0;
        for bit in 0..PAGE_ROWS {
            let point = Point::new(self.start().y + i32::from(bit), y);
            if self.area.contains(point) && self.picture.color_within(point).is_on() {
                byte |= 1 << bit;
            }
        }
        byte
    }
}
