// Runs a Pico image in rp2040js until its LED has counted some frames.
//
// Standard input, as JSON:
//   flash     the image, as bytes
//   panel     "ssd1306" or "st7789"
//   seed      the ring oscillator yields this number's bits, highest first, and then zeros
//   frames    how many frames to wait for
//   unplugAt  optional: after this many frames the I2C panel loses power for a few transfers
// Standard output, as JSON: the panel's `pixels`, the deepest `stack`, and the transfers `refused`.

import { readFileSync } from 'node:fs';
import { ConsoleLogger, GPIOPinState, LogLevel, Simulator } from 'rp2040js';
import { Ssd1306, St7789 } from './panels.mjs';

const VECTOR_TABLE = 0x10000100;
const RING_OSCILLATOR = 0x40060;
const RANDOM_BIT = 0x1c;
const [DC, CS, LED] = [16, 17, 25];
// Time runs fast, so that the firmware's delays take few instructions.
const NANOS_PER_INSTRUCTION = 200;
const MAX_INSTRUCTIONS = 1e9;

const settings = JSON.parse(readFileSync(0, 'utf8'));
const { rp2040: chip, clock } = new Simulator();
chip.logger = new ConsoleLogger(LogLevel.Error, true);
chip.flash.set(settings.flash);

let bitsRead = 0n;
const nextBit = () => (bitsRead < 64n ? Number((BigInt(settings.seed) >> (63n - bitsRead++)) & 1n) : 0);
chip.peripherals[RING_OSCILLATOR] = {
  readUint32: (offset) => (offset === RANDOM_BIT ? nextBit() : 0x80001000),
  writeUint32() {},
  writeUint32Atomic() {},
};

let panel = settings.panel === 'ssd1306' ? new Ssd1306() : new St7789();
let [frames, refused] = [0, 0];
const isHigh = (pin) => chip.gpio[pin].value === GPIOPinState.High;

const i2c = chip.i2c[0];
i2c.onConnect = (address) => {
  const isUnplugged = frames === settings.unplugAt && refused < 3;
  if (isUnplugged) [panel, refused] = [new Ssd1306(), refused + 1];
  panel.startTransfer();
  i2c.completeConnect(address === 0x3c && !isUnplugged);
};
i2c.onWriteByte = (byte) => {
  panel.receive(byte);
  i2c.completeWrite(true);
};
chip.spi[0].onTransmit = (byte) => {
  if (!isHigh(CS)) panel.receive(byte, isHigh(DC));
  chip.spi[0].completeTransmit(0);
};
chip.gpio[LED].addListener((now, before) => {
  if (now === GPIOPinState.High || before === GPIOPinState.High) frames++;
});

// There is no boot ROM here, so do its last step by hand.
const { core } = chip;
const stackTop = chip.readUint32(VECTOR_TABLE);
[core.VTOR, core.SP, core.PC] = [VECTOR_TABLE, stackTop, chip.readUint32(VECTOR_TABLE + 4) & ~1];

let lowestStack = stackTop;
for (let count = 0; frames < settings.frames; count++) {
  if (count > MAX_INSTRUCTIONS) throw new Error(`stuck at 0x${core.PC.toString(16)} after ${frames} frames`);
  core.executeInstruction();
  clock.tick(NANOS_PER_INSTRUCTION);
  lowestStack = Math.min(lowestStack, core.SP);
}
console.log(JSON.stringify({ pixels: panel.pixels(), stack: stackTop - lowestStack, refused }));
