//! Deciding whether a key or the pointer is meant for the board or for a control.
//!
//! The shell passes each event here as it comes, and not once a frame, so that a quick stroke or
//! a quick run of keys keeps its order.

use egui::{Event, MouseWheelUnit, Order, PointerButton, Popup, Pos2, TouchId, TouchPhase};
use embedded_graphics::prelude::Point;

use super::{Controls, fingers::Gesture, text_box, toolbar};
use crate::editor::commands::Command;
use crate::editor::drawing::pointer::Button;
use crate::editor::shortcut::Shortcut;
use crate::editor::{Request, Workbench};

/// How far a touchpad scrolls for one step of zoom, in egui's points.
const POINTS_PER_NOTCH: f32 = 50.0;

impl Controls {
    /// Returns whether the key was a command. If it was not, the shell gives it to egui.
    pub fn press_key(&mut self, bench: &mut Workbench, pressed: Shortcut, is_repeat: bool) -> bool {
        let Some(command) = Command::for_key(pressed, is_repeat)
            .filter(|&command| self.shell.has(command) && self.shell.takes(pressed))
        else {
            return false;
        };
        if command == Command::Paste && self.context.text_edit_focused() {
            self.requests.push(Request::PasteIntoField);
            return true;
        }
        if self.control_wants(command) {
            return false;
        }
        self.run(bench, command);
        true
    }

    /// A field takes every key, and a button that was reached with Tab takes those that work it.
    fn control_wants(&self, command: Command) -> bool {
        let context = &self.context;
        // The field gets the focus as soon as its key is pressed, before it has been drawn again.
        let is_typing =
            context.text_edit_focused() || text_box::has_focus(context, toolbar::GENERATION_FIELD);
        let has_focus = context.egui_wants_keyboard_input() || Popup::is_any_open(context);
        let works_a_button =
            matches!(command, Command::Pause | Command::Click | Command::Cancel | Command::Pan(..));
        is_typing || (has_focus && works_a_button)
    }

    /// Acts on the board, if this is an event of the pointer's. egui should be given it as well.
    pub fn follow_pointer(&mut self, bench: &mut Workbench, event: &Event) {
        match *event {
            Event::Touch { id, phase, pos, .. } => self.touch(bench, id, phase, pos),
            Event::PointerMoved(_) | Event::PointerButton { .. } if self.fingers.is_gesture() => {}
            Event::Zoom(factor) if bench.is_pointed_at() => {
                let steps = self.fingers.take_steps(factor);
                let command = if steps > 0 { Command::ZoomIn } else { Command::ZoomOut };
                (0..steps.abs()).for_each(|_| self.run(bench, command));
            }
            Event::PointerMoved(position) => self.point_at(bench, position),
            Event::PointerGone => bench.point_at(None),
            // A press that leaves a field does no more than that.
            Event::PointerButton { button, pressed: true, modifiers, .. }
                if bench.is_pointed_at() && self.typing.is_none() =>
            {
                let button = match button {
                    PointerButton::Primary => Button::Left,
                    PointerButton::Secondary => Button::Right,
                    _ => Button::Middle,
                };
                bench.press(button, modifiers.shift);
            }
            Event::PointerButton { .. } | Event::WindowFocused(false) => bench.release(),
            Event::MouseWheel { unit, delta, .. } if bench.is_pointed_at() => {
                let notches = if unit == MouseWheelUnit::Point {
                    delta.y / POINTS_PER_NOTCH
                } else {
                    delta.y
                };
                self.scroll(bench, notches);
            }
            _ => {}
        }
    }

    fn touch(&mut self, bench: &mut Workbench, id: TouchId, phase: TouchPhase, position: Pos2) {
        let gesture = self.fingers.follow(id, phase, position);
        if phase == TouchPhase::Cancel || (phase == TouchPhase::Start && self.fingers.is_gesture())
        {
            bench.abandon_drag();
            bench.point_at(None);
        }
        let Some(Gesture { middle, moved, zoom }) =
            gesture.filter(|gesture| self.board.contains(self.pixel_at(gesture.middle)))
        else {
            return;
        };
        bench.view_mut().pan(self.pixel_at(middle) - self.pixel_at(middle - moved));
        let steps = self.fingers.take_steps(zoom);
        (0..steps.abs()).for_each(|_| {
            bench.view_mut().zoom(steps > 0, Some(self.pixel_at(middle) - self.board.top_left))
        });
    }

    fn pixel_at(&self, position: Pos2) -> Point {
        // Points were worked out from pixels, and rounding may have left them just short.
        let pixels = position * self.context.pixels_per_point() + egui::Vec2::splat(0.01);
        Point::new(pixels.x as i32, pixels.y as i32)
    }

    /// The pointer goes to the board unless a control lies over it there.
    fn point_at(&self, bench: &mut Workbench, position: Pos2) {
        let pixel = self.pixel_at(position);
        let layer = self.context.layer_id_at(position);
        let is_covered = layer.is_some_and(|layer| layer.order != Order::Background)
            || Popup::is_any_open(&self.context)
            || bench.messages.has_dialog();
        let is_on_board = bench.is_dragging() || (self.board.contains(pixel) && !is_covered);
        bench.point_at(is_on_board.then(|| pixel - self.board.top_left));
    }

    fn scroll(&mut self, bench: &mut Workbench, notches: f32) {
        self.notches += notches;
        if self.notches.abs() >= 1.0 {
            let command = if self.notches > 0.0 { Command::ZoomIn } else { Command::ZoomOut };
            self.notches = 0.0;
            self.run(bench, command);
        }
    }
}
