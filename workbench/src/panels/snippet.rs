//! The lines of Rust that give a preview's very look on the real panel.

use embedded_life::Rule;

use crate::settings::look::{AGE_BITS, Look};
use crate::settings::panel::{MIPI_WINDOW_COST, Model, Panel};
use crate::settings::size::BoardSize;
use crate::settings::start::{Border, Programme};

pub fn rust_for(
    panel: Panel,
    look: Look,
    board: BoardSize,
    rule: Rule,
    border: Border,
    show: Option<Programme>,
) -> String {
    let color = match panel.model {
        // epd-waveshare takes `BinaryColor::On` as black, which would give a negative.
        Model::Epaper => "epd_waveshare::color::Color",
        _ if panel.is_mono() => "BinaryColor",
        Model::Ssd0323 => "Gray4",
        Model::St7789 | Model::Ili9341 => "Rgb565",
        _ => "Rgb888",
    };
    let (_, theme) = look.theme_name.theme_and_rust_path();
    let method = if look.ages { "aged_style" } else { "style" };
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
    let ages = if keeps_ages { format!(", {AGE_BITS}") } else { String::new() };
    let (width, height) = (board.width(), board.height());
    let row = if width > 1024 { format!(", [u32; {}]", width.div_ceil(32)) } else { String::new() };
    let kind = if show.is_some() { "Show" } else { "Player" };
    let mut code = format!(
        "{style};\nlet mut life = {kind}::<Grid<{width}, {height}{row}>, {color}{ages}>::new(style);\n"
    );
    if rule != Rule::LIFE {
        let counts = |alive| Vec::from_iter((0..=8).filter(|&count| rule.next_state(alive, count)));
        code += &format!("life.set_rule(Rule::new(&{:?}, &{:?}));\n", counts(false), counts(true));
    }
    if border == Border::Dead {
        code += "life.set_edges(Edges::Dead);\n";
    }
    if let Some(programme) = show.filter(|&programme| programme != Programme::Soups) {
        code += &format!("life.set_programme({});\n", programme.rust_path());
    }
    if let Some(light) = look.light_in_use() {
        let cap = light.milliamps.map_or(String::new(), |most| format!(".with_milliamps({most})"));
        code += &format!("life.set_lighting(Some(Lighting::new({}){cap}));\n", light.brightness);
    }
    code
}
