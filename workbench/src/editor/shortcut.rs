//! A key with the modifiers that are held with it.

use std::fmt;

use egui::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shortcut {
    pub key: Key,
    /// Control, or Command on a Mac.
    pub with_control: bool,
    pub with_shift: bool,
}

pub const fn key(key: Key) -> Shortcut {
    Shortcut { key, with_control: false, with_shift: false }
}

pub const fn ctrl(key: Key) -> Shortcut {
    Shortcut { key, with_control: true, with_shift: false }
}

pub const fn shift(key: Key) -> Shortcut {
    Shortcut { key, with_control: false, with_shift: true }
}

pub const fn ctrl_shift(key: Key) -> Shortcut {
    Shortcut { key, with_control: true, with_shift: true }
}

/// As a menu shows it: `Ctrl+Shift+S`.
impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.with_control {
            f.write_str("Ctrl+")?;
        }
        if self.with_shift {
            f.write_str("Shift+")?;
        }
        f.write_str(match self.key {
            Key::Plus => "+",
            Key::Minus => "-",
            Key::Equals => "=",
            Key::Questionmark => "?",
            key => key.name(),
        })
    }
}
