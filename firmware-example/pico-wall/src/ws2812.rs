//! A strip of WS2812s or SK6812s, on any pin. DMA feeds a word for each LED to a PIO program.

use crate::chip::hal::dma::{CH0, Channel, single_buffer};
use crate::chip::hal::gpio::{FunctionPio0, PullDown};
use crate::chip::hal::pac::{PIO0, RESETS};
use crate::chip::hal::pio::{
    self as hal_pio, PIO0SM0, PIOBuilder, PIOExt, PinDir, ShiftDirection, Tx,
};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_hal::delay::DelayNs;
use embedded_life::Board;
use embedded_life::draw::{Frame, Lighting};
use embedded_life_drivers::{BusError, Driver};
use embedded_life_wall::{Config, Light};

use crate::chip::{Buffers, Timer};
use crate::pins::Pins;

/// When DMA is done, the PIO still has up to nine LEDs to send, at 40 µs each. After those, the
/// line must stay low for 280 µs, and then the LEDs light.
const LATCH_MICROS: u32 = 9 * 40 + 300;

type Transfer = single_buffer::Transfer<Channel<CH0>, &'static mut [u32], Tx<PIO0SM0>>;

pub struct Ws2812<'a> {
    /// It is only `None` for a moment, between two pictures.
    transfer: Option<Transfer>,
    spare: &'static mut [u32],
    config: &'a Config<'a>,
    timer: Timer,
}

impl<'a> Ws2812<'a> {
    pub fn new(
        config: &'a Config<'a>,
        (first, spare): Buffers,
        pins: &mut Pins,
        pio: PIO0,
        channel: Channel<CH0>,
        timer: Timer,
        resets: &mut RESETS,
    ) -> Option<Self> {
        // A bit is ten cycles of 125 ns. These times suit both kinds of LED.
        let program = pio::pio_asm!(
            ".side_set 1",
            ".wrap_target",
            "bit:",
            "    out x, 1      side 0 [3]", // Low for 500 ns, or for as long as there is no data.
            "    jmp !x, zero  side 1 [2]", // Every bit starts high for 375 ns.
            "    jmp bit       side 1 [2]", // A one stays high for as long again,
            "zero:",
            "    nop           side 0 [2]", // and a zero does not.
            ".wrap",
        );
        let data = config.gpios().next()??;
        let (mut pio, machine, ..) = pio.split(resets);
        let (mut machine, _, tx) =
            PIOBuilder::from_installed_program(pio.install(&program.program).unwrap())
                .side_set_pin_base(data)
                .out_shift_direction(ShiftDirection::Left)
                .autopull(true)
                .pull_threshold(if config.rgbw { 32 } else { 24 })
                .buffers(hal_pio::Buffers::OnlyTx)
                .clock_divisor_fixed_point(15, 160) // 125 MHz / 15.625
                .build(machine);
        machine.set_pindirs([(data, PinDir::Output)]);
        machine.start();
        pins.take::<FunctionPio0, PullDown>(data)?;

        // The buffer is still all zeros, so this puts out whatever was lit before a restart.
        let transfer = Some(single_buffer::Config::new(channel, first, tx).start());
        Some(Self { transfer, spare, config, timer })
    }

    fn show(&mut self, pixels: impl Iterator<Item = Rgb888>) {
        if self.config.skipped_leds() > 0 {
            self.fill_spare(
                &mut self.config.with_skipped(pixels, Rgb888::BLACK) as &mut dyn Iterator<Item = _>
            );
        } else {
            self.fill_spare(pixels);
        }
        let (channel, sent, tx) = self.transfer.take().unwrap().wait();
        self.timer.delay_us(LATCH_MICROS);
        let filled = core::mem::replace(&mut self.spare, sent);
        self.transfer = Some(single_buffer::Config::new(channel, filled, tx).start());
    }

    fn fill_spare(&mut self, leds: impl Iterator<Item = Rgb888>) {
        let (order, is_rgbw) = (self.config.led_order(), self.config.rgbw);
        for (word, color) in self.spare.iter_mut().zip(leds) {
            let [first, second, third] = order.bytes(color);
            // What the three colours have in common is white, which one LED gives for less current.
            let white = if is_rgbw { first.min(second).min(third) } else { 0 };
            *word = u32::from_be_bytes([first - white, second - white, third - white, white]);
        }
    }
}

impl Driver for Ws2812<'_> {
    type Color = Rgb888;

    fn set_light(&mut self, light: Light) -> Result<Option<Lighting>, BusError> {
        Ok(light.lighting(self.config.panel()))
    }

    fn show_frame<B: Board>(&mut self, frame: Frame<'_, B, Rgb888>) -> Result<(), BusError> {
        self.show(frame.strip(self.config.wiring()));
        frame.finish();
        Ok(())
    }

    fn show_picture(&mut self, color_at: &dyn Fn(Point) -> Rgb888) -> Result<(), BusError> {
        self.show(self.config.wiring().points().map(color_at));
        Ok(())
    }
}
