// The target's side of each I2C block, which the library lacks. Python is the controller, a byte at a time.
const { RPI2C } = require('./library')('peripherals/i2c');

const DATA = 0x10, INTERRUPT_MASK = 0x30;
const CONTROLLER = 1, NO_TARGET = 1 << 6, HOLD_WHEN_FULL = 1 << 9; // of the control register
const RX_FULL = 1 << 2, READ_REQUEST = 1 << 5, TX_ABORT = 1 << 6, RX_DONE = 1 << 7, STOP = 1 << 9, START = 1 << 10;
const I2C_FUNCTION = 3;
const HELD = -1;

const isTarget = (i2c) => i2c.enable & 1 && !(i2c.control & (CONTROLLER | NO_TARGET));

const { readUint32, writeUint32 } = RPI2C.prototype;
RPI2C.prototype.readUint32 = function (offset) {
  const value = readUint32.call(this, offset);
  if (offset === DATA && isTarget(this) && this.rxFIFO.itemCount > this.rxThreshold) this.setInterrupts(RX_FULL);
  return value;
};
RPI2C.prototype.writeUint32 = function (offset, value) {
  if (offset === INTERRUPT_MASK && !(this.control & CONTROLLER)) {
    this.intEnable = value;
    this.checkInterrupts();
  } else if (offset !== DATA || !isTarget(this)) writeUint32.call(this, offset, value);
  else if (!(this.intRaw & TX_ABORT) && !this.txFIFO.full) this.txFIFO.push(value & 0xff);
};

// Each step returns HELD while the target holds the clock low. Otherwise `read` returns a byte, and the rest whether
// the target acknowledges.
const STEPS = {
  start(i2c, address) {
    i2c.setInterrupts(START);
    i2c.hasRead = i2c.isAsking = false;
    return +(i2c.isAddressed = address === i2c.slaveAddress);
  },
  write(i2c, byte) {
    if (i2c.rxFIFO.full && i2c.control & HOLD_WHEN_FULL) return HELD;
    i2c.pushRX(byte);
    return 1;
  },
  read(i2c) {
    if (!i2c.hasRead && !i2c.txFIFO.empty) i2c.abort(0); // which throws away what was left over from the last read
    i2c.hasRead = true;
    const isEmpty = i2c.txFIFO.empty;
    if (isEmpty && !i2c.isAsking) i2c.setInterrupts(READ_REQUEST);
    i2c.isAsking = isEmpty;
    return isEmpty ? HELD : i2c.txFIFO.pull();
  },
  stop(i2c) {
    i2c.setInterrupts(i2c.hasRead ? RX_DONE | STOP : STOP);
    i2c.isAddressed = false;
    return 1;
  },
};

module.exports = function targetStep(chip, [sda, scl], step, value) {
  const i2c = chip.i2c[(sda >> 1) & 1];
  const isOnBus = isTarget(i2c) && [sda, scl].every((pin) => chip.gpio[pin].functionSelect === I2C_FUNCTION);
  if (isOnBus && (step === 'start' || i2c.isAddressed)) return STEPS[step](i2c, value);
  return step === 'read' ? 0xff : 0;
};
