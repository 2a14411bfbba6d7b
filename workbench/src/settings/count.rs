//! Counts of generations, as people write them.

pub use embedded_life_wall::value::whole_number as parse_count;

/// [`parse_count`], for a smaller type.
pub fn parse_number<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let max = (1u128 << (8 * size_of::<T>())) - 1;
    T::try_from(parse_count(text)?)
        .map_err(|_| format!("that is past the limit of {}", grouped(max)))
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
