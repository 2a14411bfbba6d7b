/* A wall of Life, with no allocator. This file is generated from the Rust source by c/header. */

#ifndef EMBEDDED_LIFE_H
#define EMBEDDED_LIFE_H

#include <stddef.h>
#include <stdint.h>

// Room for what `life_config_make` writes.
#define LIFE_CONFIG_BYTES 128

// The most pixels that `life_wall_draw` gives at once.
#define LIFE_RUN_PIXELS 32

// A wall that is playing.
typedef struct life_wall life_wall;

// One of the numbers `LIFE_PANEL_...`.
typedef int32_t life_panel;

// One of the numbers `LIFE_SOUPS` to `LIFE_GALLERY`.
typedef int32_t life_programme;

// One of the numbers `LIFE_OK` and `LIFE_ERROR_...`.
typedef int32_t life_error;

// Is given some pixels of one row, from (`x`, `y`) rightwards, as red, green and blue bytes.
typedef void (*life_draw_run)(void *user, uint16_t x, uint16_t y, const uint8_t *rgb, uint16_t pixels);

#define LIFE_OK 0

#define LIFE_ERROR_NULL 1

#define LIFE_ERROR_SHORT_MEMORY 2

#define LIFE_ERROR_MISALIGNED 3

#define LIFE_ERROR_DAMAGED 4

#define LIFE_ERROR_OTHER_RELEASE 5

#define LIFE_ERROR_CONFIG 6

#define LIFE_ERROR_SHORT_BUFFER 7

// WS2812s, or other LEDs on a strip.
#define LIFE_PANEL_STRIP 0

#define LIFE_PANEL_HUB75 1

// A colour screen. Its cells have up to 4x4 pixels.
#define LIFE_PANEL_TFT 2

// A screen of two colours.
#define LIFE_PANEL_OLED 3

#define LIFE_SOUPS 0

#define LIFE_KALEIDOSCOPE 1

#define LIFE_CLASSICS 2

#define LIFE_VARIETY 3

#define LIFE_GALLERY 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Writes a config for a built-in programme, and returns its length. `LIFE_CONFIG_BYTES` of room are enough.
// LEDs are wired in rows, of which every second one runs backwards. `milliamps` is what their supply can give,
// or 0 for a safe guess. It returns 0 if the room is too small, or if there is no such panel or programme.
size_t life_config_make(uint8_t *config,
                        size_t room,
                        life_panel panel,
                        uint16_t width,
                        uint16_t height,
                        life_programme programme,
                        uint32_t milliamps);

// The memory that a wall needs for this config. It is 0 if the config is damaged, or cannot be played.
size_t life_wall_bytes(const uint8_t *config, size_t length);

// Says why `life_wall_open` refuses these arguments, or `LIFE_OK` if it does not.
life_error life_wall_check(const void *memory, size_t bytes, const uint8_t *config, size_t length);

// Makes a wall in `memory`, which must be aligned to 4 bytes. Both that and the config must stay where they are
// for as long as the wall is used. A config's own seed wins over `seed`.
// It returns NULL if it cannot, and `life_wall_check` then says why.
struct life_wall *life_wall_open(void *memory,
                                 size_t bytes,
                                 const uint8_t *config,
                                 size_t length,
                                 uint32_t seed);

// Writes the next frame as red, green and blue bytes, row by row, and returns how many bytes that was.
// It returns 0 if it cannot, and `life_wall_error` then says why.
size_t life_wall_frame(struct life_wall *wall, uint8_t *rgb, size_t room);

// The same, but in the order in which a strip passes its LEDs. Those that it skips are dark.
size_t life_wall_strip(struct life_wall *wall, uint8_t *rgb, size_t room);

// Gives `draw` only the parts of the next frame that have changed, so that a large screen needs no buffer.
// The first frame is whole. `user` is passed on to `draw`, which must not use the wall.
life_error life_wall_draw(struct life_wall *wall, life_draw_run draw, void *user);

// Why the last `life_wall_frame` or `life_wall_strip` returned 0, or `LIFE_OK` if it did not.
life_error life_wall_error(const struct life_wall *wall);

// The milliseconds from one frame to the next. The guard against flashing counts on your waiting that long.
uint32_t life_wall_millis(const struct life_wall *wall);

// In pixels.
uint32_t life_wall_width(const struct life_wall *wall);

// In pixels.
uint32_t life_wall_height(const struct life_wall *wall);

// Ends this game, and fades to the next.
life_error life_wall_next_game(struct life_wall *wall);

// From 0 to 255, which is all the light that the supply allows. It does not dim a panel of two colours.
life_error life_wall_set_brightness(struct life_wall *wall, uint8_t brightness);

// An error in words. The text is never NULL, and need not be freed.
const char *life_error_text(life_error error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* EMBEDDED_LIFE_H */
