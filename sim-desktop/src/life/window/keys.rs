//! What the keys do.

use embedded_graphics::prelude::Point;
use winit::keyboard::{Key, NamedKey};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Pause,
    Step,
    StepBack,
    Faster,
    Slower,
    Reseed,
    Clear,
    SwitchEdges,
    NextTheme,
    SwitchAges,
    NextStamp,
    PreviousStamp,
    RotateStamp,
    FlipStamp,
    Cancel,
    Zoom { closer: bool },
    Pan(Point),
    Fit,
    SaveRle,
    SavePng,
    Help,
}

/// What a key asks for. The last three need the window system.
pub enum Request {
    Act(Action),
    Copy,
    Paste,
    Quit,
}

pub const HELP: &str = "\
Space      pause or resume
n  b       step, step back (also undoes an edit)
+  -       faster, slower
r  c       reseed, clear
e          switch between wrapping and dead edges
t  a       next theme, colour by age
Mouse      left draws, right erases, middle pans
p  P       next or previous pattern; a click stamps it
o  f  Esc  rotate, flip or put down the pattern
z  x  0    zoom in, zoom out (or the wheel), fit
Arrows     pan
Ctrl+C     copy the board as RLE
Ctrl+V     paste a pattern (or drop a file here)
s  i       save RLE, save a PNG image
?  q       these keys, quit";

/// `with_control` is Ctrl, or Command on a Mac.
pub fn request_for(key: &Key, with_control: bool) -> Option<Request> {
    Some(Request::Act(match key {
        Key::Named(NamedKey::Space) => Action::Pause,
        Key::Named(NamedKey::Escape) => Action::Cancel,
        Key::Named(NamedKey::ArrowLeft) => Action::Pan(Point::new(1, 0)),
        Key::Named(NamedKey::ArrowRight) => Action::Pan(Point::new(-1, 0)),
        Key::Named(NamedKey::ArrowUp) => Action::Pan(Point::new(0, 1)),
        Key::Named(NamedKey::ArrowDown) => Action::Pan(Point::new(0, -1)),
        Key::Character(text) if text == "P" => Action::PreviousStamp,
        Key::Character(text) => match text.to_lowercase().as_str() {
            "q" => return Some(Request::Quit),
            "c" if with_control => return Some(Request::Copy),
            "v" if with_control => return Some(Request::Paste),
            "z" if with_control => Action::StepBack,
            "s" => Action::SaveRle,
            _ if with_control => return None,
            "n" => Action::Step,
            "b" => Action::StepBack,
            "+" | "=" => Action::Faster,
            "-" => Action::Slower,
            "r" => Action::Reseed,
            "c" => Action::Clear,
            "e" => Action::SwitchEdges,
            "t" => Action::NextTheme,
            "a" => Action::SwitchAges,
            "p" => Action::NextStamp,
            "o" => Action::RotateStamp,
            "f" => Action::FlipStamp,
            "z" => Action::Zoom { closer: true },
            "x" => Action::Zoom { closer: false },
            "0" => Action::Fit,
            "i" => Action::SavePng,
            "?" => Action::Help,
            _ => return None,
        },
        _ => return None,
    }))
}
