// What is wired to the pins and must keep up with a shift clock, which Python could not.
const { UNDRIVEN } = require('./pins');

// Tells `target.edge(line, high)` of each new level. A resistor holds the pin at `undriven` when the chip lets go.
class Line {
  constructor(pin, target, undriven = false) {
    this.target = target;
    this.undriven = this.high = undriven;
    pin.listeners.push(this);
  }

  outputChanged({ output }) {
    const high = output === UNDRIVEN ? this.undriven : output === 1;
    if (high !== this.high) this.target.edge(this, (this.high = high));
  }
}

class Watcher {
  constructor(pin, undriven, tell) {
    this.tell = tell;
    new Line(pin, this, undriven);
  }

  edge(_, high) {
    this.tell(high);
  }
}

// 74HC165s. Input N is D(N % 8) of chip N / 8, counted from the Pico.
// With a matrix, one more comes first, whose inputs are the rows of the column that the `address` pins choose.
// The matrix board is `stepped` instead: its 74HC164 takes in the clock's level as each load ends, and each high output
// drives a column. It begins as the worst reset could leave it, with all of them driven.
class InputChain {
  constructor([data, clock, load, ...address], bits, stepped) {
    this.data = data;
    this.clock = new Line(clock, this);
    this.load = new Line(load, this);
    this.address = address.map((pin) => new Line(pin, this));
    this.levels = { chain: new Uint8Array(bits).fill(1), matrix: new Uint8Array(64).fill(1) };
    this.stepped = stepped;
    this.columns = stepped ? 0xff : 0; // a bit for each that is driven
    this.loaded = new Uint8Array(bits + (stepped || address.length ? 8 : 0));
    this.shifted = this.loaded.length;
  }

  edge(line, high) {
    if (!high || (line !== this.load && line !== this.clock)) return;
    if (line === this.load) {
      const { loaded, levels } = this;
      if (this.address.length) this.columns = 1 << this.address.reduce((sum, each, bit) => sum | (each.high << bit), 0);
      loaded.fill(1, 0, 8);
      for (let at = 0; this.columns >> (at >> 3); at++) {
        if ((this.columns >> (at >> 3)) & 1) loaded[at & 7] &= levels.matrix[at];
      }
      loaded.set(levels.chain, loaded.length - levels.chain.length);
      if (this.stepped) this.columns = (this.columns >> 1) | (this.clock.high ? 0x80 : 0);
      this.shifted = 0;
    }
    if (this.shifted < this.loaded.length) this.data.drive(this.loaded[this.shifted++ ^ 7]);
  }
}

// 74HCT595s, which power up with every output set, and whose /OE is pulled up. `tell` is given the outputs in binary.
class OutputChain {
  constructor([data, clock, latch, disable], bits, tell) {
    this.data = new Line(data, this);
    this.clock = new Line(clock, this);
    this.latch = new Line(latch, this);
    this.disable = new Line(disable, this, true);
    this.tell = tell;
    this.shifted = new Uint8Array(bits).fill(1); // the last output is first
    this.latched = this.shifted.slice();
  }

  edge(line, high) {
    const { shifted, latched } = this;
    if (line === this.clock && high) {
      for (let at = 1; at < shifted.length; at++) shifted[at - 1] = shifted[at];
      shifted[shifted.length - 1] = +this.data.high;
    } else if (line === this.disable || (line === this.latch && high && Buffer.compare(shifted, latched))) {
      if (line === this.latch) latched.set(shifted);
      this.tell(this.disable.high ? '0' : latched.join(''));
    }
  }
}

module.exports = { Line, Watcher, InputChain, OutputChain };
