"""Raw edges from switches that are wired to this computer, each between a pin and ground."""

import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from backbox_host.board.live.blinka import Pins
from backbox_host.board.live.listening import POLL_S
from backbox_host.common.errors import InputError
from backbox_host.common.trace_comments import RECORDED
from backbox_host.machine.keys.switches import Switch, guess_kind
from backbox_host.machine.keys.values import Port, shown, suggest
from backbox_host.machine.model import LIMITS, MachineFile
from backbox_host.traces.edges import RawEdge

SHORT_CLOSURE_US = 1200
ENOUGH_HZ = 5000  # sampling can then shorten that closure by 0.2 ms, to the 1 ms that always counts
_START_US = 1_000_000
_WIRING = re.compile(r"([A-Za-z0-9_][A-Za-z0-9_-]{0,47})=(\w+)")


def parse_wiring(words: Sequence[str]) -> dict[str, str]:
    """Each switch's pin, from words such as `left=D4`."""
    pins: dict[str, str] = {}
    for word in words:
        if not (match := _WIRING.fullmatch(word)):
            raise InputError(f"{shown(word)} will not do. Write a switch's name and its pin, such as left=D4.")
        if match[1] in pins:
            raise InputError(f"The switch {match[1]} is given twice. Rename one.")
        pins[match[1]] = match[2]
    if len(pins) > LIMITS["switches"]:
        raise InputError(f"{len(pins)} switches are too many. Give at most {LIMITS['switches']}.")
    return pins


def probed_machine(names: Sequence[str], machine: MachineFile | None) -> MachineFile:
    """Only these switches: as `machine` has them, or else of the kind that each name suggests."""
    if machine is None:
        switches = {name: Switch(input=Port("chain", at), kind=guess_kind(name)) for at, name in enumerate(names)}
        return MachineFile(name="Probe", switches=switches)
    for name in names:
        if name not in machine.switches:
            raise InputError(f"The machine has no switch {shown(name)}. {suggest(name, machine.switches)}")
    return MachineFile(name=machine.name, switches={name: machine.switches[name] for name in names})


class PinSource:
    """An `EdgeSource`. Nothing samples between calls, so each call samples for one whole polling period."""

    def __init__(self, machine: MachineFile, pins: Pins, clock_ns: Callable[[], int] = time.perf_counter_ns) -> None:
        self.machine = machine
        self.now_us = 0
        self.dropped = 0
        self._pins = pins
        self._clock_ns = clock_ns
        self._zero_us = 0
        self._levels: list[bool] = []
        self._samples = 0
        self._longest_gap_us = 0
        self._long_gaps = 0

    def edges(self) -> list[RawEdge]:
        edges: list[RawEdge] = []
        if not self.now_us:
            self._levels = self._pins.read()
            self._zero_us = self._clock_ns() // 1000 - _START_US
            self.now_us = _START_US
            edges += [(0, switch, not high) for switch, high in enumerate(self._levels)]
        until_us = self._clock_ns() // 1000 - self._zero_us + POLL_S * 1e6
        while self.now_us < until_us:
            levels = self._pins.read()
            now_us = self._clock_ns() // 1000 - self._zero_us
            self._samples += 1
            self._longest_gap_us = max(self._longest_gap_us, now_us - self.now_us)
            self._long_gaps += now_us - self.now_us > SHORT_CLOSURE_US
            if levels != self._levels:
                edges += [(now_us, at, not high) for at, high in enumerate(levels) if high != self._levels[at]]
            self._levels, self.now_us = levels, now_us
        return edges

    def comments(self) -> list[str]:
        return [f"{RECORDED}{self.machine.name}.", f"probed with: {self._pins.adapter}"]

    def sampling(self) -> dict[str, Any]:
        """What was reached so far. `long_gaps` are those in which a whole short closure would fit."""
        rate_hz = round(self._samples * 1e6 / max(1, self.now_us - _START_US))
        return {
            "sample_rate_hz": rate_hz,
            "longest_gap_ms": self._longest_gap_us / 1000,
            "long_gaps": self._long_gaps,
            "too_slow": rate_hz < ENOUGH_HZ,
        }
