// Plays `wall.h` through the C interface, and prints what the tests compare: a line for each fact, and a hash
// of each frame. It runs on a bare chip in QEMU, or on the host.
#include "embedded_life.h"
#include "wall.h"

void print(const char *text);

enum { FRAMES = 150, PAINTED_WORDS = 2048, PAINT = 0x5a5a5a5a };

static uint32_t memory[12000];
static uint8_t rgb[3 * LIFE_LEDS];
static uint8_t changed[sizeof life_config];

static void say(const char *name, uint32_t number) {
  static char digits[11];
  digits[0] = ' ', digits[9] = '\n';
  for (int place = 8; place > 0; place--, number >>= 4) digits[place] = "0123456789abcdef"[number & 15];
  print(name);
  print(digits);
}

static void say_error(life_error error) {
  print("error ");
  print(life_error_text(error));
  print("\n");
}

// FNV-1a.
static uint32_t hash(const uint8_t *bytes, size_t length) {
  uint32_t hash = 2166136261u;
  while (length--) hash = (hash ^ *bytes++) * 16777619u;
  return hash;
}

static void refuse(void *place, size_t bytes, const uint8_t *config, size_t length) {
  say_error(life_wall_open(place, bytes, config, length, 1) ? LIFE_OK : life_wall_check(place, bytes, config, length));
}

static void try_mistakes(size_t bytes) {
  refuse(0, bytes, life_config, sizeof life_config);
  refuse(memory, bytes, 0, sizeof life_config);
  refuse(memory, bytes - 1, life_config, sizeof life_config);
  refuse((char *)memory + 1, bytes, life_config, sizeof life_config);
  refuse(memory, bytes, life_config, sizeof life_config - 1);
  // One bit of its last byte, and then of its version.
  const size_t places[] = {sizeof changed - 1, 5};
  for (int place = 0; place < 2; place++) {
    for (size_t i = 0; i < sizeof changed; i++) changed[i] = life_config[i] ^ (i == places[place]);
    refuse(memory, bytes, changed, life_wall_bytes(changed, sizeof changed) ? 0 : sizeof changed);
  }
  life_wall *wall = life_wall_open(memory, bytes, life_config, sizeof life_config, 1);
  say_error(life_wall_frame(wall, rgb, 3 * LIFE_WIDTH * LIFE_HEIGHT - 1) ? LIFE_OK : life_wall_error(wall));
  say_error(life_wall_frame(wall, 0, sizeof rgb) ? LIFE_OK : life_wall_error(wall));
  say_error(life_wall_frame(0, rgb, sizeof rgb) ? LIFE_OK : life_wall_next_game(0));
}

static void draw_run(void *screen, uint16_t x, uint16_t y, const uint8_t *run, uint16_t pixels) {
  for (int i = 0; i < 3 * pixels; i++) ((volatile uint8_t *)screen)[3 * (y * LIFE_WIDTH + x) + i] = run[i];
}

int main(void) {
  volatile uint32_t top;
  volatile uint32_t *bottom = (volatile uint32_t *)((uintptr_t)&top - 4 * PAINTED_WORDS);
  // The words just below `top` may be this function's own.
  for (int word = 0; word < PAINTED_WORDS - 64; word++) bottom[word] = PAINT;

  size_t bytes = life_wall_bytes(life_config, sizeof life_config);
  say("bytes", bytes);
  if (bytes > sizeof memory) return 1;
  try_mistakes(bytes);

  life_wall *wall = life_wall_open(memory, bytes, life_config, sizeof life_config, 7);
  say("millis", life_wall_millis(wall));
  for (int frame = 0; frame < FRAMES; frame++) say("rows", hash(rgb, life_wall_frame(wall, rgb, sizeof rgb)));
  wall = life_wall_open(memory, bytes, life_config, sizeof life_config, 7);
  for (int frame = 0; frame < FRAMES; frame++) say("strip", hash(rgb, life_wall_strip(wall, rgb, sizeof rgb)));
  wall = life_wall_open(memory, bytes, life_config, sizeof life_config, 7);
  for (int frame = 0; frame < FRAMES; frame++) {
    life_wall_draw(wall, draw_run, rgb);
    say("changes", hash(rgb, 3 * LIFE_WIDTH * LIFE_HEIGHT));
  }
  wall = life_wall_open(memory, bytes, life_config, sizeof life_config, 7);
  life_wall_set_brightness(wall, 90);
  say("dimmed", hash(rgb, life_wall_frame(wall, rgb, sizeof rgb)));
  wall = life_wall_open(memory, bytes, life_config, sizeof life_config, 7);
  life_wall_next_game(wall);
  for (int frame = 0; frame < 20; frame++) life_wall_frame(wall, rgb, sizeof rgb);
  say("next", hash(rgb, 3 * LIFE_WIDTH * LIFE_HEIGHT));

  int unused = 0;
  while (bottom[unused] == PAINT) unused++;
  say("stack", 4 * (PAINTED_WORDS - unused));
  return 0;
}
