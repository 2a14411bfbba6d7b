//! A rectangle less the widgets that lie on it.

use core::ops::Range;

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

/// Wide numbers, because a rectangle may end past `i32::MAX`.
struct Sides {
    xs: Range<i64>,
    ys: Range<i64>,
}

impl Sides {
    fn of(area: &Rectangle) -> Self {
        let side = |start: i32, len: u32| i64::from(start)..i64::from(start) + i64::from(len);
        Self {
            xs: side(area.top_left.x, area.size.width),
            ys: side(area.top_left.y, area.size.height),
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let meet = |a: &Range<i64>, b: &Range<i64>| a.start.max(b.start) < a.end.min(b.end);
        meet(&self.xs, &other.xs) && meet(&self.ys, &other.ys)
    }
}

/// Cuts an area across wherever a widget starts or ends, and walks along each strip in turn.
pub(super) struct Uncovered<'a> {
    /// The area, less the strips that are done.
    rest: Sides,
    x: i64,
    widgets: &'a [Rectangle],
    /// Widgets grow up and down to a multiple of this power of two.
    row_step: i64,
}

impl<'a> Uncovered<'a> {
    pub fn new(area: Rectangle, widgets: &'a [Rectangle], row_step: u8) -> Self {
        let rest = Sides::of(&area);
        Self { x: rest.xs.start, rest, widgets, row_step: row_step.into() }
    }

    fn obstacles(&self) -> impl Iterator<Item = Sides> {
        let round_down = |y: i64| y & -self.row_step;
        let visible = self.widgets.iter().filter(|widget| !widget.is_zero_sized());
        let grown = visible.map(Sides::of).map(move |Sides { xs, ys }| Sides {
            xs,
            ys: round_down(ys.start)..round_down(ys.end + self.row_step - 1),
        });
        grown.filter(|widget| widget.overlaps(&self.rest))
    }
}

impl Iterator for Uncovered<'_> {
    type Item = Rectangle;

    fn next(&mut self) -> Option<Rectangle> {
        while !self.rest.ys.is_empty() {
            let (left, top) = (self.x, self.rest.ys.start);
            let cuts = self.obstacles().flat_map(|widget| [widget.ys.start, widget.ys.end]);
            let bottom = cuts.filter(|&y| y > top).fold(self.rest.ys.end, i64::min);
            if left >= self.rest.xs.end {
                self.x = self.rest.xs.start;
                self.rest.ys.start = bottom;
                continue;
            }
            let ahead = |widget: &Sides| widget.ys.contains(&top) && widget.xs.end > left;
            let nearest = self.obstacles().filter(ahead).min_by_key(|widget| widget.xs.start);
            let covered = nearest.map_or(self.rest.xs.end..self.rest.xs.end, |widget| widget.xs);
            self.x = covered.end;
            if covered.start > left {
                let size = Size::new((covered.start - left) as u32, (bottom - top) as u32);
                return Some(Rectangle::new(Point::new(left as i32, top as i32), size));
            }
        }
        None
    }
}
