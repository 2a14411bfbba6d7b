// As much of FastLED as the sketch uses.
#pragma once
#include <string.h>

struct CRGB { uint8_t r, g, b; };
enum EOrder { RGB, GRB };
template <uint8_t pin, EOrder order> class WS2812B {};

inline struct CFastLED {
  CRGB *leds;
  template <template <uint8_t, EOrder> class Chip, uint8_t pin, EOrder order>
  void addLeds(CRGB *first, int count) { leds = first, glassBytes = 3 * count; }
  void show() { memcpy(glass, leds, glassBytes); }
} FastLED;
