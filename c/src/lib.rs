//! `embedded-life-wall` for C. It has no allocator and no statics: a wall lives in its caller's memory.
//!
//! The doc comments on public items become those of `embedded_life.h`. Each function turns its raw
//! pointers into references here, so that the other modules are safe Rust.
#![no_std]
#![allow(
    clippy::missing_safety_doc,
    reason = "the contract is C's usual one: a pointer is null, or is good for its length"
)]

mod error;
mod handle;
mod panic;
mod plain;
mod player;

use core::ffi::c_void;
use core::{ptr, slice};

use embedded_life_wall::Config;
use error::{Error, LIFE_ERROR_CONFIG, LIFE_ERROR_NULL, LIFE_OK};
use handle::Handle;
use plain::{Panel, Programme};

/// Is given some pixels of one row, from (`x`, `y`) rightwards, as red, green and blue bytes.
pub type DrawRun =
    Option<unsafe extern "C" fn(user: *mut c_void, x: u16, y: u16, rgb: *const u8, pixels: u16)>;

/// # Safety
///
/// `config` must be null, or good for `length` bytes for as long as the answer is used.
unsafe fn read_config(config: *const u8, length: usize) -> Result<Config<'static>, Error> {
    if config.is_null() {
        return Err(LIFE_ERROR_NULL);
    }
    // SAFETY: the caller says so.
    let config = handle::read_config(unsafe { slice::from_raw_parts(config, length) });
    if config.as_ref().is_ok_and(|config| config.first_problem().is_some()) {
        return Err(LIFE_ERROR_CONFIG);
    }
    config
}

/// # Safety
///
/// `bytes` must be null, or good for writing `length` bytes.
unsafe fn buffer<'a>(bytes: *mut u8, length: usize) -> Result<&'a mut [u8], Error> {
    // SAFETY: the caller says so.
    (!bytes.is_null())
        .then(|| unsafe { slice::from_raw_parts_mut(bytes, length) })
        .ok_or(LIFE_ERROR_NULL)
}

/// Writes a config for a built-in programme, and returns its length. `LIFE_CONFIG_BYTES` of room are enough.
/// LEDs are wired in rows, of which every second one runs backwards. `milliamps` is what their supply can give,
/// or 0 for a safe guess. It returns 0 if the room is too small, or if there is no such panel or programme.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_config_make(
    config: *mut u8,
    room: usize,
    panel: Panel,
    width: u16,
    height: u16,
    programme: Programme,
    milliamps: u32,
) -> usize {
    // SAFETY: the caller gives a buffer of that length.
    let room = unsafe { buffer(config, room) }.ok();
    room.and_then(|room| plain::write(room, panel, (width, height), programme, milliamps))
        .unwrap_or(0)
}

/// The memory that a wall needs for this config. It is 0 if the config is damaged, or cannot be played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_wall_bytes(config: *const u8, length: usize) -> usize {
    // SAFETY: the caller gives a config of that length.
    unsafe { read_config(config, length) }.map_or(0, |config| Handle::bytes_needed(&config))
}

/// Says why `life_wall_open` refuses these arguments, or `LIFE_OK` if it does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_wall_check(
    memory: *const c_void,
    bytes: usize,
    config: *const u8,
    length: usize,
) -> Error {
    // SAFETY: the caller gives a config of that length.
    let config = unsafe { read_config(config, length) };
    config
        .and_then(|config| Handle::check_memory(memory.addr(), bytes, &config))
        .err()
        .unwrap_or(LIFE_OK)
}

