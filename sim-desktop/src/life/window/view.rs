//! The window's picture: the board or the panel, with the status lines below.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::{Board, Pattern};

use super::{camera::Camera, game::Game, overview, text};
use crate::look::Look;
use crate::size::BoardSize;

const BACKDROP: Rgb888 = Rgb888::new(70, 74, 84);
const STAMP_COLOR: Rgb888 = Rgb888::new(255, 60, 160);
const STATUS_LINES: usize = 2;
/// A new window has room for the status line, and fits a small laptop's screen.
const MIN_START_SIZE: Size = Size::new(700, 240);
const USUAL_START_SIZE: Size = Size::new(1030, 700);
const MAX_START_SIZE: Size = Size::new(3840, 2160);

pub struct View {
    pub canvas: SimulatorDisplay<Rgb888>,
    look: Look,
    board: BoardSize,
    /// `None` until the user zooms or pans. Until then the subject follows the window's size.
    moved_camera: Option<Camera>,
    /// From `--scale`, until the user asks for a fit.
    fixed_scale: Option<u32>,
    /// Pixels of the screen to a logical one.
    density: f64,
    /// What the player draws on when a panel is previewed.
    panel_pixels: SimulatorDisplay<Rgb888>,
    /// The canvas holds more than the player's last picture, or the style has changed.
    is_stale: bool,
}

impl View {
    pub fn new(board: BoardSize, look: Look, fixed_scale: Option<u32>) -> Self {
        let panel_pixels =
            SimulatorDisplay::new(look.panel.map_or(Size::zero(), |panel| panel.size()));
        let canvas = SimulatorDisplay::new(Size::zero());
        let mut view = Self {
            canvas,
            look,
            board,
            moved_camera: None,
            fixed_scale,
            density: 1.0,
            panel_pixels,
            is_stale: true,
        };
        let usual = Camera::fitting(view.subject(), USUAL_START_SIZE, 0.0);
        let extent = Camera { scale: fixed_scale.map_or(usual.scale, f64::from), ..usual }
            .extent(view.subject());
        let size = extent.component_max(MIN_START_SIZE).component_min(MAX_START_SIZE);
        view.resize(size + Size::new(0, view.status_height()), 1.0);
        view
    }

    pub fn resize(&mut self, size: Size, density: f64) {
        if (size, density) != (self.canvas.size(), self.density) {
            (self.canvas, self.density) = (SimulatorDisplay::new(size), density);
            self.is_stale = true;
        }
    }

    pub fn look(&self) -> Look {
        self.look
    }

    pub fn set_look(&mut self, look: Look) {
        (self.look, self.is_stale) = (look, true);
    }

    /// Call this when the game has a new player.
    pub fn follow(&mut self, board: BoardSize) {
        if board != self.board {
            self.board = board;
            self.fit();
        }
        self.is_stale = true;
    }

    pub fn fit(&mut self) {
        (self.moved_camera, self.fixed_scale, self.is_stale) = (None, None, true);
    }

    pub fn zoom(&mut self, closer: bool, anchor: Option<Point>) {
        let mut camera = self.camera();
        camera.zoom(closer, anchor.unwrap_or(self.area().center()), self.fitted().scale.min(1.0));
        self.move_camera(camera);
    }

    pub fn pan(&mut self, by: Point) {
        let camera = self.camera();
        self.move_camera(Camera { corner: camera.corner + by, ..camera });
    }

    /// The cell under a pixel of the window. It may lie off the board.
    pub fn cell_at(&self, point: Point) -> Point {
        let (corner, cell_size) = self.placement();
        let offset = self.camera().to_subject(point) - corner;
        Point::new(offset.x.div_euclid(cell_size as i32), offset.y.div_euclid(cell_size as i32))
    }

    /// The part of the window above the status lines.
    pub fn area(&self) -> Rectangle {
        Rectangle::new(
            Point::zero(),
            self.canvas.size().saturating_sub(Size::new(0, self.status_height())),
        )
    }

