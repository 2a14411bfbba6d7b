//! The picture of the cells. The core draws them on a `SimulatorDisplay`, which is then enlarged.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::draw::{Level, Meter};
use embedded_life_plane::Area;

use super::{camera::Camera, view::View};
use crate::panels::{glow::Glass, player::PreviewPlayer, show::PreviewShow};
use crate::settings::look::{Look, MIN_PITCH_WITH_GAP, mix};
use crate::settings::size::BoardSize;
use crate::universe::Universe;

pub const BACKDROP: Rgb888 = Rgb888::new(70, 74, 84);
/// Zoomed out, fewer lit pixels than one in this many are each drawn as a larger dot.
const RARITY: usize = 400;
/// A line of pixels is compared with the last frame's in pieces of this length.
const PIECE: usize = 32;

/// What the core last drew. While this stays the same, it draws only changes, and ages fade.
#[derive(Clone, Copy, PartialEq)]
struct Drawn {
    cells: Area,
    look: Look,
    swaps: u64,
    is_show: bool,
    inherits_colour: bool,
}

/// What a column or a row of pixels runs through.
#[derive(Clone, Copy, PartialEq)]
enum Track {
    Cells(i32),
    Line,
    Tenth,
}

pub struct BoardImage {
    /// Row by row, as `0x00RRGGBB`.
    pub pixels: Vec<u32>,
    pub size: Size,
    /// The parts that may differ from the frame before.
    pub changes: Vec<Rectangle>,
    /// The box around all that has been drawn over the cells.
    marked: Option<Rectangle>,
    /// How the cells were last enlarged, if they were. While that holds, only changes are.
    enlarged: Option<(Size, Camera, Rectangle)>,
    display: SimulatorDisplay<Rgb888>,
    /// Of the pixels that the cells cover.
    meter: Meter,
    drawn: Option<Drawn>,
    player: Option<PreviewPlayer<Rgb888>>,
}

impl BoardImage {
    pub(super) fn new() -> Self {
        let display = SimulatorDisplay::new(Size::zero());
        Self {
            pixels: Vec::new(),
            size: Size::zero(),
            changes: Vec::new(),
            marked: None,
            enlarged: None,
            display,
            meter: Meter::default(),
            drawn: None,
            player: None,
        }
    }

    /// `swaps` changes when the universe does not follow from the last. A `show` is drawn in its place.
    pub(super) fn draw(
        &mut self,
        universe: &Universe,
        swaps: u64,
        show: Option<&mut PreviewShow>,
        view: &View,
    ) {
        self.size = view.size;
        self.meter = Meter::default();
        self.pixels.resize(view.size.width as usize * view.size.height as usize, 0);
        let visible = view.subject_pixels().intersection(&view.pixels());
        let is_enlarged = view.camera.shrink == 0 && view.look.panel.is_none();
        let enlarged = is_enlarged.then_some((view.size, view.camera, visible));
        let is_as_before =
            std::mem::replace(&mut self.enlarged, enlarged) == enlarged && is_enlarged;
        let marked = self.marked.take().unwrap_or_default();
        let stale = if is_as_before { marked } else { view.pixels() };
        self.changes = vec![stale];
        for y in stale.rows() {
            self.row(y, stale).fill(BACKDROP.into_storage());
        }
        if visible.is_zero_sized() {
            return;
        }
        if view.camera.shrink > 0 {
            return self.draw_densities(universe, view, visible);
        }
        let board = universe.bounds();
        let cells = match board {
            Some(board) if view.look.panel.is_some() || show.is_some() => board,
            _ => universe.clipped(view.visible_cells()),
        };
        self.let_core_draw(universe, swaps, show, view.look, cells);
        let Some(panel) = view.look.panel else {
            return self.enlarge(view, cells, visible, stale);
        };
        let corner = view.subject_pixels().top_left;
        let glass = Glass::new(panel, view.look);
        let seen = glass.light_up(&self.display);
        for y in visible.rows() {
            for (pixel, x) in self.row(y, visible).iter_mut().zip(visible.columns()) {
                *pixel = glass
                    .magnified(&seen, view.camera.pitch, Point::new(x, y) - corner)
                    .into_storage();
            }
        }
        self.measure(visible);
    }

    /// Draws `cells` at one pixel each, or as their panel would.
    fn let_core_draw(
        &mut self,
        universe: &Universe,
        swaps: u64,
        mut show: Option<&mut PreviewShow>,
        look: Look,
        cells: Area,
    ) {
        let drawn = Some(Drawn {
            cells,
            look,
            swaps,
            is_show: show.is_some(),
            inherits_colour: universe.inherits_colour(),
        });
        if self.drawn != drawn {
            let Ok(size) = BoardSize::of_area(cells) else { return };
            self.display = SimulatorDisplay::with_default_color(look.subject(size), look.blank());
            self.player =
                PreviewPlayer::new(universe, cells, look.style(size, Point::zero(), 1), look).ok();
            if let Some(show) = &mut show {
                show.arrange(look, Point::zero(), 1);
            }
            self.drawn = drawn;
        }
        if let Some(show) = show {
            return show.draw(&mut self.display);
        }
        if let Some(preview) = &mut self.player {
            preview.follow(universe);
            let Ok(()) = preview.player.draw(&mut self.display);
        }
    }

