//! Saving a [`Player`](crate::Player) or a [`Show`](crate::Show) as bytes, for deep sleep.
//!
//! ```
//! use embedded_graphics::pixelcolor::BinaryColor;
//! use embedded_life::{Grid, Player, Style, patterns};
//!
//! type Life = Player<Grid<16, 16>, BinaryColor>;
//! const STYLE: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);
//!
//! let mut player = Life::new(STYLE);
//! patterns::GLIDER.load(player.board_mut()).unwrap();
//! let mut bytes = [0; Life::SNAPSHOT_LEN];
//! player.save(&mut bytes).unwrap();
//!
//! let mut woken = Life::new(STYLE);
//! woken.restore(&bytes).unwrap();
//! assert_eq!(woken.board(), player.board());
//! ```
//!
//! The bytes are the same on every chip. Numbers are little-endian.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 4 | `LifP` for a player, `LifS` for a show |
//! | 1 | the format's version: 3 |
//! | 4, 4, 1 | the board's width and height, and `AGE_BITS` |
//! | 3 | the family of rules, and the bit planes of dying states and of hues |
//! | | the state |
//! | 4 | the CRC-32 of all that, as zlib computes it |
//!
//! Earlier versions still open. The state of version 2 lacks the lighting and the place in slow
//! play. Version 1 also has two states and no hues, and lacks those three bytes.

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::board::kind::{HueCount, Kind, StateCount};
use crate::board::sealed::Seal;
use crate::board::{Board, clear_spare_bits};
use crate::rule::family::sealed::Parts;

const NEWEST_VERSION: u8 = 3;
/// The lighting and the place in slow play, which versions 1 and 2 lack.
pub(crate) const EFFECTS_LEN: usize = 11;
const SIGNATURE_LEN: usize = 4;
const HEADER_LEN: usize = 17;
/// The end of the header, which version 1 lacks.
const CELL_KIND_LEN: usize = 3;
const CHECKSUM_LEN: usize = 4;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// Why bytes could not be saved or restored. Whatever was asked to is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SnapshotError {
    /// There are too few bytes.
    TooShort {
        /// How many it takes.
        needed: usize,
        /// How many there were.
        given: usize,
    },
    /// The bytes are something else, such as memory that was never written.
    Foreign,
    /// A later release wrote them, in the format of this number.
    UnknownVersion(u8),
    /// They are of a board of another size, or with other bit planes or another family of rules.
    OtherBoard,
    /// The checksum does not match.
    Damaged,
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooShort { needed, given } => {
                write!(f, "the snapshot takes {needed} bytes, but {given} were given")
            }
            Self::Foreign => f.write_str("the bytes are not a snapshot of this kind"),
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the snapshot has version {version}, but this release reads up to {NEWEST_VERSION}"
                )
            }
            Self::OtherBoard => f.write_str(
                "the snapshot has another board size, family of rules or count of bit planes",
            ),
            Self::Damaged => f.write_str("the snapshot is damaged: its checksum does not match"),
        }
    }
}

impl core::error::Error for SnapshotError {}

/// What surrounds the state: the header before it and the checksum after it.
pub(crate) struct Envelope {
    header: [u8; HEADER_LEN],
    len: usize,
}

impl Envelope {
    /// The bytes that it adds to the state.
    pub const LEN: usize = HEADER_LEN + CHECKSUM_LEN;

    /// `len` counts the envelope too.
    pub fn new<K: Kind>(
        signature: [u8; SIGNATURE_LEN],
        board: &impl Board,
        age_bits: usize,
        len: usize,
    ) -> Self {
        let mut header = [0; HEADER_LEN];
        let mut out = Writer(&mut header);
        out.bytes(&signature);
        out.u8(NEWEST_VERSION);
        out.u32(board.width() as u32);
        out.u32(board.height() as u32);
        out.u8(age_bits as u8);
        out.bytes(&[K::Family::SNAPSHOT_CODE, K::States::BITS as u8, K::Hues::BITS as u8]);
        Self { header, len }
    }

