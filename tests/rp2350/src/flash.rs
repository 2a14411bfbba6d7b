//! What the boot ROM would make of a UF2 (RP2350 datasheet, sections 5.5.2 and 5.9).

pub const ADDRESS: u32 = 0x1000_0000;
const ABSOLUTE_FAMILY: u32 = 0xe48b_ff57;
const IMAGE_BYTES: usize = 256 * 1024;
/// The least IMAGE_DEF of a secure Arm program: a start, its type, a last item, a link and an end.
const IMAGE_DEF: [u32; 5] = [0xffff_ded3, 0x1021_0142, 0x0000_01ff, 0, 0xab12_3579];

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

pub fn from_uf2(file: &[u8]) -> Vec<u8> {
    let mut flash = vec![0xff; 2 * IMAGE_BYTES];
    let blocks = Vec::from_iter(file.chunks(512).filter(|block| word(block, 7) == ABSOLUTE_FAMILY));
    for (number, block) in (0..).zip(&blocks) {
        assert_eq!([4, 5, 6].map(|index| word(block, index)), [256, number, blocks.len() as u32]);
        flash[(word(block, 3) - ADDRESS) as usize..][..256].copy_from_slice(&block[32..288]);
    }
    let start = Vec::from_iter((0..1024).map(|index| word(&flash, index)));
    assert!(start.windows(5).any(|words| words == IMAGE_DEF), "no IMAGE_DEF in the first 4 KiB");
    replace_instructions(&mut flash[..IMAGE_BYTES]);
    flash
}

/// Swaps those that the emulator runs wrongly for others that do the same.
fn replace_instructions(code: &mut [u8]) {
    for place in (0..code.len() - 4).step_by(2) {
        let instruction = word(&code[place..], 0);
        let (first, second) = (instruction & 0xffff, instruction >> 16);
        // VPUSH and VPOP of double registers, for the single ones that make them up.
        if matches!(first, 0xed2d | 0xecbd) && second >> 8 == 0x8b {
            code[place + 3] = 0x8a;
        }
        // LDA and STL, for LDR and STR. They differ only where there are two cores.
        if first & 0xffe0 == 0xe8c0 && matches!(second & 0xfff, 0xf8f | 0xf9f | 0xfaf) {
            let (load_and_base, width, register) = (first & 0x1f, second >> 4 & 3, second & 0xf000);
            let plain = register << 16 | 0xf880 | width << 5 | load_and_base;
            code[place..place + 4].copy_from_slice(&plain.to_le_bytes());
        }
    }
}
