//! How to flash, wire and power a wall, in an order that is safe to follow.
//!
//! `life firmware`, the page and docs/power.md all give these same words.

use anyhow::Result;
use embedded_life_wall::{Cap, Choice, Config, Family, Fitting, USB_MILLIAMPS, pico};

use super::pace;
use crate::config::{Checked, Use};
use crate::panels::supply::{advised_milliamps, in_amps};

/// The most that one pair of wires is asked to carry, in mA. Its fuse is for 5 A.
pub const FEED_MILLIAMPS: u32 = 4000;

/// Where a wall's power comes from.
#[derive(Clone, Copy)]
pub enum Power {
    /// A screen runs from the Pico's own 3.3 V.
    Pico,
    Usb,
    /// With the most that the wall draws from it, or will once it has the advised one, in mA.
    OwnSupply(u32),
}

pub struct Guide {
    pub power: Power,
    /// Every step, from the file to a playing wall.
    pub steps: Vec<String>,
}

pub fn guide(checked: &Checked) -> Result<Guide> {
    checked.ensure(Use::Firmware)?;
    let config = checked.config();
    let family = config.panel().family();
    let (power, choice) = choose_power(checked)?;
    let fitting = config.fitted_parts().map_or(Fitting::Wires, |parts| parts.fitting);
    if fitting == Fitting::BuiltIn {
        let steps = [
            "Hold the board's BOOT or BOOTSEL button while you plug it into USB.".to_owned(),
            "Drag the .uf2 file onto the drive that appears. It plays.".to_owned(),
        ];
        return Ok(Guide { power, steps: steps.into_iter().chain(pace::remark(config)).collect() });
    }
    let mut steps = vec![switch_off(family)];
    steps.push(
        "Hold the Pico's BOOTSEL button while you plug it into USB. Drag the .uf2 file onto the drive that appears, and then unplug the Pico.".to_owned(),
    );
    steps.push(choice);
    steps.push(match fitting {
        Fitting::Wires => feeding(config, power),
        Fitting::Connector | Fitting::BuiltIn => "Connect the panel and its power to the board as its maker's guide shows. Never let a supply and USB feed the same wires.",
    }.to_owned());
    steps.extend(power_parts(power));
    if fitting == Fitting::Wires {
        steps.push(signals(config));
        steps.extend(protection(family).iter().map(|&step| step.to_owned()));
    }
    steps.extend(chaining(config).map(str::to_owned));
    steps.extend(winding(config));
    steps.push(switch_on(power).to_owned());
    steps.extend(pace::remark(config));
    Ok(Guide { power, steps })
}

fn switch_off(family: Family) -> String {
    let step = "Switch the panel's supply off, if it has one, and unplug the Pico. Do that whenever you change a wire or flash the Pico.";
    let why = " A HUB75 that has power while the Pico is being flashed can burn a row.";
    step.to_owned() + if family == Family::Hub75 { why } else { "" }
}

fn choose_power(checked: &Checked) -> Result<(Power, String)> {
    let Some(advised) = advised_milliamps(checked)? else {
        return Ok((Power::Pico, "USB is enough for this panel.".to_owned()));
    };
    let (light, panel) = (checked.config().light(), checked.config().panel());
    let lit = light.worst_milliamps(panel).unwrap_or(0);
    let worst = light.idle_milliamps(panel) + lit;
    let supply = light.supply_milliamps(panel).unwrap_or(worst);
    let (own, good) = (in_amps(supply), in_amps(advised));
    let is_usb = supply <= USB_MILLIAMPS && !panel.needs_own_supply();
    let mut words = match light.cap {
        _ if is_usb => format!("USB can power this wall, which takes at most {}.", in_amps(worst)),
        Cap::Safe => {
            // A smaller supply than the one that is assumed would be overloaded.
            let good = in_amps(advised.max(supply));
            let words = format!(
                "Give the panel a 5 V supply of its own, for {good} or more. The wall keeps within {own} until you set `milliamps` to what the supply's label says."
            );
            return Ok((Power::OwnSupply(advised.max(supply)), words));
        }
        Cap::Milliamps(_) => format!(
            "Give the panel a 5 V supply of its own, for {own} or more. The whole wall keeps within that."
        ),
        Cap::Unlimited => format!(
            "With no cap this wall can take {own}, and its 5 V supply must be able to give that."
        ),
    };
    if advised > supply {
        words += &format!(
            " That limits its light. For all of it, use a 5 V supply for {good}, and set `milliamps` to that."
        );
    } else if light.cap == Cap::Unlimited && advised < supply {
        words +=
            &format!(" A supply for {good} looks nearly the same, if you set `milliamps` to that.");
    }
    Ok((if is_usb { Power::Usb } else { Power::OwnSupply(supply) }, words))
}

