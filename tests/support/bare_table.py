"""The modern table with no firmware, so that a test works its coils."""

from dataclasses import replace

from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.contacts import Contacts
from backbox_host.simulation.playfield.world import World

MODERN = load_machine("modern")


class BareTable:
    """`devices` has changes to ball devices, by name, and the other keywords change the `[table]`."""

    def __init__(self, devices=(), faults=(), **changes):
        rows = {name: replace(row, **dict(devices).get(name, {})) for name, row in MODERN.ball_devices.items()}
        machine = replace(MODERN, ball_devices=rows, table=replace(MODERN.table, **changes))
        self.world = World(machine, machine.table, Contacts(machine, 1, ()), 1, faults)
        self.stage = self.world.stage
        self.now_ms = 0
        self.closures = []  # each switch's name, as it closes
        self._held = {}

    def run(self, ms):
        for _ in range(ms):
            for coil, period in self._held.items():
                if period > 1 and self.now_ms % period < 2:
                    self.world.coil_changed(1000 * self.now_ms, coil, self.now_ms % period == 0)
            before = set(self.stage.active)
            self.world.step(1000 * self.now_ms, 1000)
            self.closures += sorted(self.stage.active - before)
            self.now_ms += 1

    def hold(self, coil):
        """At its `hold_duty`."""
        self._held[coil] = round(1 / MODERN.coils[coil].hold_duty)
        self.world.coil_changed(1000 * self.now_ms, coil, True)

    def let_go(self, coil):
        self._held.pop(coil, None)
        self.world.coil_changed(1000 * self.now_ms, coil, False)

    def pulse(self, coil, ms=None):
        self.world.coil_changed(1000 * self.now_ms, coil, True)
        self.run(ms or int(MODERN.coils[coil].pulse_ms))
        self.let_go(coil)

    def shoot(self, at, velocity=(0, 0), number=9):
        return self.stage.add_ball(number, at, velocity)

    def send(self, to, *numbers):
        """Puts balls into a path or a lock."""
        for number in numbers:
            self.stage.inlets[to](number, 500)

    def state(self, name):
        return self.world.states()[name]
