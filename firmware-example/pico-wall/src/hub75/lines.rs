//! Turning a picture into lines, in the form that the PIO's program takes.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life_wall::hub75::{self, HEAD_WORDS, LEAST_LIT_CYCLES, TAIL_WORDS};
use embedded_life_wall::{Config, Scan};

/// These chips stay dark until two registers are set. Each is a value, and the number of clocks for
/// which the latch is high. Every scan starts with them, in case the panel has lost power.
const FM6126A_REGISTERS: &[(u16, usize)] = &[(0xfffe, 11), (0x0200, 12)];

pub struct Lines {
    scan: Scan,
    tile: Size,
    /// The columns that are shifted in for one row, before those of another that is lit with it.
    block: usize,
    bits: usize,
    lowest_bit_cycles: u32,
    registers: &'static [(u16, usize)],
    /// For the top half and the bottom half, the column for each mix of red (1), green (2) and blue (4).
    colors: [[u32; 8]; 2],
    /// Which bit of a word is each address line.
    address: heapless::Vec<u32, 5>,
    latch: u32,
    /// The output enable is active low, so this bit darkens the panel.
    dark: u32,
}

impl Lines {
    pub fn new(config: &Config, gpios: &[u8], first_pin: u8) -> Option<Self> {
        let (panel, tile) = (config.panel(), config.hub75_tile());
        let scan = panel.scan();
        let bit_of = |&pin: &u8| (1_u32 << pin).rotate_right(first_pin.into());
        let (colors, others) = gpios.split_at_checked(6)?;
        let (address, [_, latch, enable]) = others.split_last_chunk()?;
        let column = |pins: &[u8], mix: u8| {
            let levels = config.led_order().bytes(Rgb888::new(mix & 1, mix >> 1 & 1, mix >> 2));
            let word: u32 =
                pins.iter().zip(levels).map(|(pin, level)| bit_of(pin) * u32::from(level)).sum();
            if scan.is_packed { word >> 24 } else { word }
        };
        Some(Self {
            scan,
            tile,
            block: config.scan_block.unwrap_or(tile.width) as usize,
            bits: hub75::bits(panel).into(),
            lowest_bit_cycles: hub75::lowest_bit_cycles(panel),
            registers: if config.fm6126a { FM6126A_REGISTERS } else { &[] },
            colors: [&colors[..3], &colors[3..]]
                .map(|pins| core::array::from_fn(|mix| column(pins, mix as u8))),
            address: address.iter().map(bit_of).collect(),
            latch: bit_of(latch),
            dark: bit_of(enable),
        })
    }

    /// The lines at the start of a buffer, which never change. They are dark.
    pub fn write_commands(&self, buffer: &mut [u32]) {
        let Self { colors: [top, bottom], latch, dark, .. } = *self;
        let width = self.scan.columns as usize;
        for (line, &(value, latched_clocks)) in
            buffer.chunks_exact_mut(hub75::line_words(self.scan)).zip(self.registers)
        {
            line[..HEAD_WORDS].copy_from_slice(&[dark, 0, width as u32 - 1]);
            for (x, column) in line[HEAD_WORDS..][..width].iter_mut().enumerate() {
                let data = if value >> (x % 16) & 1 == 1 { top[7] | bottom[7] } else { 0 };
                *column = dark | data | if x + latched_clocks >= width { latch } else { 0 };
            }
            line[HEAD_WORDS + width..].copy_from_slice(&[dark, 0, 0, dark, dark, dark]);
        }
    }

    /// Those of a black picture, which are lit for `duty` of their time, out of 65,535.
    pub fn write_blank(&self, buffer: &mut [u32], duty: u16) {
        let line_words = hub75::line_words(self.scan);
        let rows =
            buffer[self.registers.len() * line_words..].chunks_exact_mut(line_words * self.bits);
        for (row, lines) in (0_u32..).zip(rows) {
            let address: u32 =
                (0..).zip(&self.address).map(|(digit, bit)| bit * (row >> digit & 1)).sum();
            let blank = address | self.dark;
            for (bit, line) in lines.chunks_exact_mut(line_words).enumerate() {
                let cycles = self.lowest_bit_cycles << bit;
                let lit = ((u64::from(cycles) * u64::from(duty) + 0x8000) >> 16) as u32;
                let on = if lit >= LEAST_LIT_CYCLES { address } else { blank };
                let lit = lit.max(LEAST_LIT_CYCLES);
                let settling = if bit == 0 { hub75::settling_cycles(self.scan) } else { 0 };
                let (columns, tail) = line.split_at_mut(line_words - TAIL_WORDS);
                columns.fill(if self.scan.is_packed { (blank >> 24) * 0x0101_0101 } else { blank });
                columns[..HEAD_WORDS].copy_from_slice(&[blank, settling, self.scan.columns - 1]);
                tail.copy_from_slice(&[
                    blank | self.latch,
                    lit - LEAST_LIT_CYCLES,
                    cycles - lit,
                    blank,
                    on,
                    blank,
                ]);
            }
        }
    }

    /// Adds a picture to blank lines. It comes tile by tile, from the far end of the chain.
    pub fn add_pixels(&self, buffer: &mut [u32], mut pixels: impl Iterator<Item = Rgb888>) {
        let line_words = hub75::line_words(self.scan);
        let picture = &mut buffer[self.registers.len() * line_words..];
        let (width, half_height, rows) =
            (self.tile.width as usize, self.tile.height as usize / 2, self.scan.rows as usize);
        // An outdoor panel lights several rows of each half at once, and takes the lowest first.
        let folds = half_height / rows;
        for tile in (0..self.scan.columns as usize).step_by(width * folds) {
            for y in 0..2 * half_height {
                let (colors, fold) = (&self.colors[y / half_height], y % half_height / rows);
                let lines = &mut picture[y % rows * self.bits * line_words + HEAD_WORDS..];
                for left in (0..width).step_by(self.block) {
                    let first = tile + left * folds + (folds - 1 - fold) * self.block;
                    for (column, color) in (first..first + self.block).zip(&mut pixels) {
                        self.add_pixel(lines, line_words, column, colors, color);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add_pixel(
        &self,
        lines: &mut [u32],
        line_words: usize,
        column: usize,
        colors: &[u32; 8],
        color: Rgb888,
    ) {
        let (r, g, b) = (u32::from(color.r()), u32::from(color.g()), u32::from(color.b()));
        let mut channels =
            (r | g << 8 | b << 16) >> (8 - self.bits) & (0x01_0101 * ((1 << self.bits) - 1));
        let (mut word, shift) =
            if self.scan.is_packed { (column / 4, 8 * (column % 4)) } else { (column, 0) };
        while channels != 0 {
            // Multiplying gathers the lowest bit of each channel.
            let mix = (channels & 0x01_0101).wrapping_mul(0x01_0204) >> 16 & 7;
            lines[word] |= colors[mix as usize] << shift;
            channels = channels >> 1 & 0x7f_7f7f;
            word += line_words;
        }
    }
}
