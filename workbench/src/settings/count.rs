//! Counts of generations, as people write them.

/// Reads `1000`, `1,000`, `1_000`, `1e6`, `2.5e6` or `2^20`, exactly.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let text = ungrouped(text.trim()).replace('_', "");
    if text.starts_with(['-', '−']) {
        return Err("that is negative, and Life cannot run backwards".to_owned());
    }
    let count = if let Some((base, power)) = text.split_once('^') {
        power_of(digits(base)?, digits(power)?)
    } else if let Some((number, power)) = text.split_once(['e', 'E']) {
        let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
        let decimals = decimals.trim_end_matches('0');
        let power = digits(power)?.checked_sub(decimals.len() as u64);
        let power = power.ok_or("that is not a whole number")?;
        let number = digits(&format!("{whole}{decimals}"))?;
        power_of(10, power).and_then(|scale| scale.checked_mul(number))
    } else {
        Some(digits(&text)?)
    };
    count.ok_or_else(too_large)
}

/// The same, for a smaller type.
pub fn parse_number<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let most = (1u128 << (8 * size_of::<T>())) - 1;
    T::try_from(parse_count(text)?)
        .map_err(|_| format!("that is past the limit of {}", grouped(most)))
}

/// A number without the commas that [`grouped`] puts in. Any other comma stays, since it may be
/// meant as a decimal point.
pub fn ungrouped(text: &str) -> String {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    if is_grouped && !text.starts_with([',', '0']) {
        text.replace(',', "")
    } else {
        text.to_owned()
    }
}

fn power_of(base: u64, power: u64) -> Option<u64> {
    base.checked_pow(power.try_into().ok()?)
}

fn digits(text: &str) -> Result<u64, String> {
    let text = text.strip_prefix('+').unwrap_or(text);
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("expected a whole number, such as 1000, 1e6 or 2^20".to_owned());
    }
    text.parse().map_err(|_| too_large())
}

fn too_large() -> String {
    format!("that is past the limit of {}", u64::MAX)
}

/// `1 generation`, or `2 generations`.
pub fn generations_in_words(count: u64) -> String {
    format!("{count} generation{}", if count == 1 { "" } else { "s" })
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
