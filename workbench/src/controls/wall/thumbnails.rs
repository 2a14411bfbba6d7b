//! Small pictures of what a config plays. Each is worked out once, when it first comes into view.

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life_wall::{Group, Panel};

use super::pictures::fitted;
use crate::config::written::{Typed, WALL};
use crate::config::{Checked, Written};
use crate::controls::style;
use crate::panels::{glow::Glass, show::PreviewShow};

/// By then a soup has taken shape, and text that scrolls has come in.
const FRAMES: u32 = 12;
/// A larger board would keep the screen waiting.
const MAX_CELLS: u32 = 1 << 17;

struct Thumbnail {
    written: Written,
    /// `None` if it cannot be played.
    texture: Option<TextureHandle>,
    /// The pass of egui in which it was last shown.
    last_pass: u64,
}

#[derive(Default)]
pub struct Thumbnails {
    kept: Vec<Thumbnail>,
    /// One is made in each pass.
    last_made: u64,
}

/// A wall's options, less those that would dim its picture or delay it. Each cell has one pixel.
pub fn plain_options(checked: &Checked) -> Typed {
    let mut options = Typed::default();
    for (setting, text) in checked.written().options.listed(WALL) {
        if matches!(setting.group, Group::Board | Group::Colours) {
            options.put(setting, text);
        }
    }
    let (config, board) = (checked.config(), checked.config().board());
    options.set(
        "display",
        config.display.map(|panel| Panel::new(panel.model, board.width, board.height)),
    );
    options.set("size", Some(checked.board()));
    options.set("milliamps", Some("unlimited"));
    options
}

impl Thumbnails {
    pub fn paint(&mut self, ui: &Ui, room: Rect, written: Written) {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.painter().rect_filled(room, 3.0, Color32::BLACK);
        if !self.kept.iter().any(|kept| kept.written == written) {
            ui.request_repaint();
            if std::mem::replace(&mut self.last_made, pass) == pass {
                return;
            }
            self.kept.retain(|kept| kept.last_pass + 1 >= pass);
            let texture = picture_of(&written)
                .map(|picture| ui.load_texture("thumbnail", picture, TextureOptions::NEAREST));
            self.kept.push(Thumbnail { written: written.clone(), texture, last_pass: pass });
        }
        for kept in self.kept.iter_mut().filter(|kept| kept.written == written) {
            kept.last_pass = pass;
            if let Some(texture) = &kept.texture {
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                ui.painter().image(
                    texture.id(),
                    fitted(room.shrink(2.0), texture.size_vec2()),
                    whole,
                    Color32::WHITE,
                );
            }
        }
    }
}

fn picture_of(written: &Written) -> Option<ColorImage> {
    let mut written = written.clone();
    written.acts.iter_mut().for_each(|act| act.set("change-over", Some(0)));
    written.options.set("change-over", Some(0));
    let checked = Checked::new(written);
    let (look, size) = (checked.look(), checked.config().board());
    if size.width.max(size.height) > 2048 || size.width * size.height > MAX_CELLS {
        return None;
    }
    let mut show = PreviewShow::new(&checked, 1).ok()?;
    let mut display = SimulatorDisplay::<Rgb888>::new(size);
    show.arrange(look, Point::zero(), 1);
    let mut best = display.clone();
    for _ in 0..FRAMES {
        show.draw(&mut display);
        show.advance();
        // On a small board, a game can have died out by now.
        if show.population() > 0 {
            best.clone_from(&display);
        }
    }
    let seen = look.panel.map(|panel| Glass::new(panel, look).light_up(&best)).unwrap_or(best);
    let pixels = seen.bounding_box().points().map(|point| style::color(seen.get_pixel(point)));
    Some(ColorImage::new([size.width as usize, size.height as usize], pixels.collect()))
}
