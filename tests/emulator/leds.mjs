// LED panels that watch their pins, as their datasheets describe them. Times are in nanoseconds.

// The limits are those that a WS2812B and an SK6812 both accept.
export class Strip {
  pictures = [];
  times = [];
  faults = new Set();
  #bits = [];
  #isHigh = false;
  #since = 0;

  constructor({ pins }) {
    this.pin = pins[0];
  }

  watch(levels, now) {
    const isHigh = ((levels >>> this.pin) & 1) === 1;
    const lasted = now - this.#since;
    if (!this.#isHigh && lasted >= 280e3 && this.#bits.length > 0) this.#latch();
    if (isHigh === this.#isHigh) return;
    if (!isHigh) {
      const isOne = lasted > 550;
      if (isOne ? lasted < 650 || lasted > 750 : lasted < 250 || lasted > 450) this.faults.add(`high for ${lasted}`);
      this.#bits.push(isOne);
    } else if (this.#bits.length === 0) {
      this.times.push(now);
    } else if (this.#bits.at(-1) ? lasted < 450 || lasted > 600 : lasted < 750 || lasted > 1000) {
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

  constructor({ pins, width, height, fm6126a }) {
    Object.assign(this, { width, height, fm6126a, colors: pins.slice(0, 6), address: pins.slice(6, -3) });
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
      if (now - this.#lastClock < 40) this.faults.add('a clock above 25 MHz');
      this.#lastClock = now;
      this.#shifted.push(number(this.colors, levels));
      if (this.#shifted.length > this.width) this.#shifted.shift();
      this.#latchedClocks += isHigh(this.latch);
    }
    if (!isHigh(this.latch) && isHigh(this.latch, before)) this.#takeLatch();
    if (this.#litSince !== null) {
      if (row !== this.#row || isHigh(this.latch)) this.faults.add('a change while lit');
      if (isHigh(this.enable)) this.#addLight(now - this.#litSince);
    } else if (!isHigh(this.enable) && isHigh(this.enable, before)) {
      this.#litSince = now;
    }
    if (row < this.#row) this.#endScan(now);
    this.#row = row;
  }

  // To an FM6126A, clocks under a high latch are a command.
  #takeLatch() {
    const value = this.#shifted.slice(-16).reduce((sum, data, bit) => sum | ((data & 1) << bit), 0);
    if (this.#latchedClocks > 0) this.registers[this.#latchedClocks] = value;
    else this.#latched = [...this.#shifted];
    this.#latchedClocks = 0;
  }

  #addLight(nanos) {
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
