// Panels that rebuild their picture from the bytes on the wire.

export class Ssd1306 {
  // The commands that take arguments, and how many.
  static ARGUMENTS = {
    0x20: 1, 0x21: 2, 0x22: 2, 0x81: 1, 0x8d: 1, 0xa8: 1, 0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1, 0xdb: 1,
  };

  // After power-on the memory holds noise and the panel is dark.
  memory = new Uint8Array(128 * 8).fill(0xa5);
  isOn = false;
  command = [];

  startTransfer() {
    this.isData = undefined;
  }

  receive(byte) {
    if (this.isData === undefined) {
      this.isData = byte === 0x40;
    } else if (this.isData) {
      this.memory[this.page * 128 + this.column] = byte;
      if (this.column++ === this.lastColumn) {
        this.column = this.firstColumn;
        this.page++;
      }
    } else {
      this.command.push(byte);
      const [name, first, last] = this.command;
      if (this.command.length <= (Ssd1306.ARGUMENTS[name] ?? 0)) return;
      if (name === 0x21) [this.column, this.firstColumn, this.lastColumn] = [first, first, last];
      if (name === 0x22) this.page = first;
      if (name === 0xaf) this.isOn = true;
      this.command = [];
    }
  }

  pixels() {
    const pixel = (x, y) => (this.memory[(y >> 3) * 128 + x] >> (y & 7)) & 1;
    return Array.from({ length: 128 * 64 }, (_, i) => (this.isOn ? pixel(i % 128, i >> 7) : 0));
  }
}

// The panel's side of SDA and SCL, while the firmware drives them by hand. A receiver holds SDA low
// only for the ninth clock of each byte, and stays in its transfer until it sees a STOP.
export class I2cLines {
  isInTransfer = false;
  clocks = 0;
  isAcknowledging = false;
  scl = true;
  sda = true;

  cutOffInAcknowledgement() {
    [this.isInTransfer, this.clocks, this.isAcknowledging] = [true, 9, true];
  }

  // Each line is true where the firmware lets it go.
  drive(scl, sda) {
    if (scl && this.scl && sda && !this.sda && !this.isAcknowledging) this.isInTransfer = false;
    if (scl && !this.scl) this.clocks++;
    if (!scl && this.scl && this.isInTransfer) {
      this.clocks %= 9;
      this.isAcknowledging = this.clocks === 8;
    }
    [this.scl, this.sda] = [scl, sda];
  }

  isDataHigh() {
    return this.sda && !this.isAcknowledging;
  }

  isIdle() {
    return !this.isInTransfer;
  }
}

export class St7789 {
  memory = new Uint16Array(320 * 240).fill(0xa5a5);
  isOn = false;
  isLandscape = false;

  receive(byte, isData) {
    if (!isData) {
      [this.command, this.data, this.written] = [byte, [], 0];
      if (byte === 0x29) this.isOn = true;
      return;
    }
    this.data.push(byte);
    const word = (i) => (this.data[i] << 8) | this.data[i + 1];
    if (this.command === 0x36) this.isLandscape = (byte & 0x20) !== 0;
    if (this.command === 0x2a && this.data.length === 4) [this.left, this.width] = [word(0), word(2) - word(0) + 1];
    if (this.command === 0x2b && this.data.length === 4) this.top = word(0);
    if (this.command === 0x2c && this.data.length === 2) {
      const y = this.top + Math.floor(this.written / this.width);
      this.memory[y * 320 + this.left + (this.written++ % this.width)] = word(0);
      this.data = [];
    }
  }

  pixels() {
    return Array.from(this.memory, (color) => (this.isOn && this.isLandscape ? color : 0));
  }
}

// A 16x16 serpentine matrix. Each half of an SPI byte is one pulse: long for 1, short for 0.
export class Ws2812 {
  static PULSES = { 0b1000: 0, 0b1110: 1 };

  bits = [];
  latched = [];

  receive(byte) {
    if (byte !== 0) {
      this.bits.push(Ws2812.PULSES[byte >> 4], Ws2812.PULSES[byte & 15]);
    } else if (this.bits.length > 0) {
      [this.latched, this.bits] = [this.bits, []];
    }
  }

  pixels() {
    const channel = (i) => parseInt(this.latched.slice(8 * i, 8 * i + 8).join(''), 2);
    return Array.from({ length: 16 * 16 }, (_, i) => {
      const led = i & 16 ? i ^ 15 : i;
      const [green, red, blue] = [0, 1, 2].map((k) => channel(3 * led + k));
      return (red << 16) | (green << 8) | blue;
    });
  }
}
