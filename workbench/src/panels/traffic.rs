//! The bytes that a frame puts on a panel's bus. Tests hold these counts to the real drivers'.

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::primitives::Rectangle;
use embedded_life::draw::Frame;

use crate::settings::size::Cells;

/// Two commands set the window. Each write of up to 16 bytes follows an address and a control byte.
fn ssd1306_window(columns: u32, pages: u32) -> u32 {
    2 * 5 + pages * (columns + 2 * columns.div_ceil(16))
}

/// The `ssd1306` crate in its buffered mode, which flushes one box around all that was drawn.
pub fn ssd1306_buffered(area: Option<Rectangle>) -> u32 {
    let corners = area.and_then(|area| Some((area.top_left, area.bottom_right()?)));
    corners.map_or(0, |(first, last)| {
        ssd1306_window((last.x - first.x + 1) as u32, (last.y / 8 - first.y / 8 + 1) as u32)
    })
}

/// The same crate, sent only the changed columns of each page.
pub fn ssd1306_pages(frame: &Frame<'_, Cells, BinaryColor>) -> u32 {
    let sizes = frame.pages().map(|window| window.end() - window.start());
    sizes.map(|size| ssd1306_window(size.x as u32, size.y as u32 / 8)).sum()
}

/// The `mipidsi` crate, which sends each rectangle as it comes.
pub fn mipi(areas: impl Iterator<Item = Rectangle>) -> u32 {
    areas.map(|area| 11 + 2 * area.size.width * area.size.height).sum()
}
