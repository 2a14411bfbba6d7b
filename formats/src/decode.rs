//! From the bytes of a file to those of its text: the size limit, and gzip.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use crate::error::ReadError;

/// Browsers sometimes compress a download twice. More than that is a file that holds itself.
const MAX_GZIP_LAYERS: usize = 3;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub fn unpack(source: impl Read, limit: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = read_within(source, limit, ReadError::Io)?;
    for _ in 0..MAX_GZIP_LAYERS {
        if bytes.starts_with(&GZIP_MAGIC) {
            bytes = read_within(MultiGzDecoder::new(&bytes[..]), limit, ReadError::Gzip)?;
        }
    }
    let is_zip = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06");
    if is_zip { Err(ReadError::Zip) } else { Ok(bytes) }
}

fn read_within(
    source: impl Read,
    limit: u64,
    failure: fn(std::io::Error) -> ReadError,
) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    // One byte more than the limit is enough to tell that it has been passed.
    source.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(failure)?;
    if bytes.len() as u64 > limit { Err(ReadError::TooLong { limit }) } else { Ok(bytes) }
}
