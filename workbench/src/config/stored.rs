//! A config as a chip keeps it in flash, and the same as a header for C.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use embedded_life::show::Programme;
use embedded_life_wall::{MAX_STATES, pico::CONFIG_BYTES, stored::Stored};

use super::checked::{Checked, Use};

impl Checked {
    /// Refuses what a wall that is opened with no allocator could not play.
    pub fn ensure_plays_on_a_chip(&self) -> Result<()> {
        self.ensure(Use::Show)?;
        let has_room = self.acts().iter().all(|act| act.states() <= Some(MAX_STATES));
        ensure!(has_room, "a wall on a chip has room for rules of up to {MAX_STATES} states");
        Ok(())
    }

    /// `text` is kept beside it, for a later release to read.
    pub fn stored(&self, text: &str) -> Result<Vec<u8>> {
        let mut room = vec![0; CONFIG_BYTES];
        let stored = Stored::pack(self.config(), &mut room)
            .map(|packed| Vec::from_iter(Stored { text: text.as_bytes(), packed }.bytes()));
        stored.filter(|bytes| bytes.len() <= CONFIG_BYTES).with_context(|| {
            format!("there is room for a config of {CONFIG_BYTES} bytes of flash; remove some patterns or pictures")
        })
    }

    pub fn c_header(&self) -> Result<String> {
        self.ensure_plays_on_a_chip()?;
        let (config, version) = (self.config(), env!("CARGO_PKG_VERSION"));
        let (width, height) = (config.panel().size.width, config.panel().size.height);
        let leds = width * height + config.skipped_leds();
        let mut header = format!(
            "/* A wall for version {version} of the EmbeddedLife library. To change it, write it again from its config. */
#pragma once
#include <stdint.h>

#define LIFE_WIDTH {width}
#define LIFE_HEIGHT {height}
#define LIFE_LEDS {leds}

static const uint8_t life_config[] = {{
"
        );
        for line in self.stored("")?.chunks(16) {
            writeln!(
                header,
                "   {}",
                String::from_iter(line.iter().map(|byte| format!(" {byte:#04x},")))
            )?;
        }
        Ok(header + "};\n")
    }
}
