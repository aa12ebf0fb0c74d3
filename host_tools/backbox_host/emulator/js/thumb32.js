// As thumb16.js, for the common 32-bit instructions, whose halves are `first` and `second`.
// The groups are those of the ARMv8-M Architecture Reference Manual, C2.3.
const { condition, listed, reg, signed, LR, PC } = require('./block');
const { thumbExpandImm } = require('./library')('cortex-m33/execute-thumb32');

const OPERATIONS = {
  0: 'and', 1: 'bic', 2: 'orr', 3: 'orn', 4: 'eor', 8: 'add', 10: 'adc', 11: 'sbc', 13: 'sub', 14: 'rsb',
};

function branch(block, first, second) {
  const sign = (first >> 10) & 1, j1 = (second >> 13) & 1, j2 = (second >> 11) & 1, low = (second & 0x7ff) << 1;
  if (second & 0x1000) { // B, BL
    const offset = (sign << 24) | ((j1 ^ sign ^ 1) << 23) | ((j2 ^ sign ^ 1) << 22) | ((first & 0x3ff) << 12) | low;
    if (second & 0x4000) block.emit(`${reg(LR)} = ${block.next | 1}`);
    return block.branch(block.next + signed(offset, 25), second & 0x4000 ? block.type.callCycles : 3);
  }
  const code = (first >> 6) & 15, offset = (sign << 20) | (j2 << 19) | (j1 << 18) | ((first & 0x3f) << 12) | low;
  if (code < 14) return block.branchIf(condition(code), block.next + signed(offset, 21), 1);
}

// With PC as `d` it only compares, and with PC as `n` it moves.
function dataProcessing(block, first, { n, d }, [value, carry]) {
  const name = OPERATIONS[(first >> 5) & 15], setsFlags = first & 0x10;
  if (!name || (d === PC && !setsFlags) || (n === PC && !name.startsWith('or'))) return;
  return block.operate(name, d === PC ? null : d, n === PC ? 0 : reg(n), value, setsFlags, carry);
}

function plainImmediate(block, first, second, { n, d, twelve, five }) {
  const operation = (first >> 4) & 31, top = second & 31;
  if (operation === 4) return block.result(d, (n << 12) | twelve); // MOVW
  if (operation === 12) return block.result(d, `${reg(d)} & 0xffff | ${(n << 28) | (twelve << 16)}`); // MOVT
  if (n === PC) return;
  if (operation === 0 || operation === 10) return block.result(d, `${reg(n)} ${operation ? '-' : '+'} ${twelve}`);
  if (operation === 20 || operation === 28) { // SBFX, UBFX
    return block.result(d, `${reg(n)} << ${31 - top - five} ${operation === 20 ? '>>' : '>>>'} ${31 - top}`);
  }
  const mask = (-1 >>> (31 - top)) & (-1 << five);
  if (operation === 22) return block.result(d, `${reg(d)} & ${~mask} | ${reg(n)} << ${five} & ${mask}`); // BFI
}

function transferOne(block, first, second, { n, t, m }) {
  const isLoad = first & 0x10, size = 1 << ((first >> 5) & 3), isSigned = first & 0x100;
  if (n === PC) return isLoad && size === 4 && t !== PC && first & 0x80 ? block.literal(t, second & 0xfff) : undefined;
  if (size > 4 || (t === PC && !(isLoad && size === 4))) return;
  let offset = second & 0xfff, moved = 0;
  if (!(first & 0x80) && second & 0x800) {
    const step = (second & 0xff) * (second & 0x200 ? 1 : -1);
    [offset, moved] = [second & 0x400 ? step : 0, second & 0x100 ? step : 0];
  } else if (!(first & 0x80)) {
    offset = `(${reg(m)} << ${(second >> 4) & 3})`;
  }
  block.transfer(isLoad, t, `${reg(n)} + ${offset}`, size, isSigned);
  if (moved) block.emit(`${reg(n)} += ${moved}`);
  return t === PC ? block.jump('x & ~1', 2) : 2;
}

