//! A config as it lies in flash. Numbers are little-endian.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 4 | `LifW` |
//! | 4 | the format's version: 1 |
//! | 4 | the CRC-32 of the two parts, as zlib computes it |
//! | 4, 4 | the length of each part |
//! | | the config as TOML, which is what a later release reads back |
//! | | [`LAYOUT`], the [`Config`] and then its acts, in postcard. Only a firmware of the same release reads this |

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use crate::config::{acts::ActConfig, acts::Acts, settings::Options, table::Config};

const SIGNATURE: u32 = u32::from_le_bytes(*b"LifW");
const VERSION: u32 = 1;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// Tells this release's packed configs from those of another, whose options lie differently.
pub const LAYOUT: [u8; 4] = {
    let mut digest = CHECKSUM.digest();
    digest.update(env!("CARGO_PKG_VERSION").as_bytes());
    let mut tables: &[_] = &[Config::SETTINGS, ActConfig::SETTINGS];
    while let [table, later_tables @ ..] = tables {
        let mut settings = *table;
        while let [setting, later @ ..] = settings {
            digest.update(setting.key.as_bytes());
            digest.update(setting.value_name.as_bytes());
            digest.update(&[setting.names.len() as u8]);
            settings = later;
        }
        tables = later_tables;
    }
    digest.finalize().to_le_bytes()
};

/// Why flash does not hold a config.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredError {
    /// Nothing was written there, or something else was.
    Missing,
    /// A later release wrote it, in the format of this number.
    UnknownVersion(u32),
    /// Its length or its checksum is wrong.
    Damaged,
}

/// The two parts of a config in flash.
#[derive(Clone, Copy, Debug)]
pub struct Stored<'a> {
    /// TOML.
    pub text: &'a [u8],
    /// Postcard.
    pub packed: &'a [u8],
}

impl<'a> Stored<'a> {
    /// Checks the bytes at the start of `flash`.
    ///
    /// # Errors
    ///
    /// Unless they are whole, and of this format.
    pub fn open(flash: &'a [u8]) -> Result<Self, StoredError> {
        let (header, body) = flash.split_first_chunk::<20>().ok_or(StoredError::Missing)?;
        let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
        if word(0) != SIGNATURE {
            return Err(StoredError::Missing);
        }
        if word(1) != VERSION {
            return Err(StoredError::UnknownVersion(word(1)));
        }
        let (text, rest) = body.split_at_checked(word(3) as usize).ok_or(StoredError::Damaged)?;
        let stored =
            Self { text, packed: rest.get(..word(4) as usize).ok_or(StoredError::Damaged)? };
        if stored.checksum() == word(2) { Ok(stored) } else { Err(StoredError::Damaged) }
    }

    /// Packs a config into the start of `room`. `None` if that is too short.
    pub fn pack<'r>(config: &Config<'_>, room: &'r mut [u8]) -> Option<&'r [u8]> {
        let mut len = postcard::to_slice(&(LAYOUT, config), room).ok()?.len();
        for act in config.acts {
            len += postcard::to_slice(&act, &mut room[len..]).ok()?.len();
        }
        Some(&room[..len])
    }

    /// The bytes to put in flash.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        let header =
            [SIGNATURE, VERSION, self.checksum(), self.text.len() as u32, self.packed.len() as u32];
        header
            .into_iter()
            .flat_map(u32::to_le_bytes)
            .chain(self.text.iter().chain(self.packed).copied())
    }

    /// `None` if another release packed it. Its text and cells stay in flash.
    pub fn config(&self) -> Option<Config<'a>> {
        let (config, acts) = postcard::take_from_bytes(self.packed.strip_prefix(&LAYOUT)?).ok()?;
        Some(Config { acts: Acts::Stored(acts), ..config })
    }

    fn checksum(&self) -> u32 {
        let mut digest = CHECKSUM.digest();
        digest.update(self.text);
        digest.update(self.packed);
        digest.finalize()
    }
}
