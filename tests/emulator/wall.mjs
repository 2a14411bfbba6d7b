// Flashes a UF2 as the boot ROM would, and runs it in rp2040js at 125 MHz.
//
// Standard input, as JSON:
//   uf2       the file's path
//   panel     its `kind` and `pins`, and what that kind's model in `leds.mjs` or `buses.mjs` takes
//   millis    how long to run
// Optional:
//   press     a `pin` that is grounded `from` one millisecond `to` another
//   sensor    what the ADC reads, out of 4,095
//   noise     a number from which the ring oscillator's bits are drawn
//   cutAt     the millisecond at which the panel loses power for a moment
//   jamAt     the one at which the PIO stops for good
//   sinkAt    the one at which the stack starts to grow without end
//   leaps     pairs of a millisecond and the hours by which the timer then jumps ahead
//   led       the pin of the board's LED
//   isTimed   an instruction takes two cycles, as from flash, and waits between frames are cut short
//   skip      the clock races `from` one millisecond `to` another, while the firmware only waits
// Standard output, as JSON: the panel's `pictures` with their `times` and `levels`, its `faults` and
// `scans`, the pins that were `driven`, those that are `high`, the LED's `blinks`, the deepest `stack`,
// the milliseconds of each frame's `work`, how the `flash` is read, and the millisecond of the watchdog's
// `restart`, which ends the run.

import { readFileSync } from 'node:fs';
import { ConsoleLogger, LogLevel, Simulator } from 'rp2040js';
import { BusPanel } from './buses.mjs';
import { Hub75, Strip } from './leds.mjs';

const FLASH = 0x10000000;
const VECTOR_TABLE = FLASH + 256;
const RING_OSCILLATOR = 0x40060;
const WATCHDOG = 0x40058;
const RANDOM_BIT = 0x1c;
const [RAM, TIMER, SSI] = [0x20000000, 0x40054, 0x18000];
const [PIO0_FUNCTION, CYCLE_NANOS] = [6, 8];

const settings = JSON.parse(readFileSync(0, 'utf8'));
const { rp2040: chip, clock } = new Simulator();
chip.logger = new ConsoleLogger(LogLevel.Error, true);

function demand(isSo, rule) {
  if (!isSo) throw new Error(`the boot ROM needs ${rule}`);
}

// RP2040 datasheet, sections 2.8.1.3 and 2.8.4.2, and erratum E14.
function flash(file) {
  const blocks = file.length / 512;
  for (let number = 0; number < blocks; number++) {
    const word = (place) => file.readUInt32LE(512 * number + 4 * place);
    demand(word(0) === 0x0a324655 && word(1) === 0x9e5d5157 && word(127) === 0x0ab16f30, 'the magic numbers');
    demand(word(2) === 0x2000, 'the flag of a family');
    demand(word(4) === 256 && word(5) === number && word(6) === blocks, 'numbered blocks of 256 bytes');
    demand((word(3) - FLASH) % 4096 === (number % 16) * 256 && blocks % 16 === 0, 'whole sectors');
    chip.flash.set(file.subarray(512 * number + 32, 512 * number + 288), word(3) - FLASH);
  }
  let sum = 0xffffffff;
  for (const byte of chip.flash.subarray(0, 252)) {
    sum ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) sum = sum & 0x80000000 ? (sum << 1) ^ 0x04c11db7 : sum << 1;
  }
  demand(sum >>> 0 === chip.readUint32(FLASH + 252), "the second stage's checksum");
}
// It passes over the blocks of other families.
const whole = readFileSync(settings.uf2);
const allBlocks = Array.from({ length: whole.length / 512 }, (_, number) => whole.subarray(512 * number, 512 * (number + 1)));
flash(Buffer.concat(allBlocks.filter((block) => block.readUInt32LE(28) === 0xe48bff56)));

let noise = settings.noise ?? 1;
const nextBit = () => (noise = (noise * 48271) % 0x7fffffff) & 1;
chip.peripherals[RING_OSCILLATOR] = {
  readUint32: (offset) => (offset === RANDOM_BIT ? nextBit() : 0x80001000),
  writeUint32() {},
  writeUint32Atomic() {},
};
const at = (millis, action) => millis === undefined || clock.createAlarm(action).schedule(millis * 1e6);
chip.adc.channelValues.fill(settings.sensor ?? 0);
if (settings.press) {
  const { pin, from, to } = settings.press;
  chip.gpio[pin].setInputValue(true);
  at(from, () => chip.gpio[pin].setInputValue(false));
  at(to, () => chip.gpio[pin].setInputValue(true));
}
let blinks = 0;
chip.gpio[settings.led]?.addListener(() => blinks++);

const timer = chip.peripherals[TIMER];
const readTimer = timer.readUint32.bind(timer);
let leaptMicros = 0;
settings.leaps?.forEach(([millis, hours]) => at(millis, () => (leaptMicros += hours * 3.6e9)));
timer.readUint32 = (offset) => {
  const micros = Math.floor(clock.nanos / 1000) + leaptMicros;
  return offset === 0x24 ? Math.floor(micros / 2 ** 32) : offset === 0x28 ? micros >>> 0 : readTimer(offset);
};

