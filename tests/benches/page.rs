//! The page in Chromium against `life run`. The timing is in `emulator/page-speed.mjs`.

use life_tests::programs::{output_of, page_script};

fn main() {
    print!("{}", output_of(&mut page_script("page-speed.mjs")));
}
