//! From the bytes of a file to its text: gzip, encodings and the size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use embedded_life::ParseErrorKind;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

const MAX_TEXT_BYTES: usize = 512 << 20;
const TOO_LONG: &str = "the pattern text is past the limit of 512 MiB";
const CHUNK_BYTES: usize = 1 << 16;
/// Browsers sometimes compress a download twice. More than that is a file that holds itself.
const MAX_GZIP_LAYERS: usize = 3;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub fn read_file(path: &Path) -> Result<String> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MAX_TEXT_BYTES as u64, TOO_LONG);
    read_text(file)
}

pub fn read_text(source: impl Read) -> Result<String> {
    let mut bytes = read_limited(source)?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(&GZIP_MAGIC) {
            bytes = read_limited(MultiGzDecoder::new(&bytes[..])).context("unpacking gzip")?;
        }
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        bail!("{}, or unzip it and open the RLE inside", ParseErrorKind::Format("zip"));
    }
    decode(bytes)
}

fn read_limited(mut source: impl Read) -> Result<Vec<u8>> {
    let (mut bytes, mut chunk) = (Vec::new(), vec![0; CHUNK_BYTES]);
    loop {
        match source.read(&mut chunk) {
            Ok(0) => return Ok(bytes),
            Ok(len) => append(&mut bytes, &chunk[..len])?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Grows by powers of two, so that not even spare capacity passes the limit.
fn append(bytes: &mut Vec<u8>, more: &[u8]) -> Result<()> {
    let len = bytes.len() + more.len();
    ensure!(len <= MAX_TEXT_BYTES, TOO_LONG);
    bytes.try_reserve_exact(len.next_power_of_two() - bytes.len())?;
    bytes.extend_from_slice(more);
    Ok(())
}

/// Every format starts with ASCII, so the zeros around it give a wide encoding away.
fn decode(bytes: Vec<u8>) -> Result<String> {
    let utf8 = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [1..=0xff, 0, 0, 0, ..] => from_utf32(&bytes, u32::from_le_bytes)?,
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0xff, ..] => from_utf32(&bytes, u32::from_be_bytes)?,
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => transcode(&bytes, UTF_16LE)?,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => transcode(&bytes, UTF_16BE)?,
        _ if str::from_utf8(&bytes).is_ok() => bytes,
        // The older code pages differ only in what comments are made of.
        _ => transcode(&bytes, WINDOWS_1252)?,
    };
    Ok(String::from_utf8(utf8)?)
}

fn transcode(mut bytes: &[u8], encoding: &'static Encoding) -> Result<Vec<u8>> {
    let (mut decoder, mut text, mut chunk) =
        (encoding.new_decoder(), Vec::new(), vec![0; CHUNK_BYTES]);
    while !bytes.is_empty() {
        let (_, read, written, _) = decoder.decode_to_utf8(bytes, &mut chunk, true);
        append(&mut text, &chunk[..written])?;
        bytes = &bytes[read..];
    }
    Ok(text)
}

/// encoding_rs leaves UTF-32 out.
fn from_utf32(bytes: &[u8], to_number: fn([u8; 4]) -> u32) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for &unit in bytes.as_chunks().0 {
        let c = char::from_u32(to_number(unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
        append(&mut text, c.encode_utf8(&mut [0; 4]).as_bytes())?;
    }
    Ok(text)
}

/// A path with any control codes in it spelt out.
pub fn printable(path: &Path) -> String {
    let escape = |c: char| {
        if c.is_control() { c.escape_default().to_string() } else { c.to_string() }
    };
    path.to_string_lossy().chars().map(escape).collect()
}
