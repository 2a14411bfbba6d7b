// As much of that library as the sketch uses. Like the real one, it corrects colours for the eye, here by gamma 2.2.
#pragma once

struct HUB75_I2S_CFG {
  int width, height;
  HUB75_I2S_CFG(uint16_t width, uint16_t height, uint16_t chain) : width(width * chain), height(height) {}
};

class MatrixPanel_I2S_DMA {
  HUB75_I2S_CFG config;

 public:
  MatrixPanel_I2S_DMA(const HUB75_I2S_CFG &config) : config(config) {}
  bool begin() {
    glassBytes = 3 * config.width * config.height;
    return true;
  }
  void drawPixelRGB888(int16_t x, int16_t y, uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t *channel = &glass[3 * (y * config.width + x)];
    const uint8_t values[] = {red, green, blue};
    for (uint8_t value : values) *channel++ = lround(255 * pow(value / 255.0, 2.2));
  }
};
