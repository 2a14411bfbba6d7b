//! The lines of Rust that give a preview's very look on the real panel.

use anyhow::Result;
use embedded_life::Rule;
use embedded_life::rule::{AnyRule, Family};
use embedded_life_wall::{Light, MIPI_WINDOW_COST, Model, plan::WiringPlan};

use super::player::HUE_BITS;
use crate::config::{Config, acts::Needs};
use crate::settings::DEFAULT_DELAY_MS;
use crate::settings::look::AGE_BITS;
use crate::settings::panel::Panel;
use crate::settings::start::{Border, Programme};
use crate::universe::Universe;

/// For the config's show, or else for a player of `universe`.
pub fn rust_for(
    panel: Panel,
    config: &Config,
    universe: &Universe,
    is_show: bool,
) -> Result<String> {
    let look = config.look();
    let board = config.board();
    let rule = config.rule.unwrap_or_default();
    let needs = config.needs_for(universe, is_show)?;
    let color = match panel.model {
        // epd-waveshare takes `BinaryColor::On` as black, which would give a negative.
        Model::Epaper => "epd_waveshare::color::Color",
        _ if panel.is_mono() => "BinaryColor",
        Model::Ssd0323 => "Gray4",
        Model::St7789 | Model::Ili9341 => "Rgb565",
        _ => "Rgb888",
    };
    let (_, theme) = look.theme_name().theme_and_rust_path();
    let has_ramps = needs.has_ages || (needs.states > 2 && !panel.is_mono());
    let method = if has_ramps { "aged_style" } else { "style" };
    let mut style = format!("let style = {theme}.{method}::<{color}>()");
    if needs.has_ages && !look.ages {
        style += "\n    .without_ages()";
    }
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

    let (width, height) = (board.width(), board.height());
    let row = if width > 1024 { format!(", [u32; {}]", width.div_ceil(32)) } else { String::new() };
    let kind = if is_show { "Show" } else { "Player" };
    let parameters = last_parameters(&needs);
    let mut code = format!(
        "{style};\nlet mut life = {kind}::<Grid<{width}, {height}{row}>, {color}{parameters}>::new(style);\n"
    );
    if rule != AnyRule::LIFE {
        let ending = if needs.states > 2 { ".unwrap()" } else { "" };
        code += &format!("life.set_rule({}){ending};\n", rust_for_rule(rule, &needs));
    }
    if let Some(spectrum) = config.show_spectrum().filter(|_| needs.has_hues) {
        code += &format!("life.set_spectrum(Some({}));\n", spectrum.rust_path());
    }
    if config.edges == Some(Border::Dead) {
        code += "life.set_edges(Edges::Dead);\n";
    }
    if is_show {
        code += &rust_for_show(config)?;
    }
    if look.lighting().is_some() {
        code += &format!("life.set_lighting(Some({}));\n", rust_for_lighting(look.light, panel));
    }
    if panel.model == Model::Ws2812 {
        code += &format!("let wiring = {};\n", rust_for_wiring(config.wiring_plan(panel)?));
    }
    Ok(code)
}

fn rust_for_lighting(light: Light, Panel { model, size }: Panel) -> String {
    let brightness = light.brightness.unwrap_or(u8::MAX);
    if !model.has_color_leds() {
        return format!("Lighting::for_screen({brightness})");
    }
    let cap = match (light.milliamps(model, size), light.channel_sum(model, size)) {
        (Some(most @ ..=65_535), _) if model == Model::Ws2812 => format!("with_milliamps({most})"),
        (_, Some(sum)) => format!("with_cap({sum})"),
        _ => "uncapped()".to_owned(),
    };
    format!("Lighting::new({brightness}).{cap}")
}

