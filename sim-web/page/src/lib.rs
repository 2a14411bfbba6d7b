//! The workbench's shell for a browser.
//!
//! `life.js` does all that needs the browser. It writes a message in JSON into this module's
//! memory, with a file's bytes after it if there are any, and reads an answer in JSON.

mod app;
mod input;
mod saving;
mod storage;

use std::cell::RefCell;
use std::time::Duration;

use serde_json::Value;

use app::App;

// SAFETY: `life.js` supplies this function, with this signature.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// The time since the page's script began.
fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
    /// A message on its way in, and then its answer.
    static MAILBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the mailbox this long, and returns where it is.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn mailbox(len: usize) -> *mut u8 {
    MAILBOX.with_borrow_mut(|bytes| {
        bytes.resize(len, 0);
        bytes.as_mut_ptr()
    })
}

/// Acts on the message in the mailbox, and returns the length of the answer that is then there.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn deliver(json_len: usize) -> usize {
    let bytes = MAILBOX.take();
    let (json, file) = bytes.split_at(json_len);
    let message: Value = serde_json::from_slice(json).expect("the script sends JSON");
    let answer = APP.with_borrow_mut(|app| match app {
        Some(app) if message["kind"] != "start" => app.answer(&message, file),
        _ => app.insert(App::start(&message)).answer_with(Value::Null),
    });
    MAILBOX.set(answer.to_string().into_bytes());
    MAILBOX.with_borrow(Vec::len)
}

/// How the script is told where some bytes lie.
fn place_of(bytes: &[u8]) -> Value {
    serde_json::json!([bytes.as_ptr().addr(), bytes.len()])
}