/// Makes a wall in `memory`, which must be aligned to 4 bytes. Both that and the config must stay where they are
/// for as long as the wall is used. A config's own seed wins over `seed`.
/// It returns NULL if it cannot, and `life_wall_check` then says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_wall_open(
    memory: *mut c_void,
    bytes: usize,
    config: *const u8,
    length: usize,
    seed: u32,
) -> *mut Handle {
    // SAFETY: the caller gives a config of that length, and keeps it.
    let Ok(config) = &(unsafe { read_config(config, length) }) else { return ptr::null_mut() };
    if Handle::check_memory(memory.addr(), bytes, config).is_err() {
        return ptr::null_mut();
    }
    // SAFETY: it is not null, and the caller gives up that many bytes for as long as the wall is used.
    let memory = unsafe { slice::from_raw_parts_mut(memory.cast(), bytes) };
    Handle::open(config, seed, memory).map_or(ptr::null_mut(), ptr::from_mut)
}

/// Writes the next frame as red, green and blue bytes, row by row, and returns how many bytes that was.
/// It returns 0 if it cannot, and `life_wall_error` then says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_wall_frame(
    wall: Option<&mut Handle>,
    rgb: *mut u8,
    room: usize,
) -> usize {
    // SAFETY: the caller gives a buffer of that length.
    wall.map_or(0, |wall| wall.attempt(|wall| wall.write_rows(unsafe { buffer(rgb, room) }?)))
}

/// The same, but in the order in which a strip passes its LEDs. Those that it skips are dark.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_wall_strip(
    wall: Option<&mut Handle>,
    rgb: *mut u8,
    room: usize,
) -> usize {
    // SAFETY: the caller gives a buffer of that length.
    wall.map_or(0, |wall| wall.attempt(|wall| wall.write_strip(unsafe { buffer(rgb, room) }?)))
}

/// Gives `draw` only the parts of the next frame that have changed, so that a large screen needs no buffer.
/// The first frame is whole. `user` is passed on to `draw`, which must not use the wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_wall_draw(
    wall: Option<&mut Handle>,
    draw: DrawRun,
    user: *mut c_void,
) -> Error {
    let Some((wall, draw)) = wall.zip(draw) else { return LIFE_ERROR_NULL };
    // SAFETY: it is the caller's function, and the bytes are good until it returns.
    wall.draw_changes(&mut |at, rgb| unsafe {
        draw(user, at.x as u16, at.y as u16, rgb.as_ptr(), (rgb.len() / 3) as u16)
    });
    LIFE_OK
}

/// Why the last `life_wall_frame` or `life_wall_strip` returned 0, or `LIFE_OK` if it did not.
#[unsafe(no_mangle)]
pub extern "C" fn life_wall_error(wall: Option<&Handle>) -> Error {
    wall.map_or(LIFE_ERROR_NULL, |wall| wall.error)
}

/// The milliseconds from one frame to the next. The guard against flashing counts on your waiting that long.
#[unsafe(no_mangle)]
pub extern "C" fn life_wall_millis(wall: Option<&Handle>) -> u32 {
    wall.map_or(0, |wall| wall.config.frame_ms())
}

/// In pixels.
#[unsafe(no_mangle)]
pub extern "C" fn life_wall_width(wall: Option<&Handle>) -> u32 {
    wall.map_or(0, |wall| wall.config.panel().size.width)
}

/// In pixels.
#[unsafe(no_mangle)]
pub extern "C" fn life_wall_height(wall: Option<&Handle>) -> u32 {
    wall.map_or(0, |wall| wall.config.panel().size.height)
}

/// Ends this game, and fades to the next.
#[unsafe(no_mangle)]
pub extern "C" fn life_wall_next_game(wall: Option<&mut Handle>) -> Error {
    wall.map(|wall| wall.player.next_game()).map_or(LIFE_ERROR_NULL, |()| LIFE_OK)
}

/// From 0 to 255, which is all the light that the supply allows. It does not dim a panel of two colours.
#[unsafe(no_mangle)]
pub extern "C" fn life_wall_set_brightness(wall: Option<&mut Handle>, brightness: u8) -> Error {
    wall.map(|wall| wall.set_brightness(brightness)).map_or(LIFE_ERROR_NULL, |()| LIFE_OK)
}
