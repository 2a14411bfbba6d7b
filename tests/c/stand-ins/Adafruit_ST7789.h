// As much of Adafruit's driver as the sketch uses. The glass keeps the top bits of each channel.
#pragma once

class Adafruit_ST7789 {
  int16_t columns = 0, rows = 0;

 public:
  Adafruit_ST7789(int8_t, int8_t, int8_t) {}
  void init(uint16_t width, uint16_t height) { columns = width, rows = height, glassBytes = 3 * width * height; }
  void setRotation(uint8_t turns) { if (turns % 2) init(rows, columns); }
  int16_t width() const { return columns; }
  int16_t height() const { return rows; }
  void drawRGBBitmap(int16_t x, int16_t y, uint16_t *colors, int16_t width, int16_t height) {
    for (int i = 0; i < width * height; i++) {
      uint8_t *pixel = &glass[3 * ((y + i / width) * columns + x + i % width)];
      pixel[0] = colors[i] >> 11 << 3, pixel[1] = colors[i] >> 5 << 2, pixel[2] = colors[i] << 3;
    }
  }
};
