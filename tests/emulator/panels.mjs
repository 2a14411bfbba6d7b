// Panels that rebuild their picture from the bytes on the wire, as their datasheets describe them.

// What someone sees of a glass whose picture is turned clockwise, row by row.
function seen({ width, height, turns }, pixel) {
  const across = turns % 2 ? height : width;
  const place = [(x, y) => [x, y], (x, y) => [width - 1 - y, x], (x, y) => [width - 1 - x, height - 1 - y], (x, y) => [y, height - 1 - x]];
  return Array.from({ length: width * height }, (_, i) => pixel(...place[turns](i % across, Math.floor(i / across))));
}

export class Ssd1306 {
  // The commands that take arguments, and how many.
  static ARGUMENTS = {
    0x20: 1, 0x21: 2, 0x22: 2, 0x81: 1, 0x8d: 1, 0xa8: 1, 0xad: 1, 0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1, 0xdb: 1,
  };

  // After power-on the memory holds noise and the panel is dark.
  columns = 128;
  memory = new Uint8Array(132 * 8).fill(0xa5);
  column = 0;
  page = 0;
  registers = { 0x20: 2, 0x81: 0x7f, 0x8d: 0x10, 0xa8: 63, 0xda: 0x12 };
  isOn = false;
  command = [];

  // `left` is the first column that the glass is wired to.
  constructor(glass) {
    this.glass = { width: 128, height: 64, left: 0, turns: 0, hasRowsInOrder: false, ...glass };
  }

  startTransfer() {
    this.isData = undefined;
  }

  receive(byte) {
    if (this.isData === undefined) {
      this.isData = byte === 0x40;
    } else if (this.isData) {
      // The remap works only on what is written after it.
      this.memory[this.page * this.columns + (this.isRemapped ? this.column : this.columns - 1 - this.column)] = byte;
      // Windows work only in horizontal addressing.
      if (this.column++ === this.lastColumn && this.registers[0x20] === 0) {
        this.column = this.firstColumn;
        this.page++;
      }
    } else {
      this.command.push(byte);
      const [name, first, last] = this.command;
      if (this.command.length <= (Ssd1306.ARGUMENTS[name] ?? 0)) return;
      this.registers[name] = first;
      if (this.registers[0x20] === 2) {
        if (name < 0x10) this.column = (this.column & 0xf0) | name;
        else if (name < 0x20) this.column = (this.column & 0x0f) | ((name & 15) << 4);
        else if (name >> 3 === 0xb0 >> 3) this.page = name & 7;
      } else {
        if (name === 0x21) [this.column, this.firstColumn, this.lastColumn] = [first, first, last];
        if (name === 0x22) this.page = first;
      }
      if (name === 0xa0 || name === 0xa1) this.isRemapped = name === 0xa1;
      if (name === 0xc0 || name === 0xc8) this.scansUp = name === 0xc8;
      if (name === 0xae || name === 0xaf) this.isOn = name === 0xaf;
      this.command = [];
    }
  }

  hasVoltage() {
    return this.registers[0x8d] === 0x14;
  }

  get level() {
    return this.registers[0x81];
  }

  pixels() {
    const { registers, glass } = this;
    const fits = registers[0xa8] === glass.height - 1 && registers[0xda] === (glass.hasRowsInOrder ? 0x02 : 0x12);
    const isLit = this.isOn && this.hasVoltage() && fits;
    return seen(glass, (x, y) => {
      const row = this.scansUp ? y : glass.height - 1 - y;
      return isLit ? (this.memory[(row >> 3) * this.columns + glass.left + x] >> (row & 7)) & 1 : 0;
    });
  }
}

// It has 132 columns, only addressing by pages, no scrolling, and another command for its charge pump.
export class Sh1106 extends Ssd1306 {
  columns = 132;
  faults = new Set();

  receive(byte) {
    const isName = this.isData === false && this.command.length === 0;
    if (isName && (byte >> 4 === 2 || byte === 0x8d || byte === 0xa3)) this.faults.add(`no command ${byte.toString(16)}`);
    else super.receive(byte);
  }

