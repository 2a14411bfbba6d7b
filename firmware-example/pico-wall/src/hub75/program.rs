//! The PIO's program, which plays the lines of a buffer on the pins.

use embedded_life_wall::Scan;
use embedded_life_wall::hub75::LEAST_LIT_CYCLES;
use pio::JmpCondition::{XDecNonZero, YDecNonZero};
use pio::OutDestination::{ISR, PINS, X, Y};
use pio::{Assembler, InSource, MovDestination, MovOperation, MovSource, Program, SideSet};

use crate::chip::hal::gpio::{FunctionPio0, OutputDriveStrength, PullNone};
use crate::chip::hal::pac::{PIO0, RESETS};
use crate::chip::hal::pio::{
    Buffers, PIO0SM0, PIOBuilder, PIOExt, PinDir, PinState, ShiftDirection, Tx,
};
use crate::pins::Pins;

// The side-set is the clock, and wins over the other ways of setting a pin.
const LOW: u8 = 0;
const HIGH: u8 = 1;

/// It sets all 32 pins at once, which lets the panel's be any. Only those that have been handed to
/// the PIO follow it. A cycle is 16 ns.
fn assemble(scan: Scan) -> Program<32> {
    let (before_clock, after_clock) = if scan.has_fast_clock { (0, 1) } else { (2, 2) };
    let mut code = Assembler::new_with_side_set(SideSet::new(false, 1, false));
    let [mut settling, mut column, mut lit, mut dark] = [(); 4].map(|()| code.label());

    // The address goes out, with the rows dark, and is given time to settle.
    code.out_with_side_set(Y, 32, LOW);
    code.mov_with_side_set(MovDestination::PINS, MovOperation::None, MovSource::Y, LOW);
    code.out_with_side_set(X, 32, LOW);
    code.bind(&mut settling);
    code.jmp_with_side_set(XDecNonZero, &mut settling, LOW);

    // Each rising clock shifts a column in. A packed one gets its other 24 pins from Y.
    code.out_with_side_set(X, 32, LOW);
    code.bind(&mut column);
    if scan.is_packed {
        code.out_with_side_set(ISR, 8, LOW);
        code.in_with_side_set(InSource::Y, 24, LOW);
    } else {
        code.out_with_delay_and_side_set(ISR, 32, 1, LOW);
    }
    code.mov_with_delay_and_side_set(
        MovDestination::PINS,
        MovOperation::None,
        MovSource::ISR,
        before_clock,
        LOW,
    );
    code.jmp_with_delay_and_side_set(XDecNonZero, &mut column, after_clock, HIGH);

    // The latch rises. Then come how long to be lit and how long to be dark, which together are
    // the same at any brightness. The latch falls, and the rows stay dark for 256 ns more.
    code.out_with_delay_and_side_set(PINS, 32, 3, LOW);
    code.out_with_side_set(X, 32, LOW);
    code.out_with_side_set(Y, 32, LOW);
    code.out_with_delay_and_side_set(PINS, 32, 15, LOW);

    // The rows light, and go dark again before the address changes.
    code.out_with_delay_and_side_set(PINS, 32, LEAST_LIT_CYCLES as u8 - 2, LOW);
    code.bind(&mut lit);
    code.jmp_with_side_set(XDecNonZero, &mut lit, LOW);
    code.out_with_delay_and_side_set(PINS, 32, 3, LOW);
    code.bind(&mut dark);
    code.jmp_with_side_set(YDecNonZero, &mut dark, LOW);
    code.assemble_program()
}

/// `first_pin` takes the lowest bit of each word.
pub fn start(
    scan: Scan,
    gpios: &[u8],
    first_pin: u8,
    pins: &mut Pins,
    pio: PIO0,
    resets: &mut RESETS,
) -> Option<Tx<PIO0SM0>> {
    let &[clock, _, enable] = gpios.last_chunk()?;
    let (mut pio, machine, ..) = pio.split(resets);
    let (mut machine, _, tx) =
        PIOBuilder::from_installed_program(pio.install(&assemble(scan)).ok()?)
            .out_pins(first_pin, 32)
            .side_set_pin_base(clock)
            .out_shift_direction(ShiftDirection::Right)
            .in_shift_direction(ShiftDirection::Left)
            .autopull(true)
            .pull_threshold(32)
            .buffers(Buffers::OnlyTx)
            .clock_divisor_fixed_point(2, 0)
            .build(machine);
    machine.set_pins([(enable, PinState::High)]);
    machine.set_pindirs(gpios.iter().map(|&pin| (pin, PinDir::Output)));
    machine.start();
    for &pin in gpios {
        pins.take::<FunctionPio0, PullNone>(pin)?
            .set_drive_strength(OutputDriveStrength::EightMilliAmps);
    }
    Some(tx)
}
