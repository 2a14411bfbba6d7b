// Runs a Pico image in rp2040js until its LED has counted some frames.
//
// Standard input, as JSON:
//   flash     the image, as bytes
//   panel     "ssd1306", "st7789" or "ws2812"
//   seed      the ring oscillator yields this number's bits, highest first, and then zeros
//   frames    how many frames to wait for
//   looks     optional: the frames after which to keep the panel's picture
// Optional mishaps, each after that many frames:
//   unplugAt  the I2C panel loses power for a few transfers
//   stuckAt   it is cut off while it acknowledges a byte, and so holds SDA low
//   glitchAt  it is slow to answer, and then refuses, one write that is as long as the FIFO
//   cutAt     the SPI panel loses power for a moment
//   pressAt   the button is pressed, in the middle of the next frame
// Standard output, as JSON: the panel's `pixels`, its `pictures` at the looks, the deepest `stack`,
// the transfers `refused`, the `framesToAnswer` the button, and the SPI clock's `spiDivisor`.

import { readFileSync } from 'node:fs';
import { ConsoleLogger, GPIOPinState, LogLevel, Simulator } from 'rp2040js';
import { I2cLines, Ssd1306, Tft, Ws2812 } from './panels.mjs';

const VECTOR_TABLE = 0x10000100;
const RING_OSCILLATOR = 0x40060;
const RANDOM_BIT = 0x1c;
const [SDA, SCL, LAMP, BUTTON, DC, CS, LED] = [4, 5, 14, 15, 16, 17, 25];
// Time runs fast, so that the firmware's delays take few instructions.
const NANOS_PER_INSTRUCTION = 200;
const MAX_INSTRUCTIONS_A_FRAME = 1e8;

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

const Panel = { ssd1306: Ssd1306, st7789: Tft, ws2812: Ws2812 }[settings.panel];
let panel = new Panel();
let [frames, refused, bytesInFrame, instructionsInFrame] = [0, 0, 0, 0];
const lines = new I2cLines();
let framesToAnswer;
const pictures = [];
const isHigh = (pin) => chip.gpio[pin].value === GPIOPinState.High;
const after = (nanos, action) => clock.createAlarm(action).schedule(nanos);

const i2c = chip.i2c[0];
function answer(isAccepted) {
  if (!isAccepted) refused++;
  panel.startTransfer();
  i2c.completeConnect(isAccepted);
}
i2c.onConnect = (address) => {
  if (frames === settings.glitchAt && refused === 0) {
    return after(1e6, () => answer(i2c.txFIFO.itemCount < 14));
  }
  const isUnplugged = frames === settings.unplugAt && refused < 3;
  if (isUnplugged) panel = new Panel();
  answer(address === 0x3c && !isUnplugged && lines.isIdle());
};
i2c.onWriteByte = (byte) => {
  panel.receive(byte);
  i2c.completeWrite(true);
};
const isPulledLow = (pin) => chip.gpio[pin].value === GPIOPinState.Low;
function followLines() {
  lines.drive(!isPulledLow(SCL), !isPulledLow(SDA));
  chip.gpio[SDA].setInputValue(lines.isDataHigh());
}
chip.gpio[SCL].addListener(followLines);
chip.gpio[SDA].addListener(followLines);
followLines();

const byteSent = clock.createAlarm(() => chip.spi[0].completeTransmit(0));
chip.spi[0].onTransmit = (byte) => {
  if (Panel === Ws2812 || !isHigh(CS)) panel.receive(byte, isHigh(DC));
  if (frames === settings.pressAt && ++bytesInFrame === 100) chip.gpio[BUTTON].setInputValue(false);
  // Only the button needs the bus to take time.
  if (settings.pressAt === undefined) chip.spi[0].completeTransmit(0);
  else byteSent.schedule(32 * NANOS_PER_INSTRUCTION);
};
// In rp2040js a DMA transfer of no bytes, as for a command with no arguments, stays busy for ever.
for (const channel of chip.dma.channels) {
  const start = channel.start.bind(channel);
  channel.start = () => channel.transCountReload > 0 && start();
}
chip.gpio[BUTTON].setInputValue(true);
chip.gpio[LAMP].addListener((now) => {
  if (now !== GPIOPinState.High) return;
  framesToAnswer = frames - settings.pressAt;
  after(1e6, () => chip.gpio[BUTTON].setInputValue(true));
});

chip.gpio[LED].addListener((now, before) => {
  if (now !== GPIOPinState.High && before !== GPIOPinState.High) return;
  [frames, instructionsInFrame] = [frames + 1, 0];
  if (settings.looks?.includes(frames)) pictures.push(panel.pixels());
  if (frames === settings.stuckAt) {
    lines.cutOffInAcknowledgement();
    followLines();
  }
  if (frames === settings.cutAt) panel = new Panel();
});

// There is no boot ROM here, so do its last step by hand.
const { core } = chip;
const stackTop = chip.readUint32(VECTOR_TABLE);
[core.VTOR, core.SP, core.PC] = [VECTOR_TABLE, stackTop, chip.readUint32(VECTOR_TABLE + 4) & ~1];

let lowestStack = stackTop;
while (frames < settings.frames) {
  if (instructionsInFrame++ > MAX_INSTRUCTIONS_A_FRAME) {
    throw new Error(`stuck at 0x${core.PC.toString(16)} after ${frames} frames`);
  }
  if (core.waiting) {
    clock.tick(clock.nanosToNextAlarm);
    continue;
  }
  core.executeInstruction();
  clock.tick(NANOS_PER_INSTRUCTION);
  lowestStack = Math.min(lowestStack, core.SP);
}
const stack = stackTop - lowestStack;
// The prescaler, and the rate in the control register (RP2040 datasheet, section 4.4.2.3).
const spiDivisor = chip.spi[0].readUint32(0x10) * (1 + (chip.spi[0].readUint32(0x00) >> 8));
console.log(JSON.stringify({ pixels: panel.pixels(), pictures, stack, refused, framesToAnswer, spiDivisor }));
