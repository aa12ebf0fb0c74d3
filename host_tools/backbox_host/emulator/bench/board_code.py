"""The MicroPython that the benchmark runs on the chip: its probes, and the baseline."""

from backbox_host.emulator.remote import Remote
from backbox_host.machine.model import MachineFile

PROBES = Remote("""
import gc
collecting = False
allocated = 0
def each_pass(machine):
    if collecting:
        gc.collect()
def collect_without_end(machine):
    global collecting
    collecting = True
def animate_every_led(machine):
    from backbox.core.lights import RAINBOW
    machine.lights.set_all(RAINBOW)
    assert machine.scoring
    return True
def note_heap(machine):
    global allocated
    allocated = gc.mem_alloc()
def heap(machine):
    grown = gc.mem_alloc() - allocated
    gc.collect()
    return grown, gc.mem_free()
def counts(machine):
    if machine is None:
        return hits, 0, 0
    m = machine.reflex.memory
    from backbox.reflex.header import EVENT_HEAD, EVENT_TAIL, EVENTS, RAW_LOG
    reported = sum(fault.count for fault in machine.bus.faults if fault.code == "events_lost")
    return list(machine.switches.hits), (m[EVENT_HEAD] - m[EVENT_TAIL]) % (m[RAW_LOG] - m[EVENTS]) // 2, reported
""")

# What a builder would write first: read each switch in turn, fire on a change, and time pulses by the clock.
_POLLING_LOOP = """
from machine import Pin
from time import ticks_diff, ticks_us
def out(pin): return Pin(pin, Pin.OUT, value=0)
heartbeat, in_clock, in_load = out(board["heartbeat"]), out(board["in_clock"]), out(board["in_load"])
out_data, out_clock, out_latch = out(board["out_data"]), out(board["out_clock"]), out(board["out_latch"])
in_data = Pin(board["in_data"], Pin.IN)
pins = [Pin(number, Pin.IN, Pin.PULL_UP) if bus == "gpio" else None for bus, number in inputs]
drivers = {number: out(number) for bus, number in outputs if bus == "gpio"}
chain_in, chain_out, closed, hits, pulses = [1] * 128, [0] * 48, [False] * len(inputs), [0] * len(inputs), {}
def drive(coil, level):
    bus, number = outputs[coil]
    if bus == "gpio":
        drivers[number](level)
        return
    chain_out[number] = level
    for level in reversed(chain_out):
        out_data(level); out_clock(1); out_clock(0)
    out_latch(1); out_latch(0)
drive(len(outputs) - 1, 0)
out(board["out_enable"])
while True:
    heartbeat.toggle()
    take_orders(None)
    in_load(0); in_load(1)
    for bit in range(128):
        chain_in[bit ^ 7] = in_data(); in_clock(1); in_clock(0)
    for switch, pin in enumerate(pins):
        now_closed = not (pin() if pin else chain_in[inputs[switch][1]])
        if now_closed and not closed[switch]:
            hits[switch] += 1
            if switch in rules:
                drive(rules[switch], 1)
                pulses[rules[switch]] = ticks_us()
        closed[switch] = now_closed
    for coil in list(pulses):
        if ticks_diff(ticks_us(), pulses[coil]) >= pulse_us[coil]:
            drive(coil, 0)
            del pulses[coil]
"""


def baseline_files(machine: MachineFile, chip: str) -> dict[str, bytes]:
    switches, coils = list(machine.switches), list(machine.coils)
    pairs = [(row.button, row.coil) for row in machine.flippers.values()]
    pairs += [(row.switch, row.coil) for row in machine.kickers.values()]
    settings = {
        "board": vars(machine.board),
        "inputs": [tuple(switch.input) for switch in machine.switches.values()],
        "outputs": [tuple(coil.output) for coil in machine.coils.values()],
        "pulse_us": [int(coil.pulse_ms * 1000) for coil in machine.coils.values()],
        "rules": {switches.index(switch): coils.index(coil) for switch, coil in pairs},
    }
    source = "".join(f"{name} = {value!r}\n" for name, value in settings.items())
    return {"main.py": (source + PROBES.preamble(chip) + _POLLING_LOOP).encode()}
