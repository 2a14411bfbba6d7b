//! Where and how a board is drawn. A [`Style`] is plain data, and can be made in a `const`.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{PixelColor, Point, RawData, Size};

use crate::board::Board;
use crate::slot::Slot;

/// How many colours a cell passes through after it changes, before it settles.
pub(super) const FADE_STEPS: usize = 6;

/// Whether a colour type has enough levels for one colour to fade into another.
pub(crate) const fn has_shades<C: PixelColor>() -> bool {
    C::Raw::BITS_PER_PIXEL >= 4
}

/// A colour that can be faded and dimmed. All those of embedded-graphics are.
pub trait ShowColor: PixelColor + From<Rgb888> + Into<Rgb888> {}

impl<C: PixelColor + From<Rgb888> + Into<Rgb888>> ShowColor for C {}

/// Where and how a board is drawn.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// use embedded_life::{Grid, Style};
///
/// const STYLE: Style<Rgb565> = Style::new(Rgb565::GREEN, Rgb565::BLACK)
///     .with_position(Point::new(0, 12))
///     .with_cell_size(3)
///     .with_gap(1);
/// assert_eq!(STYLE.size_of(&Grid::<80, 57>::new()), Size::new(319, 227));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style<C> {
    pub(super) alive: C,
    pub(crate) dead: C,
    pub(super) gap_color: C,
    /// The colours of cells that have just died, and of those just born, newest first.
    pub(super) fades: Slot<[[C; FADE_STEPS]; 2]>,
    /// Those colours are only for the dying states of a Generations rule.
    pub(super) hides_ages: bool,
    pub(super) is_round: bool,
    pub(super) position: Point,
    pub(super) cell_size: u16,
    pub(super) gap: u16,
    pub(super) window_cost: u16,
}

impl<C: PixelColor> Style<C> {
    /// One pixel a cell, from the display's origin, with no gap and a window cost of zero.
    pub const fn new(alive: C, dead: C) -> Self {
        Self {
            alive,
            dead,
            gap_color: dead,
            fades: Slot::Empty,
            hides_ages: false,
            is_round: false,
            position: Point::zero(),
            cell_size: 1,
            gap: 0,
            window_cost: 0,
        }
    }

    /// A style that draws nothing, and is all zeros if `black` is.
    ///
    /// A `static` that starts as zeros takes no flash, where any other is stored whole, empty
    /// boards and all. So make a static player or show with this, and set its real style in `main`.
    ///
    /// ```
    /// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
    /// use embedded_life::{Grid, Player, Style};
    ///
    /// static PLAYER: Player<Grid<80, 60>, Rgb565> = Player::new(Style::blank(Rgb565::BLACK));
    /// ```
    pub const fn blank(black: C) -> Self {
        Self::new(black, black).with_cell_size(0)
    }

    /// Puts the board's top-left corner here. It may lie off the display.
    #[must_use]
    pub const fn with_position(self, position: Point) -> Self {
        Self { position, ..self }
    }

    /// Draws each cell as a square of this many pixels a side. Zero draws nothing.
    #[must_use]
    pub const fn with_cell_size(self, cell_size: u16) -> Self {
        Self { cell_size, ..self }
    }

    /// Leaves this many pixels between cells. There is no gap around the board.
    #[must_use]
    pub const fn with_gap(self, gap: u16) -> Self {
        Self { gap, ..self }
    }

    /// Draws each cell as a disc, on a display of 4 bits a pixel or more. Cells of fewer than 4
    /// pixels a side stay square.
    #[must_use]
    pub const fn with_round_cells(self) -> Self {
        Self { is_round: true, ..self }
    }

    /// Fills the gaps with this colour, in place of the dead one.
    #[must_use]
    pub const fn with_gap_color(self, gap_color: C) -> Self {
        Self { gap_color, ..self }
    }

    /// Says what it costs to start a new rectangle on the display, as a number of pixels.
    ///
    /// When only changes are drawn, two changes in a row are sent as one rectangle if fewer pixels
    /// than this lie between them. A mipidsi panel takes 11 bytes to set its address window and 2
    /// for a pixel, so give it 6. Zero never merges, which suits a driver with a frame buffer.
    #[must_use]
    pub const fn with_window_cost(self, pixels: u16) -> Self {
        Self { window_cost: pixels, ..self }
    }

    /// Keeps the trail's colours for the dying states of a Generations rule, but shows no ages.
    #[must_use]
    pub const fn without_ages(self) -> Self {
        Self { hides_ages: true, ..self }
    }

    pub(crate) const fn with_ages(self) -> Self {
        Self { hides_ages: false, ..self }
    }

    /// The size of the whole picture of `board`.
    pub fn size_of(&self, board: &impl Board) -> Size {
        let extent = |cells: usize| {
            let pixels = (cells as u64).saturating_mul(self.pitch().into()) - u64::from(self.gap);
            u32::try_from(pixels).unwrap_or(u32::MAX)
        };
        Size::new(extent(board.width()), extent(board.height()))
    }

    /// This style's place and sizes, in the colours of another.
    pub(crate) const fn with_colors_of(self, other: Self) -> Self {
        let Self { alive, dead, gap_color, fades, hides_ages, .. } = other;
        Self { alive, dead, gap_color, fades, hides_ages, ..self }
    }

    pub(crate) const fn shows_ages(&self) -> bool {
        matches!(self.fades, Slot::Full(_)) && !self.hides_ages
    }

    #[inline(always)]
    pub(super) const fn is_round(&self) -> bool {
        has_shades::<C>() && self.is_round && self.cell_size >= 4
    }

    /// How many pixels at each end of this row of a round cell lie outside its disc.
    #[inline]
    pub(super) fn inset(&self, row: u32) -> u32 {
        let size = u32::from(self.cell_size);
        if size < 6 {
            // Only the corners, which is the usual case and needs no arithmetic.
            return u32::from(row == 0 || row + 1 == size);
        }
        // Lengths are in half pixels, so that the middles of the cell and of its pixels are whole.
        let squared = |pixel: u32| (2 * pixel + 1).abs_diff(size).pow(2);
        let room = (size * size - size).saturating_sub(squared(row));
        (0..size / 2).find(|&column| squared(column) <= room).unwrap_or(size / 2)
    }

    /// Pixels from the start of one cell to the start of the next.
    pub(super) fn pitch(&self) -> u32 {
        u32::from(self.cell_size) + u32::from(self.gap)
    }

    /// The colour on a step of the ramp from just changed to settled.
    pub(super) fn color_at_step(&self, is_alive: bool, step: u8) -> C {
        match &self.fades {
            Slot::Full(fades) if usize::from(step) < FADE_STEPS => {
                fades[usize::from(is_alive)][usize::from(step)]
            }
            _ => self.color(is_alive),
        }
    }

    pub(super) fn color(&self, alive: bool) -> C {
        if alive { self.alive } else { self.dead }
    }
}
