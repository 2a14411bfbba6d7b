// Plays what an RP2350 sends to a model of a panel. Its input and output are those of `wall.mjs`, as
// far as that emulator goes. `tracer` is the path of the program in `tests/rp2350`.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Hub75, Strip } from './leds.mjs';
import { Max7219, Ssd1306, Tft } from './panels.mjs';

// In nanoseconds. Longer than any pause within a frame.
const QUIET = 15e6;
// The tracer looks at the pins this often.
const SAMPLE = 32;
const STOP = 1 << 9;

const { tracer, uf2, millis, panel } = JSON.parse(readFileSync(0, 'utf8'));
const trace = execFileSync(tracer, [uf2, millis], { encoding: 'utf8', maxBuffer: 1 << 29 });
const model = new { strip: Strip, hub75: Hub75, ssd1306: Ssd1306, tft: Tft, max7219: Max7219 }[panel.kind]({ ...panel, slack: SAMPLE });
const [, , select, dataOrCommand] = panel.pins;
const pictures = model.pictures ?? [];
let lastSent = null;

for (const line of trace.trimEnd().split('\n')) {
  const [kind, ...numbers] = line.split(' ');
  const [nanos, levels, byte] = numbers.map(Number);
  const isHigh = (pin) => ((levels >>> pin) & 1) === 1;
  if (lastSent !== null && nanos - lastSent > QUIET) {
    if (model.isOn !== false) pictures.push(model.pixels());
    lastSent = null;
  }
  if (kind === 'pins') {
    model.watch?.(levels, nanos);
    if (isHigh(select)) model.deselect?.();
    continue;
  }
  lastSent = nanos;
  if (kind === 'i2c' || !isHigh(select)) model.receive(byte & 255, isHigh(dataOrCommand), nanos);
  if (byte & STOP) model.startTransfer();
}
console.log(JSON.stringify({ pictures, faults: [...(model.faults ?? [])] }));
