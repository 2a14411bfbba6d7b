//! A HUB75 panel, on any pins: R1, G1, B1, R2, G2, B2, the address lines, CLK, LAT and OE.
//!
//! The panel has no memory: it lights one pair of rows, with each LED on or off. So the picture is
//! scanned over and over, and each pair of rows once for each bit of its colours, for twice as long
//! as the bit before. One such showing is a line. A buffer holds the levels of all the pins for
//! every line, and two DMA channels send it round and round with no help from the processor.

use core::sync::atomic::{AtomicU32, Ordering};

use crate::chip::hal::gpio::{FunctionPio0, OutputDriveStrength, PullNone};
use crate::chip::hal::pac::{DMA, PIO0, RESETS};
use crate::chip::hal::pio::{self as hal_pio, PIO0SM0, PIOBuilder, PIOExt, PinDir, PinState, Tx};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::Board;
use embedded_life::draw::{Frame, Lighting, Wiring};
use embedded_life_drivers::{BusError, Driver};
use embedded_life_wall::hub75::{self, LEAST_LIT_CYCLES, LINE_WORDS};
use embedded_life_wall::{Config, Light, Model, Panel};

use crate::{chip::Buffers, pins::Pins};

/// These chips stay dark until two registers are set. Each is a value, and the number of clocks for
/// which the latch is high. Every scan starts with them, in case the panel has lost power.
const FM6126A_REGISTERS: [(u16, usize); 2] = [(0xfffe, 11), (0x0200, 12)];

/// The address of the buffer for the next scan. DMA reads this between scans, so none is torn.
static NEXT_SCAN: AtomicU32 = AtomicU32::new(0);

pub struct Hub75 {
    dma: DMA,
    /// The buffer that was filled last, and the one to fill next.
    front: &'static mut [u32],
    back: &'static mut [u32],
    /// The words before this are commands, which never change.
    picture_start: usize,
    size: Size,
    bits: u32,
    signals: Signals,
    /// The share of its time for which a line is lit, out of 65,535.
    duty: u16,
}

/// Which bits of a word are which of the panel's inputs.
struct Signals {
    /// For the top half and the bottom half, each mix of red (1), green (2) and blue (4).
    colors: [[u32; 8]; 2],
    address: heapless::Vec<u8, 5>,
    latch: u32,
    /// The output enable is active low, so this bit darkens the panel.
    dark: u32,
}

impl Signals {
    /// Makes a dark line that sets a register of every FM6126A.
    fn set_register(&self, line: &mut [u32], (value, latched_clocks): (u16, usize)) {
        let Self { colors: [top, bottom], latch, dark, .. } = *self;
        let width = line.len() - LINE_WORDS;
        line[0] = width as u32 - 1;
        for x in 0..width {
            let data = if value >> (x % 16) & 1 == 1 { top[7] | bottom[7] } else { 0 };
            line[1 + x] = dark | data | if x + latched_clocks >= width { latch } else { 0 };
        }
        line[1 + width..].copy_from_slice(&[dark, 0, 0, dark, dark]);
    }
}

