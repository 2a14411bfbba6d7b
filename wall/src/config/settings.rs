//! The columns of a table of options, and the macro that makes a struct from one.

use core::fmt;
use core::ops::RangeInclusive;

use crate::panel::{Family, Panel};
use crate::value::Value;

/// One option. Flags, TOML files, links, the form, errors and warnings are all made from these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in a file, a link or a flag.
    pub key: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    /// A line on what it does.
    pub help: &'static str,
    /// What `--help` calls its value. Empty for a switch.
    pub value_name: &'static str,
    /// What its numbers count.
    pub unit: &'static str,
    /// What they may be.
    pub range: Option<RangeInclusive<u64>>,
    /// It may also be a percentage of the most that it can be.
    pub takes_percentage: bool,
    /// What holds when it is left out, in words.
    pub default: &'static str,
    /// The options that it is shown with.
    pub group: Group,
    /// Each value's name and meaning, if there are few.
    pub names: &'static [(&'static str, &'static str)],
    form: &'static str,
    families: &'static [Family],
    needs_panel: bool,
}

/// Options that belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The board and its first cells. Every command has these, with or without a wall.
    Board,
    /// What is played.
    Content,
    /// The panel, and its light.
    Panel,
    /// Themes and inherited colours.
    Colours,
    /// Times.
    Pace,
    /// How the panel is built.
    Wiring,
    /// What only the ready firmware has.
    Firmware,
    /// What only a computer has a use for.
    Computer,
}

pub(super) const fn row(
    key: &'static str,
    label: &'static str,
    value_name: &'static str,
    group: Group,
) -> Setting {
    Setting {
        key,
        label,
        value_name,
        group,
        help: "",
        unit: "",
        range: None,
        default: "",
        names: &[],
        form: "",
        families: &[],
        needs_panel: false,
        takes_percentage: false,
    }
}

impl Setting {
    pub(super) const fn within(self, min: u64, max: u64, unit: &'static str) -> Self {
        Self { range: Some(min..=max), unit, ..self }
    }

    pub(super) const fn or_percentage(self) -> Self {
        Self { takes_percentage: true, ..self }
    }

    pub(super) const fn counting(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(super) const fn by_default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// It has an effect only on these panels.
    pub(super) const fn on(self, families: &'static [Family]) -> Self {
        Self { families, needs_panel: true, ..self }
    }

    /// The same, and in a window with no panel.
    pub(super) const fn in_window_or_on(self, families: &'static [Family]) -> Self {
        Self { families, ..self }
    }

    pub(super) const fn describing<'a, T: Value<'a>>(self, help: &'static str) -> Self {
        Self { help: help.trim_ascii(), form: T::FORM, names: T::NAMES, ..self }
    }

    /// Whether it is only on or off.
    pub const fn is_switch(&self) -> bool {
        self.value_name.is_empty()
    }

    /// Whether its value must be one of its `names`.
    pub const fn is_choice(&self) -> bool {
        !self.names.is_empty() && self.form.is_empty()
    }

    /// Whether it has an effect on this panel, or with none.
    pub fn applies_to(&self, panel: Option<Panel>) -> bool {
        panel.map_or(!self.needs_panel, |panel| {
            self.families.is_empty() || self.families.contains(&panel.family())
        })
    }

    /// What its value must be, as an error says it.
    pub fn expected(&self) -> impl fmt::Display + use<'_> {
        fmt::from_fn(|f| {
            write!(f, "expected {}", self.form)?;
            for (index, (name, _)) in self.names.iter().enumerate() {
                write!(f, "{}{name}", if index == 0 { "one of " } else { ", " })?;
            }
            if let Some(range) = &self.range {
                write!(f, " from {} to {}", range.start(), range.end())?;
            }
            if !self.unit.is_empty() {
                write!(f, " {}", self.unit)?;
            }
            f.write_str(if self.takes_percentage { ", or a percentage such as 50%" } else { "" })
        })
    }
}

/// A struct that has a table of options. `'a` is the life of the text that it borrows.
pub trait Options<'a> {
    /// The table.
    const SETTINGS: &'static [Setting];

    /// Sets an option from typed text. Returns whether that had the right form and range.
    fn set(&mut self, key: &str, text: &'a str) -> bool;

    /// Writes each option that is not at its default, as a field of a Rust struct, between
    /// `before` and `after`.
    fn write_rust(&self, before: &str, after: &str, out: &mut dyn fmt::Write) -> fmt::Result;

    /// The key of an option that is out of its range, as one that was not typed can be.
    fn key_out_of_range(&self) -> Option<&'static str>;
}

/// Defines a struct and its table. Each option has its help, its field, its default and its row.
macro_rules! options {
    (
        $(#[$doc:meta])+ $name:ident { $($(#[$extra_doc:meta])+ $extra:ident: $extra_type:ty = $extra_default:expr;)* }
        $(#[doc = $help:literal] $field:ident: $type:ty = $default:expr => $row:expr;)+
    ) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name<'a> {
            $(#[doc = $help] pub $field: $type,)+
            $($(#[$extra_doc])+ pub $extra: $extra_type,)*
        }

        impl $name<'_> {
            /// With every option left out.
            pub const DEFAULT: Self = Self { $($field: $default,)+ $($extra: $extra_default,)* };
        }

        impl<'a> Options<'a> for $name<'a> {
            const SETTINGS: &'static [Setting] = &[$($row.describing::<$type>($help)),+];

            fn set(&mut self, key: &str, text: &'a str) -> bool {
                $(if key == const { $row.key } {
                    let is_within = |value: &$type| const { $row.range }.is_none_or(|range| value.is_within(&range));
                    let is_share = const { $row.takes_percentage } && text.ends_with('%');
                    let value = if is_share { f32::parse(text).and_then(Value::of_share) } else { Value::parse(text) };
                    return value.filter(is_within).map(|value| self.$field = value).is_some();
                })+
                false
            }

            fn write_rust(&self, before: &str, after: &str, out: &mut dyn core::fmt::Write) -> core::fmt::Result {
                $(if self.$field != Self::DEFAULT.$field {
                    write!(out, "{before}{}: ", stringify!($field))?;
                    self.$field.write_rust(out)?;
                    out.write_str(after)?;
                })+
                Ok(())
            }

            fn key_out_of_range(&self) -> Option<&'static str> {
                $(if const { $row.range }.is_some_and(|range| !self.$field.is_within(&range)) {
                    return Some(const { $row.key });
                })+
                None
            }
        }
    };
}

pub(super) use options;

// The panels that options apply to.
pub(super) const SHADED: &[Family] = &[Family::GreyOled, Family::Tft, Family::Hub75, Family::Strip];
pub(crate) const DRIVEN: &[Family] =
    &[Family::Oled, Family::Tft, Family::Hub75, Family::Max7219, Family::Strip];
