//! The circuit of one wall, laid out from the top down with a wire on each row.
//!
//! The supply and the Pico are on the left, the level shifter is in the middle, and the tiles are on the
//! right. Beyond those run two rails, for power and for ground.

use std::ops::Range;

use egui::{Align2, Color32, Rect, pos2};
use embedded_life_wall::{Config, Family, Fitting, Pin, pico};

use super::schematic::{INK, Mark, SHEET_WIDTH, Schematic};
use crate::config::{Checked, tiling::Tiling};
use crate::firmware::steps::{FEED_MILLIAMPS, Power};
use crate::panels::supply::in_amps;

const LEFT: Range<f32> = 0.0..92.0;
const MIDDLE: Range<f32> = 152.0..242.0;
const RIGHT: Range<f32> = 280.0..362.0;
const ROW: f32 = 17.0;
/// A small part has its name above it.
const NAME_HEIGHT: f32 = 11.0;
const SIGNAL: Color32 = Color32::from_rgb(20, 110, 200);
const PLUS: Rail = Rail { x: SHEET_WIDTH - 22.0, color: Color32::from_rgb(215, 35, 35) };
const GROUND: Rail = Rail { x: SHEET_WIDTH - 5.0, color: INK };
const BOARD_FILL: Color32 = Color32::from_rgb(196, 230, 205);
const PART_FILL: Color32 = Color32::from_gray(228);
const PANEL_FILL: Color32 = Color32::from_rgb(255, 234, 180);

/// Its pins from 1 to 16.
const HUB75: [&str; 16] =
    ["R1", "G1", "B1", "GND", "R2", "G2", "B2", "E", "A", "B", "C", "D", "CLK", "LAT", "OE", "GND"];

#[derive(Clone, Copy)]
struct Rail {
    x: f32,
    color: Color32,
}

/// A level shifter's datasheet.
struct Shifter {
    name: &'static str,
    to_plus: &'static str,
    to_ground: &'static str,
    /// The pin that each signal goes in by, and the one that it comes out of.
    gates: &'static [(u8, u8)],
}

const AHCT125: Shifter = Shifter {
    name: "74AHCT125",
    to_plus: "pin 14",
    to_ground: "pins 1, 4, 7, 10",
    gates: &[(2, 3), (5, 6), (9, 8)],
};
const AHCT245: Shifter = Shifter {
    name: "2 x 74AHCT245",
    to_plus: "pins 1, 20",
    to_ground: "pins 10, 19",
    gates: &[(2, 18), (3, 17), (4, 16), (5, 15), (6, 14), (7, 13), (8, 12), (9, 11)],
};

struct Layout<'a> {
    config: &'a Config<'a>,
    marks: Vec<Mark>,
    /// The middle of the present row.
    y: f32,
    /// Every wire is the maker's own. Otherwise a ready-made board takes care of power.
    is_wired: bool,
    /// The `x` and `y` of each joint on a rail.
    taps: Vec<(f32, f32)>,
}

/// `None` if there is nothing to wire.
pub fn of(checked: &Checked, power: Power) -> Option<Schematic> {
    let config = checked.config();
    let fitting = config.fitted_parts().map_or(Fitting::Wires, |parts| parts.fitting);
    // A board's own button is wired already.
    let button =
        config.button.and_then(Pin::gpio).filter(|_| checked.written().options.has("button"));
    let sensor = config.sensor.and_then(Pin::gpio);
    if fitting == Fitting::BuiltIn && button.or(sensor).is_none() {
        return None;
    }
    let mut layout = Layout {
        config,
        marks: Vec::new(),
        y: -ROW / 2.0,
        is_wired: fitting == Fitting::Wires,
        taps: Vec::new(),
    };
    if let (Power::OwnSupply(milliamps), true) = (power, layout.is_wired) {
        layout.supply(milliamps);
    }
    let top = layout.title(LEFT, if layout.is_wired { "Pico" } else { "Your board" });
    layout.feed(power, button.or(sensor).is_some());
    layout.extras(button, sensor);
    let panel_top = (fitting != Fitting::BuiltIn).then(|| layout.signals());
    let panel_y = layout.y;
    layout.pull_up();
    layout.close(LEFT, top, BOARD_FILL);
    let board_y = std::mem::replace(&mut layout.y, panel_y);
    if let Some(top) = panel_top {
        layout.tiles(top, power);
    }
    layout.y = layout.y.max(board_y);
    layout.rails();
    if config.panel().family() == Family::Hub75 {
        layout.connector();
    }
    Some(Schematic { height: layout.y + ROW / 2.0, marks: layout.marks })
}

