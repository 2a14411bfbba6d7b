// LED panels that watch their pins, as their datasheets describe them. Times are in nanoseconds.

// The limits are those that a WS2812B and an SK6812 both accept.
export class Strip {
  pictures = [];
  times = [];
  faults = new Set();
  #bits = [];
  #isHigh = false;
  #since = 0;

  // `slack` is how far out an emulator's times may be.
  constructor({ pins, slack = 0 }) {
    Object.assign(this, { pin: pins[0], slack });
  }

  watch(levels, now) {
    const isHigh = ((levels >>> this.pin) & 1) === 1;
    const lasted = now - this.#since;
    if (!this.#isHigh && lasted >= 280e3 && this.#bits.length > 0) this.#latch();
    if (isHigh === this.#isHigh) return;
    const isOutside = ([least, most]) => lasted < least - this.slack || lasted > most + this.slack;
    if (!isHigh) {
      const isOne = lasted > 550;
      if (isOutside(isOne ? [650, 750] : [250, 450])) this.faults.add(`high for ${lasted}`);
      this.#bits.push(isOne);
    } else if (this.#bits.length === 0) {
      this.times.push(now);
    } else if (isOutside(this.#bits.at(-1) ? [450, 600] : [750, 1000])) {
      this.faults.add(`low for ${lasted}`);
    }
    [this.#isHigh, this.#since] = [isHigh, now];
  }

  #latch() {
    const byte = (_, place) => this.#bits.slice(8 * place, 8 * place + 8).reduce((sum, bit) => 2 * sum + bit, 0);
    this.pictures.push(Array.from({ length: this.#bits.length / 8 }, byte));
    this.#bits = [];
  }
}

// A whole chain is one panel here, with a column for each clock and two rows for each address.
// Each picture is how long each channel was lit in one scan. Only those that differ are kept.
export class Hub75 {
  pictures = [];
  times = [];
  faults = new Set();
  scans = 0;
  registers = {};
  #last = 0;
  #shifted = [];
  #latched = [];
  #latchedClocks = 0;
  #litSince = null;
  #row = 0;
  #lastClock = -Infinity;
  #lastLatch = -Infinity;
  #lastAddress = -Infinity;

  constructor({ pins, width, height, fm6126a, leastPeriod = 125 }) {
    Object.assign(this, { width, height, fm6126a, leastPeriod, colors: pins.slice(0, 6), address: pins.slice(6, -3) });
    [this.clock, this.latch, this.enable] = pins.slice(-3);
    this.light = new Array(3 * width * height).fill(0);
  }

  powerOn() {
    this.registers = {};
  }

  watch(levels, now) {
    const before = this.#last;
    if (levels === before) return;
    this.#last = levels;
    const isHigh = (pin, word = levels) => (word >>> pin) & 1;
    const number = (pins, word) => pins.reduce((sum, pin, digit) => sum | (isHigh(pin, word) << digit), 0);
    const row = number(this.address, levels);
    if (isHigh(this.clock) && !isHigh(this.clock, before)) {
      if (number(this.colors, levels) !== number(this.colors, before)) this.faults.add('data moves with the clock');
      if (now - this.#lastClock < this.leastPeriod) this.faults.add('too fast a clock');
      this.#lastClock = now;
      this.#shifted.push(number(this.colors, levels));
      if (this.#shifted.length > this.width) this.#shifted.shift();
      this.#latchedClocks += isHigh(this.latch);
    }
    if (!isHigh(this.latch) && isHigh(this.latch, before)) this.#takeLatch(now);
    if (row !== this.#row) this.#lastAddress = now;
    if (this.#litSince !== null) {
      if (row !== this.#row || isHigh(this.latch)) this.faults.add('a change while lit');
      if (isHigh(this.enable)) this.#addLight(now - this.#litSince);
    } else if (!isHigh(this.enable) && isHigh(this.enable, before)) {
      // Well-tried drivers keep these times, against ghosts.
      if (now - this.#lastLatch < 250) this.faults.add('lit too soon after the latch');
      if (now - this.#lastAddress < 8000) this.faults.add('lit too soon after the address');
      this.#litSince = now;
    }
    if (row < this.#row) this.#endScan(now);
    this.#row = row;
  }

  // To an FM6126A, clocks under a high latch are a command.
  #takeLatch(now) {
    this.#lastLatch = now;
    const value = this.#shifted.slice(-16).reduce((sum, data, bit) => sum | ((data & 1) << bit), 0);
    if (this.#latchedClocks > 0) this.registers[this.#latchedClocks] = value;
    else this.#latched = [...this.#shifted];
    this.#latchedClocks = 0;
  }

  #addLight(nanos) {
    if (nanos < 100) this.faults.add('lit for under 100 ns');
    this.#litSince = null;
    if (this.fm6126a && !(this.registers[11] === 0xfffe && this.registers[12] === 0x0200)) return;
    this.#latched.forEach((data, x) => {
      for (let input = 0; input < 6; input++) {
        const y = this.#row + (input < 3 ? 0 : this.height / 2);
        if ((data >> input) & 1) this.light[3 * (y * this.width + x) + (input % 3)] += nanos;
      }
    });
  }

  #endScan(now) {
    this.scans++;
    const last = this.pictures.at(-1);
    if (!last || this.light.some((nanos, place) => nanos !== last[place])) {
      this.pictures.push(this.light);
      this.times.push(now);
    }
    this.light = this.light.map(() => 0);
  }
}
