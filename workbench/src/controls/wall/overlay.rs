//! Over the preview: the tiles, the first LED of each, and the chain. A tap turns a tile.

use egui::{
    Align2, Color32, FontId, Id, Painter, Pos2, Rect, Sense, StrokeKind, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};
use embedded_graphics::prelude::*;
use embedded_life_wall::Family;

use crate::config::tiling::{Tiling, quarter_turns};
use crate::config::{Checked, Use, Written};
use crate::editor::Workbench;

const INK: Color32 = Color32::WHITE;
const FIRST_LED: Color32 = Color32::from_rgb(255, 50, 50);
const CHAIN: Color32 = Color32::from_rgb(70, 200, 255);
const BADGE_RADIUS: f32 = 13.0;
const MAX_TILES: usize = 64;

#[derive(Default)]
pub struct Overlay {
    /// The config that the paths are of.
    written: Written,
    /// The first LEDs of each tile, in the config's order.
    paths: Vec<Vec<Point>>,
    /// Where the preview lay in the last frame.
    panel: Option<Rect>,
}

fn paths_of(checked: &Checked, tiling: Tiling) -> Vec<Vec<Point>> {
    let Size { width, height } = tiling.tile;
    let (mut leds, mut paths) = (checked.config().wiring().points(), Vec::new());
    for _ in 0..tiling.tiles() {
        let mut path = Vec::from_iter(leds.by_ref().take((width * height) as usize));
        // A line and a half show which way it winds.
        let line =
            if path.get(1).is_some_and(|second| second.x == path[0].x) { height } else { width };
        path.truncate((line + line / 2) as usize);
        paths.push(path);
    }
    paths.retain(|path| !path.is_empty());
    paths
}

impl Overlay {
    /// `ui` has only the preview's room left.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let checked = bench.wall.config().clone();
        let config = checked.config();
        let has_tiles = |tiling: &Tiling| config.chain().is_some() && tiling.tiles() <= MAX_TILES;
        let Some(tiling) = Tiling::of(config)
            .filter(|tiling| has_tiles(tiling) && checked.ensure(Use::Show).is_ok())
        else {
            return;
        };
        if self.written != *checked.written() {
            (self.written, self.paths) = (checked.written().clone(), paths_of(&checked, tiling));
        }
        let (room, pixels) = (ui.available_rect_before_wrap(), bench.view().subject_pixels());
        let in_points = |x: f32, y: f32| vec2(x, y) / ui.pixels_per_point();
        let corner = room.min + in_points(pixels.top_left.x as f32, pixels.top_left.y as f32);
        let panel = Rect::from_min_size(
            corner,
            in_points(pixels.size.width as f32, pixels.size.height as f32),
        );
        // The view is fitted after the controls are laid out, so this can be a frame behind.
        if self.panel.replace(panel) != Some(panel) {
            ui.request_repaint();
        }
        let pitch = panel.width() / config.panel().size.width as f32;
        let place = |led: &Point| corner + vec2(led.x as f32 + 0.5, led.y as f32 + 0.5) * pitch;
        let tile_size = vec2(tiling.tile.width as f32, tiling.tile.height as f32) * pitch;
        let tile_at = |led: &Point| {
            Rect::from_min_size(
                corner + ((place(led) - corner) / tile_size).floor() * tile_size,
                tile_size,
            )
        };

        // Other panels pass their data along, so the first that is sent ends up furthest away.
        let is_strip = config.panel().family() == Family::Strip;
        let mut chain = Vec::from_iter(self.paths.iter().enumerate());
        if !is_strip {
            chain.reverse();
        }
        let (painter, turns) =
            (ui.painter().with_clip_rect(room), quarter_turns(config, tiling.tiles()));
        for pair in chain.windows(2) {
            arrow(&painter, tile_at(&pair[0].1[0]).center(), tile_at(&pair[1].1[0]).center());
        }
        for (number, (index, path)) in (1..).zip(chain) {
            let tile = tile_at(&path[0]);
            painter.rect_stroke(tile, 0.0, (1.0, INK), StrokeKind::Inside);
            if is_strip {
                let path = Vec::from_iter(path.iter().map(place));
                painter.line(path.clone(), (2.0, INK));
                painter.circle(path[0], (pitch / 2.0).clamp(4.0, 9.0), FIRST_LED, (2.0, INK));
            }
            badge(&painter, tile.center(), number, turns[index]);
            let response =
                ui.interact(tile.intersect(room), Id::new(("tile", index)), Sense::CLICK);
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("Turn tile {number}"))
            });
            if response.clicked() {
                bench.wall.adjust(|written| tiling.turn(index, config, written));
            }
        }
    }
}

/// From one badge to the next.
fn arrow(painter: &Painter, from: Pos2, to: Pos2) {
    let along = (to - from).normalized();
    let tip = to - along * BADGE_RADIUS;
    painter.line(vec![from, tip], (2.0, CHAIN));
    painter.line(
        vec![
            tip - (along + 0.6 * along.rot90()) * 9.0,
            tip,
            tip - (along - 0.6 * along.rot90()) * 9.0,
        ],
        (2.0, CHAIN),
    );
}

fn badge(painter: &Painter, centre: Pos2, number: u32, quarter_turns: u32) {
    painter.circle(centre, BADGE_RADIUS, Color32::BLACK, (2.0, CHAIN));
    painter.text(centre, Align2::CENTER_CENTER, number, FontId::proportional(15.0), INK);
    if quarter_turns > 0 {
        let below =
            Rect::from_center_size(pos2(centre.x, centre.y + BADGE_RADIUS + 9.0), vec2(32.0, 15.0));
        painter.rect_filled(below, 3.0, Color32::BLACK);
        painter.text(
            below.center(),
            Align2::CENTER_CENTER,
            format!("{}°", 90 * quarter_turns),
            FontId::proportional(12.0),
            INK,
        );
    }
}
