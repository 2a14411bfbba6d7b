//! UF2, the file that a Pico takes when it appears as a drive. Each block of 512 bytes carries 256.

use anyhow::{Result, bail, ensure};
use embedded_life_wall::pico::{CONFIG_ADDRESS, CONFIG_BYTES};
use embedded_life_wall::stored::{Stored, StoredError};

const BLOCK_LEN: usize = 512;
const HEADER_LEN: usize = 32;
const PAGE_LEN: usize = 256;
const SECTOR_LEN: usize = 4096;
const START: [u32; 2] = [0x0a32_4655, 0x9e5d_5157];
const END: u32 = 0x0ab1_6f30;
const HAS_FAMILY: u32 = 0x2000;
/// The family of blocks that an RP2040 takes.
pub const RP2040: u32 = 0xe48b_ff56;
/// The family "absolute", which an RP2350 writes where it says, whatever partitions it had.
pub const RP2350: u32 = 0xe48b_ff57;
/// For each of two chips, a full image and a full config, in blocks that are half padding.
pub const MAX_UF2_BYTES: u64 = 2 * 2 * CONFIG_BYTES as u64 * 2;

/// `parts` are bytes with their addresses, each of which starts a sector.
pub fn write_uf2(family: u32, parts: &[(u32, &[u8])]) -> Vec<u8> {
    let mut pages = Vec::new();
    for &(address, bytes) in parts {
        // The boot ROM erases once in 16 blocks, whatever their addresses (erratum RP2040-E14).
        let mut sectors = bytes.to_vec();
        sectors.resize(bytes.len().next_multiple_of(SECTOR_LEN), 0xff);
        pages.extend((address..).step_by(PAGE_LEN).zip(sectors.chunks(PAGE_LEN).map(Vec::from)));
    }
    let mut file = Vec::new();
    for (number, (address, page)) in (0..).zip(&pages) {
        let header = [
            START[0],
            START[1],
            HAS_FAMILY,
            *address,
            PAGE_LEN as u32,
            number,
            pages.len() as u32,
            family,
        ];
        file.extend(header.into_iter().flat_map(u32::to_le_bytes));
        file.extend(page);
        file.resize(file.len().next_multiple_of(BLOCK_LEN) - size_of_val(&END), 0);
        file.extend(END.to_le_bytes());
    }
    file
}

pub fn is_uf2(file: &[u8]) -> bool {
    file.starts_with(&START[0].to_le_bytes())
}

/// The TOML that was stored in it.
pub(super) fn config_in(file: &[u8]) -> Result<Vec<u8>> {
    let (blocks, rest) = file.as_chunks::<BLOCK_LEN>();
    ensure!(rest.is_empty(), "this UF2 has been cut short");
    let mut flash = vec![0xff; CONFIG_BYTES];
    for block in blocks {
        let address = u32::from_le_bytes(block.as_chunks().0[3]);
        let page = flash
            .get_mut(address.wrapping_sub(CONFIG_ADDRESS) as usize..)
            .and_then(|rest| rest.get_mut(..PAGE_LEN));
        if let Some(page) = page {
            page.copy_from_slice(&block[HEADER_LEN..][..PAGE_LEN]);
        }
    }
    match Stored::open(&flash) {
        Ok(stored) => Ok(stored.text.to_vec()),
        Err(StoredError::Missing) => bail!("this UF2 holds no config of a wall"),
        Err(StoredError::Damaged) => bail!("the config in this UF2 is damaged"),
        Err(StoredError::UnknownVersion(version)) => {
            bail!("a later release wrote this UF2, in format {version}")
        }
    }
}