fn rust_for_wiring(plan: WiringPlan<'_>) -> String {
    let start = if plan.is_by_columns { "columns" } else { "rows" };
    let calls = [
        (plan.is_serpentine, ".serpentine()".to_owned()),
        (plan.tiles != (1, 1), format!(".tiled{:?}", plan.tiles)),
        (plan.has_serpentine_tiles, ".serpentine_tiles()".to_owned()),
        (plan.starts_right, ".starting_right()".to_owned()),
        (plan.starts_bottom, ".starting_bottom()".to_owned()),
    ];
    let turns = plan
        .quarter_turns
        .iter()
        .enumerate()
        .map(|(tile, &turns)| (turns > 0, format!(".turning({tile}, {turns})")));
    let calls =
        calls.into_iter().chain(turns).filter_map(|(is_wanted, call)| is_wanted.then_some(call));
    format!("Wiring::{start}{:?}{}", plan.tile, String::from_iter(calls))
}

/// The bits of age and the kind of cell, where they are not the default ones.
fn last_parameters(needs: &Needs) -> String {
    let age_bits = if needs.has_ages { AGE_BITS } else { 0 };
    let hues = if needs.has_hues { 1 << HUE_BITS } else { 1 };
    let two_states = if needs.has_table { "TableRule" } else { "Rule" };
    match (needs.states, hues, age_bits) {
        (2, 1, 0) if !needs.has_table => String::new(),
        (2, 1, _) if !needs.has_table => format!(", {age_bits}"),
        (2, ..) => format!(", {age_bits}, CellKind<{two_states}, 2, {hues}>"),
        (states, ..) => {
            format!(", {age_bits}, CellKind<Generations<{two_states}>, {states}, {hues}>")
        }
    }
}

fn rust_for_show(config: &Config) -> Result<String> {
    let mut code = match &config.rust_for_acts()?[..] {
        [only]
            if config.acts.is_empty()
                && config.programme.is_some_and(|named| named != Programme::Soups) =>
        {
            format!("life.set_programme({only}).unwrap();\n")
        }
        _ if config.acts.is_empty() && config.density.is_none() => String::new(),
        parts => {
            let count = config.wall()?.programme.len();
            let parts = String::from_iter(parts.iter().map(|part| format!("    {part},\n")));
            format!(
                "const ACTS: [Act; {count}] = programmes::join(&[\n{parts}]);\nlife.set_programme(&ACTS).unwrap();\n"
            )
        }
    };
    let has_own_colors =
        |programme: Option<Programme>| programme.is_some_and(Programme::has_themes);
    let has_themes = has_own_colors(config.programme)
        || config.acts.iter().any(|act| has_own_colors(act.programme));
    let calls = [
        (config.theme.is_some() && has_themes).then(|| "set_imposing_style(true)".to_owned()),
        config.frames_per_generation.map(|frames| format!("set_frames_per_generation({frames})")),
        (config.frame_ms() != DEFAULT_DELAY_MS)
            .then(|| format!("set_frame_ms({})", config.frame_ms())),
        config.frames_in(config.hold)?.map(|frames| format!("set_hold({frames})")),
        config.frames_in(config.change_over)?.map(|frames| format!("set_change_over({frames})")),
    ];
    code.extend(calls.into_iter().flatten().map(|call| format!("life.{call};\n")));
    Ok(code)
}

/// An expression for the rule, in the family that `needs` calls for.
fn rust_for_rule(rule: AnyRule, needs: &Needs) -> String {
    let two_states = AnyRule::new(&rule.table());
    let counts =
        |rule: Rule, alive| Vec::from_iter((0..=8).filter(|&count| rule.next_state(alive, count)));
    let code = match two_states.life_like().filter(|_| !needs.has_table) {
        Some(rule) => format!("Rule::new(&{:?}, &{:?})", counts(rule, false), counts(rule, true)),
        None => format!("const {{ TableRule::from_notation(\"{two_states}\") }}"),
    };
    if needs.states == 2 { code } else { format!("Generations::new({code}, {})", rule.states()) }
}
