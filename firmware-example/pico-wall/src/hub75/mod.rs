//! A chain of HUB75 panels, on any pins: R1, G1, B1, R2, G2, B2, the address lines, CLK, LAT and OE.
//!
//! The panel has no memory: it lights one pair of rows, with each LED on or off. So the picture is
//! scanned over and over, and each pair of rows once for each bit of its colours, for twice as long
//! as the bit before. One such showing is a line. A buffer holds the levels of all the pins for
//! every line, and two DMA channels send it round and round with no help from the processor.

mod lines;
mod program;

use core::sync::atomic::{AtomicU32, Ordering};

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::Board;
use embedded_life::draw::{Frame, Lighting, Wiring};
use embedded_life_drivers::{BusError, Driver};
use embedded_life_wall::{Config, Light, Panel};

use crate::chip::Buffers;
use crate::chip::hal::pac::{DMA, PIO0, RESETS};
use crate::chip::hal::pio::{PIO0SM0, Tx};
use crate::pins::Pins;
use lines::Lines;

/// The address of the buffer for the next scan. DMA reads this between scans, so none is torn.
static NEXT_SCAN: AtomicU32 = AtomicU32::new(0);

pub struct Hub75 {
    dma: DMA,
    /// The buffer that was filled last, and the one to fill next.
    front: &'static mut [u32],
    back: &'static mut [u32],
    lines: Lines,
    panel: Panel,
    wiring: Wiring,
    /// The share of its time for which a line is lit, out of 65,535.
    duty: u16,
}

impl Hub75 {
    pub fn new(
        config: &Config,
        (front, back): Buffers,
        pins: &mut Pins,
        pio: PIO0,
        dma: DMA,
        resets: &mut RESETS,
    ) -> Option<Self> {
        let gpios = heapless::Vec::<u8, 14>::from_iter(config.gpios().flatten());
        // The pin of a word's lowest bit. This one puts the byte of colours at the top.
        let first_pin = config.hub75_color_byte().map_or(0, |first| (first + 8) % 32);
        let lines = Lines::new(config, &gpios, first_pin)?;
        let (panel, wiring) = (config.panel(), config.wiring());
        let tx = program::start(panel.scan(), &gpios, first_pin, pins, pio, resets)?;
        lines.write_commands(front);
        lines.write_commands(back);
        lines.write_blank(back, 0);
        let mut hub75 = Self { dma, front, back, lines, panel, wiring, duty: 0 };
        hub75.swap();
        hub75.start_dma(&tx, resets);
        Some(hub75)
    }

    /// Channel 0 sends a buffer and then starts channel 1, which starts channel 0 on `NEXT_SCAN`.
    /// The HAL's transfers need the processor to queue each round, so this uses the registers.
    fn start_dma(&self, tx: &Tx<PIO0SM0>, resets: &mut RESETS) {
        resets.reset().modify(|_, reset| reset.dma().clear_bit());
        while resets.reset_done().read().dma().bit_is_clear() {}
        let (sender, restarter) = (self.dma.ch(0), self.dma.ch(1));
        // SAFETY: the channels read only `NEXT_SCAN` and the buffers, which are static, and write
        // only the PIO's FIFO and channel 0's address. No buffer is filled while it is being read.
        unsafe {
            sender.ch_write_addr().write(|to| to.bits(tx.fifo_address() as u32));
            sender.ch_trans_count().write(|count| count.bits(self.front.len() as u32));
            sender.ch_al1_ctrl().write(|control| {
                control.data_size().size_word().incr_read().set_bit();
                control.treq_sel().bits(tx.dreq_value()).chain_to().bits(1).en().set_bit()
            });
            restarter.ch_read_addr().write(|from| from.bits(NEXT_SCAN.as_ptr() as u32));
            restarter
                .ch_write_addr()
                .write(|to| to.bits(sender.ch_al3_read_addr_trig().as_ptr() as u32));
            restarter.ch_trans_count().write(|count| count.bits(1));
            // A channel that chains to itself starts no other.
            restarter.ch_ctrl_trig().write(|control| {
                control
                    .data_size()
                    .size_word()
                    .treq_sel()
                    .permanent()
                    .chain_to()
                    .bits(1)
                    .en()
                    .set_bit()
            });
        }
    }

    fn swap(&mut self) {
        core::mem::swap(&mut self.front, &mut self.back);
        NEXT_SCAN.store(self.front.as_ptr() as u32, Ordering::Release);
    }

    fn show(&mut self, pixels: impl Iterator<Item = Rgb888>) {
        // The back buffer is free once DMA is well inside the front one. Their ends touch.
        let front = self.front.as_ptr_range();
        let inside = front.start as u32 + 1..front.end as u32;
        while !inside.contains(&self.dma.ch(0).ch_read_addr().read().bits()) {}
        self.lines.write_blank(self.back, self.duty);
        self.lines.add_pixels(self.back, pixels);
        self.swap();
    }
}

impl Driver for Hub75 {
    type Color = Rgb888;

    fn set_light(&mut self, light: Light) -> Result<Option<Lighting>, BusError> {
        let lighting = light.lighting(self.panel);
        self.duty = lighting.map_or(0, Lighting::duty);
        Ok(lighting.map(Lighting::before_duty))
    }

    fn show_frame<B: Board>(&mut self, frame: Frame<'_, B, Rgb888>) -> Result<(), BusError> {
        self.show(frame.strip(self.wiring));
        frame.finish();
        Ok(())
    }

    fn show_picture(&mut self, color_at: &dyn Fn(Point) -> Rgb888) -> Result<(), BusError> {
        self.show(self.wiring.points().map(color_at));
        Ok(())
    }
}
