//! From winit's key events to the keys in the table of commands.

use egui::Key;
use life_workbench::editor::shortcut::Shortcut;
use winit::event::KeyEvent;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};

/// Where each letter lies on a US keyboard.
#[rustfmt::skip]
const LETTERS: [(KeyCode, Key); 26] = {
    use {Key::*, KeyCode::*};
    [
        (KeyA, A), (KeyB, B), (KeyC, C), (KeyD, D), (KeyE, E), (KeyF, F), (KeyG, G),
        (KeyH, H), (KeyI, I), (KeyJ, J), (KeyK, K), (KeyL, L), (KeyM, M), (KeyN, N),
        (KeyO, O), (KeyP, P), (KeyQ, Q), (KeyR, R), (KeyS, S), (KeyT, T), (KeyU, U),
        (KeyV, V), (KeyW, W), (KeyX, X), (KeyY, Y), (KeyZ, Z),
    ]
};

/// `None` for a release, or for a key that no command could have.
pub fn shortcut_of(event: &KeyEvent, modifiers: ModifiersState) -> Option<Shortcut> {
    // Alt with a letter belongs to the desktop, or types another character.
    if !event.state.is_pressed() || modifiers.alt_key() {
        return None;
    }
    Some(Shortcut {
        key: key_of(&event.logical_key, event.physical_key)?,
        with_control: modifiers.control_key() || modifiers.super_key(),
        with_shift: modifiers.shift_key(),
    })
}

/// On a layout with no Latin letters, a key means what it would on a US keyboard.
fn key_of(logical: &keyboard::Key, physical: PhysicalKey) -> Option<Key> {
    match logical {
        keyboard::Key::Character(text) if text.is_ascii() => Key::from_name(text),
        keyboard::Key::Character(_) => {
            LETTERS.iter().find(|(code, _)| physical == *code).map(|&(_, key)| key)
        }
        keyboard::Key::Named(named) => named_key(*named),
        keyboard::Key::Unidentified(_) | keyboard::Key::Dead(_) => None,
    }
}

fn named_key(named: NamedKey) -> Option<Key> {
    Some(match named {
        NamedKey::ArrowLeft => Key::ArrowLeft,
        NamedKey::ArrowRight => Key::ArrowRight,
        NamedKey::ArrowUp => Key::ArrowUp,
        NamedKey::ArrowDown => Key::ArrowDown,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Home => Key::Home,
        NamedKey::Space => Key::Space,
        NamedKey::F1 => Key::F1,
        NamedKey::F9 => Key::F9,
        NamedKey::F11 => Key::F11,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_latin_layout_goes_by_its_letters_and_a_russian_one_by_their_places() {
        let key = |text: &str, code| {
            key_of(&keyboard::Key::Character(text.into()), PhysicalKey::Code(code))
        };
        assert_eq!(key("a", KeyCode::KeyQ), Some(Key::A));
        assert_eq!(key("т", KeyCode::KeyN), Some(Key::N));
        assert_eq!(key("ж", KeyCode::Semicolon), None);
    }
}
