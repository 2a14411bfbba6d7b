//! Finding a pattern in a text.

use super::body::{Decoder, Result};
use super::detect;
use super::specified::{header::Header, mcell};

/// Where a pattern's cells start, and what came before them.
pub(crate) struct Found<'a> {
    /// All of the text, and the part of it from the first cells on.
    pub text: &'a str,
    pub body: &'a str,
    pub decode: Decoder,
    pub header: Header,
}

impl<'a> Found<'a> {
    /// The cells may have `states` states, unless the text names a rule.
    pub fn within(text: &'a str, states: u16) -> Result<'a, Self> {
        let mut header = Header { states, ..Header::default() };
        let (body, decode) = match mcell::find_start(text) {
            Some(file) => (file, mcell::read_header(file, &mut header)?),
            None => detect::find(text, &mut header)?,
        };
        Ok(Self { text, body, decode, header })
    }
}
