"""The coils' measurements, from a board whose machine has `current_sense`."""

from typing import Any, NamedTuple

from backbox.reflex.header import SCAN_US
from backbox_host.board.link.channel import Channel
from backbox_host.board.link.raw_edges import RawEdges
from backbox_host.machine.model import MachineFile
from backbox_host.traces.measurements import Measured

SAMPLE_MS = SCAN_US / 1000
_ANY_COIL = -1


class Pulse(NamedTuple):
    serial: int  # of its measurement
    coil: str
    milliamps: list[int]  # SAMPLE_MS apart, and the first that long after it began


class Result(NamedTuple):
    milliohms: tuple[int, int] | None  # the least and the most that it can have
    verdict: str


class Readings(NamedTuple):
    sensor_is_off: bool
    is_testing: bool
    results: dict[str, Result]  # of the self-test
    pulse: Pulse | None


class Log(NamedTuple):
    serial: int  # ask from here next time
    measurements: list[Measured]
    dropped: int = 0


class Sensing:
    def __init__(self, channel: Channel, machine: MachineFile, clock: RawEdges) -> None:
        self._channel, self._clock, self._coils = channel, clock, list(machine.coils)

    def self_test(self, coil: str | None = None) -> None:
        """Begins to measure one coil, or all. It goes on only while the board is armed."""
        which: dict[str, Any] = {} if coil is None else {"coil": coil}
        self._channel.ask("measure", tries=1, **which)

    def readings(self, plotted: str | None = None) -> Readings:
        """From this call on, the board keeps the latest lone pulse of `plotted`, or of any coil."""
        plot = _ANY_COIL if plotted is None else self._coils.index(plotted)
        answer = self._channel.ask("measurements", results=True, plot=plot)
        results = {
            self._coils[at]: Result((least, most) if most else None, verdict)
            for at, least, most, verdict in answer.get("results", ())
        }
        row = answer.get("pulse")
        pulse = Pulse(row[0], self._coils[row[1]], row[2]) if row else None
        return Readings(answer["off"], answer.get("testing", False), results, pulse)

    def evidence(self, time_us: int) -> Log:
        """What led to the board's faults so far. It keeps no times for those, so all are dated `time_us`."""
        answer = self._channel.ask("measurements", evidence=True)
        return Log(answer["serial"], [Measured.of(time_us, each, self._coils) for each in answer["evidence"]])

    def since(self, serial: int) -> Log:
        """On the clock of the board's edges."""
        answer = self._channel.ask("measurements", since=serial)
        entries = [Measured.of(self._clock.time_us(scan), each, self._coils) for scan, each in answer["entries"]]
        return Log(answer["serial"], entries, answer["dropped"])
