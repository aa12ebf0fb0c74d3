// Builds each chip from the library, mends it, and gives the two cores one face. Only core 0 runs.
const library = require('./library');
const { addQmi, addSsi } = require('./flash');
const { Registers } = require('./registers');
require('./m33_instructions');

// The flags become plain fields, as on the library's Cortex-M0, so that translated code suits both.
const { M33Registers } = library('cortex-m33/registers');
for (const name of ['N', 'Z', 'C', 'V', 'itState', 'ipsr']) delete M33Registers.prototype[name];
Object.defineProperty(M33Registers.prototype, 'xpsr', {
  get() {
    const flags = (this.N << 31) | (this.Z << 30) | (this.C << 29) | (this.V << 28);
    return flags | ((this.itState & 0xc0) << 19) | ((this.itState & 0x3f) << 10) | this.otherBits | this.ipsr;
  },
  set(value) {
    [this.N, this.Z, this.C, this.V] = [0, 1, 2, 3].map((bit) => value << bit < 0);
    this.itState = ((value >> 19) & 0xc0) | ((value >> 10) & 0x3f);
    this.otherBits = value & 0x090f0000;
    this.ipsr = value & 0x1ff;
  },
});

class M0 {
  constructor(chip) {
    this.core = this.flags = chip.core[0];
    this.registers = this.core.registers;
    this.core.PC = 0x10000000; // past the boot ROM, at the image's second stage
  }
  get exception() { return this.core.IPSR; }
  get interruptsOff() { return this.core.PM; }
  get isInItBlock() { return false; }
  get anyPending() {
    const { core } = this;
    const anyIrq = core.pendingInterrupts & core.enabledInterrupts;
    return anyIrq || core.pendingPendSV || core.pendingSystick || core.pendingSVCall;
  }
  setInterrupt(irq, high) {
    if (high) this.core.interruptsUpdated = true;
    this.core.pendingInterrupts = (this.core.pendingInterrupts & ~(1 << irq)) | (high << irq);
  }
}

class M33 {
  constructor(chip) {
    const core = (this.core = chip.core[0]), regs = (this.flags = core.regs);
    this.registers = regs.r;
    this.nvic = chip.ppb.coreState[0];
    this.lines = new Int32Array(2);
    regs.bits = new Uint32Array(regs.s.buffer);

    // The library would stack the floating-point registers as whole numbers, so it is shown their bits.
    const floats = regs.s;
    for (const name of ['exceptionEntry', 'exceptionReturn']) {
      const theirs = core[name];
      core[name] = (value) => {
        this.nvic.fpccr = 0; // no lazy stacking, which leaves the same frame
        regs.s = regs.bits;
        theirs.call(core, value);
        regs.s = floats;
        for (const word of [0, 1]) this.nvic.nvicPending[word] |= this.lines[word]; // a line still high asks again
      };
    }

    // It has the interrupts' priorities and SysTick at the wrong addresses.
    const { ppb } = chip, read = ppb.readUint32ViaCore, write = ppb.writeUint32ViaCore;
    const moved = (at) => (at >> 6 === 0xe400 >> 6 ? at + 0x100 : at >> 4 === 0xe01 ? at + 0x10 : at);
    ppb.readUint32ViaCore = (offset) => read.call(ppb, moved(offset), 0);
    ppb.writeUint32ViaCore = (offset, value) => write.call(ppb, moved(offset), value, 0);
    this.nvic.systickTimer.frequency = chip.clkSys;
  }
  get exception() { return this.flags.ipsr; }
  get interruptsOff() { return this.flags.primask !== 0; }
  get isInItBlock() { return this.flags.itState !== 0; }
  get anyPending() {
    const { nvicPending: pending, nvicEnabled: enabled, pendingPendSV, pendingSystick } = this.nvic;
    const anyIrq = pending[0] & enabled[0] || pending[1] & enabled[1];
    return anyIrq || pendingPendSV || pendingSystick || this.core.pendingSVCall;
  }
  setInterrupt(irq, high) {
    const word = irq >> 5, others = ~(1 << irq), pending = this.nvic.nvicPending;
    if (high) this.core.interruptsUpdated = true;
    this.lines[word] = (this.lines[word] & others) | (high << irq);
    pending[word] = (pending[word] & others) | (high << irq);
  }
}

const TYPES = {
  RP2040: {
    make: () => new (library('rp2040').RP2040)(),
    Processor: M0, hasThumb2: false, callCycles: 3, entryCycles: 0, hz: 125e6,
    addFlashRegisters: addSsi, clocks: 0x40008000, power: 0x40010000, core1Power: 1 << 16,
    watchdog: 0x40058000, watchdogHz: 2e6,
    ioBank: 0x40014000, pinEvents: 0xf0, pinIrq: 13, outputOverride: 8, enableOverride: 12, padAtReset: 0x56,
  },
  RP2350: {
    make: () => new (library('rp2350').RP2350)({ coreArch: 'arm' }),
    Processor: M33, hasThumb2: true, callCycles: 4, entryCycles: 12, hz: 150e6,
    addFlashRegisters: addQmi, clocks: 0x40010000, power: 0x40018000, core1Power: 1 << 24,
    watchdog: 0x400d8000, watchdogHz: 1e6,
    ioBank: 0x40028000, pinEvents: 0x230, pinIrq: 21, outputOverride: 12, enableOverride: 14, padAtReset: 0x116,
  },
};

function addClocks(chip, type) {
  const REFERENCE = 0x30, SYSTEM = 0x3c, PERIPHERAL = 0x48, SELECTED = 8;
  const theirs = chip.peripherals[type.clocks >>> 12];
  const source = (control, mask) => () => 1 << (clocks.readUint32(control) & mask);
  const clocks = new Registers(chip, type.clocks, {
    read: {
      [REFERENCE + SELECTED]: source(REFERENCE, 3),
      [SYSTEM + SELECTED]: source(SYSTEM, 1),
      [theirs.clk_fc0_status]: () => theirs.readUint32(theirs.clk_fc0_status),
    },
    // By its source: the system's clock, its PLL, and USB's PLL.
    write: { [PERIPHERAL]: (value) => (chip.clkPeri = [type.hz, type.hz, 48e6][(value >> 5) & 7] ?? 0) },
  });
  for (const slice of chip.pwm.channels) slice.timer.frequency = type.hz;
}

function build(type, flashOf) {
  const chip = type.make(), ignore = () => {};
  chip.clkSys = type.hz;
  chip.logger = { debug: ignore, info: ignore, warn: ignore, error: (name, text) => console.error(name, text) };
  const processor = (chip.processor = new type.Processor(chip));
  chip.setInterrupt = (irq, high) => processor.setInterrupt(irq, high);
  processor.core.fireSEV = () => (processor.core.eventRegistered = true);
  addClocks(chip, type);
  type.addFlashRegisters(chip, (chip.flashChip = flashOf(chip.flash)));
  chip.watchdog = chip.peripherals[type.watchdog >>> 12];
  chip.watchdog.timer.frequency = type.watchdogHz;

  // A soft reset restarts core 1, and waits for the zero that it then sends.
  const FORCE_OFF = 0x04;
  const switched = (now, before) => before & ~now & type.core1Power && chip.sio.sioCore[0].rxFIFO.push(0);
  new Registers(chip, type.power, { write: { [FORCE_OFF]: switched } });
  return chip;
}

module.exports = { TYPES, build };
