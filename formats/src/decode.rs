//! From the bytes of a file to its text: the size limit, gzip and encodings.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use embedded_life::pattern::ParseErrorKind;
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

pub const MAX_TEXT_BYTES: u64 = 512 << 20;
/// Browsers sometimes compress a download twice. More than that is a file that holds itself.
const MAX_GZIP_LAYERS: usize = 3;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Refuses a file by its length, so that a shell need not read one that is too long.
pub fn check_len(bytes: u64) -> Result<()> {
    check_within(bytes, MAX_TEXT_BYTES)
}

fn check_within(bytes: u64, limit: u64) -> Result<()> {
    ensure!(bytes <= limit, "the pattern text is past the limit of {} MiB", limit >> 20);
    Ok(())
}

pub fn read_text(source: impl Read) -> Result<String> {
    read_text_within(source, MAX_TEXT_BYTES)
}

/// The same with a lower limit, in bytes.
pub fn read_text_within(source: impl Read, limit: u64) -> Result<String> {
    let mut bytes = read_limited(source, limit)?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(&GZIP_MAGIC) {
            bytes =
                read_limited(MultiGzDecoder::new(&bytes[..]), limit).context("unpacking gzip")?;
        }
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        bail!("{}, or unzip it and open the RLE inside", ParseErrorKind::Format("zip"));
    }
    let text = decode(bytes);
    check_within(text.len() as u64, limit)?;
    Ok(text)
}

fn read_limited(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // One byte more than the limit is enough to tell that it has been passed.
    source.take(limit + 1).read_to_end(&mut bytes)?;
    check_within(bytes.len() as u64, limit)?;
    Ok(bytes)
}

/// Every format starts with ASCII, so the zeros around it give a wide encoding away.
fn decode(bytes: Vec<u8>) -> String {
    let encoding = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [1..=0xff, 0, 0, 0, ..] => {
            return from_utf32(&bytes, u32::from_le_bytes);
        }
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0xff, ..] => {
            return from_utf32(&bytes, u32::from_be_bytes);
        }
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => UTF_16BE,
        // The older code pages differ only in what comments are made of.
        _ => {
            return String::from_utf8(bytes)
                .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
        }
    };
    encoding.decode(&bytes).0.into_owned()
}

/// encoding_rs leaves UTF-32 out.
fn from_utf32(bytes: &[u8], to_number: fn([u8; 4]) -> u32) -> String {
    let (units, _) = bytes.as_chunks();
    units
        .iter()
        .map(|&unit| char::from_u32(to_number(unit)).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}
