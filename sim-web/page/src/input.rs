//! From the browser's events to egui's.

use egui::{
    Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase,
    vec2,
};
use life_workbench::editor::shortcut::Shortcut;
use serde_json::Value;

use crate::app::App;

fn modifiers(message: &Value) -> Modifiers {
    let command = message["control"] == true;
    Modifiers { shift: message["shift"] == true, ctrl: command, command, ..Modifiers::NONE }
}

fn number(message: &Value, name: &str) -> f32 {
    message[name].as_f64().unwrap_or_default() as f32
}

/// Returns whether the browser should do nothing more with the key.
pub fn key(app: &mut App, message: &Value) -> bool {
    let Some(key) = message["key"].as_str().and_then(Key::from_name) else {
        return false;
    };
    let modifiers = modifiers(message);
    let repeat = message["repeat"] == true;
    let shortcut = Shortcut { key, with_control: modifiers.command, with_shift: modifiers.shift };
    if app.controls.press_key(&mut app.bench, shortcut, repeat) {
        return true;
    }
    app.input.modifiers = modifiers;
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    app.input.events.extend([true, false].map(event));
    key == Key::Tab && !modifiers.command
}

pub fn follow(app: &mut App, message: &Value) {
    let pos = Pos2::new(number(message, "x"), number(message, "y")) / app.context.zoom_factor();
    let modifiers = modifiers(message);
    let button = match message["button"].as_u64() {
        Some(1) => PointerButton::Middle,
        Some(2) => PointerButton::Secondary,
        _ => PointerButton::Primary,
    };
    let touch = |phase| Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(message["id"].as_u64().unwrap_or(0)),
        phase,
        pos,
        force: None,
    };
    let event = match (
        message["kind"].as_str().unwrap_or_default(),
        message["phase"].as_str().unwrap_or_default(),
    ) {
        ("touch", "down") => touch(TouchPhase::Start),
        ("touch", "move") => touch(TouchPhase::Move),
        ("touch", "cancel") => touch(TouchPhase::Cancel),
        ("touch", _) => touch(TouchPhase::End),
        ("pointer", "move") => Event::PointerMoved(pos),
        ("pointer", "leave") => Event::PointerGone,
        ("pointer", phase) => {
            Event::PointerButton { pos, button, pressed: phase == "down", modifiers }
        }
        // A trackpad's pinch comes as the wheel with Control.
        _ if modifiers.command => Event::Zoom((-pos.y / 100.0).exp()),
        _ => Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(-pos.x, -pos.y),
            phase: TouchPhase::Move,
            modifiers,
        },
    };
    app.controls.follow_pointer(&mut app.bench, &event);
    app.input.modifiers = modifiers;
    app.input.events.push(event);
}
