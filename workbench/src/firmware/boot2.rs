//! The first 256 bytes of an RP2040's flash, which tell the chip how to read the rest.

use crc::{CRC_32_MPEG_2, Crc};
use embedded_life_wall::Hardware;

/// Where the generic code has `movs r1, #2`, which is the divisor of the flash's clock.
const DIVISOR_PLACE: usize = 8;
/// Any flash chip can be read one bit at a time at a quarter of 125 MHz.
const SAFE_DIVISOR: u8 = 4;

/// The fastest that is known to start on this board.
pub(super) fn for_hardware(hardware: Option<Hardware>) -> [u8; 256] {
    if hardware.is_some_and(|board| board.parts().has_quad_flash) {
        return rp2040_boot2::BOOT_LOADER_W25Q080;
    }
    let mut boot2 = rp2040_boot2::BOOT_LOADER_GENERIC_03H;
    boot2[DIVISOR_PLACE] = SAFE_DIVISOR;
    let (code, sum) = boot2.split_at_mut(252);
    sum.copy_from_slice(&Crc::<u32>::new(&CRC_32_MPEG_2).checksum(code).to_le_bytes());
    boot2
}
