// The Cortex-M33 instructions in MicroPython's image that the library lacks, or gets wrong.
// Each function returns the cycles taken, or nothing to leave the instruction to the library.
const library = require('./library');
const thumb32 = library('cortex-m33/execute-thumb32');
const coprocessor = library('cortex-m33/coprocessor');
const fpu = library('cortex-m33/execute-fpu');

const FP_IN_USE = 1 << 2; // in CONTROL; an exception's frame then has room for the floating-point registers

function toNearestEven(x) {
  const nearest = Math.round(x);
  return nearest - x === 0.5 && nearest % 2 ? nearest - 1 : nearest;
}
const awayFromZero = (x) => Math.sign(x) * Math.round(Math.abs(x));
const clamped = (x, least, most) => Math.min(Math.max(Math.trunc(x), least), most);

// Moves go by `bits`, since a JavaScript number may not keep an integer that looks like a NaN.
function floatingPoint({ regs, chip }, first, second) {
  const { r, s, bits } = regs;
  const isDouble = second & 0x100, isLoad = first & 0x10, n = first & 0xf, t = second >> 12;
  const d = isDouble ? 2 * t : 2 * t + ((first >> 6) & 1), m = 2 * (second & 0xf) + ((second >> 5) & 1);
  const move = (core, single) => (isLoad ? (r[core] = bits[single]) : (bits[single] = r[core]));
  regs.control |= FP_IN_USE;
  if ((first & 0xffe0) === 0xec40) return move(t, m), move(n, m + 1), 1; // VMOV, two words
  if ((first & 0xffe0) === 0xee00 && second & 0x10) return move(t, 2 * n + ((second >> 7) & 1)), 1; // VMOV, one
  if ((first & 0xfe00) === 0xec00) { // VLDR, VSTR, VLDM, VSTM
    const isOne = (first & 0x120) === 0x100, base = n === 15 ? r[15] & ~3 : r[n];
    const moved = base + (first & 0x80 ? 4 : -4) * (second & 0xff);
    const start = first & 0x100 ? moved : base, words = isOne ? (isDouble ? 2 : 1) : second & 0xff;
    for (let at = 0; at < words; at++) {
      if (isLoad) bits[d + at] = chip.readUint32(start + 4 * at);
      else chip.writeUint32(start + 4 * at, bits[d + at]);
    }
    if (first & 0x20) r[n] = moved;
    return 1 + words;
  }
  if ((first & 0xefb0) !== 0xeeb0 || (second & 0x150) !== 0x40) return;
  const bit7 = second & 0x80;
  if (first & 0x1000) { // VRINTA, VRINTN, VRINTP, VRINTM
    if (n >> 2 !== 2) throw new Error(`the instruction ${first.toString(16)} ${second.toString(16)} is not emulated`);
    s[d] = [awayFromZero, toNearestEven, Math.ceil, Math.floor][n & 3](s[m]);
  } else if (n === 0 && !bit7) bits[d] = bits[m]; // VMOV
  else if (n === 6 || n === 7) s[d] = (bit7 ? Math.trunc : toNearestEven)(s[m]); // VRINTZ; VRINTR, VRINTX
  else if (n === 8) s[d] = bit7 ? bits[m] | 0 : bits[m]; // VCVT from an integer
  else if (n === 12) bits[d] = clamped(s[m], 0, 2 ** 32 - 1); // VCVT to one
  else if (n === 13) bits[d] = clamped(s[m], -(2 ** 31), 2 ** 31 - 1);
  else return;
  return 1;
}

// The SDK sets pins with the GPIO coprocessor's MCRR instructions. The library would pass over those, and over the
// arithmetic of the coprocessor for doubles (DCP), which stops the run here.
function gpioCoprocessor({ regs: { r }, chip }, first, second) {
  const number = (second >> 8) & 0xf, operation = (second >> 4) & 0xf;
  if (number === 7) return; // the boot ROM's checks
  if (number === 4 && first === 0xee10 && (second & 0xfff) === 0x430) return 1; // the SDK's start-up clears the DCP
  if (number !== 0 || (first & 0xfff0) !== 0xec40 || operation > 4) {
    throw new Error(`the coprocessor instruction ${first.toString(16)} ${second.toString(16)} is not emulated`);
  }
  const PUT = 0x00, SET = 0x08, CLEAR = 0x10, XOR = 0x18; // offsets from GPIO_OUT or GPIO_OE
  const register = second & 4 ? 0x30 : 0x10, low = r[second >> 12], high = r[first & 0xf];
  if (operation < 4) chip.sio.writeUint32(register + [PUT, XOR, SET, CLEAR][operation], low, 0);
  else if (low < 32) chip.sio.writeUint32(register + (high ? SET : CLEAR), 1 << low, 0);
  return 1;
}

// SMLAL and UMLAL, which the library rounds to 53 bits.
function longMultiplyAdd({ regs: { r } }, _address, first, second) {
  if ((first & 0xffd0) !== 0xfbc0 || second & 0xf0) return;
  const factor = (index) => BigInt(first & 0x20 ? r[index] : r[index] | 0);
  const low = second >> 12, high = (second >> 8) & 0xf;
  const sum = factor(first & 0xf) * factor(second & 0xf) + ((BigInt(r[high]) << 32n) | BigInt(r[low]));
  r[low] = Number(BigInt.asUintN(32, sum));
  r[high] = Number(BigInt.asUintN(32, sum >> 32n));
  return 2;
}

for (const [module, name, ours] of [
  [fpu, 'fpuExecute', floatingPoint],
  [coprocessor, 'coprocessorExecute', gpioCoprocessor],
  [thumb32, 'executeThumb32', longMultiplyAdd],
]) {
  const theirs = module[name];
  module[name] = (a, b, c, d) => ours(a, b, c, d) ?? theirs(a, b, c, d);
}