/// The word that has `number`'s binary digits on these pins.
fn on_pins(pins: &[u8], number: usize) -> u32 {
    pins.iter().enumerate().map(|(digit, pin)| (number as u32 >> digit & 1) << pin).sum()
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
        let (colors, others) = gpios.split_at_checked(6)?;
        let (address, &[clock, latch, enable]) = others.split_last_chunk()?;
        let half =
            |first: usize| core::array::from_fn(|mix| on_pins(&colors[first..first + 3], mix));
        let address = address.try_into().ok()?;
        let signals =
            Signals { colors: [half(0), half(3)], address, latch: 1 << latch, dark: 1 << enable };
        let tx = start_pio(&gpios, clock, enable, pins, pio, resets)?;
        let size = config.panel().size;
        let registers = if config.fm6126a { &FM6126A_REGISTERS[..] } else { &[] };
        let line_words = size.width as usize + LINE_WORDS;
        for buffer in [&mut *front, &mut *back] {
            for (line, &register) in buffer.chunks_exact_mut(line_words).zip(registers) {
                signals.set_register(line, register);
            }
        }
        let picture_start = registers.len() * line_words;
        let bits = hub75::bits(size).into();
        let mut panel = Self { dma, front, back, picture_start, size, bits, signals, duty: 0 };
        panel.fill_back(core::iter::empty());
        panel.swap();
        panel.start_dma(&tx, resets);
        Some(panel)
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

    fn fill_back(&mut self, mut pixels: impl Iterator<Item = Rgb888>) {
        let Signals { colors, ref address, latch, dark } = self.signals;
        let width = self.size.width;
        let line_words = width as usize + LINE_WORDS;
        let row_words = line_words * self.bits as usize;
        let lowest_bit_cycles = hub75::lowest_bit_cycles(self.size);

        let picture = &mut self.back[self.picture_start..];
        for (row, lines) in picture.chunks_exact_mut(row_words).enumerate() {
            let blank = on_pins(address, row) | dark;
            for (bit, line) in lines.chunks_exact_mut(line_words).enumerate() {
                let cycles = lowest_bit_cycles << bit;
                let lit = (cycles * u32::from(self.duty) + 0x8000) >> 16;
                let on = if lit >= LEAST_LIT_CYCLES { blank & !dark } else { blank };
                let lit = lit.max(LEAST_LIT_CYCLES);
                let (columns, ending) = line.split_at_mut(1 + width as usize);
                columns.fill(blank);
                columns[0] = width - 1;
                ending.copy_from_slice(&[
                    blank | latch,
                    lit - LEAST_LIT_CYCLES,
                    cycles - lit,
                    on,
                    blank,
                ]);
            }
        }
        for half in &colors {
            for lines in picture.chunks_exact_mut(row_words) {
                for (x, color) in (0..width as usize).zip(&mut pixels) {
                    let (r, g, b) =
                        (u32::from(color.r()), u32::from(color.g()), u32::from(color.b()));
                    let mut channels = (r | g << 8 | b << 16) >> (8 - self.bits)
                        & (0x01_0101 * ((1 << self.bits) - 1));
                    let mut word = 1 + x;
                    while channels != 0 {
                        // Multiplying gathers the lowest bit of each channel.
                        let mix = (channels & 0x01_0101).wrapping_mul(0x01_0204) >> 16 & 7;
                        lines[word] |= half[mix as usize];
                        channels = channels >> 1 & 0x7f_7f7f;
                        word += line_words;
                    }
                }
            }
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
        self.fill_back(pixels);
        self.swap();
    }

    fn wiring(&self) -> Wiring {
        Wiring::rows(self.size.width as u16, self.size.height as u16)
    }
}

impl Driver for Hub75 {
    type Color = Rgb888;

    fn set_light(&mut self, light: Light) -> Result<Option<Lighting>, BusError> {
        let lighting = light.lighting(Panel { model: Model::Hub75, size: self.size });
        self.duty = lighting.map_or(0, Lighting::duty);
        Ok(lighting.map(Lighting::before_duty))
    }

    fn show_frame<B: Board>(&mut self, frame: Frame<'_, B, Rgb888>) -> Result<(), BusError> {
        self.show(frame.strip(self.wiring()));
        frame.finish();
        Ok(())
    }

    fn show_picture(&mut self, color_at: &dyn Fn(Point) -> Rgb888) -> Result<(), BusError> {
        self.show(self.wiring().points().map(color_at));
        Ok(())
    }
}

fn start_pio(
    used: &[u8],
    clock: u8,
    enable: u8,
    pins: &mut Pins,
    pio: PIO0,
    resets: &mut RESETS,
) -> Option<Tx<PIO0SM0>> {
    // `out pins` sets all 32 at once, which lets the panel's be any. Only those that have been
    // handed to the PIO follow it. The clock is the side-set, which wins over `out`.
    let program = pio::pio_asm!(
        ".side_set 1",
        ".wrap_target",
        "    out x, 32        side 0", // The columns, less one.
        "column:",
        "    out pins, 32     side 0 [1]", // Six bits of colour, and the address.
        "    jmp x--, column  side 1 [1]", // The rising clock shifts them in.
        "    out pins, 32     side 0 [3]", // The latch rises.
        "    out x, 32        side 0",     // How long to be lit,
        "    out y, 32        side 0", // and then dark. Together they are the same at any brightness.
        "    out pins, 32     side 0", // The latch falls, and the rows light.
        "lit:",
        "    jmp x--, lit     side 0",
        "    out pins, 32     side 0 [3]", // They go dark before the address changes.
        "dark:",
        "    jmp y--, dark    side 0",
        ".wrap",
    );
    let (mut pio, machine, ..) = pio.split(resets);
    let (mut machine, _, tx) =
        PIOBuilder::from_installed_program(pio.install(&program.program).unwrap())
            .out_pins(0, 32)
            .side_set_pin_base(clock)
            .autopull(true)
            .pull_threshold(32)
            .buffers(hal_pio::Buffers::OnlyTx)
            .clock_divisor_fixed_point(2, 0)
            .build(machine);
    machine.set_pins([(enable, PinState::High)]);
    machine.set_pindirs(used.iter().map(|&pin| (pin, PinDir::Output)));
    machine.start();
    for &pin in used {
        pins.take::<FunctionPio0, PullNone>(pin)?
            .set_drive_strength(OutputDriveStrength::EightMilliAmps);
    }
    Some(tx)
}
