// The GPIO pins and their registers, in place of the library's, whose interrupts do not work on the RP2350 and whose
// pins ignore both their own output and their pulls.
const { BasePeripheral } = require('./library')('peripherals/peripheral');

const UNDRIVEN = -1;
const PULL_DOWN = 1 << 2, PULL_UP = 1 << 3, INPUT_ON = 1 << 6, OUTPUT_OFF = 1 << 7, ISOLATED = 1 << 8; // of a pad
const NO_FUNCTION = 0x1f;
const LEVEL_LOW = 1, LEVEL_HIGH = 2, FALLING = 4, RISING = 8; // each pin has four bits of events
const EDGES_OF_A_WORD = 0xcccccccc;

// A two-bit field of a pin's control register: pass, invert, force low, force high.
const overridden = (level, field) => (field & 2 ? field & 1 : level ^ (field & 1));

class Pin {
  constructor(bank, index) {
    this.bank = bank;
    this.index = index;
    this.ctrl = NO_FUNCTION;
    this.padValue = bank.type.padAtReset;
    this.output = UNDRIVEN; // by the chip
    this.external = UNDRIVEN;
    this.jumperedTo = this;
    this.level = 0;
    this.inputValue = false;
    this.listeners = []; // each has outputChanged(pin)
  }

  get functionSelect() {
    return this.ctrl & NO_FUNCTION;
  }

  // The library calls this whenever something that bears on the pin may have changed.
  checkForUpdates() {
    const { bank: { chip, type }, ctrl, index, padValue } = this;
    if (!(padValue & ISOLATED)) {
      const isDriven = overridden(+chip.gpioRawOutputEnable(index), ctrl >> type.enableOverride);
      const level = overridden(+chip.gpioRawOutputValue(index), ctrl >> type.outputOverride);
      this.#setOutput(isDriven && !(padValue & OUTPUT_OFF) ? level : UNDRIVEN);
    }
    this.#settle();
  }

  drive(level) {
    this.external = level;
    this.#settle();
  }

  reset() {
    this.ctrl = NO_FUNCTION;
    this.padValue = this.bank.type.padAtReset;
    this.#setOutput(UNDRIVEN);
    this.#settle();
  }

  #setOutput(output) {
    if (output === this.output) return;
    this.output = output;
    for (const listener of this.listeners) listener.outputChanged(this);
  }

  // The chip's own drive wins over what is wired to the pin, and that over a pull. A floating pin keeps its level.
  #settle() {
    const other = this.jumperedTo, pulls = (this.padValue | other.padValue) & (PULL_UP | PULL_DOWN);
    let level = Math.max(this.output, other.output);
    if (level === UNDRIVEN) level = Math.max(this.external, other.external);
    if (level === UNDRIVEN) level = pulls === PULL_UP ? 1 : pulls === PULL_DOWN ? 0 : this.level;
    this.#take(level);
    if (other !== this) other.#take(level);
  }

  #take(level) {
    this.level = level;
    const high = overridden(this.padValue & INPUT_ON ? level : 0, this.ctrl >> 16) === 1;
    if (high === this.inputValue) return;
    this.inputValue = high;
    this.bank.inputChanged(this.index, high);
  }
}

class PinBank extends BasePeripheral {
  constructor(chip, type) {
    super(chip, 'IO_BANK0');
    this.chip = chip;
    this.type = type;
    this.inputs = 0; // GPIO 0 to 31
    const words = Math.ceil(chip.gpio.length / 8);
    // These follow each other in memory, and the interrupt status follows them.
    this.events = new Int32Array(words).fill(LEVEL_LOW * 0x11111111);
    this.enabled = new Int32Array(words);
    this.forced = new Int32Array(words);
    this.pins = chip.gpio = chip.gpio.map((_, index) => new Pin(this, index));
    chip.gpioValues = (first) => (first ? 0 : this.inputs);
    chip.peripherals[type.ioBank >>> 12] = this;
  }

  reset() {
    this.enabled.fill(0);
    this.forced.fill(0);
    for (const pin of this.pins) pin.reset();
  }

  inputChanged(index, high) {
    if (index < 32) this.inputs ^= 1 << index;
    const word = index >> 3, shift = 4 * (index & 7);
    const kept = this.events[word] & ~((LEVEL_LOW | LEVEL_HIGH) << shift);
    this.events[word] = kept | ((high ? LEVEL_HIGH | RISING : LEVEL_LOW | FALLING) << shift);
    if ((this.enabled[word] >> shift) & 0xf) this.#updateInterrupt();
    if (this.chip.stateMachines.anyWaitsForPin) this.chip.gpioInputValueHasBeenSet(index);
  }

  #status(word) {
    return (this.events[word] & this.enabled[word]) | this.forced[word];
  }

  #updateInterrupt() {
    this.chip.setInterrupt(this.type.pinIrq, this.events.some((_, word) => this.#status(word)));
  }

  #locate(offset) {
    const at = (offset - this.type.pinEvents) / 4, words = this.events.length;
    return [Math.floor(at / words), at % words];
  }

  readUint32(offset) {
    const pin = this.pins[offset >> 3];
    if (pin) return offset & 4 ? pin.ctrl : (pin.level << 17) | (+(pin.output >= 0) << 13) | (+(pin.output > 0) << 9);
    const [group, word] = this.#locate(offset);
    return ([this.events[word], this.enabled[word], this.forced[word], this.#status(word)][group] ?? 0) >>> 0;
  }

  writeUint32(offset, value) {
    const pin = this.pins[offset >> 3];
    if (pin) {
      if (offset & 4) pin.ctrl = value | 0;
      return pin.checkForUpdates();
    }
    const [group, word] = this.#locate(offset);
    if (group === 0) this.events[word] &= ~(this.rawWriteValue & EDGES_OF_A_WORD);
    if (group === 1) this.enabled[word] = value;
    if (group === 2) this.forced[word] = value;
    this.#updateInterrupt();
  }
}

module.exports = { PinBank, UNDRIVEN };
