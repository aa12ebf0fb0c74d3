const { BasePeripheral } = require('./library')('peripherals/peripheral');

// A block of registers that keep what is written to them. It takes the place of what the chip had at `address`.
// By offset, `read` has functions from the kept value to the one that is read, and `write` has functions to tell.
class Registers extends BasePeripheral {
  constructor(chip, address, { read = {}, write = {} }) {
    super(chip, address.toString(16));
    Object.assign(this, { read, write, words: new Uint32Array(1024) });
    chip.peripherals[address >>> 12] = this;
  }

  readUint32(offset) {
    const kept = this.words[(offset & 0xfff) >> 2];
    return (this.read[offset & 0xfff]?.(kept) ?? kept) >>> 0;
  }

  writeUint32(offset, value) {
    const before = this.words[offset >> 2];
    this.words[offset >> 2] = value;
    this.write[offset]?.(value, before);
  }
}

module.exports = { Registers };
