//! The command line that streams a config to a WLED.

use anyhow::{Result, ensure};
use embedded_life_wall::{Colors, Group, Setting};

use super::checked::{Checked, Use};
use super::written::WALL;

/// A config with acts must first be saved under this name.
pub const FILE_NAME: &str = "life.toml";

pub fn of(checked: &Checked) -> Result<String> {
    checked.ensure(Use::Show)?;
    ensure!(
        checked.config().display.is_none_or(|panel| panel.colors() == Colors::Leds),
        "WLED drives colour LEDs, and this panel has none; choose an LED matrix"
    );
    let (start, mut written) =
        ("life stream --to wled.local".to_owned(), checked.written().clone());
    if !written.acts.is_empty() {
        return Ok(format!("{start} --config {FILE_NAME}"));
    }
    // WLED has its own settings for its pins and its wiring.
    written.options.set("display", checked.config().display);
    let is_streamed = |(setting, _): &(&Setting, &str)| {
        !matches!(setting.group, Group::Wiring | Group::Firmware | Group::Computer)
            && setting.key != "hardware"
    };
    Ok(written.options.listed(WALL).filter(is_streamed).fold(start, |line, (setting, text)| {
        // The values have been checked, so none has a character that a shell reads between quotes.
        let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-:/.".contains(c));
        match (setting.is_switch(), is_plain) {
            (true, _) => format!("{line} --{}", setting.key),
            (_, true) => format!("{line} --{} {text}", setting.key),
            (_, false) => format!("{line} --{} \"{}\"", setting.key, text.trim()),
        }
    }))
}
