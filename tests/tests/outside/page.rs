//! The simulator in a browser. The jobs are in `emulator/page.mjs`.

use life_tests::programs::{output_of, page_script};

#[test]
#[ignore = "needs Chromium, node and the wasm32 target"]
fn the_page_does_its_jobs_by_mouse_keys_and_touch() {
    output_of(&mut page_script("page.mjs"));
}
