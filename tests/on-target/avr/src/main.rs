//! Plays a 32x8 show, as for four MAX7219s, and prints its pictures on the serial port.
//! The last line has the bytes of RAM that were never touched.
#![no_std]
#![no_main]

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_life::{Grid, Show, Style};
use panic_halt as _;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

const PANEL: Rectangle = Rectangle::new(Point::zero(), Size::new(32, 8));
const FRAMES: u16 = 600;
const PAINT: u8 = 0xc5;

// Registers, from the ATmega328P's datasheet.
const STACK_POINTER: *mut u16 = 0x5d as _;
const UART_STATUS: *mut u8 = 0xc0 as _;
const UART_CONTROL: *mut u8 = 0xc1 as _;
const UART_DATA: *mut u8 = 0xc6 as _;
const HAS_ROOM: u8 = 1 << 5;
const TRANSMITS: u8 = 1 << 3;

static mut SHOW: Show<Grid<32, 8>, BinaryColor> = Show::new(Style::blank(BinaryColor::Off));

unsafe extern "C" {
    /// The linker puts this just past the statics.
    static mut __heap_start: u8;
}

fn print(byte: u8) {
    // SAFETY: these are the serial port's registers, and nothing else uses them.
    unsafe {
        UART_CONTROL.write_volatile(TRANSMITS);
        while UART_STATUS.read_volatile() & HAS_ROOM == 0 {}
        UART_DATA.write_volatile(byte);
    }
}

fn print_hex(byte: u8) {
    for digit in [byte >> 4, byte & 15] {
        print(if digit < 10 { b'0' + digit } else { b'a' + digit - 10 });
    }
}

#[inline(never)]
fn play(show: &mut Show<Grid<32, 8>, BinaryColor>) {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(7);
    show.set_style(Style::new(BinaryColor::On, BinaryColor::Off));
    show.set_time_limit(100);
    for _ in 0..FRAMES {
        let frame = show.begin_frame(PANEL, &mut rng);
        print(b'>');
        for window in frame.pages() {
            print_hex(window.start().x as u8);
            window.bytes().for_each(|bytes| bytes.iter().copied().for_each(print_hex));
        }
        print(b'\n');
        frame.finish();
        show.advance(&mut rng);
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let free = &raw mut __heap_start;
    let show = &raw mut SHOW;
    // SAFETY: the RAM between the statics and the stack pointer is unused, no interrupt is enabled,
    // and this is the only use of `SHOW`.
    let untouched = unsafe {
        for i in 0..usize::from(STACK_POINTER.read_volatile()) - free.addr() {
            free.add(i).write_volatile(PAINT);
        }
        play(&mut *show);
        (0..).take_while(|&i| free.add(i).read_volatile() == PAINT).count()
    };
    print(b'=');
    untouched.to_be_bytes().into_iter().for_each(print_hex);
    print(b'\n');
    loop {
        core::hint::spin_loop();
    }
}
