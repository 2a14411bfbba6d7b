//! Small drawings of panels and boards, to know them by.

use egui::{Color32, Painter, Rect, Vec2, pos2, vec2};
use embedded_life_wall::{Family, Fitting, Hardware, Model};

const BLACK: Color32 = Color32::from_rgb(12, 12, 14);
const GREEN: Color32 = Color32::from_rgb(20, 110, 65);
const BLUE: Color32 = Color32::from_rgb(25, 70, 150);
const GOLD: Color32 = Color32::from_rgb(230, 185, 70);
const METAL: Color32 = Color32::from_gray(190);
const RAINBOW: [Color32; 4] = [
    Color32::from_rgb(255, 80, 60),
    Color32::from_rgb(255, 200, 40),
    Color32::from_rgb(60, 220, 120),
    Color32::from_rgb(80, 160, 255),
];
/// A glider, and the room around it.
const TILE: [&[u8; 5]; 5] = [b".....", b"..O..", b"...O.", b".OOO.", b"....."];

/// As large as fits in `room`, with `shape`'s proportions.
pub fn fitted(room: Rect, shape: Vec2) -> Rect {
    Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem())
}

pub fn panel(painter: &Painter, room: Rect, model: Model) {
    let family = model.spec().family;
    let (columns, rows, board) = match family {
        Family::Strip | Family::Microbit => (5, 5, BLACK),
        Family::Hub75 => (20, 10, BLACK),
        Family::Max7219 => (15, 5, BLUE),
        Family::Oled | Family::GreyOled => (15, 10, BLUE),
        Family::Tft if model == Model::Gc9a01 => (10, 10, BLACK),
        Family::Tft => (15, 10, Color32::from_rgb(170, 35, 35)),
        Family::Epaper => (10, 10, METAL),
    };
    let outline = fitted(room, vec2(columns as f32 + 1.0, rows as f32 + 1.0));
    let pitch = outline.width() / (columns as f32 + 1.0);
    let glass = outline.shrink(pitch / 2.0);
    painter.rect_filled(
        outline,
        if model == Model::Gc9a01 { outline.width() / 2.0 } else { 2.0 },
        board,
    );
    if model != Model::Gc9a01 {
        painter.rect_filled(
            glass,
            0.0,
            if family == Family::Epaper { Color32::WHITE } else { BLACK },
        );
    }
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let (is_lit, hue) = (TILE[y % 5][x % 5] == b'O', RAINBOW[(x / 2 + y) % RAINBOW.len()]);
        let (lit, dark) = match family {
            Family::Strip => (hue, Some(Color32::from_gray(95))),
            Family::Hub75 => (hue, Some(Color32::from_gray(55))),
            Family::Max7219 | Family::Microbit => (RAINBOW[0], Some(Color32::from_gray(60))),
            Family::Oled | Family::GreyOled => (Color32::from_rgb(170, 225, 255), None),
            Family::Tft => (hue, None),
            Family::Epaper => (BLACK, None),
        };
        let centre = glass.min + vec2(x as f32 + 0.5, y as f32 + 0.5) * pitch;
        match dark {
            Some(dark) => {
                painter.circle_filled(centre, 0.38 * pitch, if is_lit { lit } else { dark });
            }
            None if is_lit => {
                _ = painter.rect_filled(
                    Rect::from_center_size(centre, Vec2::splat(pitch)),
                    0.0,
                    lit,
                )
            }
            None => {}
        }
    }
}

/// With its USB socket on the left, and its panel or the socket for one on the right.
pub fn board(painter: &Painter, room: Rect, hardware: Hardware) {
    let parts = hardware.parts();
    let board = fitted(room, vec2(2.1, 1.0)).shrink2(vec2(3.0, 0.0));
    let part = |x: f32, width: f32, height: f32| {
        Rect::from_center_size(board.lerp_inside(vec2(x, 0.5)), board.size() * vec2(width, height))
    };
    painter.rect_filled(
        board,
        3.0,
        if parts.fitting == Fitting::Wires { GREEN } else { Color32::from_rgb(45, 50, 95) },
    );
    painter.rect_filled(part(0.03, 0.14, 0.34), 1.0, METAL);
    match (parts.fitting, parts.panel) {
        (Fitting::BuiltIn, Some(own)) => panel(painter, part(0.56, 0.8, 0.9), own.model),
        (Fitting::Connector, Some(own)) => {
            painter.rect_filled(part(0.26, 0.15, 0.32), 1.0, BLACK);
            painter.rect_filled(
                part(0.43, 0.08, 0.7),
                1.0,
                if own.family() == Family::Hub75 { METAL } else { GREEN },
            );
            panel(painter, part(0.74, 0.46, 0.85), own.model);
        }
        (Fitting::Wires, _) | (_, None) => {
            painter.rect_filled(part(0.45, 0.16, 0.34), 1.0, BLACK);
            if hardware == Hardware::PicoW {
                painter.rect_filled(part(0.75, 0.2, 0.44), 1.0, METAL);
            }
            for (pad, y) in
                (1..=12).flat_map(|pad| [(pad, board.top() + 4.0), (pad, board.bottom() - 4.0)])
            {
                painter.circle_filled(
                    pos2(board.left() + board.width() * pad as f32 / 13.0, y),
                    1.8,
                    GOLD,
                );
            }
        }
    }
}
