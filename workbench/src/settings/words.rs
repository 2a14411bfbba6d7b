//! Text from a file or a link, made safe to show.

/// `text` with a space for each character that would steer a terminal or turn the line round.
pub fn printable(text: &str) -> String {
    text.replace(is_steering, " ")
}

/// Control codes, line separators, and the codes that override the direction of writing.
pub fn is_steering(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
