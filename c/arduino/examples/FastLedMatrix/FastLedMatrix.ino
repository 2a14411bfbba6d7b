// The gallery on a 16x16 matrix of WS2812s, within what USB can give.
//
// For another wiring, or a show of your own, save wall.h from the page or with `life firmware -o wall.h`.
// Put it beside this sketch, and it is used in place of the gallery.
#include <EmbeddedLife.h>
#include <FastLED.h>

#if __has_include("wall.h")
#include "wall.h"
#else
#define LIFE_LEDS (16 * 16)
#define HAS_NO_CONFIG
#endif

const int DATA_PIN = 4;

CRGB leds[LIFE_LEDS];
EmbeddedLife life;

void setup() {
  Serial.begin(115200);
  FastLED.addLeds<WS2812B, DATA_PIN, GRB>(leds, LIFE_LEDS);
  uint32_t seed = analogRead(A0) ^ micros();  // noise, so that each start differs
#ifdef HAS_NO_CONFIG
  bool isPlaying = life.begin(LIFE_PANEL_STRIP, 16, 16, LIFE_GALLERY, seed);
#else
  bool isPlaying = life.begin(life_config, sizeof life_config, seed);
#endif
  if (!isPlaying) Serial.println(life.error());
}

void loop() {
  if (life.isDue(millis()) && life.fill(leds)) FastLED.show();
}