// The emulator's own PIO ignores its divider and delays, so it is stepped here when it is due.
const [pio] = chip.pio;
const [machine] = pio.machines;
pio.run = () => {};
// Nor do its pins wrap round after the 32nd (RP2040 datasheet, section 3.5.6).
const setPins = pio.pinValuesChanged.bind(pio);
pio.pinValuesChanged = (value, first, count) => (count === 32 && first > 0 ? setPins((value << first) | (value >>> (32 - first)), 0, 32) : setPins(value, first, count));
const panel = new ({ strip: Strip, hub75: Hub75 }[settings.panel.kind] ?? BusPanel)(settings.panel, chip, clock);
at(settings.cutAt, () => panel.powerOn());
let [restart, isJammed] = [undefined, false];
at(settings.jamAt, () => (isJammed = true));
const watchdog = chip.peripherals[WATCHDOG];
watchdog.onWatchdogTrigger = () => ([restart, watchdog.alarm.enable] = [clock.nanos / 1e6, false]);
// The firmware feeds the watchdog all the time that it waits, and never during a frame.
const work = [];
const writeWatchdog = watchdog.writeUint32.bind(watchdog);
let lastFed = 0;
watchdog.writeUint32 = (offset, value) => {
  writeWatchdog(offset, value);
  if (!settings.isTimed) return;
  // A frame's last bytes are its work too.
  if (chip.spi.some((spi) => spi.busy)) return;
  if (clock.nanos - lastFed > 1e5) work.push((clock.nanos - lastFed) / 1e6);
  clock.tick(2e5);
  lastFed = clock.nanos;
};
let [due, counted, isStalled] = [0, 0, false];
function runPio(now) {
  if (!machine.enabled) due = now;
  while (machine.enabled && due <= now) {
    // The end of a stall takes a step of its own, as on the chip.
    if (isStalled) machine.checkWait();
    else machine.step();
    const cycles = machine.cycles - counted + Number(isStalled);
    [counted, isStalled] = [machine.cycles, machine.waiting];
    panel.watch(pio.pinValues & pio.pinDirections, due);
    due += cycles * (machine.clockDivInt + machine.clockDivFrac / 256) * CYCLE_NANOS;
  }
}

const { core } = chip;
const stackTop = chip.readUint32(VECTOR_TABLE);
// The boot ROM runs the second stage from the top of RAM. That sets the flash's interface up.
const flashRegisters = {};
const ssi = chip.peripherals[SSI];
const writeSsi = ssi.writeUint32.bind(ssi);
ssi.writeUint32 = (offset, value) => writeSsi(offset, (flashRegisters[offset] = value));
chip.sram.set(chip.flash.subarray(0, 256), 0x41f00);
[core.SP, core.LR, core.PC] = [RAM + 0x41f00, 0, RAM + 0x41f00];
for (let steps = 0; core.PC >= RAM; steps++) {
  demand(steps < 1e4, 'a second stage that ends');
  core.executeInstruction();
}
// Below RAM a write faults. The core cannot stack the fault either, and locks up.
let isLockedUp = false;
at(settings.sinkAt, () => {
  for (let address = core.SP; address >= RAM; address -= 4) chip.writeUint32(address, 0x5a5a5a5a);
  isLockedUp = true;
});
let lowestStack = stackTop;
while (clock.nanos < settings.millis * 1e6 && restart === undefined) {
  const cycles = isLockedUp ? 50 : core.executeInstruction();
  clock.tick((settings.isTimed ? 2 : cycles) * CYCLE_NANOS);
  if (!isJammed) runPio(clock.nanos);
  // Time passes a thousand times as fast, which still leaves the firmware to feed the watchdog.
  const millis = clock.nanos / 1e6;
  if (isJammed || (millis > settings.skip?.from && millis < settings.skip.to)) clock.tick(1000 * CYCLE_NANOS);
  if (core.SP < lowestStack) lowestStack = core.SP;
}

const driven = chip.gpio.filter((pin) => pin.outputEnable).map((pin) => pin.index);
const high = driven.filter((pin) => chip.gpio[pin].outputValue);
// The command with which it is read, and the divisor of its clock.
const flashReading = [flashRegisters[0xf4] >>> 24, flashRegisters[0x14]];
const unconnected = settings.panel.pins.filter((pin) => chip.gpio[pin]?.functionSelect !== PIO0_FUNCTION);
if (machine.enabled) unconnected.forEach((pin) => panel.faults.add(`GP${pin} is not the PIO's`));
// A wait that is cut short starves the PIO, as it would not on the chip.
if (settings.isTimed && machine.enabled) panel.faults.clear();
const { pictures, times, levels, scans, faults } = panel;
console.log(JSON.stringify({ pictures, times, levels, scans, faults: [...faults], driven, high, blinks, work, flash: flashReading, restart, stack: stackTop - lowestStack }));
