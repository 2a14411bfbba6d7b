//! Which cells are in view, and where.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life_plane::{Area, Census};

use super::camera::Camera;
use crate::settings::look::{Look, MIN_PITCH_WITH_GAP};
use crate::settings::size::BoardSize;
use crate::universe::Universe;

/// A few cells are not blown up to fill the view.
const MAX_FITTED_PITCH: u32 = 32;
/// The view follows every cell until they have spread this many times as far as at first.
const MAX_GROWTH: u64 = 2;
const MAX_HOME_CELLS: u64 = 200;
/// All that the plane can hold.
const PLANE: Area = Area { x: -(1 << 62), y: -(1 << 62), width: 1 << 63, height: 1 << 63 };

pub type Cell = (i64, i64);

pub fn area_of((x, y): Cell) -> Area {
    Area { x, y, width: 1, height: 1 }
}

/// The cells that are being looked at.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub universe: &'a Universe,
    pub census: Census,
}

impl Shown<'_> {
    pub fn is_plane(self) -> bool {
        self.universe.board().is_none()
    }
}

/// How cells become the camera's units.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Subject {
    /// Everything that there is to see, in units.
    extent: Area,
    /// The cell that starts at the unit `corner`.
    first_cell: Cell,
    corner: Point,
    cell_size: i64,
}

pub struct View {
    pub look: Look,
    pub size: Size,
    pub camera: Camera,
    pub follows: bool,
    subject: Subject,
    /// The units that the camera keeps framed as the window changes, until the user moves it.
    framed: Option<(Area, u32)>,
    /// From `--scale`, in pixels of the screen, until the user asks for a fit.
    pub fixed_pitch: Option<u32>,
    /// The longer side of what was framed at home, or by the last fit.
    first_span: u64,
}

impl View {
    pub fn new(shown: Shown<'_>, look: Look) -> Self {
        let subject = subject_of(shown, look);
        let size = Size::new(700, 700);
        let camera = Camera::fitting(subject.extent, size, 1);
        let mut view = Self {
            look,
            size,
            camera,
            follows: false,
            subject,
            framed: None,
            fixed_pitch: None,
            first_span: 0,
        };
        view.go_home(shown);
        view
    }

    /// Frames the board, or on the plane the room that the pattern starts in.
    pub fn go_home(&mut self, shown: Shown<'_>) {
        self.subject = subject_of(shown, self.look);
        let frame = shown.universe.frame_for(shown.census.area);
        let units = if shown.is_plane() { self.units_of(frame) } else { self.subject.extent };
        self.framed = Some((units, 256));
        self.first_span = units.width.max(units.height);
        self.follows = shown.is_plane();
        // A large pattern would be lost in the middle of so much room.
        if let Some(live) = shown
            .census
            .area
            .filter(|_| shown.is_plane() && frame.width.max(frame.height) > MAX_HOME_CELLS)
        {
            self.frame(self.units_of(live), MAX_FITTED_PITCH);
        }
        self.aim();
    }

    /// What was in the middle stays there.
    pub fn resize(&mut self, size: Size) {
        self.camera.pan(Point::zero() + size / 2 - self.size / 2);
        self.size = size;
    }

    /// Keeps up with the game and the window. Call it before drawing.
    pub fn update(&mut self, shown: Shown<'_>) {
        if self.subject != subject_of(shown, self.look) {
            self.go_home(shown);
        }
        if let Some(live) = shown.census.area.filter(|_| self.follows) {
            let visible = self.camera.units_in(self.pixels());
            let live = self.units_of(live);
            // A few ships that have left are not worth shrinking the rest to a smear.
            let is_far_out = live.width.max(live.height) / MAX_GROWTH > self.first_span;
            let has_left = || {
                shown.universe.population_near(self.visible_cells()) * 3
                    < shown.census.population * 2
            };
            if !visible.covers(live) && self.fixed_pitch.is_none() && (!is_far_out || has_left()) {
                self.frame(live, self.camera.pitch);
            }
        }
        self.aim();
    }

    pub fn fit(&mut self, shown: Shown<'_>) {
        self.fixed_pitch = None;
        match shown.census.area {
            Some(live) if self.look.panel.is_none() => {
                self.first_span = self.first_span.max(live.width).max(live.height);
                self.frame(self.units_of(live), MAX_FITTED_PITCH)
            }
            _ => self.go_home(shown),
        }
        self.aim();
    }

    fn frame(&mut self, live: Area, max_pitch: u32) {
        // A margin gives what moves or grows some time before the view must jump again.
        let across = live.width / 8 + 2;
        let down = live.height / 8 + 2;
        let (x, y) = (live.x - across as i64, live.y - down as i64);
        let padded = Area { x, y, width: live.width + 2 * across, height: live.height + 2 * down };
        self.framed = Some((padded.intersection(self.subject.extent), max_pitch));
    }

