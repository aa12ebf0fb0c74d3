// One chip in time: it runs the core, the state machines and the alarms in order, and notes what Python must hear of.
const { TYPES, build } = require('./chips');
const { FlashChip } = require('./flash');
const { PinBank } = require('./pins');
const Snapshot = require('./snapshot');
const StateMachines = require('./state_machines');
const { MOST_CYCLES, Translator } = require('./translator');
const UsbHost = require('./usb');

const UART_FUNCTION = 2;
const ROUNDING_NS = 1e-3;

// Times are in cycles since power-on. `now` trails `cycles`, the core's time, while the peripherals catch up.
module.exports = class Board {
  #atPowerOn;

  // `listeners` has the numbers by which Python knows its functions: reset, usb and flash now, and more later.
  constructor(mcu, listeners, isTranslated) {
    const type = (this.type = TYPES[mcu]);
    Object.assign(this, { listeners, isTranslated, cyclesPerUs: type.hz / 1e6, cycles: 0, time: { now: 0 } });
    Object.assign(this, { events: [], mustStop: false, isResetDue: false, alarms: [], following: null, uartPins: [] });
    Object.assign(this, { stalledUntil: 0, stallUs: { erase: 0, program: 0 }, cyclesIn: new Float64Array(128) });
    const chip = (this.chip = build(type, (bytes) => new FlashChip(bytes, this.#flashWritten.bind(this))));
    chip.stateMachines = new StateMachines(chip, this.time);
    chip.usbHost = new UsbHost(chip.usbCtrl, (bytes) => this.note(listeners.usb, Buffer.from(bytes).toString('hex')));
    chip.watchdog.onWatchdogTrigger = () => (this.isResetDue = true);
    this.bank = new PinBank(chip, type);
    this.translator = new Translator(chip, type);
    this.#listenToPeripherals();
    const outlastAReset = [chip.sram, chip.flash, chip.watchdog.scratchData].map((array) => array.buffer);
    this.#atPowerOn = new Snapshot(chip, [...outlastAReset, this.bank, chip.gpio, this.time]);
  }

  get nowUs() {
    return this.time.now / this.cyclesPerUs;
  }

  // Python hears of it when the run is over.
  note(listener, ...values) {
    this.events.push([this.nowUs, listener, ...values]);
  }

  // The run ends with this instruction, so that Python can answer.
  ask(listener, ...values) {
    this.note(listener, ...values);
    this.mustStop = true;
  }

  takeEvents() {
    this.mustStop = false;
    return this.events.splice(0);
  }

  at(timeUs, listener) {
    const { alarms } = this, due = Math.max(timeUs * this.cyclesPerUs, this.time.now);
    let at = alarms.length; // the soonest is last
    while (at && alarms[at - 1].due <= due) at--;
    alarms.splice(at, 0, { due, listener });
  }

  #listenToPeripherals() {
    const { chip, listeners } = this, convert = chip.adc.onADCRead;
    chip.adc.onADCRead = (channel) => {
      if (listeners.adc) this.ask(listeners.adc, channel);
      convert(channel);
    };
    chip.i2c.forEach((i2c, number) => {
      for (const step of ['onConnect', 'onWriteByte', 'onReadByte']) {
        const unanswered = i2c[step];
        i2c[step] = (value) => {
          const listener = listeners[`i2c${number}`], hz = this.type.hz / (i2c.sclLowPeriod + i2c.sclHighPeriod);
          return listener ? this.ask(listener, step, value, hz) : unanswered();
        };
      }
      i2c.onStop = () => {
        if (listeners[`i2c${number}_stop`]) this.note(listeners[`i2c${number}_stop`]);
        i2c.completeStop();
      };
    });
    chip.uart.forEach((uart, number) => {
      uart.onByte = (byte) => {
        const listener = listeners[`uart${number}`], pin = chip.gpio[this.uartPins[number]];
        if (!listener) return;
        const isOnPin = uart.enabled && uart.txEnabled && pin.functionSelect === UART_FUNCTION;
        this.note(listener, byte, isOnPin, uart.baudRate, uart.wordLength);
      };
    });
  }

  #flashWritten(offset, length, isErase) {
    const bytes = Buffer.from(this.chip.flash.subarray(offset, offset + length));
    this.note(this.listeners.flash, offset, bytes.toString('hex'));
    this.stalledUntil = this.cycles + Math.ceil(this.stallUs[isErase ? 'erase' : 'program'] * this.cyclesPerUs);
  }

  #reset() {
    const { chip } = this, { reason } = chip.watchdog, nanos = chip.clock.nanos;
    this.#atPowerOn.restore();
    chip.watchdog.reason = reason;
    chip.clock.nanosCounter = nanos;
    this.isResetDue = false;
    this.stalledUntil = 0;
    this.bank.reset();
    this.note(this.listeners.reset);
  }

  // The next alarm of Python's or of a peripheral's.
  #alarmDue() {
    const { alarms } = this, theirs = this.chip.clock.nextAlarm;
    const due = theirs ? (theirs.nanos * this.cyclesPerUs) / 1000 : Infinity;
    return alarms.length ? Math.min(due, alarms[alarms.length - 1].due) : due;
  }

  // Lets everything but the core run to `until`. A sleeping core's time stops early at what may concern it.
  #catchUp(until, isAsleep) {
    const { alarms, time, chip: { clock, stateMachines, processor: { core } } } = this;
    for (;;) {
      const alarmDue = this.#alarmDue(), due = Math.min(alarmDue, stateMachines.due);
      time.now = Math.max(time.now, Math.min(due, until));
      const nanos = Math.max(clock.nanosCounter, (time.now * 1000) / this.cyclesPerUs);
      clock.nanosCounter = nanos;
      if (due > until) break;
      if (due < alarmDue) stateMachines.runDue();
      else if (alarms.length && alarms[alarms.length - 1].due === due) this.ask(alarms.pop().listener);
      else clock.tick(ROUNDING_NS);
      if (isAsleep && (this.mustStop || this.isResetDue || (core.waiting && core.interruptsUpdated))) {
        until = Math.min(until, Math.ceil(time.now));
      }
    }
    this.cycles = until;
  }

  // An alarm interrupts at the exact instruction. A state machine's interrupt may wait for the end of a block.
  #execute(end) {
    const { cycles, following, chip: { processor, stateMachines } } = this, { core } = processor;
    if (core.interruptsUpdated) {
      if (processor.anyPending && core.checkForInterrupts()) return this.type.entryCycles;
      core.interruptsUpdated = false;
    }
    if (following && cycles < following.until) {
      const { registers, exception, interruptsOff } = processor;
      this.note(following.listener, registers[15] & ~1, exception, interruptsOff);
    } else if (this.isTranslated && !processor.isInItBlock) {
      const room = Math.min(end, this.#alarmDue()) - MOST_CYCLES - cycles;
      const taken = room > 0 ? this.translator.run(Math.min(room, stateMachines.due - cycles, 1e6) | 0) : 0;
      if (taken) return taken;
    }
    const taken = core.executeInstruction();
    if (core.waiting) core.interruptsUpdated = true; // what is pending already wakes it
    return taken;
  }

  run(untilUs) {
    const end = Math.ceil(untilUs * this.cyclesPerUs), { processor } = this.chip, { core } = processor;
    this.#catchUp(this.cycles, false);
    while (this.cycles < end && !this.mustStop) {
      if (this.isResetDue) this.#reset();
      if (core.waiting && core.interruptsUpdated) core.waiting = !(core.interruptsUpdated = !!processor.anyPending);
      const start = this.cycles, { exception } = processor;
      if (start < this.stalledUntil) this.#catchUp(Math.min(end, this.stalledUntil), true);
      else if (core.waiting) this.#catchUp(end, true);
      else this.#catchUp(start + this.#execute(end), false);
      this.cyclesIn[exception] += this.cycles - start;
    }
  }
};