fn feeding(config: &Config<'_>, power: Power) -> &'static str {
    match power {
        Power::Pico
            if config.panel().family() == Family::Tft && config.backlight_gpio().is_none() =>
        {
            "Wire the panel's VCC and its backlight to 3V3 (pin 36), and its GND to GND (pin 38)."
        }
        Power::Pico => "Wire the panel's VCC to 3V3 (pin 36), and its GND to GND (pin 38).",
        Power::Usb => {
            "Wire the panel's 5 V to VBUS (pin 40), and its GND to GND (pin 38). If you later give it a supply of its own, take off that VBUS wire first."
        }
        Power::OwnSupply(_) => {
            "Take off any wire from VBUS (pin 40) to the panel, or the supply will feed your computer. Wire the supply straight to the panel, and join its ground to the Pico's GND (pin 38). Feed VSYS (pin 39) from the supply through a Schottky diode, with its band towards the Pico."
        }
    }
}

/// The wires, fuses and capacitor.
fn power_parts(power: Power) -> Vec<String> {
    let mut steps = Vec::new();
    if let Power::OwnSupply(milliamps) = power {
        let wires = "wires of 0.75 mm² (18 AWG) or thicker, and a 5 A fuse at the supply's end";
        steps.push(match milliamps.div_ceil(FEED_MILLIAMPS) {
            ..=1 => format!("For the panel's power, use {wires}."),
            feeds => format!(
                "{} is too much for one pair of wires. Feed 5 V and ground in at {feeds} or more points, spread evenly over the wall. Give each point its own {wires}. If you use several supplies, join only their grounds.",
                in_amps(milliamps)
            ),
        });
    }
    if !matches!(power, Power::Pico) {
        steps.push("Put a capacitor of 1,000 µF or more, for 10 V, across 5 V and ground at the panel. Its striped side goes to ground.".to_owned());
    }
    steps
}

fn signals(config: &Config<'_>) -> String {
    let mut step = "Wire the signals.".to_owned();
    for (gpio, to, _) in pico::wires(config) {
        let pin = pico::header_index(gpio)
            .map_or("not on a Pico".to_owned(), |index| format!("pin {}", index + 1));
        step += &format!("\nGP{gpio} ({pin}) goes to {to}");
    }
    step
}

fn protection(family: Family) -> &'static [&'static str] {
    const SHIFTER: &str = "The panel's inputs need 3.5 V, and the Pico gives 3.3. So take them through a 74AHCT125 level shifter that runs on the panel's 5 V, with its enable pins wired to ground.";
    match family {
        Family::Strip => {
            &[SHIFTER, "Put a resistor of 300 to 500 Ω in the data line, close to the first LED."]
        }
        Family::Max7219 => &[SHIFTER],
        Family::Hub75 => &[
            "Some panels do not take the Pico's 3.3 V. So take the signals through two 74AHCT245 level shifters that run on the panel's 5 V, unless your board has them, as an Interstate 75 does.",
            "Put a pull-up of 4.7 kΩ from OE to 3V3 (pin 36), to keep the panel dark while the Pico starts. It does not help while the Pico is unplugged.",
        ],
        Family::Oled | Family::GreyOled | Family::Tft | Family::Microbit | Family::Epaper => &[],
    }
}

fn chaining(config: &Config<'_>) -> Option<&'static str> {
    let panel = config.panel();
    let has_tiles = config.chain().is_some_and(|tiles| tiles.width * tiles.height > 1);
    match panel.family() {
        Family::Strip if has_tiles => Some(
            "Wire each tile's DOUT to the next tile's DIN, with a ground wire beside it. Give each tile its power from the supply's wires, and not through the tile before it.",
        ),
        Family::Max7219 if has_tiles => Some(
            "Where the modules are not on one board, wire each one's DOUT to the next one's DIN, and carry CLK, CS, 5 V and ground along too.",
        ),
        Family::Hub75 if has_tiles || panel.size.width > 64 => Some(
            "For a chain of panels, take a ribbon cable from each one's output to the next one's input. Give each panel power wires of its own.",
        ),
        _ => None,
    }
}

/// A strip that is wound another way shows a scrambled board, and gives no other sign.
fn winding(config: &Config<'_>) -> Option<String> {
    let tiles = config.chain().filter(|_| config.panel().family() == Family::Strip)?;
    let (corner, path) =
        (config.first_led.name().replace('-', " "), config.winding().name().replace('-', " "));
    let mut step = format!(
        "Check the LEDs' order. This firmware has the first at the {corner}, seen from the front, and then {path}."
    );
    let tile = config.panel().size.component_div(tiles);
    if config.wiring.is_none() && (tile.width, tile.height) == (32, 8) {
        step += " A 32x8 is usually sold in columns: for one of those, set `wiring` to serpentine-columns.";
    }
    Some(step)
}

fn switch_on(power: Power) -> &'static str {
    match power {
        Power::Pico | Power::Usb => "Check the wires, and plug the Pico into USB. It plays.",
        Power::OwnSupply(_) => {
            "Check the wires, and switch the supply on. The Pico starts with the panel, and plays. While the supply is on, BOOTSEL brings up no drive."
        }
    }
}
