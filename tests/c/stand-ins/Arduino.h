// As much of Arduino as the sketches use. Its noise is always 7, which makes that the seed.
#pragma once
#include <math.h>
#include <stdint.h>
#include <stdio.h>

const int A0 = 14;
extern uint32_t now;
inline uint32_t millis() { return now; }
inline uint32_t micros() { return 0; }
inline int analogRead(int) { return 7; }
inline uint32_t esp_random() { return 7; }

inline struct HardwareSerial {
  void begin(long) {}
  void println(const char *text) { fprintf(stderr, "%s\n", text); }
} Serial;

// What the stand-in for a display shows. `main` writes it out.
extern uint8_t glass[320 * 240 * 3];
extern int glassBytes;