    /// Makes each of the core's pixels a square, with grid lines between them if there is room.
    /// Outside `stale`, the pixels are those of the frame before.
    fn enlarge(&mut self, view: &View, cells: Area, visible: Rectangle, stale: Rectangle) {
        let pitch = view.camera.pitch as i32;
        let corner = view.pixels_of(cells).top_left;
        let theme = view.look.theme();
        // A dark theme's own gaps are made for a panel, and can hardly be seen on a screen.
        let grid =
            if view.look.is_dark() { mix(theme.dead, Rgb888::WHITE, 0.14) } else { theme.gap };
        // Every tenth line is stronger, to count by.
        let tenth = mix(grid, theme.alive, if view.look.is_dark() { 0.15 } else { 0.25 });
        let track = |offset: i32, first: i64| match offset / pitch {
            cell if (pitch as u32) < MIN_PITCH_WITH_GAP || offset % pitch < pitch - 1 => {
                Track::Cells(cell)
            }
            cell if (first + i64::from(cell) + 1) % 10 == 0 => Track::Tenth,
            _ => Track::Line,
        };
        let columns: Vec<_> = visible.columns().map(|x| track(x - corner.x, cells.x)).collect();
        let mut line = vec![0; columns.len()];
        let rows = Vec::from_iter(visible.rows().map(|y| (y, track(y - corner.y, cells.y))));
        // The pixel rows of one row of cells are all alike, so the line is worked out once.
        for band in rows.chunk_by(|above, below| above.1 == below.1) {
            let (top, row) = band[0];
            for (pixel, &column) in line.iter_mut().zip(&columns) {
                let color = match (column, row) {
                    (Track::Cells(x), Track::Cells(y)) => self.display.get_pixel(Point::new(x, y)),
                    (Track::Tenth, _) | (_, Track::Tenth) => tenth,
                    _ => grid,
                };
                *pixel = color.into_storage();
            }
            measure_line(&mut self.meter, &line, band.len() as u32);
            for (left, piece) in visible.columns().step_by(PIECE).zip(line.chunks(PIECE)) {
                let area = Rectangle::new(
                    Point::new(left, top),
                    Size::new(piece.len() as u32, band.len() as u32),
                );
                if self.row(top, area) != piece || !area.intersection(&stale).is_zero_sized() {
                    area.rows().for_each(|y| self.row(y, area).copy_from_slice(piece));
                    self.changes.push(area);
                }
            }
        }
    }

    fn draw_densities(&mut self, universe: &Universe, view: &View, visible: Rectangle) {
        let (x, y) = view.cell_at(visible.top_left);
        let theme = view.look.theme();
        let densities = universe.densities(x, y, visible.size, view.camera.shrink);
        let shades = view.look.density_shades().map(Rgb888::into_storage);
        for (y, levels) in visible.rows().zip(densities.chunks(visible.size.width as usize)) {
            for (pixel, &level) in self.row(y, visible).iter_mut().zip(levels) {
                *pixel = shades[usize::from(level)];
            }
        }
        if densities.iter().filter(|&&level| level > 0).count() < densities.len() / RARITY {
            for (point, _) in visible.points().zip(&densities).filter(|(_, level)| **level > 0) {
                self.fill(
                    Rectangle::with_center(point, Size::new_equal(3)).intersection(&visible),
                    theme.alive,
                    1.0,
                );
            }
        }
        self.measure(visible);
    }

    fn measure(&mut self, area: Rectangle) {
        let mut meter = Meter::default();
        area.rows().for_each(|y| measure_line(&mut meter, self.row(y, area), 1));
        self.meter = meter;
    }

    fn row(&mut self, y: i32, area: Rectangle) -> &mut [u32] {
        let start = y as usize * self.size.width as usize + area.top_left.x as usize;
        &mut self.pixels[start..][..area.size.width as usize]
    }

    /// How much light the cells gave as a whole, when they were last drawn.
    pub(super) fn level(&self) -> Level {
        self.meter.level()
    }

    /// Lays a colour over what is there. A `share` of 1 hides it.
    pub fn fill(&mut self, area: Rectangle, color: Rgb888, share: f32) {
        let area = area.intersection(&Rectangle::new(Point::zero(), self.size));
        let Some(last) = area.bottom_right() else { return };
        let marked = self.marked.unwrap_or(area);
        let marked_last = marked.bottom_right().unwrap_or(last).component_max(last);
        self.marked = Some(Rectangle::with_corners(
            marked.top_left.component_min(area.top_left),
            marked_last,
        ));
        self.changes.push(area);
        for y in area.rows() {
            for pixel in self.row(y, area) {
                let [_, red, green, blue] = pixel.to_be_bytes();
                *pixel = mix(Rgb888::new(red, green, blue), color, share).into_storage();
            }
        }
    }

    /// A line just inside the sides of `area`.
    pub fn outline(&mut self, area: Rectangle, color: Rgb888, thickness: u32) {
        use embedded_graphics::geometry::AnchorPoint::{BottomRight, TopLeft};
        for corner in [TopLeft, BottomRight] {
            self.fill(area.resized(Size::new(area.size.width, thickness), corner), color, 1.0);
            self.fill(area.resized(Size::new(thickness, area.size.height), corner), color, 1.0);
        }
    }
}

/// Counts a line of pixels that is `height` tall.
fn measure_line(meter: &mut Meter, line: &[u32], height: u32) {
    for run in line.chunk_by(|left, right| left == right) {
        let [_, red, green, blue] = run[0].to_be_bytes();
        meter.add(Rgb888::new(red, green, blue), run.len() as u32 * height);
    }
}
