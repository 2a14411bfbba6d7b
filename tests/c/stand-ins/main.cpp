// Runs a sketch for five seconds, and writes its display's pixels out eight times in each.
#include "Arduino.h"

uint32_t now;
uint8_t glass[320 * 240 * 3];
int glassBytes;
void setup();
void loop();

int main() {
  setup();
  for (now = 0; now < 5000; now++) {
    loop();
    if (now % 125 == 124) fwrite(glass, 1, glassBytes, stdout);
  }
}
