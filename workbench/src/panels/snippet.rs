//! The lines of Rust that give a preview's very look on the real panel.

use embedded_life::Rule;
use embedded_life::rule::{AnyRule, Family};

use super::player::HUE_BITS;
use crate::settings::look::{AGE_BITS, Look};
use crate::settings::panel::{MIPI_WINDOW_COST, Model, Panel};
use crate::settings::start::{Border, Programme};
use crate::universe::Universe;

pub fn rust_for(panel: Panel, look: Look, universe: &Universe, show: Option<Programme>) -> String {
    let board = universe.home_size();
    let rule = universe.rule();
    let inherits = universe.inherits_colour() && !panel.is_mono();
    let color = match panel.model {
        // epd-waveshare takes `BinaryColor::On` as black, which would give a negative.
        Model::Epaper => "epd_waveshare::color::Color",
        _ if panel.is_mono() => "BinaryColor",
        Model::Ssd0323 => "Gray4",
        Model::St7789 | Model::Ili9341 => "Rgb565",
        _ => "Rgb888",
    };
    let (_, theme) = look.theme_name().theme_and_rust_path();
    let method =
        if look.ages || (rule.states() > 2 && !panel.is_mono()) { "aged_style" } else { "style" };
    let mut style = format!("let style = {theme}.{method}::<{color}>()");
    let (corner, cell_size) = panel.placement(board);
    if corner.x > 0 || corner.y > 0 {
        style += &format!("\n    .with_position(Point::new({}, {}))", corner.x, corner.y);
    }
    if cell_size > 1 {
        style += &format!("\n    .with_cell_size({cell_size})");
    }
    if panel.is_tft() {
        style += &format!("\n    .with_window_cost({MIPI_WINDOW_COST})");
    }

    let keeps_ages = !panel.is_mono() && (look.ages || show.is_some_and(Programme::has_themes));
    let age_bits = if keeps_ages { AGE_BITS } else { 0 };
    let (width, height) = (board.width(), board.height());
    let row = if width > 1024 { format!(", [u32; {}]", width.div_ceil(32)) } else { String::new() };
    let kind = if show.is_some() { "Show" } else { "Player" };
    let (family, rule_code) = rust_for_rule(rule);
    let hue_bits = if inherits { HUE_BITS } else { 0 };
    let both = format!("Grid<{width}, {height}{row}>, {color}");
    let is_gallery = show == Some(Programme::Gallery);
    let constructor = match (rule.life_like().is_some() && !inherits, age_bits) {
        _ if is_gallery => format!("programmes::GalleryShow::<{both}>::new"),
        (true, 0) => format!("{kind}::<{both}>::new"),
        (true, _) => format!("{kind}::<{both}, {age_bits}>::new"),
        (false, _) => format!(
            "{kind}::<{both}, {age_bits}, CellKind<{family}, {}, {}>>::new",
            rule.states().next_power_of_two(),
            1 << hue_bits
        ),
    };
    let mut code = format!("{style};\nlet mut life = {constructor}(style);\n");
    if rule != AnyRule::LIFE && !is_gallery {
        let ending = if rule.states() > 2 { ".unwrap()" } else { "" };
        code += &format!("life.set_rule({rule_code}){ending};\n");
    }
    if inherits {
        code += "life.set_spectrum(Some(&Spectrum::RAINBOW));\n";
    }
    if universe.border() == Border::Dead {
        code += "life.set_edges(Edges::Dead);\n";
    }
    if let Some(programme) = show.filter(|&programme| programme != Programme::Soups) {
        code += &format!("life.set_programme({}).unwrap();\n", programme.rust_path());
    }
    if let Some(light) = look.light_in_use() {
        let cap = light.milliamps.map_or(String::new(), |most| format!(".with_milliamps({most})"));
        code += &format!("life.set_lighting(Some(Lighting::new({}){cap}));\n", light.brightness);
    }
    code
}

/// The narrowest family that has the rule, and an expression for it.
fn rust_for_rule(rule: AnyRule) -> (String, String) {
    let two_states = AnyRule::new(&rule.table());
    let counts =
        |rule: Rule, alive| Vec::from_iter((0..=8).filter(|&count| rule.next_state(alive, count)));
    let (family, code) = match two_states.life_like() {
        Some(rule) => {
            ("Rule", format!("Rule::new(&{:?}, &{:?})", counts(rule, false), counts(rule, true)))
        }
        None => ("TableRule", format!("const {{ TableRule::from_notation(\"{two_states}\") }}")),
    };
    match rule.states() {
        2 => (family.to_owned(), code),
        states => (format!("Generations<{family}>"), format!("Generations::new({code}, {states})")),
    }
}