    pub fn write(
        &self,
        bytes: &mut [u8],
        write_state: impl FnOnce(&mut Writer<'_>),
    ) -> Result<usize, SnapshotError> {
        check_len(bytes, self.len)?;
        let (body, checksum) = bytes[..self.len].split_at_mut(self.len - CHECKSUM_LEN);
        let mut out = Writer(body);
        out.bytes(&self.header);
        write_state(&mut out);
        debug_assert!(out.0.is_empty(), "the state is shorter than its stated length");
        Writer(checksum).u32(CHECKSUM.checksum(body));
        Ok(self.len)
    }

    /// Checks everything first, so that reading the state cannot fail half-way.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Reader<'a>, SnapshotError> {
        let Some(mut header) = bytes.first_chunk::<HEADER_LEN>().copied() else {
            return Err(SnapshotError::TooShort { needed: self.len, given: bytes.len() });
        };
        if header[..SIGNATURE_LEN] != self.header[..SIGNATURE_LEN] {
            return Err(SnapshotError::Foreign);
        }
        let version = core::mem::replace(&mut header[SIGNATURE_LEN], NEWEST_VERSION);
        let (lacking, lacking_in_state) = match version {
            1 => (CELL_KIND_LEN, EFFECTS_LEN),
            2 => (0, EFFECTS_LEN),
            NEWEST_VERSION => (0, 0),
            version => return Err(SnapshotError::UnknownVersion(version)),
        };
        header[HEADER_LEN - lacking..].fill(0);
        if header != self.header {
            return Err(SnapshotError::OtherBoard);
        }
        let len = self.len - lacking - lacking_in_state;
        check_len(bytes, len)?;
        let (body, checksum) = bytes[..len].split_at(len - CHECKSUM_LEN);
        if Reader(checksum).u32() != CHECKSUM.checksum(body) {
            return Err(SnapshotError::Damaged);
        }
        Ok(Reader(&body[HEADER_LEN - lacking..]))
    }
}

fn check_len(bytes: &[u8], needed: usize) -> Result<(), SnapshotError> {
    let given = bytes.len();
    if given < needed { Err(SnapshotError::TooShort { needed, given }) } else { Ok(()) }
}

/// The bytes that are still to be written.
pub(crate) struct Writer<'a>(&'a mut [u8]);

impl Writer<'_> {
    fn bytes(&mut self, bytes: &[u8]) {
        let room = self.0.split_off_mut(..bytes.len()).expect("the length was checked");
        room.copy_from_slice(bytes);
    }

    pub fn flag(&mut self, flag: bool) {
        self.u8(flag.into());
    }

    pub fn u8(&mut self, number: u8) {
        self.bytes(&[number]);
    }

    pub fn u16(&mut self, number: u16) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn u32(&mut self, number: u32) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn u64(&mut self, number: u64) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn board(&mut self, board: &impl Board) {
        board.words().iter().chain(board.dying_planes().flatten()).for_each(|&word| self.u32(word));
    }
}

/// The bytes that are still to be read.
pub(crate) struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    pub const fn has(&self, len: usize) -> bool {
        self.0.len() >= len
    }

    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (bytes, rest) = self.0.split_first_chunk().expect("the length was checked");
        self.0 = rest;
        *bytes
    }

    pub fn flag(&mut self) -> bool {
        self.u8() != 0
    }

    pub fn u8(&mut self) -> u8 {
        u8::from_le_bytes(self.bytes())
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub fn u64(&mut self) -> u64 {
        u64::from_le_bytes(self.bytes())
    }

    pub fn board(&mut self, board: &mut impl Board) {
        let (live, dying) = board.planes_mut(Seal);
        live.fill_with(|| self.u32());
        dying.for_each(|plane| plane.fill_with(|| self.u32()));
        clear_spare_bits(board);
    }
}
