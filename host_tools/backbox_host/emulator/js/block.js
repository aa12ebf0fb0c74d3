// Builds the JavaScript for one block of instructions. thumb16.js and thumb32.js say what each instruction does.
//
// The code sees the registers `r`, the flags `f`, and RAM and flash as arrays. It returns the cycles that it took,
// which are those of the library's interpreter. It stops short of anything else, such as a peripheral's register or
// the return from an exception, and leaves that instruction to the interpreter.

const RAM = 0x20000000, FLASH = 0x10000000, FLASH_BYTES = 0x400000;
const SP = 13, LR = 14, PC = 15;
const CONDITIONS = ['f.Z', 'f.C', 'f.N', 'f.V', 'f.C && !f.Z', 'f.N === f.V', 'f.N === f.V && !f.Z', 'true'];
const LOGIC = { and: 'a & b', bic: 'a & ~b', orr: 'a | b', orn: 'a | ~b', eor: 'a ^ b', mul: 'Math.imul(a, b)' };
const SHIFTS = ['<<', '>>>', '>>'];

const condition = (code) => (code & 1 ? `!(${CONDITIONS[code >> 1]})` : CONDITIONS[code >> 1]);
const signed = (value, bits) => (value << (32 - bits)) >> (32 - bits);
const reg = (number) => `r[${number}]`;

class Block {
  constructor(chip, type, start) {
    Object.assign(this, { chip, type, code: '', cycles: 0, isOver: false });
    this.pc = this.next = start; // of this instruction, and of the one to translate after it
    this.itState = this.nextItState = 0;
  }

  // Each method that ends an instruction returns the instruction's cycles.
  emit(code, cycles = 1) {
    this.code += `${code};\n`;
    return cycles;
  }

  // `c` counts the extra cycles of conditional instructions.
  exit(target, cycles) {
    return `{ r[15] = ${target}; return c + ${this.cycles + cycles}; }`;
  }

  get giveUp() {
    return `{ ${this.itState ? `f.itState = ${this.itState};` : ''} ${this.exit(this.pc, 0)} }`;
  }

  // Sets register `d`, unless it is null, to `value`. `carry` is the new carry flag, if it changes.
  result(d, value, setsFlags, carry) {
    const flags = setsFlags ? `f.N = x < 0; f.Z = x === 0; ${carry ? `f.C = ${carry}` : ''}` : '';
    return this.emit(`x = (${value}) | 0; ${d === null ? '' : `r[${d}] = x;`} ${flags}`);
  }

  operate(name, d, a, b, setsFlags, carry) {
    if (name === 'rsb') return this.operate('sub', d, b, a, setsFlags);
    this.emit(`a = ${a}; b = ${name === 'sbc' ? '~' : ''}(${b})`);
    if (LOGIC[name]) return this.result(d, LOGIC[name], setsFlags, carry);
    const carryIn = name === 'add' ? '' : '+ (f.C ? 1 : 0)';
    if (name === 'sub') this.result(d, 'a - b', setsFlags, 'a >>> 0 >= b >>> 0');
    else this.result(d, `a + b ${carryIn}`, setsFlags, `(a >>> 0) + (b >>> 0) ${carryIn} > 0xffffffff`);
    return this.emit(setsFlags ? `f.V = ((a ^ x) & (${name === 'sub' ? 'a ^ b' : 'b ^ x'})) < 0` : '');
  }

  // Register `m` shifted by 0 to 31 bits, and the carry out of that. `kind` is an index into SHIFTS.
  shifted(kind, m, bits) {
    this.emit(`s = r[${m}]`);
    const lastOut = kind ? `${bits} - 1` : `32 - ${bits}`;
    return [`s ${SHIFTS[kind]} ${bits} | 0`, bits === 0 ? null : `(s >> (${lastOut}) & 1) === 1`];
  }

  shiftByRegister(kind, d, n, m, setsFlags) {
    this.emit(`t = r[${m}] & 255; if (t > 31) ${this.giveUp}`);
    const [value, carry] = this.shifted(kind, n, 't');
    return this.result(d, value, setsFlags, `t ? ${carry} : f.C`);
  }

  // Leaves `t` as the offset in RAM of `bytes` at `address`, and is true if they are there and aligned to `size`.
  #isInRam(address, size, bytes = size) {
    this.emit(`a = (${address}) | 0; t = (a - ${RAM}) | 0`);
    return `t >>> 0 <= ${this.chip.sram.length - bytes} && (a & ${size - 1}) === 0`;
  }

  // Into `x`.
  read(address, size, isSigned) {
    const bits = 8 * size, isInRam = this.#isInRam(address, size);
    this.emit(`if (${isInRam}) x = ram${bits}[t >> ${size >> 1}];
      else if ((a & ${-FLASH_BYTES | (size - 1)}) === ${FLASH}) x = flash${bits}[(a - ${FLASH}) >> ${size >> 1}];
      else ${this.giveUp}`);
    if (isSigned) this.emit(`x = x << ${32 - bits} >> ${32 - bits}`);
  }

  transfer(isLoad, t, address, size, isSigned) {
    if (isLoad) return this.read(address, size, isSigned), this.emit(`r[${t}] = x`, 2);
    const isInRam = this.#isInRam(address, size);
    return this.emit(`if (${isInRam}) ram${8 * size}[t >> ${size >> 1}] = r[${t}]; else ${this.giveUp}`, 2);
  }

  literal(t, offset) {
    const address = ((this.pc + 4) & ~3) + offset;
    if (address >= RAM || address & 3) return this.transfer(true, t, address, 4);
    return this.emit(`r[${t}] = ${this.chip.readUint32(address) | 0}`, 2);
  }

  // The registers in `list`, from `offset` past register `n`, which then moves by `moved`.
  transferMany(isLoad, list, n, offset, moved, cycles) {
    const isInRam = this.#isInRam(`r[${n}] + ${offset}`, 4, 4 * list.length);
    const word = (at) => `ram32[(t >> 2) + ${at}]`;
    this.emit(`if (!(${isInRam})) ${this.giveUp}`);
    if (list.includes(PC)) this.emit(`x = ${word(list.length - 1)}; if (x < 0) ${this.giveUp}`);
    list.forEach((each, at) => this.emit(isLoad ? `r[${each}] = ${word(at)}` : `${word(at)} = r[${each}]`));
    if (moved) this.emit(`r[${n}] += ${moved}`);
    return list.includes(PC) ? this.jump('x & ~1', cycles) : cycles;
  }

  jump(target, cycles) {
    if (!this.itState) this.isOver = true;
    return this.emit(this.exit(target, cycles), cycles);
  }

  // The block goes on at the target of a branch that is always taken.
  branch(target, cycles) {
    if (this.itState) return this.jump(target, cycles);
    this.next = target;
    return cycles;
  }

  branchIf(test, target, cycles) {
    return this.emit(`if (${test}) ${this.exit(target, cycles)}`);
  }
}

const listed = (mask) => [...Array(16).keys()].filter((number) => mask & (1 << number));

module.exports = { Block, condition, listed, reg, signed, RAM, FLASH, SP, LR, PC };
