//! What can go wrong. These are plain numbers, since C may pass any number where an enum is wanted.

use core::ffi::c_char;

/// One of the numbers `LIFE_OK` and `LIFE_ERROR_...`.
pub type Error = i32;

pub const LIFE_OK: Error = 0;
pub const LIFE_ERROR_NULL: Error = 1;
pub const LIFE_ERROR_SHORT_MEMORY: Error = 2;
pub const LIFE_ERROR_MISALIGNED: Error = 3;
pub const LIFE_ERROR_DAMAGED: Error = 4;
pub const LIFE_ERROR_OTHER_RELEASE: Error = 5;
pub const LIFE_ERROR_CONFIG: Error = 6;
pub const LIFE_ERROR_SHORT_BUFFER: Error = 7;

/// An error in words. The text is never NULL, and need not be freed.
#[unsafe(no_mangle)]
pub extern "C" fn life_error_text(error: Error) -> *const c_char {
    let text = match error {
        LIFE_OK => c"no error",
        LIFE_ERROR_NULL => c"a pointer is null",
        LIFE_ERROR_SHORT_MEMORY => c"the wall needs more memory",
        LIFE_ERROR_MISALIGNED => c"the memory is not aligned to 4 bytes",
        LIFE_ERROR_DAMAGED => c"the config is damaged",
        LIFE_ERROR_OTHER_RELEASE => {
            c"another release wrote the config; write it again with this one"
        }
        LIFE_ERROR_CONFIG => c"the config describes a wall that cannot be played",
        LIFE_ERROR_SHORT_BUFFER => c"the buffer is too short for a frame",
        _ => c"an unknown error",
    };
    text.as_ptr()
}
