//! The gallery on a Raspberry Pi Pico with a 320x240 ST7789, under Embassy.
//!
//! Pixels go out by DMA from a buffer of 1 KiB, so the button's task runs while they do.
//!
//! Wiring: DC to GP16, CS to GP17, SCK to GP18, MOSI to GP19, RST to GP20, VCC and the backlight
//! to 3V3, GND to GND. A button from GP15 to GND drops a glider, and an LED on GP14, if you fit
//! one, lights while it is down. The Pico's own LED changes with each frame that is sent.
#![no_std]
#![no_main]

mod button;

use embassy_executor::Spawner;
use embassy_rp::gpio::{Input, Level, Output, Pull};
use embassy_rp::{bind_interrupts, clocks::RoscRng, dma, peripherals::DMA_CH0, spi};
use embassy_time::{Delay, Duration, Ticker};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_hal::digital::OutputPin;
use embedded_hal_bus::spi::ExclusiveDevice;
use embedded_life::show::programmes::{GALLERY, GalleryShow};
use embedded_life::show::{Event, Stage};
use embedded_life::{Grid, Style, Theme, draw::Frame, patterns};
use lcd_async::interface::{Interface, SpiInterface};
use lcd_async::options::{ColorInversion, Orientation, Rotation};
use lcd_async::{Builder, Display, models::ST7789};
use panic_halt as _;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use static_cell::ConstStaticCell;

bind_interrupts!(struct Interrupts {
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

type Board = Grid<80, 60>;

const PANEL: Rectangle = Rectangle::new(Point::zero(), Size::new(320, 240));
const FRAME_TIME: Duration = Duration::from_millis(80);

/// With a blank style it is all zeros, and so takes no flash.
static SHOW: ConstStaticCell<GalleryShow<Board, Rgb565>> =
    ConstStaticCell::new(GalleryShow::new(Style::blank(Rgb565::BLACK)));

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let chip = embassy_rp::init(Default::default());
    let mut led = Output::new(chip.PIN_25, Level::Low);
    let switch = Input::new(chip.PIN_15, Pull::Up);
    let lamp = Output::new(chip.PIN_14, Level::Low);
    spawner.spawn(button::watch(switch, lamp).unwrap());
    // The HAL's generator is of an older rand_core, so it only seeds one that Life can take.
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(RoscRng.next_u64());

    let mut config = spi::Config::default();
    config.frequency = 31_250_000;
    let bus =
        spi::Spi::new_txonly(chip.SPI0, chip.PIN_18, chip.PIN_19, chip.DMA_CH0, Interrupts, config);
    let Ok(mut spi) = ExclusiveDevice::new(bus, Output::new(chip.PIN_17, Level::High), Delay);
    let mut dc = Output::new(chip.PIN_16, Level::Low);
    let mut reset = Output::new(chip.PIN_20, Level::Low);

    let show = SHOW.take();
    show.set_style(Theme::FIRE.aged_style().with_cell_size(4).with_window_cost(6));
    show.set_programme(GALLERY).unwrap();

    // SPI has no acknowledgement, so a panel that lost power cannot be noticed. It is set up
    // afresh before every game, while it is dark anyway.
    loop {
        let panel = Builder::new(ST7789, SpiInterface::new(&mut spi, &mut dc))
            .reset_pin(&mut reset)
            .orientation(Orientation::new().rotate(Rotation::Deg90))
            .invert_colors(ColorInversion::Inverted);
        let Ok(mut display) = panel.init(&mut Delay).await else { continue };
        show.invalidate();
        let mut ticker = Ticker::every(FRAME_TIME);
        while send(show.begin_frame(PANEL, &mut rng), &mut display).await.is_ok() {
            led.toggle();
            show.advance(&mut rng);
            if button::PRESSED.try_take().is_some() {
                show.drop_pattern(&patterns::GLIDER, 2, 2).expect("a glider fits");
            }
            let has_begun = matches!(show.take_event(), Some(Event::Began { .. }));
            if has_begun && show.stage() == Stage::Entering {
                break;
            }
            ticker.next().await;
        }
    }
}

/// Sends what changed. If this fails or is cancelled, the next frame is whole.
async fn send<I: Interface<Word = u8>>(
    frame: Frame<'_, Board, Rgb565>,
    display: &mut Display<I, ST7789, impl OutputPin>,
) -> Result<(), I::Error> {
    let mut buffer = [0; 1024];
    for patch in frame.patches() {
        let mut packets = patch.packets();
        while let Some(packet) = packets.fill(&mut buffer) {
            let x = packet.area.top_left.x as u16;
            let y = packet.area.top_left.y as u16;
            let width = packet.area.size.width as u16;
            let height = packet.area.size.height as u16;
            display.show_raw_data(x, y, width, height, packet.bytes).await?;
        }
    }
    frame.finish();
    Ok(())
}
