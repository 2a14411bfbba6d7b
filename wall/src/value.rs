//! The values of options: as people type them, and as Rust spells them.

use core::fmt::{self, Debug};
use core::ops::{Deref, RangeInclusive};

use embedded_life::show::Span;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What an option holds. `'a` is the life of the text that it was read from.
pub trait Value<'a>: Copy + Debug + PartialEq {
    /// How it is written, to follow the word "expected".
    const FORM: &'static str = "";
    /// Every value's name and meaning, where they are few enough to list.
    const NAMES: &'static [(&'static str, &'static str)] = &[];
    /// What Rust has before the `Debug` form.
    const RUST_PATH: &'static str = "";

    /// `None` unless it has that form.
    fn parse(text: &'a str) -> Option<Self>;

    /// That share of the most that it can be, if it is a number.
    fn of_share(_share: f32) -> Option<Self> {
        None
    }

    /// Whether every number in it is within `range`.
    fn is_within(&self, _range: &RangeInclusive<u64>) -> bool {
        true
    }

    /// Writes it as a `const` expression.
    fn write_rust(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(out, "{}{self:?}", Self::RUST_PATH)
    }
}

/// No number or name is typed with more.
pub(crate) type Short = heapless::String<64>;

/// Reads `1000`, `1,000`, `1_000`, `1e6`, `2.5e6` or `2^20`, exactly.
///
/// # Errors
///
/// Says why it is no such number.
pub fn whole_number(text: &str) -> Result<u64, &'static str> {
    let text = ungrouped(text.trim()).ok_or(TOO_LARGE)?;
    if text.starts_with(['-', '−']) {
        return Err("that is negative, and Life cannot run backwards");
    }
    let power_of = |base: u64, power: u64| base.checked_pow(power.try_into().ok()?);
    let number = if let Some((base, power)) = text.split_once('^') {
        power_of(digits(base)?, digits(power)?)
    } else if let Some((number, power)) = text.split_once(['e', 'E']) {
        let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
        let decimals = decimals.trim_end_matches('0');
        let power = digits(power)?.checked_sub(decimals.len() as u64);
        let scale = power_of(10, power.ok_or("that is not a whole number")?);
        let number = digits(&Short::from_iter(whole.chars().chain(decimals.chars())))?;
        scale.and_then(|scale| scale.checked_mul(number))
    } else {
        Some(digits(&text)?)
    };
    number.ok_or(TOO_LARGE)
}

const TOO_LARGE: &str = "that is past the limit of 18446744073709551615";

fn digits(text: &str) -> Result<u64, &'static str> {
    let text = text.strip_prefix('+').unwrap_or(text);
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("expected a whole number, such as 1000, 1e6 or 2^20");
    }
    text.parse().map_err(|_| TOO_LARGE)
}

/// A number without the marks between its thousands. Any other comma becomes a decimal point.
fn ungrouped(text: &str) -> Option<Short> {
    let is_grouped =
        text.split(',').skip(1).all(|group| group.len() == 3) && !text.starts_with([',', '0']);
    let mut plain = Short::new();
    for c in text.chars().filter(|&c| c != '_' && !(c == ',' && is_grouped)) {
        plain.push(if c == ',' { '.' } else { c }).ok()?;
    }
    Some(plain)
}

/// A number with one of these units, times what that unit is worth.
pub(crate) fn with_unit(text: &str, units: &[(&str, u32)]) -> Option<u32> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let number: f64 = ungrouped(number.trim())?.parse().ok()?;
    let &(_, worth) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    let count = number * f64::from(worth);
    (0.0..=f64::from(u32::MAX)).contains(&count).then_some((count + 0.5) as u32)
}

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        impl Value<'_> for $type {
            const FORM: &'static str = "a whole number";

            fn parse(text: &str) -> Option<Self> {
                whole_number(text).ok()?.try_into().ok()
            }

            fn of_share(share: f32) -> Option<Self> {
                Some((share * Self::MAX as f32 + 0.5) as Self)
            }

            fn is_within(&self, range: &RangeInclusive<u64>) -> bool {
                range.contains(&u64::from(*self))
            }
        }
    )+};
}

whole_numbers!(u8, u32, u64);

/// A switch. Its name alone turns it on.
impl Value<'_> for bool {
    const FORM: &'static str = "true or false";

    fn parse(text: &str) -> Option<Self> {
        match text {
            "" | "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        }
    }
}

/// A share.
impl Value<'_> for f32 {
    const FORM: &'static str = "a number from 0 to 1, or a percentage such as 30%";

    fn parse(text: &str) -> Option<Self> {
        let share = match text.strip_suffix('%') {
            Some(percent) => percent.trim_end().parse::<f32>().ok()? / 100.0,
            None => text.parse().ok()?,
        };
        (0.0..=1.0).contains(&share).then_some(share)
    }
}