    /// The part of the window in which the subject can be seen.
    pub fn visible(&self) -> Rectangle {
        let camera = self.camera();
        Rectangle::new(camera.corner, camera.extent(self.subject())).intersection(&self.area())
    }

    pub fn draw_board(&mut self, game: &mut Game) {
        let (camera, area, visible) = (self.camera(), self.area(), self.visible());
        let scale = camera.scale.max(1.0) as u32;
        if std::mem::take(&mut self.is_stale) {
            let Ok(()) = self.canvas.fill_solid(&area, BACKDROP);
            let Ok(()) = self.panel_pixels.clear(Rgb888::BLACK);
            game.player.set_style(self.look.style(self.board, camera.corner, scale));
        }
        let Ok(()) = if let Some(panel) = self.look.panel {
            let Ok(()) = game.player.draw(&mut self.panel_pixels);
            let colors = visible
                .points()
                .map(|point| panel.magnified(&self.panel_pixels, scale, point - camera.corner));
            self.canvas.fill_contiguous(&visible, colors)
        } else if camera.scale < 1.0 {
            let shrink = camera.scale.recip() as usize;
            overview::draw(
                game.player.board(),
                self.look.theme(),
                camera.corner,
                shrink,
                visible,
                &mut self.canvas,
            )
        } else {
            game.player.draw(&mut self.canvas.clipped(&area))
        };
    }

    /// Shows where a click at `pointer` would put `pattern`.
    pub fn draw_stamp(&mut self, game: &Game, pattern: &Pattern<'_>, pointer: Point) {
        let (left, top) = game.stamp_corner(pattern, self.cell_at(pointer));
        let (camera, visible, (corner, cell_size), board) =
            (self.camera(), self.visible(), self.placement(), game.player.board());
        pattern.for_each_cell(|x, y| {
            let cell =
                Size::new(((left + x) % board.width()) as u32, ((top + y) % board.height()) as u32);
            let offset =
                camera.extent(cell * cell_size + Size::new(corner.x as u32, corner.y as u32));
            let square =
                Rectangle::new(camera.corner + offset, camera.extent(Size::new_equal(cell_size)));
            let Ok(()) = self.canvas.fill_solid(&square.intersection(&visible), STAMP_COLOR);
        });
        self.is_stale = true;
    }

    pub fn draw_dialog(&mut self, message: &str) {
        text::draw_dialog(message, self.area(), self.text_zoom(), &mut self.canvas);
        self.is_stale = true;
    }

    pub fn draw_status(&mut self, status: &str) {
        let Size { width, height } = self.area().size;
        let strip =
            Rectangle::new(Point::new(0, height as i32), Size::new(width, self.status_height()));
        text::draw_box(status, strip, self.text_zoom(), &mut self.canvas);
    }

    pub fn camera(&self) -> Camera {
        let fixed = |scale| {
            Camera::centred(
                self.subject(),
                self.area().size,
                (f64::from(scale) * self.density).round().max(1.0),
            )
        };
        self.moved_camera.or(self.fixed_scale.map(fixed)).unwrap_or_else(|| self.fitted())
    }

    fn fitted(&self) -> Camera {
        Camera::fitting(
            self.subject(),
            self.area().size,
            if self.look.panel.is_some() { 1.0 } else { 0.0 },
        )
    }

    fn move_camera(&mut self, mut camera: Camera) {
        camera.keep_in(self.subject(), self.area().size);
        (self.moved_camera, self.is_stale) = (Some(camera), true);
    }

    fn subject(&self) -> Size {
        self.look.subject(self.board)
    }

    /// The board's corner and its cells' size, in the subject's pixels.
    fn placement(&self) -> (Point, u32) {
        self.look.panel.map_or((Point::zero(), 1), |panel| panel.placement(self.board))
    }

    fn text_zoom(&self) -> u32 {
        // Rounding 1.5 up would push the status line out of the window.
        ((self.density + 0.25) as u32).max(1)
    }

    fn status_height(&self) -> u32 {
        text::box_size(0, STATUS_LINES).height * self.text_zoom()
    }
}
