// Joins a panel to the chip's I2C or SPI, whose bytes take the time that their clocks give them.
// Times are in nanoseconds. A picture is kept whenever the bus has been quiet for a while.

import { GPIOPinState } from 'rp2040js';
import { I2cLines, Max7219, Sh1106, Ssd1306, Tft } from './panels.mjs';

const [SPI_FUNCTION, I2C_FUNCTION, PWM_FUNCTION, CYCLE_NANOS] = [1, 3, 4, 8];
// Longer than any pause within a frame.
const QUIET = 15e6;

export class BusPanel {
  pictures = [];
  times = [];
  levels = [];
  faults = new Set();

  constructor(settings, chip, clock) {
    Object.assign(this, { settings, chip, clock, pins: settings.pins });
    this.powerOn();
    this.look = clock.createAlarm(() => {
      this.model.faults?.forEach((fault) => this.faults.add(fault));
      if (settings.isUnwatched || (this.model.isOn === false && this.pictures.length === 0)) return;
      this.pictures.push(this.model.pixels());
      this.levels.push(settings.backlight === undefined ? this.model.level : this.#duty(settings.backlight));
    });
    if (this.model instanceof Ssd1306) this.#joinI2c();
    else this.#joinSpi();
  }

  powerOn() {
    this.model = new { ssd1306: Ssd1306, sh1106: Sh1106, tft: Tft, max7219: Max7219 }[this.settings.kind](this.settings);
    this.lines?.cutOffInAcknowledgement();
    this.followLines?.();
  }

  #carry(nanos, arrive) {
    if (this.times.length === this.pictures.length) this.times.push(this.clock.nanos);
    this.look.schedule(nanos + QUIET);
    this.clock.createAlarm(arrive).schedule(nanos);
  }

  // The share of the time for which a pin is high (RP2040 datasheet, section 4.5).
  #duty(pin) {
    const [control, , , levels, top] = [0, 4, 8, 12, 16].map((offset) => this.chip.pwm.readUint32(20 * ((pin >> 1) & 7) + offset));
    const isRunning = control & 1 && this.chip.gpio[pin].functionSelect === PWM_FUNCTION;
    return isRunning ? ((levels >>> (16 * (pin & 1))) & 0xffff) / (top + 1) : 0;
  }

  #demandFunction(wanted) {
    for (const pin of this.pins.slice(0, 2)) {
      if (this.chip.gpio[pin].functionSelect !== wanted) this.faults.add(`GP${pin} is not the bus's`);
    }
  }

  #joinI2c() {
    const [sda, scl] = this.pins.map((pin) => this.chip.gpio[pin]);
    const i2c = this.chip.i2c[this.settings.block];
    const byteNanos = () => {
      this.#demandFunction(I2C_FUNCTION);
      // RP2040 datasheet, section 4.3.14, and the limits of fast mode.
      const [high, low] = [i2c.readUint32(0x1c) + i2c.readUint32(0xa0) + 7, i2c.readUint32(0x20) + 1].map((cycles) => cycles * CYCLE_NANOS);
      if (high < 600 || low < 1300 || high + low < 2500) this.faults.add(`a clock of ${high} and ${low}`);
      return 9 * (high + low);
    };
    this.lines = new I2cLines();
    this.followLines = () => {
      this.lines.drive(scl.value !== GPIOPinState.Low, sda.value !== GPIOPinState.Low);
      sda.setInputValue(this.lines.isDataHigh());
    };
    [sda, scl].forEach((pin) => pin.addListener(this.followLines));
    this.followLines();
    i2c.onConnect = (address) =>
      this.#carry(byteNanos(), () => {
        this.model.startTransfer();
        i2c.completeConnect(address === (this.settings.address ?? 0x3c) && this.lines.isIdle());
      });
    i2c.onWriteByte = (byte) =>
      this.#carry(byteNanos(), () => {
        this.model.receive(byte);
        i2c.completeWrite(true);
      });
  }

  #joinSpi() {
    const [, , select, dataOrCommand] = this.pins.map((pin) => this.chip.gpio[pin]);
    const spi = this.chip.spi[this.settings.block];
    const isHigh = (pin) => pin?.value === GPIOPinState.High;
    spi.onTransmit = (byte) => {
      this.#demandFunction(SPI_FUNCTION);
      // The prescaler, the rate, and the two bits of the mode (section 4.4.4).
      const control = spi.readUint32(0x00);
      const period = spi.readUint32(0x10) * (1 + (control >> 8)) * CYCLE_NANOS;
      if (period < this.settings.leastPeriod) this.faults.add(`a clock of ${period}`);
      if (![0, 3].includes((control >> 6) & 3)) this.faults.add('data moves as the clock rises');
      if (!select && ((control >> 6) & 3) !== 3) this.faults.add('with no select, the clock must rest high');
      this.#carry(8 * period, () => {
        if (!isHigh(select)) this.model.receive(byte, isHigh(dataOrCommand), this.clock.nanos);
        spi.completeTransmit(0);
      });
    };
    select?.addListener(() => isHigh(select) && this.model.deselect?.());
  }
}
