//! What the ready firmware for the Pico and the program that writes its UF2 agree on.
//!
//! The config lies in flash at [`CONFIG_ADDRESS`]. Numbers are little-endian.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 4 | `LifW` |
//! | 4 | the format's version: 1 |
//! | 4 | the CRC-32 of the text and the plan, as zlib computes it |
//! | 4, 4 | the length of the text, and of the plan |
//! | | the text: the config as TOML, which is what a later release reads back |
//! | | the plan: a [`Setup`] and then its [`ActPlan`]s, in postcard. Only the image beside it reads this |

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use embedded_graphics::{pixelcolor::Rgb888, prelude::Size};
use embedded_life::board::DynGrid;
use serde::{Deserialize, Serialize};

use crate::plan::{ActPlan, Plan};
use crate::{Model, Wall, hub75};

/// Where flash starts, and the image with it.
pub const FLASH_ADDRESS: u32 = 0x1000_0000;
/// A quarter of a MiB further on.
pub const CONFIG_ADDRESS: u32 = 0x1004_0000;
/// The most that a config takes, with its header.
pub const CONFIG_BYTES: usize = 256 * 1024;
/// The RAM that the boards and the panel's buffers share.
pub const POOL_WORDS: usize = 48 * 1024;
/// With each built-in programme counted in full.
pub const MOST_ACTS: usize = 128;
/// The most states that a rule may have.
pub const MOST_STATES: u16 = 8;

const SIGNATURE: u32 = u32::from_le_bytes(*b"LifW");
const VERSION: u32 = 1;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The firmware's player.
pub type PicoWall<'a, C> = Wall<DynGrid<&'a mut [u32]>, C>;

/// The words of the pool that boards of this size take.
pub(crate) fn arena_words(board: Size) -> usize {
    PicoWall::<Rgb888>::arena_words(board.width as usize, board.height as usize)
}

/// How an OLED's or a TFT's glass is wired to its controller.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Glass {
    /// Its pixels, when it is not turned.
    pub size: (u16, u16),
    /// The first column and row of the controller's memory that it shows.
    pub corner: (u16, u16),
    /// How far the picture is turned clockwise on it.
    pub quarter_turns: u8,
    /// A TFT needs its colours inverted.
    pub is_inverted: bool,
    /// A TFT has blue where its controller expects red.
    pub is_bgr: bool,
}

/// The clock of this panel's I2C or SPI. 125 MHz divides into each.
pub const fn bus_hz(model: Model) -> u32 {
    match model {
        Model::St7789 => 31_250_000,
        // Its datasheet allows 10 MHz.
        Model::Ili9341 => 8_928_572,
        // Slow enough for a long chain.
        Model::Max7219 => 1_008_065,
        _ => 390_625,
    }
}

/// A wall, and the hardware round it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Setup<'a> {
    /// The wall.
    #[serde(borrow)]
    pub plan: Plan<'a>,
    /// One for each of the panel's inputs, in the order that its driver gives.
    pub pins: &'a [u8],
    /// Only an OLED or a TFT has any.
    pub glass: Glass,
    /// A button to ground.
    pub button: Option<u8>,
    /// A light sensor, whose voltage rises with the light.
    pub sensor: Option<u8>,
    /// Each LED of the strip has a white channel too.
    pub is_rgbw: bool,
    /// The HUB75 has driver chips that must be set up.
    pub has_fm6126a: bool,
    /// Show the [`TestPicture`](crate::TestPicture), and not Life.
    pub shows_test_picture: bool,
    /// With none, each start is different.
    pub seed: Option<u64>,
    /// How many plans of acts follow.
    pub acts: u8,
}

impl Setup<'_> {
    /// The words of the pool that the boards take.
    pub fn arena_words(&self) -> usize {
        arena_words(self.plan.board.into())
    }

    /// The words in each of the panel's two buffers. `None` if the pool is too small.
    pub fn buffer_words(&self) -> Option<usize> {
        let panel = Size::from(self.plan.panel);
        let words = match self.plan.model {
            Model::Ws2812 => panel.width as usize * panel.height as usize,
            Model::Hub75 => {
                // An FM6126A has a line for each of its two registers.
                let commands = if self.has_fm6126a { 2 } else { 0 };
                commands * (panel.width as usize + hub75::LINE_WORDS)
                    + usize::from(hub75::bits(panel)) * hub75::words_for_a_bit(panel)
            }
            // The others have memory of their own.
            _ => 0,
        };
        (self.arena_words() + 2 * words <= POOL_WORDS).then_some(words)
    }
}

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
    /// A [`Setup`], and its acts.
    pub plan: &'a [u8],
}

impl<'a> Stored<'a> {
    /// Checks the bytes that start at [`CONFIG_ADDRESS`].
    ///
    /// # Errors
    ///
    /// Unless they are whole, and of this format.
    pub fn open(flash: &'a [u8]) -> Result<Self, StoredError> {
        let (header, body) = flash.split_first_chunk::<20>().ok_or(StoredError::Missing)?;
        let word = |place: usize| u32::from_le_bytes(header.as_chunks().0[place]);
        if word(0) != SIGNATURE {
            return Err(StoredError::Missing);
        }
        if word(1) != VERSION {
            return Err(StoredError::UnknownVersion(word(1)));
        }
        let (text, rest) = body.split_at_checked(word(3) as usize).ok_or(StoredError::Damaged)?;
        let stored = Self { text, plan: rest.get(..word(4) as usize).ok_or(StoredError::Damaged)? };
        if stored.checksum() == word(2) { Ok(stored) } else { Err(StoredError::Damaged) }
    }

    /// The bytes to put at [`CONFIG_ADDRESS`].
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        let header =
            [SIGNATURE, VERSION, self.checksum(), self.text.len() as u32, self.plan.len() as u32];
        header
            .into_iter()
            .flat_map(u32::to_le_bytes)
            .chain(self.text.iter().chain(self.plan).copied())
    }

    /// The setup, and the plans of its acts.
    pub fn read(&self) -> Option<(Setup<'a>, impl Iterator<Item = Option<ActPlan<'a>>> + use<'a>)> {
        let (setup, mut rest) = postcard::take_from_bytes::<Setup<'a>>(self.plan).ok()?;
        let next_act = move |_| {
            let act;
            (act, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(act)
        };
        Some((setup, (0..setup.acts).map(next_act)))
    }

    fn checksum(&self) -> u32 {
        let mut digest = CHECKSUM.digest();
        digest.update(self.text);
        digest.update(self.plan);
        digest.finalize()
    }
}
