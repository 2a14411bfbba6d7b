//! Between a colour's values, which are as the eye sees them, and light, which adds up.
//!
//! These are tables, because a small chip has no instruction to divide.

/// The light of each value, from 0 to 65,535. The curve is within 1% of gamma 2.2.
static LIGHTS: [u16; 256] = {
    let mut lights = [0; 256];
    let mut value = 0;
    while value < 256 {
        // 0.8 x² + 0.2 x³
        lights[value as usize] = (value * value * (1020u32 + value) / 1266) as u16;
        value += 1;
    }
    lights
};

/// Lights that differ only in this many low bits start their search at the same value.
const COARSE_BITS: usize = 7;

/// For each such group of lights, the least value that may give one.
static FIRST_VALUES: [u8; 1 << (16 - COARSE_BITS)] = {
    let mut values = [0; _];
    let (mut group, mut value) = (0, 0);
    while group < values.len() {
        while (LIGHTS[value] as usize) < group << COARSE_BITS {
            value += 1;
        }
        values[group] = value as u8;
        group += 1;
    }
    values
};

#[inline(always)]
pub(super) fn light_of(value: u8) -> u32 {
    LIGHTS[usize::from(value)].into()
}

/// The least value that gives this much light.
#[inline]
pub(super) fn value_of(light: u16) -> u8 {
    let mut value = FIRST_VALUES[usize::from(light) >> COARSE_BITS];
    while value < u8::MAX && LIGHTS[usize::from(value)] < light {
        value += 1;
    }
    value
}

/// The light that a screen gives for a value, by the curve of sRGB, from 0 to 65,535.
#[inline(always)]
pub(super) fn srgb_light_of(value: u8) -> u32 {
    static SRGB: [u16; 256] = {
        let mut lights = [0; 256];
        let mut value = 0;
        while value < 256 {
            let share = value as f64 / 255.0;
            let square = (share + 0.055) * (share + 0.055) / (1.055 * 1.055);
            // The power 2.4 is the square, times its fifth root.
            let light = if share <= 0.04045 { share / 12.92 } else { square * fifth_root(square) };
            lights[value] = (65_535.0 * light + 0.5) as u16;
            value += 1;
        }
        lights
    };
    SRGB[usize::from(value)].into()
}

/// By Newton's method, since a `const` cannot call `powf`.
const fn fifth_root(number: f64) -> f64 {
    let mut root = 1.0;
    let mut rounds = 0;
    while rounds < 16 {
        root = (4.0 * root + number / (root * root * root * root)) / 5.0;
        rounds += 1;
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_found_again_from_its_light() {
        for value in 2..=u8::MAX {
            assert_eq!(value_of(light_of(value) as u16), value);
        }
    }

    #[test]
    fn the_srgb_table_has_the_standards_values() {
        for (value, light) in [(0, 0.0), (10, 0.003_035), (128, 0.215_861), (255, 1.0)] {
            assert!((f64::from(srgb_light_of(value)) / 65_535.0 - light).abs() < 1e-5, "{value}");
        }
    }
}