impl Layout<'_> {
    fn text(&mut self, x: f32, align: Align2, text: &str) {
        self.marks.push(Mark::Text(pos2(x, self.y), align, text.to_owned()));
    }

    /// Starts a box on a new row, and returns its top.
    fn title(&mut self, column: Range<f32>, title: &str) -> f32 {
        self.y += ROW;
        self.text((column.start + column.end) / 2.0, Align2::CENTER_CENTER, title);
        self.y - ROW / 2.0
    }

    /// Ends a box with this row.
    fn close(&mut self, column: Range<f32>, top: f32, fill: Color32) {
        let area =
            Rect::from_min_max(pos2(column.start, top), pos2(column.end, self.y + ROW / 2.0));
        self.marks.push(Mark::Box(area, fill));
    }

    fn wire(&mut self, from: f32, to: f32, color: Color32) {
        self.marks.push(Mark::Wire(vec![pos2(from, self.y), pos2(to, self.y)], color));
    }

    /// Names a pin on a box's right side.
    fn pin(&mut self, column: Range<f32>, name: &str) {
        self.text(column.end - 4.0, Align2::RIGHT_CENTER, name);
    }

    /// The same, with a wire to a rail.
    fn tap(&mut self, column: Range<f32>, name: &str, rail: Rail) {
        self.pin(column.clone(), name);
        self.wire(column.end, rail.x, rail.color);
        self.marks.push(Mark::Joint(pos2(rail.x, self.y), rail.color));
        self.taps.push((rail.x, self.y));
    }

    fn part(&mut self, x: f32, kind: fn(egui::Pos2) -> Mark, name: &str) {
        self.marks.push(kind(pos2(x, self.y)));
        self.marks.push(Mark::Text(pos2(x, self.y - 5.0), Align2::CENTER_BOTTOM, name.to_owned()));
    }

    /// With a Pico's number for it, if that is the board.
    fn board_pin(&self, name: &str) -> String {
        // Several pins are ground. The one beside the power pins is meant.
        match pico::HEADER.iter().rposition(|&pin| pin == name).filter(|_| self.is_wired) {
            Some(index) => format!("{name}, pin {}", index + 1),
            None => name.to_owned(),
        }
    }

    fn supply(&mut self, milliamps: u32) {
        let top = self.title(LEFT, &format!("Supply, {}", in_amps(milliamps)));
        self.y += ROW;
        self.tap(LEFT, "+5 V", PLUS);
        let name = match milliamps.div_ceil(FEED_MILLIAMPS) {
            ..=1 => "5 A fuse".to_owned(),
            feeds => format!("{feeds} feeds, each with its own wires and 5 A fuse"),
        };
        self.part(230.0, Mark::Part, &name);
        self.y += ROW;
        self.tap(LEFT, "GND", GROUND);
        self.close(LEFT, top, PART_FILL);
        self.y += ROW / 2.0;
    }

    fn feed(&mut self, power: Power, has_extras: bool) {
        if self.is_wired {
            self.y += ROW;
            let name = match power {
                Power::Pico => "3V3",
                Power::Usb => "VBUS",
                Power::OwnSupply(_) => "VSYS",
            };
            self.tap(LEFT, &self.board_pin(name), PLUS);
            if let Power::OwnSupply(_) = power {
                self.part(230.0, Mark::Diode, "Schottky diode, with its band towards the Pico");
            }
        }
        if self.is_wired || has_extras {
            self.y += ROW;
            self.tap(LEFT, &self.board_pin("GND"), GROUND);
        }
    }

    fn extras(&mut self, button: Option<u8>, sensor: Option<u8>) {
        for (gpio, name) in [(button, "button"), (sensor, "10 kΩ")] {
            let Some(gpio) = gpio else { continue };
            self.y += ROW + NAME_HEIGHT;
            self.tap(LEFT, &self.board_pin(&format!("GP{gpio}")), GROUND);
            self.marks.push(Mark::Wire(vec![pos2(LEFT.end, self.y), pos2(230.0, self.y)], SIGNAL));
            self.part(230.0, Mark::Part, name);
        }
        if sensor.is_some() {
            self.join_from_3v3(145.0, "light sensor (LDR)", 200.0);
        }
    }

    /// A part on a new row, from 3V3 to the wire of the row above.
    fn join_from_3v3(&mut self, part_x: f32, name: &str, joint_x: f32) {
        let above = pos2(joint_x, self.y);
        self.y += ROW + NAME_HEIGHT;
        self.pin(LEFT, &self.board_pin("3V3"));
        self.marks
            .push(Mark::Wire(vec![pos2(LEFT.end, self.y), pos2(joint_x, self.y), above], SIGNAL));
        self.marks.push(Mark::Joint(above, SIGNAL));
        self.part(part_x, Mark::Part, name);
    }

    /// OE is a HUB75's last signal.
    fn pull_up(&mut self) {
        if self.is_wired && self.config.panel().family() == Family::Hub75 {
            self.join_from_3v3(116.0, "4.7 kΩ", 141.0);
        }
    }

    /// From the board to the first tile, whose top it returns.
    fn signals(&mut self) -> f32 {
        let family = self.config.panel().family();
        let shifter = match family {
            _ if !self.is_wired => None,
            Family::Strip | Family::Max7219 => Some(AHCT125),
            Family::Hub75 => Some(AHCT245),
            Family::Oled | Family::GreyOled | Family::Tft | Family::Microbit | Family::Epaper => {
                None
            }
        };
        self.y += ROW / 3.0;
        let shifter_top = shifter.as_ref().map(|shifter| {
            let top = self.title(MIDDLE, shifter.name);
            for (pins, rail) in [(shifter.to_plus, PLUS), (shifter.to_ground, GROUND)] {
                self.y += ROW;
                self.tap(MIDDLE, pins, rail);
            }
            top
        });
        let top = self.title(RIGHT, &self.tile_name(1));
        let inputs =
            pico::wires(self.config).filter(|(.., key)| matches!(key.name, "pins" | "backlight"));
        for (index, (gpio, name, key)) in inputs.enumerate() {
            self.y += ROW;
            self.pin(LEFT, &self.board_pin(&format!("GP{gpio}")));
            self.text(
                RIGHT.start + 4.0,
                Align2::LEFT_CENTER,
                if key.name == "backlight" { "BL" } else { name },
            );
            let Some(Shifter { gates, .. }) = shifter else {
                self.wire(LEFT.end, RIGHT.start, SIGNAL);
                continue;
            };
            let (input, output) = gates[index % gates.len()];
            let chip =
                if family == Family::Hub75 { ["first", "second"][index / gates.len()] } else { "" };
            self.wire(LEFT.end, MIDDLE.start, SIGNAL);
            self.text(MIDDLE.start + 4.0, Align2::LEFT_CENTER, &input.to_string());
            self.text((MIDDLE.start + MIDDLE.end) / 2.0 - 3.0, Align2::CENTER_CENTER, chip);
            self.pin(MIDDLE, &output.to_string());
            self.wire(MIDDLE.end, RIGHT.start, SIGNAL);
            if family == Family::Strip {
                self.part((MIDDLE.end + RIGHT.start) / 2.0, Mark::Part, "330 Ω");
            }
        }
        shifter_top.into_iter().for_each(|top| self.close(MIDDLE, top, PART_FILL));
        top
    }

    fn tile_name(&self, number: usize) -> String {
        match self.config.chain() {
            Some(_) => format!("Tile {number}"),
            None => self.config.panel().model.spec().name.to_uppercase(),
        }
    }

    /// The rest of the first tile, which began at `top`, and then the others.
    fn tiles(&mut self, mut top: f32, power: Power) {
        let family = self.config.panel().family();
        let plus = match power {
            Power::Pico if family == Family::Tft && self.config.backlight_gpio().is_none() => {
                "VCC, BL"
            }
            Power::Pico => "VCC",
            Power::Usb | Power::OwnSupply(_) => "5 V",
        };
        let [input, output] = if family == Family::Strip { ["DIN", "DOUT"] } else { ["IN", "OUT"] };
        let feeds = if self.is_wired { &[(plus, PLUS), ("GND", GROUND)][..] } else { &[] };
        let count = Tiling::of(self.config).map_or(1, Tiling::tiles);
        for number in 1..=count {
            for &(name, rail) in feeds {
                self.y += ROW;
                self.tap(RIGHT, name, rail);
            }
            let is_last = number == count;
            if !is_last {
                self.y += if self.is_wired { 0.0 } else { ROW };
                self.text(RIGHT.start + 4.0, Align2::LEFT_CENTER, output);
            }
            self.close(RIGHT, top, PANEL_FILL);
            let from = self.y;
            self.y += ROW / 3.0;
            if number == 1 && self.is_wired && !matches!(power, Power::Pico) {
                self.capacitor();
            }
            if !is_last {
                top = self.title(RIGHT, &self.tile_name(number + 1));
                self.y += ROW;
                self.text(RIGHT.start + 4.0, Align2::LEFT_CENTER, input);
                let (edge, bend) = (RIGHT.start, RIGHT.start - 14.0);
                self.marks.push(Mark::Wire(
                    vec![
                        pos2(edge, from),
                        pos2(bend, from),
                        pos2(bend, self.y),
                        pos2(edge, self.y),
                    ],
                    SIGNAL,
                ));
                // The first pin for power shares that row.
                self.y -= if self.is_wired { ROW } else { 0.0 };
            }
        }
    }

    fn capacitor(&mut self) {
        let top = self.title(RIGHT, "Capacitor");
        for (rating, name, rail) in [("1,000 µF", "+", PLUS), ("10 V", "stripe", GROUND)] {
            self.y += ROW;
            self.text(RIGHT.start + 4.0, Align2::LEFT_CENTER, rating);
            self.tap(RIGHT, name, rail);
        }
        self.close(RIGHT, top, PART_FILL);
        self.y += ROW / 3.0;
    }

    /// Each runs from its first joint to its last.
    fn rails(&mut self) {
        for Rail { x, color } in [PLUS, GROUND] {
            let joints = self.taps.iter().filter(|tap| tap.0 == x).map(|&(x, y)| pos2(x, y));
            let ends = [joints.clone().reduce(egui::Pos2::min), joints.reduce(egui::Pos2::max)];
            self.marks.push(Mark::Wire(ends.into_iter().flatten().collect(), color));
        }
    }

    /// A HUB75's input socket, with the GPIO that each pin comes from.
    fn connector(&mut self) {
        const SOCKET: Range<f32> = 178.0..222.0;
        self.y += ROW / 2.0;
        self.title(SOCKET, "The socket marked IN. Its first pin has an arrow or a 1 beside it");
        let top = self.y + ROW / 2.0;
        for (index, name) in HUB75.into_iter().enumerate() {
            let gpio = pico::wires(self.config)
                .find(|&(_, to, _)| to == name)
                .map(|(gpio, ..)| format!(", the signal of GP{gpio}"));
            let source = gpio.unwrap_or(if name == "GND" { "" } else { ", not used" }.to_owned());
            let (pin_x, text_x, align) = match index % 2 {
                0 => (SOCKET.start + 13.0, SOCKET.start - 6.0, Align2::RIGHT_CENTER),
                _ => (SOCKET.end - 13.0, SOCKET.end + 6.0, Align2::LEFT_CENTER),
            };
            self.y += if index % 2 == 0 { ROW } else { 0.0 };
            self.text(pin_x, Align2::CENTER_CENTER, &(index + 1).to_string());
            self.text(text_x, align, &format!("{name}{source}"));
        }
        self.close(SOCKET, top, PART_FILL);
    }
}
