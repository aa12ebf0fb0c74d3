// Two chained HUB75 panels, of 128 by 32 dots in all. It adds up how long each LED is lit in each refresh.
const { Line } = require('./wiring');

const COLUMNS = 128, ROW_PAIRS = 16;
const LONGEST_DATA_LATCH = 3; // clocks. With the latch high for more, an FM6126A writes a register.
const SETTLE_US = 0.5; // between the light and a change of row, or the row's driver lights a ghost

module.exports = class Hub75 {
  // `tell` is given "register", "fault" or "refresh", and what goes with each.
  constructor(pins, board, tell) {
    Object.assign(this, { board, tell, clocks: 0, latchedClocks: 0, row: 0, litRow: -1, litAt: 0, darkAt: -Infinity });
    Object.assign(this, { rowAt: -Infinity, beganAt: 0, colours: 0 });
    const lines = pins.map((pin, at) => Object.assign(new Line(pin, this, at === 12), { at }));
    [this.clock, this.latch, this.dark] = lines.slice(10);
    this.shifted = new Uint8Array(COLUMNS); // a ring, whose oldest is the leftmost dot
    this.latched = new Uint8Array(COLUMNS);
    this.light = new Uint32Array(2 * ROW_PAIRS * COLUMNS * 3); // in the chip's cycles
    this.lastLight = this.light.slice().fill(1);
    this.rowLight = new Array(ROW_PAIRS).fill(0);
  }

  edge(line, high) {
    const { now } = this.board.time;
    if (line.at < 6) this.colours ^= 1 << line.at;
    else if (line === this.clock) {
      if (!high) return;
      this.shifted[this.clocks++ % COLUMNS] = this.colours;
      if (this.latch.high) this.latchedClocks++;
    } else if (line === this.latch) {
      if (!this.dark.high) this.tell('fault', 'latched while lit');
      if (!high) this.#latch();
    } else if (line !== this.dark) {
      if (!this.dark.high || this.#isRecent(this.darkAt)) this.tell('fault', 'changed rows too soon after the light');
      this.row ^= 1 << (line.at - 6);
      this.rowAt = now;
    } else if (high) this.#addLight(Math.round((this.darkAt = now) - this.litAt));
    else {
      if (this.#isRecent(this.rowAt)) this.tell('fault', 'lit too soon after a change of rows');
      if (this.litRow < 0) this.beganAt = now;
      if (this.row < this.litRow) this.#endRefresh(now);
      [this.litRow, this.litAt] = [this.row, now];
    }
  }

  #isRecent(time) {
    return this.board.time.now - time < SETTLE_US * this.board.cyclesPerUs;
  }

  #latch() {
    const dots = this.latchedClocks > LONGEST_DATA_LATCH ? new Uint8Array(COLUMNS) : this.latched;
    for (let x = 0; x < COLUMNS; x++) dots[x] = this.shifted[(this.clocks + x) % COLUMNS];
    if (dots !== this.latched) this.tell('register', this.latchedClocks, [...dots]);
    this.latchedClocks = 0;
    this.clocks %= COLUMNS;
  }

  #addLight(cycles) {
    const { light, latched, litRow } = this;
    this.rowLight[litRow] += cycles;
    for (let x = 0; x < COLUMNS; x++) {
      for (let pins = latched[x], pin = 0; pins; pins >>= 1, pin++) {
        if (pins & 1) light[((litRow + (pin < 3 ? 0 : ROW_PAIRS)) * COLUMNS + x) * 3 + (pin % 3)] += cycles;
      }
    }
  }

  #endRefresh(now) {
    const { cyclesPerUs } = this.board, light = Buffer.from(this.light.buffer);
    const changed = light.equals(Buffer.from(this.lastLight.buffer)) ? null : light.toString('base64');
    this.tell('refresh', this.beganAt / cyclesPerUs, [...this.rowLight], cyclesPerUs, changed);
    this.lastLight.set(this.light);
    this.light.fill(0);
    this.rowLight.fill(0);
    this.beganAt = now;
  }
};
