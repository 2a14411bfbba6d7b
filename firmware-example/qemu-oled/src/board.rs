//! The few LM3S6965 registers that this firmware needs, as QEMU models them.

const SYSCTL_RCGC1: usize = 0x400f_e104;
const SYSCTL_RCGC2: usize = 0x400f_e108;
const UART0_DATA: usize = 0x4000_c000;

const SSI0: usize = 0x4000_8000;
const SSI_CONTROL_0: usize = 0x00;
const SSI_CONTROL_1: usize = 0x04;
const SSI_DATA: usize = 0x08;
const SSI_STATUS: usize = 0x0c;
const SSI_PRESCALE: usize = 0x10;
const SSI_HAS_RECEIVED: u32 = 1 << 2;

const GPIO_DIRECTION: usize = 0x400;
const GPIO_DIGITAL_ENABLE: usize = 0x51c;

/// PC7: high for data, low for a command.
const OLED_DATA: Pin = Pin { port: 0x4000_6000, mask: 1 << 7 };
/// PD0: high gives the bus to the OLED, low to the SD card.
const OLED_SELECT: Pin = Pin { port: 0x4000_7000, mask: 1 << 0 };

fn write(register: usize, value: u32) {
    // SAFETY: every address in this file is a register of the chip, and nothing else uses them.
    unsafe { (register as *mut u32).write_volatile(value) }
}

fn read(register: usize) -> u32 {
    // SAFETY: as for `write`.
    unsafe { (register as *const u32).read_volatile() }
}

struct Pin {
    port: usize,
    mask: u32,
}

impl Pin {
    fn make_output(&self) {
        write(self.port + GPIO_DIRECTION, self.mask);
        write(self.port + GPIO_DIGITAL_ENABLE, self.mask);
    }

    fn set(&self, high: bool) {
        // The address says which pins a write may change.
        write(self.port + (self.mask as usize) * 4, if high { self.mask } else { 0 });
    }
}

/// The SPI bus to the OLED.
pub struct OledBus(());

impl OledBus {
    pub fn new() -> Self {
        write(SYSCTL_RCGC1, 1 << 4 | 1); // clocks for SSI0 and UART0
        write(SYSCTL_RCGC2, 0b1100); // and for ports C and D
        OLED_DATA.make_output();
        OLED_SELECT.make_output();
        OLED_SELECT.set(true);
        write(SSI0 + SSI_PRESCALE, 2);
        write(SSI0 + SSI_CONTROL_0, 7); // 8 bits a frame
        write(SSI0 + SSI_CONTROL_1, 1 << 1); // on
        Self(())
    }

    pub fn command(&mut self, bytes: &[u8]) {
        self.send(false, bytes);
    }

    pub fn data(&mut self, bytes: &[u8]) {
        self.send(true, bytes);
    }

    fn send(&mut self, is_data: bool, bytes: &[u8]) {
        OLED_DATA.set(is_data);
        for &byte in bytes {
            write(SSI0 + SSI_DATA, byte.into());
            // A byte comes back for each one sent, so its arrival means that ours has gone.
            while read(SSI0 + SSI_STATUS) & SSI_HAS_RECEIVED == 0 {}
            read(SSI0 + SSI_DATA);
        }
    }
}

/// Writes to the serial port, which the runner connects to your terminal.
pub fn print(text: &str) {
    text.bytes().for_each(|byte| write(UART0_DATA, byte.into()));
}
