// The gallery on a 320x240 ST7789. Any other colour display of Adafruit GFX is drawn on in the same way.
#include <Adafruit_ST7789.h>
#include <EmbeddedLife.h>

const int CS_PIN = 5, DC_PIN = 16, RESET_PIN = 17;

Adafruit_ST7789 screen(CS_PIN, DC_PIN, RESET_PIN);
EmbeddedLife life;

void setup() {
  Serial.begin(115200);
  screen.init(240, 320);
  screen.setRotation(1);
  uint32_t seed = analogRead(A0) ^ micros();  // noise, so that each start differs
  if (!life.begin(LIFE_PANEL_TFT, screen.width(), screen.height(), LIFE_GALLERY, seed)) Serial.println(life.error());
}

void loop() {
  if (life.isDue(millis())) life.draw(screen);
}
