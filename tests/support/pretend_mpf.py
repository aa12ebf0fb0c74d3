"""A machine in LISY mode, to which a test sends MPF's bytes."""

from dataclasses import replace

from backbox.link.lisy import Lisy
from backbox.link.responder import Responder
from backbox.link.shared_line import SharedLine
from backbox_host import Cabinet
from support.sample_machines import bench

LIGHTS = '[lights]\none = { led = 0 }\nstrip = { led = 1, count = 2, colour = "#102030" }'


class Mpf(Cabinet):
    def __init__(self, machine=None, active=()):
        super().__init__(replace(machine or bench(extra=LIGHTS), mode="lisy"), active)

    def _power_on(self):
        super()._power_on()
        self._line = SharedLine(lambda: Responder(self._machine), Lisy(self._machine, self._run.table))

    def send(self, *data):
        reply = b"".join(self._line.take(byte) or b"" for byte in data)
        self._run.wake()
        return reply

    def wait(self, ms):
        for _ in range(ms // 100):
            self.send(101)
            self.advance(100)
