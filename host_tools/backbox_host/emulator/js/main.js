// Serves emulator/node.py. Each line in is [lineage, commands], and each line out is [now, events, result, error].
const fs = require('fs');
const Board = require('./board');
const Hub75 = require('./hub75');
const targetStep = require('./i2c_target');
const { UNDRIVEN } = require('./pins');
const Snapshot = require('./snapshot');
const { InputChain, OutputChain, Watcher } = require('./wiring');

let board;
const pins = (numbers) => numbers.map((number) => board.chip.gpio[number]);

const COMMANDS = {
  power_on: (...settings) => void (board = new Board(...settings)),
  load_flash: (offset, data) => board.chip.flash.set(Buffer.from(data, 'base64'), offset),
  run: (untilUs) => board.run(untilUs),
  at: (timeUs, listener) => board.at(timeUs, listener),
  listen: (name, listener) => (board.listeners[name] = listener),

  drive: (pin, high) => board.chip.gpio[pin].drive(high === null ? UNDRIVEN : +high),
  watch: (pin, undriven, mustAnswer, listener) =>
    new Watcher(board.chip.gpio[pin], undriven, (high) => board[mustAnswer ? 'ask' : 'note'](listener, high)),
  jumper: (...numbers) => {
    const [one, other] = pins(numbers);
    [one.jumperedTo, other.jumperedTo] = [other, one];
    one.checkForUpdates();
  },
  input_chain: (numbers, bits, stepped) => (board.inputChain = new InputChain(pins(numbers), bits, stepped)),
  chain_input: (bus, number, high) => (board.inputChain.levels[bus][number] = +high),
  output_chain: (numbers, bits, listener) => new OutputChain(pins(numbers), bits, (text) => board.note(listener, text)),
  hub75: (numbers, listener) => (board.hub75 = new Hub75(pins(numbers), board, board.note.bind(board, listener))),
  hub75_latched: () => Buffer.from(board.hub75.latched).toString('hex'),

  usb_send: (data) => board.chip.usbHost.send(Buffer.from(data, 'hex')),
  usb_stop_reading: () => (board.chip.usbHost.isReading = false),
  i2c: (number, step, value) => board.chip.i2c[number][step](value),
  i2c_target: (...step) => targetStep(board.chip, ...step),
  uart_pin: (number, pin) => (board.uartPins[number] = pin),
  adc: (channel, value) => (board.chip.adc.channelValues[channel] = value),
  stall_flash: (erase, program) => (board.stallUs = { erase, program }),

  read_word: (address) => board.chip.readUint32(address) >>> 0,
  write_word: (address, value) => board.chip.writeUint32(address, value >>> 0),
  read_memory: (address, length) =>
    Buffer.from(Array.from({ length }, (_, at) => board.chip.readUint8(address + at))).toString('hex'),
  state_machine_start: (number) => board.chip.stateMachines.all[number].firstDue / board.cyclesPerUs,
  time_in: (exception) => board.cyclesIn[exception] / board.cyclesPerUs,
  follow: (untilUs, listener) => (board.following = { until: untilUs * board.cyclesPerUs, listener }),
};

// The lineage names the Python process that speaks, after those that it was forked from. Each finds the chip as it
// left it, or as its parent did.
const forks = [];
function turnTo(lineage) {
  while (forks.length && forks.at(-1).process !== lineage[forks.length]) forks.pop().before.restore();
  for (const process of lineage.slice(forks.length + 1)) forks.push({ process, before: new Snapshot(board) });
}

function answer(lineage, commands) {
  let result = null, error = null;
  try {
    turnTo(lineage);
    for (const [name, ...values] of commands) result = COMMANDS[name](...values);
  } catch (thrown) {
    error = `${thrown.stack}\nwith the core at 0x${board?.chip.processor.registers[15].toString(16)}`;
  }
  return [board?.nowUs, board?.takeEvents(), typeof result === 'object' ? null : result, error];
}

const chunk = Buffer.alloc(1 << 16);
for (let line = '', length; (length = fs.readSync(0, chunk)); ) {
  line += chunk.latin1Slice(0, length);
  if (chunk[length - 1] !== 10) continue;
  const reply = Buffer.from(`${JSON.stringify(answer(...JSON.parse(line)))}\n`);
  for (let sent = 0; sent < reply.length; ) sent += fs.writeSync(1, reply, sent);
  line = '';
}
