//! Telling the formats apart, and finding where the cells start.

use super::header::{self, Header};
use super::lines::lines;
use super::{Decoder, Found, Result, apgcode, life_105, life_106, plaintext, rle, scan};
use crate::ParseErrorKind;

pub(super) fn find(text: &str) -> Result<'_, Found<'_>> {
    // An RLE header is unmistakable, so whatever stands before one can be passed over.
    let size_line = header::find_size_line(text);
    let mut header = Header::NOTHING;
    let mut is_empty = true;
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        is_empty = false;
        let found = |decode: Decoder, header: Header| Ok(header.found(line.onward, decode));
        if let Some(name) = foreign_format(line.text) {
            return Err(ParseErrorKind::Format(name).at(line.text));
        }
        match size_line {
            Some(start)
                if scan::offset_of(start, text)
                    < scan::offset_of(line.text, text) + line.text.len() =>
            {
                let body = header.read_fields(start)?;
                return Ok(header.found(body, rle::decoder(header.has_history)));
            }
            Some(_) => {}
            None if life_version(line.text) == Some("1.06") => {
                return found(life_106::decode, header.with_comments_in(line.onward)?);
            }
            None if life_version(line.text) == Some("1.05") || life_105::starts_here(line) => {
                return found(life_105::decode, header.with_comments_in(line.onward)?);
            }
            None if plaintext::starts_here(line) => {
                return found(plaintext::decode, header.with_comments_in(line.onward)?);
            }
            None if line.is_comment() => {}
            None if apgcode::starts_here(line.text) => {
                header.read_apgcode_rule(line.text)?;
                return found(apgcode::decode, header);
            }
            None if header::starts_with_field(line.text) => {}
            None if rle::starts_here(line.text) => {
                return found(rle::decoder(header.has_history), header);
            }
            None if plaintext::is_prose(line.text) => {}
            None if plaintext::might_start_here(line.text) => {
                return found(plaintext::decode, header);
            }
            None => return Err(ParseErrorKind::NoPattern.at(line.text)),
        }
        header.read_line(line.text)?;
    }
    Err(if is_empty { ParseErrorKind::Empty } else { ParseErrorKind::NoPattern }.at(text))
}

fn foreign_format(line: &str) -> Option<&'static str> {
    let signatures = [("[M2]", "Macrocell"), ("[M1]", "Macrocell"), ("#MCell", "MCell")];
    signatures.into_iter().find_map(|(signature, name)| scan::after(line, signature).map(|_| name))
}

fn life_version(line: &str) -> Option<&str> {
    scan::after(scan::skip_blanks(line.strip_prefix('#')?), "life").map(scan::skip_blanks)
}
