//! A budget in words, as rows of a label and a text.

use embedded_life_wall::BOARD_MILLIAMPS;

use super::budget::{Budget, Bus, BusKind, Current};
use super::supply::in_amps;
use crate::settings::panel::Panel;

pub type Row = (&'static str, String);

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
    ];
    match budget.bus {
        Some(bus) => add_traffic(&mut rows, budget, bus),
        None => rows.push((
            "Bus",
            "not counted: there is no driver here to check the count against".into(),
        )),
    }
    if budget.is_overclocked {
        rows.push((
            "Clock",
            "above the ILI9341's rated 10 MHz; many modules manage it, but none promises to".into(),
        ));
    }
    if let Some(current) = budget.current {
        add_current(&mut rows, budget, current);
    }
    rows
}

fn add_current(rows: &mut Vec<Row>, budget: &Budget, current: Current) {
    let Panel { model, size } = budget.panel;
    let Current { mean, bound, capped } = current;
    let brightness = budget.light.brightness.unwrap_or(u8::MAX);
    rows.push((
        "LED current",
        format!("{mean} mA on average and never over {bound}, at a brightness of {brightness}"),
    ));
    let idle = model.dark_milliamps(size);
    rows.push((
        "",
        format!("the LEDs take about {idle} mA more, lit or not, and the board {BOARD_MILLIAMPS}"),
    ));
    let cap = match budget.light.milliamps(model, size) {
        None => "none".to_owned(),
        Some(cap) if capped == 0.0 => format!("{cap} mA for the light, which no frame reached"),
        Some(cap) => format!(
            "{cap} mA for the light, which limits it in {:.0}% of the frames",
            (100.0 * capped).ceil()
        ),
    };
    rows.push(("Cap", cap));
    let supply = budget.light.supply_milliamps(model, size).map_or("no limit".to_owned(), in_amps);
    let source = if model.needs_own_supply(size) { ", from a 5 V supply of its own" } else { "" };
    rows.push(("Supply", format!("{supply} in all{source}; `milliamps` says what yours can give")));
    if let Some(advised) = budget.advised_supply {
        rows.push(("", format!("with {}, the cap would seldom dim this show", in_amps(advised))));
    }
}

fn add_traffic(rows: &mut Vec<Row>, budget: &Budget, bus: Bus) {
    let name = match bus.kind {
        BusKind::I2c => "I2C",
        BusKind::Spi => "SPI",
        BusKind::OneWire => "one wire",
    };
    let unit = if budget.is_show { "frames of the show" } else { "generations" };
    rows.push(("Bus", format!("{name} at {} Hz, over {} {unit}", bus.hz, budget.generations)));
    rows.push(("Full frame", bytes_and_rate(bus.full_frame.into(), bus)));
    if let Some(frames) = budget.frames {
        rows.push(("Mean frame", bytes_and_rate(frames.mean, bus)));
        rows.push(("Worst frame", bytes_and_rate(frames.worst.into(), bus)));
    }
    if let Some(pages) = budget.pages {
        rows.push(("Mean pages", bytes_and_rate(pages.mean, bus)));
        rows.push(("Worst pages", bytes_and_rate(pages.worst.into(), bus)));
    }
    rows.push((
        "",
        "those rates are the bus's own limit; the chip's time for a frame comes on top".into(),
    ));
}

fn bytes_and_rate(bytes: f64, bus: Bus) -> String {
    let share = 100.0 * bytes / f64::from(bus.full_frame);
    let rate = bus.frame_rate(bytes);
    if rate.is_finite() {
        format!("{bytes:.0} bytes ({share:.1}%), up to {rate:.1} frames a second")
    } else {
        format!("{bytes:.0} bytes ({share:.1}%), nothing is sent")
    }
}
