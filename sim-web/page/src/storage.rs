//! The browser's `localStorage` and its date, which the script lends.

use life_workbench::storage::Storage;
use serde_json::{Value, json};

// SAFETY: `life.js` supplies these functions, with these signatures.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads a question in JSON, and returns the length of its answer.
    fn ask(question: *const u8, len: usize) -> usize;
    /// Writes that answer.
    fn take_answer(answer: *mut u8);
}

fn call(question: Value) -> Value {
    let question = question.to_string();
    // SAFETY: the script reads just these bytes.
    let mut answer = vec![0; unsafe { ask(question.as_ptr(), question.len()) }];
    // SAFETY: it writes as many bytes as it has just said.
    unsafe { take_answer(answer.as_mut_ptr()) };
    serde_json::from_slice(&answer).unwrap_or_default()
}

pub struct LocalStorage;

impl Storage for LocalStorage {
    fn keys(&self) -> Vec<String> {
        serde_json::from_value(call(json!(["keys"]))).unwrap_or_default()
    }

    fn get(&self, key: &str) -> Option<String> {
        serde_json::from_value(call(json!(["get", key]))).ok()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        call(json!(["set", key, value])) == true
    }

    fn remove(&self, key: &str) {
        call(json!(["remove", key]));
    }

    fn date(&self) -> u64 {
        call(json!(["date"])).as_u64().unwrap_or_default()
    }
}
