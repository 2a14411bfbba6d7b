//! From winit's key events to the names in the table of commands.

use winit::keyboard::{Key, NamedKey, PhysicalKey};

/// On a layout with no Latin letters, a key means what it would on a US keyboard.
pub fn name_of(logical: &Key, physical: PhysicalKey) -> Option<String> {
    Some(match logical {
        Key::Character(text) if text.is_ascii() => text.to_ascii_uppercase(),
        Key::Character(_) => {
            let PhysicalKey::Code(code) = physical else { return None };
            format!("{code:?}").strip_prefix("Key")?.to_owned()
        }
        Key::Named(NamedKey::Shift | NamedKey::Control | NamedKey::Alt | NamedKey::Super) => {
            return None;
        }
        Key::Named(name) => format!("{name:?}").trim_start_matches("Arrow").to_owned(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn a_latin_layout_goes_by_its_letters_and_a_russian_one_by_their_places() {
        let name =
            |text: &str, code| name_of(&Key::Character(text.into()), PhysicalKey::Code(code));
        assert_eq!(name("a", KeyCode::KeyQ).unwrap(), "A");
        assert_eq!(name("т", KeyCode::KeyN).unwrap(), "N");
        assert_eq!(name("ж", KeyCode::Semicolon), None);
    }
}