    fn aim(&mut self) {
        if let Some((area, max_pitch)) = self.framed {
            self.camera = match (self.fixed_pitch, Camera::fitting(area, self.size, max_pitch)) {
                (Some(pitch), _) => Camera::centred(area, self.size, pitch, 0),
                (_, fitted) if fitted.shrink > 0 && self.look.panel.is_some() => {
                    Camera::centred(area, self.size, 1, 0)
                }
                (_, fitted) => fitted,
            };
        }
    }

    pub fn zoom(&mut self, is_closer: bool, anchor: Option<Point>) {
        let whole = Camera::fitting(self.subject.extent, self.size, 1);
        let max_shrink = if self.look.panel.is_some() { 0 } else { whole.shrink };
        self.camera.zoom(is_closer, anchor.unwrap_or(self.pixels().center()), max_shrink);
        self.pan(Point::zero());
    }

    pub fn pan(&mut self, by: Point) {
        self.camera.pan(by);
        self.camera.keep_in(self.subject.extent, self.size);
        self.framed = None;
        self.follows = false;
    }

    pub fn zoom_in_words(&self) -> String {
        match self.camera.shrink {
            0 => format!("{} px a cell", self.cell_pitch()),
            shrink @ ..10 => format!("1:{}", 1 << shrink),
            shrink => format!("1:2^{shrink}"),
        }
    }

    pub fn pixels(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.size)
    }

    /// The pixels of the board or the panel. They may reach outside the view.
    pub fn subject_pixels(&self) -> Rectangle {
        self.camera.pixels_of(self.subject.extent)
    }

    /// The cell under a pixel. It may lie off the board.
    pub fn cell_at(&self, point: Point) -> Cell {
        let Subject { first_cell, corner, cell_size, .. } = self.subject;
        let (x, y) = self.camera.unit_at(point);
        let along = |unit: i64, corner: i32| (unit - i64::from(corner)).div_euclid(cell_size);
        (first_cell.0 + along(x, corner.x), first_cell.1 + along(y, corner.y))
    }

    pub fn pixels_of(&self, cells: Area) -> Rectangle {
        self.camera.pixels_of(self.units_of(cells))
    }

    /// A cell's pixels, less those of the grid's lines.
    pub fn pixels_within_lines(&self, cell: Cell) -> Rectangle {
        let pixels = self.pixels_of(area_of(cell));
        let has_lines = self.look.panel.is_none() && self.camera.pitch >= MIN_PITCH_WITH_GAP;
        Rectangle::new(pixels.top_left, pixels.size - Size::new_equal(has_lines.into()))
    }

    /// The cells with a pixel in view, on the board or not.
    pub fn visible_cells(&self) -> Area {
        let last = self.pixels().bottom_right().unwrap_or_default();
        area_of(self.cell_at(Point::zero())).union(area_of(self.cell_at(last)))
    }

    /// The pixels along a cell's side, or 0 if it has less than one.
    pub fn cell_pitch(&self) -> u32 {
        if self.camera.shrink > 0 { 0 } else { self.camera.pitch * self.subject.cell_size as u32 }
    }

    fn units_of(&self, cells: Area) -> Area {
        let Subject { first_cell, corner, cell_size, .. } = self.subject;
        let along = |cell: i64, first: i64, corner: i32| {
            cell.saturating_sub(first).saturating_mul(cell_size).saturating_add(corner.into())
        };
        Area {
            x: along(cells.x, first_cell.0, corner.x),
            y: along(cells.y, first_cell.1, corner.y),
            width: cells.width.saturating_mul(cell_size as u64),
            height: cells.height.saturating_mul(cell_size as u64),
        }
    }
}

fn subject_of(shown: Shown<'_>, look: Look) -> Subject {
    let (Some(cells), Some(board)) = (shown.universe.board(), shown.universe.bounds()) else {
        // Counting from the tree's own centre makes each zoomed-out pixel one of its squares.
        return Subject { extent: PLANE, first_cell: (0, 1), corner: Point::zero(), cell_size: 1 };
    };
    let size = BoardSize::of(cells);
    let (corner, cell_size) =
        look.panel.map_or((Point::zero(), 1), |panel| panel.placement(size.pixels()));
    let Size { width, height } = look.subject(size);
    let extent = Area { x: 0, y: 0, width: width.into(), height: height.into() };
    Subject { extent, first_cell: (board.x, board.y), corner, cell_size: cell_size.max(1).into() }
}
