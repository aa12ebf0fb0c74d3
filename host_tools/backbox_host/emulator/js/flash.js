// The flash chip's commands, and each chip's registers for sending them. The library can only read its flash.
const { Registers } = require('./registers');

const PROGRAM = 0x02;
const ERASED_BYTES = { 0x20: 4096, 0xd8: 65536 };

// It answers every command with zeros, so it is never busy. `written(offset, length, isErase)` may stall the core.
class FlashChip {
  constructor(bytes, written) {
    this.bytes = bytes;
    this.written = written;
    this.command = null;
    this.unread = 0;
  }

  select(isSelected) {
    if (isSelected) return void (this.command ??= []);
    const [code, high, middle, low, ...data] = this.command ?? [];
    const offset = (high << 16) | (middle << 8) | low, erased = ERASED_BYTES[code];
    this.command = null;
    if (code === PROGRAM) {
      const page = offset & ~0xff;
      data.forEach((byte, at) => (this.bytes[page | ((offset + at) & 0xff)] &= byte));
      this.written(page, 256, false);
    } else if (erased) {
      this.bytes.fill(0xff, offset & -erased, (offset & -erased) + erased);
      this.written(offset & -erased, erased, true);
    }
  }

  send(byte, isAnswered) {
    this.command?.push(byte & 0xff);
    if (isAnswered) this.unread++;
  }

  receive() {
    if (this.unread) this.unread--;
    return 0;
  }
}

// The RP2040's SSI. Its chip select is forced by an override in IO_QSPI.
function addSsi(chip, flash) {
  const ENABLE = 0x08, RX_LEVEL = 0x24, STATUS = 0x28, DATA = 0x60, SELECT_CONTROL = 0x0c;
  const TX_EMPTY = 0b110, RX_NOT_EMPTY = 0b1000, FORCED_LOW = 2;
  new Registers(chip, 0x18000000, {
    read: {
      [RX_LEVEL]: () => flash.unread,
      [STATUS]: () => TX_EMPTY | (flash.unread ? RX_NOT_EMPTY : 0),
      [DATA]: () => flash.receive(),
    },
    write: { [DATA]: (value) => flash.send(value, true), [ENABLE]: () => (flash.unread = 0) },
  });
  new Registers(chip, 0x40018000, {
    write: { [SELECT_CONTROL]: (value) => flash.select(((value >> 8) & 3) === FORCED_LOW) },
  });
}

// The RP2350's QMI, in its direct mode.
function addQmi(chip, flash) {
  const CONTROL = 0x00, TX = 0x04, RX = 0x08;
  const ENABLE = 1 << 0, SELECT = 1 << 2, TX_EMPTY = 1 << 11, RX_EMPTY = 1 << 16, STATUS_BITS = 0x1f7c02;
  const TWO_BYTES = 1 << 18, NO_ANSWER = 1 << 20;
  const status = () => TX_EMPTY | (flash.unread ? Math.min(flash.unread, 4) << 18 : RX_EMPTY);
  // IO_QSPI, where all ones would tell the boot ROM to give up each write. MicroPython waits for the select to rise.
  const SELECT_STATUS = 0x18, IS_HIGH = 1 << 9;
  new Registers(chip, 0x40030000, { read: { [SELECT_STATUS]: () => IS_HIGH } });
  const sendWaiting = () => {
    for (const value of qmi.readUint32(CONTROL) & ENABLE ? qmi.waiting.splice(0) : []) {
      flash.send(value, !(value & NO_ANSWER));
      if (value & TWO_BYTES) flash.send(value >> 8, false);
    }
  };
  const qmi = new Registers(chip, 0x400d0000, {
    read: { [CONTROL]: (stored) => (stored & ~STATUS_BITS) | status(), [RX]: () => flash.receive() },
    write: {
      [CONTROL]: (value) => (flash.select(value & SELECT), sendWaiting()),
      [TX]: (value) => (qmi.waiting.push(value), sendWaiting()),
    },
  });
  qmi.waiting = [];
}

module.exports = { FlashChip, addSsi, addQmi };
