//! The simulator in a browser. The jobs are in `emulator/page.mjs`.

use life_tests::programs::{output_of, page_script};

#[test]
#[ignore = "needs Chromium, Firefox, node and the wasm32 target"]
fn the_page_does_its_jobs_by_mouse_keys_and_touch() {
    for browser in ["chromium", "firefox"] {
        output_of(page_script("page.mjs").arg(browser));
    }
}