  hasVoltage() {
    return (this.registers[0xad] ?? 0x8b) === 0x8b;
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

// An ST7789, ILI9341, ST7735 or GC9A01. Times are in nanoseconds.
export class Tft {
  memory = new Uint16Array(240 * 320).fill(0xa5a5);
  faults = new Set();
  mode = 0;
  format = 0x66;
  isOn = false;
  isAwake = false;
  isInverting = false;
  readyAt = 0;

  // `left` and `top` are the first column and row that the glass is wired to, of the memory's `columns` and `rows`.
  constructor(glass) {
    this.glass = { columns: 240, rows: 320, width: 240, height: 320, left: 0, top: 0, turns: 1, isIps: true, isMirrored: false, isBgr: false, ...glass };
  }

  receive(byte, isData, now = NaN) {
    if (now < this.readyAt) this.faults.add('a command within 5 ms of a reset or of waking');
    if (!isData) {
      [this.command, this.data, this.written] = [byte, [], 0];
      if (byte === 0x11) [this.isAwake, this.readyAt] = [true, now + 5e6];
      if (byte === 0x20 || byte === 0x21) this.isInverting = byte === 0x21;
      if (byte === 0x29) this.isOn = true;
      if (byte === 0x01) [this.isOn, this.isAwake, this.readyAt] = [false, false, now + 5e6];
      return;
    }
    this.data.push(byte);
    const word = (i) => (this.data[i] << 8) | this.data[i + 1];
    if (this.command === 0x36) this.mode = byte;
    if (this.command === 0x3a) this.format = byte;
    if (this.command === 0x2a && this.data.length === 4) [this.left, this.width] = [word(0), word(2) - word(0) + 1];
    if (this.command === 0x2b && this.data.length === 4) this.top = word(0);
    if (this.command === 0x2c && this.data.length === 2) {
      const counters = [this.left + (this.written % this.width), this.top + Math.floor(this.written++ / this.width)];
      const [column, row] = this.mode & 0x20 ? counters.reverse() : counters;
      this.memory[(this.mode & 0x80 ? this.glass.rows - 1 - row : row) * 240 + (this.mode & 0x40 ? this.glass.columns - 1 - column : column)] = word(0);
      this.data = [];
    }
  }

  pixels() {
    const { left, top, isIps, isMirrored, isBgr } = this.glass;
    const isLit = this.isOn && this.isAwake && (this.format & 7) === 5;
    return seen(this.glass, (x, y) => {
      const stored = this.memory[(top + y) * 240 + (isMirrored ? 239 - left - x : left + x)];
      const color = this.isInverting === isIps ? stored : stored ^ 0xffff;
      const swapped = (color >> 11) | (color & 0x07e0) | ((color & 31) << 11);
      return !isLit ? 0 : Boolean(this.mode & 0x08) === isBgr ? color : swapped;
    });
  }
}

// Modules in rows, with the far end of the chain at the top left. A digit is a row, whose highest
// bit is at the left.
export class Max7219 {
  shifted = [];

  constructor({ width, height }) {
    Object.assign(this, { width, height });
    // They start shut down, and scanning one digit.
    this.modules = Array.from({ length: (width * height) / 64 }, () => [0, ...Array(8).fill(0xa5), 0, 0, 0, 0, 0, 0, 0]);
  }

  receive(byte) {
    this.shifted.push(byte);
  }

  deselect() {
    const bytes = this.shifted.slice(-2 * this.modules.length);
    this.modules.forEach((registers, module) => (registers[bytes[2 * module] & 15] = bytes[2 * module + 1]));
  }

  get level() {
    return Math.max(...this.modules.map((registers) => registers[0xa]));
  }

  pixels() {
    return seen({ ...this, turns: 0 }, (x, y) => {
      const registers = this.modules[(y >> 3) * (this.width >> 3) + (x >> 3)];
      const isScanned = registers[0xc] === 1 && registers[0x9] === 0 && (y & 7) <= registers[0xb];
      return registers[0xf] || (isScanned ? (registers[1 + (y & 7)] >> (7 - (x & 7))) & 1 : 0);
    });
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
