//! The Life show on an ESP32-C3 with a 128x64 SSD1306 OLED, and no frame buffer.
//!
//! Wiring: SDA to GPIO5, SCL to GPIO6, VCC to 3V3, GND to GND.
#![no_std]
#![no_main]

use display_interface::DisplayError;
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_life::{Grid, Show, Style, draw::Frame};
use esp_hal::i2c::master::{Config, I2c};
use esp_hal::rng::{Rng, TrngSource};
use esp_hal::{delay::Delay, time::Rate};
use panic_halt as _;
use ssd1306::{I2CDisplayInterface, Ssd1306, mode::BasicMode, prelude::*};
use static_cell::ConstStaticCell;

// The bootloader refuses an image without this description.
esp_bootloader_esp_idf::esp_app_desc!();

/// For another size, change these two.
type Panel = DisplaySize128x64;
type Board = Grid<128, 64>;

const PANEL: Rectangle =
    Rectangle::new(Point::zero(), Size::new(Panel::WIDTH as u32, Panel::HEIGHT as u32));

/// With a blank style it is all zeros, and so takes no flash.
static SHOW: ConstStaticCell<Show<Board, BinaryColor>> =
    ConstStaticCell::new(Show::new(Style::blank(BinaryColor::Off)));

#[esp_hal::main]
fn main() -> ! {
    let chip = esp_hal::init(esp_hal::Config::default());
    let delay = Delay::new();
    // With the radio off, the generator needs the ADC's noise to differ from boot to boot.
    let _noise = TrngSource::new(chip.RNG, chip.ADC1);
    let mut rng = Rng::new();

    let config = Config::default().with_frequency(Rate::from_khz(400));
    let i2c = I2c::new(chip.I2C0, config).unwrap().with_sda(chip.GPIO5).with_scl(chip.GPIO6);
    let interface = I2CDisplayInterface::new(i2c);
    let mut display = Ssd1306::new(interface, Panel {}, DisplayRotation::Rotate0);

    let show = SHOW.take();
    show.set_style(Style::new(BinaryColor::On, BinaryColor::Off));
    loop {
        // After a bus error the panel may have lost power, so it is set up afresh.
        if display.init().is_ok() {
            while send(show.begin_frame(PANEL, &mut rng), &mut display).is_ok() {
                show.advance(&mut rng);
                delay.delay_millis(30);
            }
        }
        delay.delay_millis(100);
    }
}

/// Sends the columns that changed. After an error the frame is dropped, so the next is whole.
fn send(
    frame: Frame<'_, Board, BinaryColor>,
    display: &mut Ssd1306<impl WriteOnlyDataCommand, Panel, BasicMode>,
) -> Result<(), DisplayError> {
    // A small panel is wired to the middle of the controller's 128 columns.
    let offset = Point::new(Panel::OFFSETX.into(), Panel::OFFSETY.into());
    for window in frame.pages() {
        let start = window.start() + offset;
        let end = window.end() + offset;
        display.set_draw_area((start.x as u8, start.y as u8), (end.x as u8, end.y as u8))?;
        for bytes in window.bytes() {
            display.draw(&bytes)?;
        }
    }
    frame.finish();
    Ok(())
}
