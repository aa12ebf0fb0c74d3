// Turns the code that runs often into JavaScript functions, which are many times as fast as the library's interpreter.
const { Block, condition, RAM, FLASH } = require('./block');
const thumb16 = require('./thumb16');
const thumb32 = require('./thumb32');

const HOT = 200; // visits
const ENOUGH_CYCLES = 50;
const MOST_CYCLES = ENOUGH_CYCLES + 20; // of any block
const STALE = -1;
const ROM_BYTES = 0x8000, IMAGE_BYTES = 0xa0000; // no code is in the filesystem's part of flash

class Translator {
  // A snapshot keeps the visits and not the blocks, which depend on the code alone. So a run repeats exactly.
  #blocks;

  constructor(chip, type) {
    const { sram, flash, processor } = chip;
    Object.assign(this, { chip, type });
    this.visits = new Uint8Array((ROM_BYTES + IMAGE_BYTES + sram.length) / 2);
    this.#blocks = new Array(this.visits.length).fill(null);
    this.names = {
      r: new Int32Array(processor.registers.buffer), f: processor.flags,
      ram8: sram, ram16: new Uint16Array(sram.buffer), ram32: new Int32Array(sram.buffer),
      flash8: flash, flash16: new Uint16Array(flash.buffer), flash32: new Int32Array(flash.buffer),
    };
  }

  #slot(pc) {
    if (pc >= RAM) return pc < RAM + this.chip.sram.length ? (pc - RAM + ROM_BYTES + IMAGE_BYTES) >> 1 : -1;
    if (pc >= FLASH) return pc < FLASH + IMAGE_BYTES ? (pc - FLASH + ROM_BYTES) >> 1 : -1;
    return pc >= 0 && pc < ROM_BYTES ? pc >> 1 : -1;
  }

  // Runs blocks until `enough` cycles have passed, or the next instruction is the interpreter's. Returns the cycles.
  run(enough) {
    const { visits, names: { r } } = this, blocks = this.#blocks;
    let cycles = 0;
    do {
      const pc = r[15] & ~1, slot = this.#slot(pc);
      if (slot < 0) break;
      if (visits[slot] < HOT) {
        visits[slot]++;
        break;
      }
      const block = blocks[slot];
      let taken = block === null ? STALE : block();
      if (taken === STALE) taken = (blocks[slot] = this.#translate(pc))();
      cycles += taken;
      if (taken === 0 || this.chip.processor.isInItBlock) break;
    } while (cycles < enough);
    return cycles;
  }

  #translate(start) {
    const block = new Block(this.chip, this.type, start), seen = new Set(), checks = [];
    const fetch = () => {
      const address = block.next, half = this.chip.readUint16(address);
      if (address >= RAM) checks.push(`ram16[${(address - RAM) >> 1}] !== ${half}`); // the heap's code comes and goes
      block.next += 2;
      return half;
    };
    while (!block.isOver) {
      const pc = (block.pc = block.next), it = (block.itState = block.nextItState), before = block.code;
      if (block.cycles >= ENOUGH_CYCLES || seen.has(pc) || this.#slot(pc) < 0) break;
      seen.add(pc);
      block.nextItState = it & 7 ? (it & 0xe0) | ((it << 1) & 0x1f) : 0;
      if (it) block.emit(`if (${condition(it >> 4)}) {`);
      const first = fetch();
      const cycles = first >= 0xe800 ? thumb32(block, first, fetch()) : thumb16(block, first);
      if (cycles === undefined) {
        block.code = before;
        break;
      }
      if (it) block.emit(`c += ${cycles - 1}; }`);
      block.cycles += it ? 1 : cycles;
    }
    const source = `const { ${Object.keys(this.names)} } = names; return (function () {
      if (${checks.join(' || ') || false}) return ${STALE};
      let a = 0, b = 0, c = 0, s = 0, t = 0, x = 0;
      ${block.code} ${block.giveUp} })`;
    return new Function('names', source)(this.names);
  }
}

module.exports = { Translator, MOST_CYCLES };