impl<'a> Value<'a> for &'a str {
    fn parse(text: &'a str) -> Option<Self> {
        Some(text)
    }
}

/// A width and a height.
impl Value<'_> for (u32, u32) {
    const FORM: &'static str = "a size such as 128x64, or 50 for a square, with each side";

    fn parse(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Some((u32::parse(width)?, u32::parse(height)?))
    }

    fn is_within(&self, range: &RangeInclusive<u64>) -> bool {
        self.0.is_within(range) && self.1.is_within(range)
    }
}

impl Value<'_> for Span {
    const FORM: &'static str = "a time such as \"2.5 s\", or up to 65,535 frames";
    const RUST_PATH: &'static str = "Span::";

    fn parse(text: &str) -> Option<Self> {
        #[rustfmt::skip]
        const UNITS: &[(&str, u32)] = &[
            ("ms", 1), ("s", 1000), ("sec", 1000), ("second", 1000), ("seconds", 1000),
            ("min", 60_000), ("minute", 60_000), ("minutes", 60_000),
        ];
        match whole_number(text.trim_end_matches("frames")) {
            Ok(frames) => frames.try_into().ok().map(Self::Frames),
            Err(_) => with_unit(text, UNITS).map(Self::Millis),
        }
    }
}

/// One of the chip's pins, or the lack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pin {
    /// The GPIO of this number.
    Gpio(u8),
    /// Nothing is wired.
    None,
}

impl Pin {
    /// Its number.
    pub const fn gpio(self) -> Option<u8> {
        if let Self::Gpio(number) = self { Some(number) } else { None }
    }
}

impl Value<'_> for Pin {
    const FORM: &'static str = "a GPIO such as 19 or GP19, or `none`";
    const RUST_PATH: &'static str = "Pin::";

    fn parse(text: &str) -> Option<Self> {
        let mut text: Short = text.try_into().ok()?;
        text.make_ascii_lowercase();
        if text == "none" {
            return Some(Self::None);
        }
        let number = text.strip_prefix("gpio").or(text.strip_prefix("gp")).unwrap_or(&text);
        u8::parse(number).map(Self::Gpio)
    }
}

impl<'a, T: Value<'a>> Value<'a> for Option<T> {
    const FORM: &'static str = T::FORM;
    const NAMES: &'static [(&'static str, &'static str)] = T::NAMES;

    fn parse(text: &'a str) -> Option<Self> {
        T::parse(text).map(Some)
    }

    fn of_share(share: f32) -> Option<Self> {
        T::of_share(share).map(Some)
    }

    fn is_within(&self, range: &RangeInclusive<u64>) -> bool {
        self.is_none_or(|value| value.is_within(range))
    }

    fn write_rust(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        let Some(value) = self else { return out.write_str("None") };
        out.write_str("Some(")?;
        value.write_rust(out)?;
        out.write_str(")")
    }
}

/// From 1 to `N` values. They are typed with commas between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List<T, const N: usize> {
    items: [T; N],
    len: u8,
}

impl<T: Copy, const N: usize> List<T, N> {
    /// `None` if there are none, or more than `N`.
    pub const fn of(values: &[T]) -> Option<Self> {
        if values.is_empty() || values.len() > N {
            return None;
        }
        let mut items = [values[0]; N];
        items.split_at_mut(values.len()).0.copy_from_slice(values);
        Some(Self { items, len: values.len() as u8 })
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len.into()]
    }
}

impl<'a, T: Value<'a>, const N: usize> Value<'a> for List<T, N> {
    const FORM: &'static str = "a list with commas, each";

    fn parse(text: &'a str) -> Option<Self> {
        let mut items = heapless::Vec::<T, N>::new();
        for item in text.split(',') {
            items.push(T::parse(item.trim())?).ok()?;
        }
        Self::of(&items)
    }

    fn is_within(&self, range: &RangeInclusive<u64>) -> bool {
        self.iter().all(|item| item.is_within(range))
    }

    fn write_rust(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        out.write_str("List::of(&[")?;
        for (index, item) in self.iter().enumerate() {
            out.write_str(if index > 0 { ", " } else { "" })?;
            item.write_rust(out)?;
        }
        out.write_str("]).unwrap()")
    }
}

impl<T: Serialize, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de, T: Copy + Deserialize<'de>, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = heapless::Vec::<T, N>::deserialize(deserializer)?;
        Self::of(&items).ok_or(serde::de::Error::custom("the list is empty"))
    }
}
