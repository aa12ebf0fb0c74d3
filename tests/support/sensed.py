"""A small whitewood with current sensing, on the simulated circuit."""

from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.injection import parse_fault
from backbox_host.simulation.playfield.simulation import Simulation

MACHINE = """
[board]
current_sense = true
[switches]
button = { input = "gpio:2", kind = "button" }
sling = { input = "gpio:3", kind = "kicker" }
[coils]
power = { output = "gpio:10", pulse_ms = 30, ohms = 4 }
hold = { output = "gpio:11", hold_duty = 1, ohms = 130 }
kick = { output = "chain:0", pulse_ms = 15, ohms = 10 }
post = { output = "chain:1", pulse_ms = 20, hold_duty = 0.25, ohms = 30 }
knock = { output = "chain:2", pulse_ms = 20, ohms = 2.4 }
relay = { output = "chain:30", hold_duty = 1, continuous = true, volts = 12, ohms = 160 }
[flippers]
left = { button = "button", coil = "power", hold_coil = "hold" }
[kickers]
slingshot = { switch = "sling", coil = "kick" }
"""


class Sensed:
    def __init__(self, folder, *faults, text=MACHINE, seed=1, trace=None):
        (folder / "machine.toml").write_text(text)
        self.file = load_machine(folder / "machine.toml")
        self.simulation = Simulation(self.file, seed, 0, [parse_fault(each, self.file) for each in faults], trace)
        self.run, self.circuit = self.simulation.run, self.simulation.electrics.circuit
        self.machine, self.index = self.run.machine, list(self.file.coils).index
        self.wait(500)

    def wait(self, ms):
        self.simulation.advance(1000 * ms)

    def do(self, action, *arguments, ms=500):
        self.run.catch_up(self.simulation.now_us - 1)
        result = action(*arguments)
        self.run.wake()
        self.wait(ms)
        return result

    def pulse(self, *coils):
        for coil in coils:
            self.do(self.machine.coils.pulse, self.index(coil))

    def hold(self, coil, ms=500):
        self.do(self.machine.holds.start, self.index(coil), ms=ms)

    def flip(self, ms=500):
        for is_pressed in (True, False):
            self.simulation.world.stage.set_switch("button", is_pressed)
            self.wait(ms)

    def on_ms(self, coil):
        return [end - start for start, end in self.run.on_times_ms(self.index(coil), self.simulation.now_us)]

    def self_test(self):
        test = self.machine.sensing.tested()
        assert self.do(test.begin, range(len(self.file.coils)), lambda: True) == ""
        while test.timer.running:
            self.wait(100)
        return {name: test.results[self.index(name)] for name in self.file.coils}

    @property
    def faults(self):
        return [(fault.code, fault.device) for fault in self.machine.bus.faults]

    @property
    def details(self):
        return " ".join(fault.detail for fault in self.machine.bus.faults)
