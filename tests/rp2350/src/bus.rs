//! Stands between the core and the emulator's bus, and mends what that gets wrong or leaves out.

use std::sync::Arc;

use rp2350_emu::{Bus, core::CoreBus, threaded::CoreAtomics};

const TICKS: u32 = 0x4010_8000;
const SPI: [u32; 2] = [0x4008_0000, 0x4008_8000];
const I2C: [u32; 2] = [0x4009_0000, 0x4009_8000];
const DMA: u32 = 0x5000_0000;

// The registers of a bus.
const SPI_DATA: u32 = 0x08;
const SPI_STATUS: u32 = 0x0c;
const I2C_DATA: u32 = 0x10;
const I2C_EVENTS: u32 = 0x34;
const I2C_STATUS: u32 = 0x70;

// Those of a DMA channel, and the bytes between two channels.
const FROM: u32 = 0x00;
const TO: u32 = 0x04;
const COUNT: u32 = 0x08;
const START: u32 = 0x0c;
const CONTROL: u32 = 0x10;
const START_FROM: u32 = 0x3c;
const CHANNEL: u32 = 0x40;

#[derive(Default)]
pub struct State {
    /// Each byte's bus, the levels of the pins as it went, and the byte with an I2C's STOP bit.
    pub sent: Vec<(&'static str, u32, u32)>,
    /// What was last written to channel 0's count.
    count: u32,
    /// Channel 1 is set up to start channel 0 again.
    is_scanning: bool,
}

impl State {
    /// The emulator does not reload a count when one channel starts another through its registers.
    pub fn restart_scan(&self, bus: &mut Bus) {
        const BUSY: u32 = 1 << 26;
        if self.is_scanning && bus.read32(DMA + CONTROL, 0) & BUSY == 0 {
            let pointer = bus.read32(DMA + CHANNEL + FROM, 0);
            let buffer = bus.read32(pointer, 0);
            bus.write32(DMA + COUNT, self.count, 0);
            bus.write32(DMA + START_FROM, buffer, 0);
        }
    }
}

pub struct MendedBus<'a> {
    pub bus: &'a mut Bus,
    pub state: &'a mut State,
}

fn is_in(blocks: [u32; 2], register: u32, address: u32) -> bool {
    blocks.map(|block| block + register).contains(&address)
}

impl MendedBus<'_> {
    /// Its buses get no answer, so their bytes are taken here, and take no time.
    fn send(&mut self, bus: &'static str, byte: u32) {
        self.state.sent.push((bus, CoreBus::gpio_read_out(self.bus), byte));
    }

    fn write_dma(&mut self, address: u32, value: u32) {
        match address - DMA {
            COUNT => self.state.count = value,
            START if is_in(SPI, SPI_DATA, self.bus.read32(DMA + TO, 0)) => {
                let first = self.bus.read32(DMA + FROM, 0);
                for place in first..first + self.state.count {
                    let byte = self.bus.read8(place, 0);
                    self.send("spi", byte.into());
                }
                return;
            }
            register if register == CHANNEL + START => self.state.is_scanning = true,
            _ => {}
        }
        // Two of the aliases that start a channel are a word out of place.
        let register = match address % CHANNEL {
            0x18 => TO,
            0x1c => 0x24,
            0x24 => COUNT,
            0x2c => 0x18,
            other => other,
        };
        self.bus.write32(address - address % CHANNEL + register, value, 0);
    }
}

macro_rules! pass_on {
    ($(fn $name:ident(&mut self $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)+) => {$(
        fn $name(&mut self $(, $argument: $type)*) $(-> $result)? {
            CoreBus::$name(self.bus $(, $argument)*)
        }
    )+};
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $result:ty;)+) => {$(
        fn $name(&self $(, $argument: $type)*) -> $result {
            CoreBus::$name(&*self.bus $(, $argument)*)
        }
    )+};
}

impl CoreBus for MendedBus<'_> {
    fn write32(&mut self, address: u32, value: u32, core: u8) {
        match address {
            _ if is_in(SPI, SPI_DATA, address) => self.send("spi", value),
            _ if is_in(I2C, I2C_DATA, address) => self.send("i2c", value),
            // Its ticks divide the system's 125 MHz, and the chip's divide the crystal's 12.
            TICKS..0x4010_8048 if (address - TICKS) % 12 == 4 => {
                self.bus.write32(address, value * 125 / 12, core)
            }
            DMA..0x5000_0400 => self.write_dma(address, value),
            _ => self.bus.write32(address, value, core),
        }
    }

    fn read32(&mut self, address: u32, core: u8) -> u32 {
        match address {
            // Each FIFO is empty, and a STOP has been sent.
            _ if is_in(SPI, SPI_STATUS, address) => 0b11,
            _ if is_in(I2C, I2C_STATUS, address) => 0b110,
            _ if is_in(I2C, I2C_EVENTS, address) => 1 << 9,
            _ => self.bus.read32(address, core),
        }
    }

    pass_on! {
        fn read8(&mut self, address: u32, core: u8) -> u8;
        fn read16(&mut self, address: u32, core: u8) -> u16;
        fn write8(&mut self, address: u32, value: u8, core: u8);
        fn write16(&mut self, address: u32, value: u16, core: u8);
        fn set_active_pc(&mut self, address: u32, core: u8);
        fn clear_bus_fault(&mut self, core: u8);
        fn set_burst_mode(&mut self, is_on: bool);
        fn add_extra_wait_states(&mut self, count: u32);
        fn take_extra_wait_states(&mut self) -> u32;
        fn reset_extra_wait_states(&mut self);
        fn set_last_fetch_addr(&mut self, address: u32);
        fn gpio_write_out(&mut self, pins: u32);
        fn gpio_set_out(&mut self, pins: u32);
        fn gpio_clear_out(&mut self, pins: u32);
        fn gpio_xor_out(&mut self, pins: u32);
        fn gpio_write_oe(&mut self, pins: u32);
        fn gpio_set_oe(&mut self, pins: u32);
        fn gpio_clear_oe(&mut self, pins: u32);
        fn gpio_xor_oe(&mut self, pins: u32);
        fn emit_mmio_trace(&mut self, kind: char, size: u32, address: u32, value: u32, core: u8);
    }

    pass_on! {
        fn bus_fault(&self, core: u8) -> bool;
        fn bus_fault_addr(&self, core: u8) -> u32;
        fn atomics(&self) -> &Arc<CoreAtomics>;
        fn gpio_read_out(&self) -> u32;
        fn gpio_read_oe(&self) -> u32;
        fn gpio_read_in(&self) -> u32;
        fn extra_wait_states(&self) -> u32;
        fn last_fetch_addr(&self) -> u32;
        fn mmio_trace_enabled(&self) -> bool;
    }
}
