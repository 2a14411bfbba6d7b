//! The system's clipboard, opened when it is first needed.

use anyhow::{Result, ensure};

/// X11 takes a larger text in one piece without a word, and then cannot deliver it.
const MAX_COPIED_BYTES: usize = if cfg!(target_os = "linux") { 15 << 20 } else { usize::MAX };

/// It stays open, because on X11 copied text lasts only as long as its owner.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn opened(&mut self) -> Result<&mut arboard::Clipboard> {
        let clipboard = match self.0.take() {
            Some(clipboard) => clipboard,
            None => arboard::Clipboard::new()?,
        };
        Ok(self.0.insert(clipboard))
    }

    pub fn copy(&mut self, text: String) -> Result<()> {
        ensure!(
            text.len() <= MAX_COPIED_BYTES,
            "{} MiB of RLE is past the clipboard's limit of {} MiB; save it as a file",
            text.len().div_ceil(1 << 20),
            MAX_COPIED_BYTES >> 20
        );
        Ok(self.opened()?.set_text(text)?)
    }

    pub fn paste(&mut self) -> Result<String> {
        Ok(self.opened()?.get_text()?)
    }
}
