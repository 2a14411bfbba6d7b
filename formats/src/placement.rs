//! Where Golly puts the cells of a text, on a board and on the plane.

use embedded_life::board::SizeError;
use embedded_life::pattern::Bounds;
use embedded_life_plane::Area;

/// A width and a height, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// The box around the cells, from the text's first row and column.
    pub live: Area,
    /// The size that the text gives itself, dead border included.
    pub frame: Extent,
    /// Where the text's first row and column lie, if it says.
    pub position: Option<(i64, i64)>,
}

/// A board of this size, whose middle is (0, 0).
pub(crate) fn centred(width: usize, height: usize) -> Area {
    Area {
        x: -(width as i64 / 2),
        y: -(height as i64 / 2),
        width: width as u64,
        height: height as u64,
    }
}

/// Where a text's first row and column lie, if the box around its cells is in the middle.
pub(crate) fn centring_origin(live: Area) -> (i64, i64) {
    (-(live.width as i64 / 2) - live.x, -(live.height as i64 / 2) - live.y)
}

pub(crate) fn check_size(live: Area, width: usize, height: usize) -> Result<(), SizeError> {
    if live.width <= width as u64 && live.height <= height as u64 {
        return Ok(());
    }
    let side = |len: u64| usize::try_from(len).unwrap_or(usize::MAX);
    Err(SizeError::PatternTooLarge {
        pattern: (side(live.width), side(live.height)),
        board: (width, height),
    })
}

impl Layout {
    /// The column and row of a board at which the box around the cells starts.
    pub fn corner_on(
        &self,
        width: usize,
        height: usize,
        own: Option<Bounds>,
    ) -> Result<(i64, i64), SizeError> {
        let Self { live, frame, position } = *self;
        check_size(live, width, height)?;
        let board = centred(width, height);
        let starting_at = |x: i64, y: i64| {
            let moved = Area { x: live.x + x, y: live.y + y, ..live };
            board.covers(moved).then(|| (moved.x - board.x, moved.y - board.y))
        };
        let is_own_board = own.is_some_and(|own| (own.width, own.height) == (width, height));
        let has_frame = (1..=width).contains(&frame.width) && (1..=height).contains(&frame.height);
        let corner = match position {
            Some((x, y)) if is_own_board => {
                return starting_at(x, y).ok_or(SizeError::PatternOffBoard);
            }
            _ if has_frame => starting_at(-(frame.width as i64 / 2), -(frame.height as i64 / 2)),
            // Golly starts in the corner when a header gives no usable size.
            _ if is_own_board => starting_at(board.x, board.y),
            _ => None,
        };
        Ok(corner.unwrap_or((-board.x - live.width as i64 / 2, -board.y - live.height as i64 / 2)))
    }

    /// Where the text's first row and column lie on the plane. With no position, the cells lie as
    /// on their own board, or else as on one that leaves them room to grow.
    pub fn origin(&self, own: Option<Bounds>) -> (i64, i64) {
        let Self { live, position, .. } = *self;
        let roomy =
            |len: u64| (len as usize).saturating_add(2 * (len as usize / 2).max(16)).max(50);
        let (width, height) =
            own.map_or((roomy(live.width), roomy(live.height)), |own| (own.width, own.height));
        let board = centred(width, height);
        position.unwrap_or_else(|| match self.corner_on(width, height, own) {
            Ok((left, top)) => (board.x + left - live.x, board.y + top - live.y),
            Err(_) => centring_origin(live),
        })
    }
}
