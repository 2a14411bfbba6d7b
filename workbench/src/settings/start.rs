//! Which universe to start from, and how to play it.

use embedded_life::board::Density;
use embedded_life::rule::AnyRule;
pub use embedded_life_wall::Border;
use embedded_life_wall::value::Value;

use super::size::BoardSize;

const DEFAULT_MEMORY_MIB: u32 = 1024;

/// What the user has asked of the first universe. `None` leaves it to the pattern, or to a default.
#[derive(Clone, Default)]
pub struct StartOptions {
    pub size: Option<BoardSize>,
    pub edges: Option<Border>,
    pub rule: Option<AnyRule>,
    pub density: Option<Density>,
    /// The most that the process may take with a plane, in MiB.
    pub memory: Option<u32>,
}

impl StartOptions {
    pub fn memory_bytes(&self) -> usize {
        let bytes = u64::from(self.memory.unwrap_or(DEFAULT_MEMORY_MIB)) << 20;
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }
}

/// Reads `0.3` or `30%`.
pub fn parse_density(text: &str) -> Result<Density, String> {
    f32::parse(text).and_then(Density::new).ok_or(format!("expected {}", f32::FORM))
}

/// With no more decimal places than [`parse_density`] needs to give it back.
pub fn percentage(density: Density) -> String {
    /// A density has 65,536 steps, and this many places tell them all apart.
    const MAX_PLACES: usize = 3;
    let with_places = |places| format!("{:.places$}%", density.probability() * 100.0);
    let mut shorter = (0..MAX_PLACES).map(with_places);
    let exact = shorter.find(|text| parse_density(text) == Ok(density));
    exact.unwrap_or_else(|| with_places(MAX_PLACES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_density_is_read_back_from_its_percentage() {
        for step in 0..=65_536 {
            let density = Density::new(step as f32 / 65_536.0).unwrap();
            assert_eq!(parse_density(&percentage(density)), Ok(density));
        }
    }
}
