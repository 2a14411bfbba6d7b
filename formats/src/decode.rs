//! From the bytes of a file to its text, a piece at a time: the size limit, gzip and the encoding.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use crate::error::ReadError;

/// Browsers sometimes compress a download twice. More than that is a file that holds itself.
const MAX_GZIP_LAYERS: usize = 3;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// The bytes that are read between two rests.
const PIECE: u64 = 1 << 18;

pub struct Source<'a> {
    bytes: Box<dyn BufRead + 'a>,
    failure: fn(io::Error) -> ReadError,
    decoder: encoding_rs::Decoder,
    limit: u64,
    taken: u64,
    pub has_ended: bool,
    pub has_stray_bytes: bool,
}

impl<'a> Source<'a> {
    pub fn new(bytes: impl Read + 'a, limit: u64) -> Result<Self, ReadError> {
        let mut bytes: Box<dyn BufRead + 'a> = Box::new(BufReader::new(bytes));
        let mut failure: fn(io::Error) -> ReadError = ReadError::Io;
        for layer in 0..=MAX_GZIP_LAYERS {
            let mut start = Vec::new();
            bytes.by_ref().take(4).read_to_end(&mut start).map_err(failure)?;
            if start == b"PK\x03\x04" || start == b"PK\x05\x06" {
                return Err(ReadError::Zip);
            }
            let is_packed = start.starts_with(&GZIP_MAGIC) && layer < MAX_GZIP_LAYERS;
            bytes = Box::new(io::Cursor::new(start).chain(bytes));
            if !is_packed {
                break;
            }
            // Gzip can be endless and yet unpack to nothing, so each layer has the limit.
            let packed = bytes.take(limit.saturating_add(1));
            bytes = Box::new(BufReader::new(MultiGzDecoder::new(packed)));
            failure = ReadError::Gzip;
        }
        let decoder = encoding_rs::UTF_8.new_decoder();
        Ok(Self {
            bytes,
            failure,
            decoder,
            limit,
            taken: 0,
            has_ended: false,
            has_stray_bytes: false,
        })
    }

    /// Adds the next piece to `text`.
    pub fn read_more(&mut self, text: &mut String) -> Result<(), ReadError> {
        let mut piece = Vec::new();
        self.bytes.by_ref().take(PIECE).read_to_end(&mut piece).map_err(self.failure)?;
        self.taken += piece.len() as u64;
        if self.taken > self.limit {
            return Err(ReadError::TooLong { limit: self.limit });
        }
        self.has_ended = (piece.len() as u64) < PIECE;
        let most = self.decoder.max_utf8_buffer_length(piece.len()).expect("a piece is small");
        let mut decoded = String::with_capacity(most);
        self.has_stray_bytes |=
            self.decoder.decode_to_string(&piece, &mut decoded, self.has_ended).2;
        text.push_str(&decoded);
        Ok(())
    }
}