function transferMany(block, first, second, { n, t, d, m }) {
  const isLoad = first & 0x10, movesBase = first & 0x20, isUp = first & 0x80, isBefore = first & 0x100;
  if ((first & 0xfff0) === 0xe8d0 && (second & 0xffe0) === 0xf000) { // TBB, TBH
    const size = second & 0x10 ? 2 : 1;
    block.read(`${n === PC ? block.next : reg(n)} + (${reg(m)} << ${size - 1})`, size);
    return block.jump(`${block.next} + 2 * x`, 3);
  }
  if (n === PC) return;
  if (first & 0x40) { // LDRD, STRD
    const step = (second & 0xff) * (isUp ? 4 : -4);
    if (!isBefore && !movesBase) return; // the exclusive loads and stores
    return block.transferMany(isLoad, [t, d], n, isBefore ? step : 0, movesBase ? step : 0, 3);
  }
  const list = listed(second), step = list.length * (isUp ? 4 : -4);
  if (!isUp === !isBefore) return;
  return block.transferMany(isLoad, list, n, isUp ? 0 : step, movesBase ? step : 0, 1 + list.length);
}

function onRegisters(block, first, second, { n, t, d, m }) {
  const kind = (first >> 4) & 0x1f, variant = (second >> 4) & 15;
  if (kind < 6 && variant === 0) return block.shiftByRegister(kind >> 1, d, n, m, kind & 1);
  const extended = { 0: '<< 16 >> 16', 1: '& 0xffff', 4: '<< 24 >> 24', 5: '& 0xff' }[kind];
  if (extended && variant === 8) return block.result(d, `${n === PC ? 0 : reg(n)} + (${reg(m)} ${extended})`);
  if (kind === 0x10 && variant < 2) { // MUL, MLA, MLS
    return block.result(d, `${t === PC ? 0 : reg(t)} ${variant ? '-' : '+'} Math.imul(${reg(n)}, ${reg(m)})`), 2;
  }
  if (kind === 0x19) return block.result(d, `${reg(n)} / ${reg(m)}`), 12; // SDIV; a division by zero gives 0
  if (kind === 0x1b) return block.result(d, `(${reg(n)} >>> 0) / (${reg(m)} >>> 0)`), 12; // UDIV
}

module.exports = function thumb32(block, first, second) {
  const isBranch = first >> 11 === 0x1e && second & 0x8000;
  if (!block.type.hasThumb2) return isBranch && (second & 0x5000) === 0x5000 ? branch(block, first, second) : undefined;
  if (isBranch) return branch(block, first, second);
  const twelve = ((first & 0x400) << 1) | ((second >> 4) & 0x700) | (second & 0xff);
  const five = ((second >> 10) & 0x1c) | ((second >> 6) & 3);
  const fields = { n: first & 15, t: second >> 12, d: (second >> 8) & 15, m: second & 15, twelve, five };
  switch (first >> 9) {
    case 0xe8 >> 1: return transferMany(block, first, second, fields);
    case 0xea >> 1: {
      const kind = (second >> 4) & 3;
      if (kind === 3 || (kind && !five) || fields.m === PC) return; // rotations, and shifts by 32
      return dataProcessing(block, first, fields, block.shifted(kind, fields.m, five));
    }
    case 0xf0 >> 1: case 0xf4 >> 1: {
      const value = thumbExpandImm(twelve) | 0;
      return dataProcessing(block, first, fields, [value, twelve >> 10 ? `${value < 0}` : null]);
    }
    case 0xf2 >> 1: case 0xf6 >> 1: return plainImmediate(block, first, second, fields);
    case 0xf8 >> 1: return transferOne(block, first, second, fields);
    case 0xfa >> 1: return onRegisters(block, first, second, fields);
  }
};
