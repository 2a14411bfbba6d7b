// The gallery on a 64x32 HUB75 panel, on the pins that the ESP32 HUB75 DMA library uses by default.
// The panel needs a 5 V supply of its own. Switch that off whenever you upload a sketch.
#include <ESP32-HUB75-MatrixPanel-I2S-DMA.h>
#include <EmbeddedLife.h>

const int WIDTH = 64, HEIGHT = 32;
const int SUPPLY_MILLIAMPS = 2000;

MatrixPanel_I2S_DMA *panel;
EmbeddedLife life;
// Our frames are already corrected for the eye, and that library corrects them again. This undoes one.
uint8_t uncorrected[256];

void setup() {
  Serial.begin(115200);
  for (int value = 0; value < 256; value++) uncorrected[value] = 255 * pow(value / 255.0, 1 / 2.2);
  panel = new MatrixPanel_I2S_DMA(HUB75_I2S_CFG(WIDTH, HEIGHT, 1));
  panel->begin();
  if (!life.begin(LIFE_PANEL_HUB75, WIDTH, HEIGHT, LIFE_GALLERY, esp_random(), SUPPLY_MILLIAMPS)) {
    Serial.println(life.error());
  }
}

void loop() {
  if (!life.isDue(millis())) return;
  life.forEachPixel([](uint16_t x, uint16_t y, uint8_t red, uint8_t green, uint8_t blue) {
    panel->drawPixelRGB888(x, y, uncorrected[red], uncorrected[green], uncorrected[blue]);
  });
}
