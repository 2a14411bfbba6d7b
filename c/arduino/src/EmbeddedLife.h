// A wall of Life for a sketch. `embedded_life.h` has the C functions that this class calls.
#pragma once

#include <stdlib.h>

#include "embedded_life.h"

class EmbeddedLife {
 public:
  EmbeddedLife() = default;
  EmbeddedLife(const EmbeddedLife &) = delete;
  EmbeddedLife &operator=(const EmbeddedLife &) = delete;
  ~EmbeddedLife() { free(memory); }

  // Plays the `life_config` of a header that `life` or the page has written.
  // If it returns false, `error` says why.
  bool begin(const uint8_t *config, size_t length, uint32_t seed) {
    free(memory);
    size_t bytes = life_wall_bytes(config, length);
    memory = bytes ? malloc(bytes) : nullptr;
    wall = life_wall_open(memory, bytes, config, length, seed);
    failure = bytes && !memory ? LIFE_ERROR_SHORT_MEMORY : life_wall_check(memory, bytes, config, length);
    hasStarted = false;
    return wall != nullptr;
  }

  // Plays a built-in programme. `milliamps` is what the LEDs' supply can give, or 0 for a safe guess.
  bool begin(life_panel panel, uint16_t width, uint16_t height, life_programme programme, uint32_t seed,
             uint32_t milliamps = 0) {
    size_t length = life_config_make(madeConfig, sizeof madeConfig, panel, width, height, programme, milliamps);
    if (!begin(madeConfig, length, seed) && length == 0) failure = LIFE_ERROR_CONFIG;
    return wall != nullptr;
  }

  // Give it `millis()`. It is true once for each frame.
  bool isDue(uint32_t now) {
    uint32_t interval = life_wall_millis(wall);
    if (!wall || (hasStarted && now - shownAt < interval)) return false;
    // Frames keep to the clock, but are not hurried after a late one.
    shownAt = hasStarted && now - shownAt < 2 * interval ? shownAt + interval : now;
    hasStarted = true;
    return true;
  }

  // Fills an array of FastLED's `CRGB`, or of any red, green and blue bytes, with the next frame.
  template <typename Led, size_t count>
  bool fill(Led (&leds)[count]) {
    life_wall_strip(wall, reinterpret_cast<uint8_t *>(leds), sizeof leds);
    if (wall) failure = life_wall_error(wall);
    return failure == LIFE_OK;
  }

  // Calls `setPixel(x, y, red, green, blue)` for each pixel that the next frame changes.
  template <typename SetPixel>
  void forEachPixel(SetPixel setPixel) {
    life_draw_run drawRun = [](void *user, uint16_t x, uint16_t y, const uint8_t *rgb, uint16_t pixels) {
      for (; pixels > 0; pixels--, x++, rgb += 3) (*static_cast<SetPixel *>(user))(x, y, rgb[0], rgb[1], rgb[2]);
    };
    life_wall_draw(wall, drawRun, &setPixel);
  }

  // Draws what the next frame changes on a colour display of Adafruit GFX.
  template <typename Display>
  void draw(Display &display) {
    life_draw_run drawRun = [](void *user, uint16_t x, uint16_t y, const uint8_t *rgb, uint16_t pixels) {
      uint16_t colors[LIFE_RUN_PIXELS];
      for (uint16_t i = 0; i < pixels; i++, rgb += 3) colors[i] = rgb[0] >> 3 << 11 | rgb[1] >> 2 << 5 | rgb[2] >> 3;
      static_cast<Display *>(user)->drawRGBBitmap(x, y, colors, pixels, 1);
    };
    life_wall_draw(wall, drawRun, &display);
  }

  void nextGame() { life_wall_next_game(wall); }
  // From 0 to 255, which is all the light that the supply allows.
  void setBrightness(uint8_t brightness) { life_wall_set_brightness(wall, brightness); }
  const char *error() const { return life_error_text(failure); }

 private:
  uint8_t madeConfig[LIFE_CONFIG_BYTES];
  void *memory = nullptr;
  life_wall *wall = nullptr;
  life_error failure = LIFE_ERROR_NULL;
  uint32_t shownAt = 0;
  bool hasStarted = false;
};
