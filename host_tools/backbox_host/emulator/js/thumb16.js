// Adds a 16-bit instruction to a block and returns its cycles, or returns nothing to leave it to the interpreter.
// The groups are those of the ARMv8-M Architecture Reference Manual, C2.2.
const { condition, listed, reg, signed, SP, LR, PC } = require('./block');

function dataProcessing(block, operation, d, m, setsFlags) {
  const name = { 0: 'and', 1: 'eor', 5: 'adc', 6: 'sbc', 12: 'orr', 13: 'mul', 14: 'bic' }[operation];
  const comparison = { 8: 'and', 10: 'sub', 11: 'add' }[operation];
  if (name) return block.operate(name, d, reg(d), reg(m), setsFlags);
  if (comparison) return block.operate(comparison, null, reg(d), reg(m), true);
  if (operation <= 4) return block.shiftByRegister(operation - 2, d, d, m, setsFlags);
  if (operation === 9) return block.operate('sub', d, 0, reg(m), setsFlags);
  if (operation === 15) return block.result(d, `~${reg(m)}`, setsFlags);
}

function highRegisters(block, op) {
  const d = ((op >> 4) & 8) | (op & 7), m = (op >> 3) & 15, operation = (op >> 8) & 3;
  if (m === PC || (d === PC && operation !== 2)) return;
  if (operation === 0) return block.result(d, `${reg(d)} + ${reg(m)}`);
  if (operation === 1) return block.operate('sub', null, reg(d), reg(m), true);
  if (operation === 2 && d !== PC) return block.result(d, d === SP ? `${reg(m)} & ~3` : reg(m));
  if (operation === 3 && op & 7) return;
  block.emit(`x = ${reg(m)}; if (x < 0) ${block.giveUp}`); // MOV PC, BX, BLX
  if (operation === 3 && op & 0x80) block.emit(`${reg(LR)} = ${block.next | 1}`);
  return block.jump('x & ~1', 2);
}

function miscellaneous(block, op) {
  const d = op & 7, m = reg((op >> 3) & 7), low = listed(op & 0xff), hasLink = op & 0x100;
  if (op >> 8 === 0xb0) return block.result(SP, `${reg(SP)} + ${(op & 0x7f) * (op & 0x80 ? -4 : 4)}`);
  if (op >> 8 === 0xb2) {
    return block.result(d, [`${m} << 16 >> 16`, `${m} << 24 >> 24`, `${m} & 0xffff`, `${m} & 0xff`][(op >> 6) & 3]);
  }
  if (op >> 9 === 0xb4 >> 1) { // PUSH
    const list = hasLink ? [...low, LR] : low;
    return block.transferMany(false, list, SP, -4 * list.length, -4 * list.length, 1 + low.length);
  }
  if (op >> 9 === 0xbc >> 1) { // POP
    const list = hasLink ? [...low, PC] : low;
    return block.transferMany(true, list, SP, 0, 4 * list.length, low.length + (hasLink ? 3 : 1));
  }
  if (op === 0xbf00) return 1; // NOP
  if (!block.type.hasThumb2) return;
  if ((op & 0xf500) === 0xb100) { // CBZ, CBNZ
    const target = block.pc + 4 + (((op >> 3) & 0x40) | ((op >> 2) & 0x3e));
    return block.branchIf(`${reg(d)} ${op & 0x800 ? '!==' : '==='} 0`, target, 2);
  }
  if (op >> 8 === 0xbf && op & 0xf) return (block.nextItState = op & 0xff), 1; // IT
}

module.exports = function thumb16(block, op) {
  const d = op & 7, n = (op >> 3) & 7, m = (op >> 6) & 7, high = (op >> 8) & 7;
  const five = (op >> 6) & 31, byte = op & 0xff, isLoad = op & 0x800, setsFlags = !block.itState;
  switch (op >> 11) {
    case 0: case 1: case 2: { // LSL, LSR, ASR
      if (op >> 11 && !five) return; // by 32
      const [value, carry] = block.shifted(op >> 11, n, five);
      return block.result(d, value, setsFlags, carry);
    }
    case 3: return block.operate(op & 0x200 ? 'sub' : 'add', d, reg(n), op & 0x400 ? m : reg(m), setsFlags);
    case 4: return block.result(high, byte, setsFlags);
    case 5: return block.operate('sub', null, reg(high), byte, true);
    case 6: return block.operate('add', high, reg(high), byte, setsFlags);
    case 7: return block.operate('sub', high, reg(high), byte, setsFlags);
    case 8: return op & 0x400 ? highRegisters(block, op) : dataProcessing(block, (op >> 6) & 15, d, n, setsFlags);
    case 9: return block.literal(high, 4 * byte);
    case 10: case 11: { // STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH
      const kind = (op >> 9) & 7;
      return block.transfer(kind >= 3, d, `${reg(n)} + ${reg(m)}`, [4, 2, 1, 1, 4, 2, 1, 2][kind], (kind & 3) === 3);
    }
    case 12: case 13: return block.transfer(isLoad, d, `${reg(n)} + ${4 * five}`, 4);
    case 14: case 15: return block.transfer(isLoad, d, `${reg(n)} + ${five}`, 1);
    case 16: case 17: return block.transfer(isLoad, d, `${reg(n)} + ${2 * five}`, 2);
    case 18: case 19: return block.transfer(isLoad, high, `${reg(SP)} + ${4 * byte}`, 4);
    case 20: return block.result(high, ((block.pc + 4) & ~3) + 4 * byte); // ADR
    case 21: return block.result(high, `${reg(SP)} + ${4 * byte}`);
    case 22: case 23: return miscellaneous(block, op);
    case 24: case 25: { // STM, LDM
      const list = listed(byte);
      return block.transferMany(isLoad, list, high, 0, list.includes(high) ? 0 : 4 * list.length, 1 + list.length);
    }
    case 26: case 27:
      if (op >> 9 === 0xde >> 1) return; // UDF, SVC
      return block.branchIf(condition((op >> 8) & 15), block.pc + 4 + 2 * signed(byte, 8), 2);
    case 28: return block.branch(block.pc + 4 + 2 * signed(op, 11), 2);
  }
};
