// Runs each PIO state machine only when its next instruction is due. The library would step all of them every cycle.
const { RPPIO, StateMachine, WaitType } = require('./library')('peripherals/pio');

const checkWait = StateMachine.prototype.checkWait;
StateMachine.prototype.checkWait = function () {
  if (!this.waiting) return;
  checkWait.call(this);
  if (!this.waiting && this.due === Infinity && this.enabled) this.rp2040.stateMachines.resume(this, 1);
};

const writeUint32 = RPPIO.prototype.writeUint32;
RPPIO.prototype.writeUint32 = function (offset, value) {
  writeUint32.call(this, offset, value);
  this.rp2040.stateMachines.written(this);
};

RPPIO.prototype.checkChangedPins = function () {
  let changed = (this.oldPinDirections ^ this.pinDirections) | (this.oldPinValues ^ this.pinValues);
  this.oldPinDirections = this.pinDirections;
  this.oldPinValues = this.pinValues;
  for (; changed; changed &= changed - 1) {
    this.rp2040.gpio[31 - Math.clz32(changed & -changed) + this.gpiobase].checkForUpdates();
  }
};

const period = (machine) => (machine.clockDiv || 0x1000000) / 256;

// A `jmp x--` or `jmp y--` to itself changes nothing until it ends, so a long one becomes a delay before its last turn.
const JMP_X_DOWN = 0x40, JMP_Y_DOWN = 0x80, WITHOUT_DELAY = 0xe0ff, MANY_TURNS = 16;
function skipCountdown(machine) {
  if (machine.nextPC !== machine.pc) return;
  const jump = (machine.pio.instructions[machine.pc] & WITHOUT_DELAY) - machine.pc;
  const counter = jump === JMP_X_DOWN ? 'x' : jump === JMP_Y_DOWN ? 'y' : null;
  if (!counter || machine[counter] < MANY_TURNS) return;
  machine.remainingDelay += machine[counter] * (1 + machine.remainingDelay);
  machine[counter] = 0;
}

// Times are in the system clock's cycles, and may have fractions. `time.now` is the present.
module.exports = class StateMachines {
  constructor(chip, time) {
    this.time = time;
    this.all = chip.pio.flatMap((pio) => pio.machines);
    for (const machine of this.all) Object.assign(machine, { due: Infinity, lastTick: 0, firstDue: 0 });
    this.enabled = [];
    this.due = Infinity;
    this.anyWaitsForPin = false;
  }

  // From the next tick of its clock. A stalled instruction takes that tick to finish.
  resume(machine, stalledTicks) {
    const ticks = Math.floor((this.time.now - machine.lastTick) / period(machine)) + 1;
    machine.due = machine.lastTick + (ticks + stalledTicks + machine.remainingDelay) * period(machine);
    machine.remainingDelay = 0;
    if (machine.due < this.due) this.due = machine.due;
  }

  written(pio) {
    for (const machine of pio.machines) {
      if (!machine.enabled || machine.waiting) {
        machine.due = Infinity;
      } else if (machine.due === Infinity) {
        machine.lastTick = this.time.now;
        this.resume(machine, 0);
        machine.firstDue = machine.due;
      }
      if (machine.enabled !== this.enabled.includes(machine)) this.enabled = this.all.filter((each) => each.enabled);
    }
    pio.checkChangedPins();
  }

  runDue() {
    const { enabled, due } = this;
    for (let at = 0; at < enabled.length; at++) {
      const machine = enabled[at];
      if (machine.due > due) continue;
      machine.curClockPhase = machine.clockDiv - 256; // so that this step is a tick of its clock
      machine.step();
      skipCountdown(machine);
      machine.lastTick = due;
      machine.due = machine.waiting ? Infinity : due + (1 + machine.remainingDelay) * period(machine);
      machine.remainingDelay = 0;
      if (machine.waitType === WaitType.Pin) this.anyWaitsForPin = true;
      machine.pio.checkChangedPins();
    }
    let next = Infinity;
    for (let at = 0; at < enabled.length; at++) if (enabled[at].due < next) next = enabled[at].due;
    this.due = next;
  }
};
