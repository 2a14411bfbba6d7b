//! A budget in words, as rows of a label and a text.

use embedded_life_wall::{BOARD_MILLIAMPS, BusKind, Panel};

use super::budget::{Budget, Current};
use super::supply::in_amps;
use super::traffic::Traffic;

pub type Row = (&'static str, String);

/// As a list of panels shows it: `ssd1306: 128x64 mono OLED`.
pub fn catalogue_line(panel: Panel) -> String {
    format!(
        "{panel}: {}x{} {}",
        panel.size.width,
        panel.size.height,
        panel.model.spec().description
    )
}

/// The panel that the budget is for.
pub fn heading(budget: &Budget) -> Row {
    let size = budget.panel.size;
    ("Display", format!("{}, {}x{}", budget.panel, size.width, size.height))
}

/// The figures. A row with no label continues the one above.
pub fn rows(budget: &Budget) -> Vec<Row> {
    let memory = &budget.memory;
    let boards = memory.player_boards;
    let mut rows = vec![
        ("Board", format!("{}, cells of {} px", budget.board, budget.cell_pixels)),
        ("Board RAM", format!("{} bytes", memory.board)),
        (
            "Player RAM",
            format!(
                "at most {} bytes, with its {boards} boards; the driver's buffer is extra",
                memory.player
            ),
        ),
        (
            "Show RAM",
            format!("at most {} bytes, with its {} boards", memory.show, memory.show_boards),
        ),
        (
            "Wall RAM",
            format!("{} bytes, through the wall crate; all are for a 32-bit chip", memory.wall),
        ),
    ];
    match budget.traffic {
        Some(traffic) => add_traffic(&mut rows, budget, traffic),
        None => rows.push((
            "Bus",
            "not counted: there is no driver here to check the count against".into(),
        )),
    }
    if let Some(current) = budget.current {
        add_current(&mut rows, budget, current);
    }
    rows
}

fn add_current(rows: &mut Vec<Row>, budget: &Budget, current: Current) {
    let panel = budget.panel;
    let Current { mean, bound, capped } = current;
    let brightness = budget.light.brightness.unwrap_or(u8::MAX);
    rows.push((
        "LED current",
        format!("{mean} mA on average and never over {bound}, at a brightness of {brightness}"),
    ));
    let idle = panel.dark_milliamps();
    rows.push((
        "",
        format!("the LEDs take about {idle} mA more, lit or not, and the board {BOARD_MILLIAMPS}"),
    ));
    let cap = match budget.light.milliamps(panel) {
        None => "none".to_owned(),
        Some(cap) if capped == 0.0 => format!("{cap} mA for the light, which no frame reached"),
        Some(cap) => format!(
            "{cap} mA for the light, which limits it in {:.0}% of the frames",
            (100.0 * capped).ceil()
        ),
    };
    rows.push(("Cap", cap));
    let supply = budget.light.supply_milliamps(panel).map_or("no limit".to_owned(), in_amps);
    let source = if panel.needs_own_supply() { ", from a 5 V supply of its own" } else { "" };
    rows.push(("Supply", format!("{supply} in all{source}; `milliamps` says what yours can give")));
    if let Some(advised) = budget.advised_supply {
        rows.push(("", format!("with {}, the cap would seldom dim this show", in_amps(advised))));
    }
}

fn add_traffic(rows: &mut Vec<Row>, budget: &Budget, traffic: Traffic) {
    let name = match traffic.bus.kind {
        BusKind::I2c => "I2C",
        BusKind::Spi => "SPI",
        BusKind::OneWire => "one wire",
    };
    let unit = if budget.is_show { "frames of the show" } else { "generations" };
    rows.push((
        "Bus",
        format!("{name} at {} Hz, over {} {unit}", traffic.bus.hz, budget.generations),
    ));
    rows.push(("Full frame", bytes_and_rate(traffic.full_frame.into(), traffic)));
    if let Some(frames) = budget.frames {
        rows.push(("Mean frame", bytes_and_rate(frames.mean, traffic)));
        rows.push(("Worst frame", bytes_and_rate(frames.worst.into(), traffic)));
    }
    if let Some(pages) = budget.pages {
        rows.push(("Mean pages", bytes_and_rate(pages.mean, traffic)));
        rows.push(("Worst pages", bytes_and_rate(pages.worst.into(), traffic)));
    }
    rows.push((
        "",
        "those rates are the bus's own limit; the chip's time for a frame comes on top".into(),
    ));
    if let Some(rated) = traffic.bus.rated_hz.filter(|&rated| traffic.bus.hz > rated) {
        let (name, megahertz) = (budget.panel.model.spec().name.to_uppercase(), rated / 1_000_000);
        rows.push(("Clock", format!("above the {name}'s rated {megahertz} MHz; many modules manage it, but none promises to")));
    }
}

fn bytes_and_rate(bytes: f64, traffic: Traffic) -> String {
    let share = 100.0 * bytes / f64::from(traffic.full_frame);
    let rate = traffic.frame_rate(bytes);
    if rate.is_finite() {
        format!("{bytes:.0} bytes ({share:.1}%), up to {rate:.1} frames a second")
    } else {
        format!("{bytes:.0} bytes ({share:.1}%), nothing is sent")
    }
}
