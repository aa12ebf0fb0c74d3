"""Switches that stay active, alone or many at once."""

import re
from collections.abc import Collection, Iterator

from backbox_host.diagnostics.doctor.finding import Check, Finding, listed, seconds
from backbox_host.diagnostics.doctor.simultaneous_closures import cable_fault, shorted_line
from backbox_host.diagnostics.doctor.wires import matrix_lines
from backbox_host.machine.keys.switches import KINDS
from backbox_host.machine.model import MachineFile, stuck_s

_BUTTON_S = 120  # longer than anyone cradles a ball
_HELD_US = 5_000_000
_AT_ONCE_US = 5000
_CLEARED_AT_ONCE_US = 50_000  # a supply comes back more slowly than it goes
_PASSED_BY_THE_BALL = re.compile(r"lane|rollover|standup|target", re.IGNORECASE)


class Stuck(Check):
    def __init__(self, machine: MachineFile, kinds_are_guessed: bool) -> None:
        super().__init__(machine)
        self._guessed = kinds_are_guessed
        self.unknown_polarity: set[str] = set()
        self.began_at_any_moment = False  # as a recording does, when any number of balls and targets may be at rest
        self.troubled: Collection[str] = ()  # the firmware's fault codes
        self._since_us: dict[str, int] = {}
        self._longest: dict[str, tuple[int, int]] = {}  # how long, and from when

    def changed(self, time_us: int, switch: str, active: bool) -> None:
        if active:
            self._since_us[switch] = time_us
        elif (since_us := self._since_us.pop(switch, None)) is not None:
            self._longest[switch] = max(self._longest.get(switch, (0, 0)), (time_us - since_us, since_us))

    def _limit_s(self, name: str) -> int:
        machine, switch = self.machine, self.machine.switches[name]
        if self._guessed:
            is_sure = switch.kind == "kicker" or _PASSED_BY_THE_BALL.search(name)
            return KINDS[switch.kind].stuck_s if is_sure and name not in self.unknown_polarity else 0
        is_start = machine.game is not None and name == machine.game.start_button
        is_flipper = any(flipper.button == name for flipper in machine.flippers.values())
        return _BUTTON_S if (is_start or is_flipper) and switch.stuck_s is None else stuck_s(machine, name)

    def findings(self, end_us: int) -> Iterator[Finding]:
        for name in list(self._since_us):
            self.changed(end_us, name, False)
        stuck = [name for name, (span_us, _) in self._longest.items() if 0 < self._limit_s(name) * 1e6 < span_us]
        yield from self._together(stuck)
        for name in stuck:
            span_us, since_us = self._longest[name]
            yield Finding(
                "stuck_closed",
                name,
                since_us,
                f"{name} is stuck active.",
                f"It stayed active for {seconds(span_us)} from {seconds(since_us)}. Play lets go of it within"
                f" {self._limit_s(name)} s.",
                "Free the blade or wire form, widen the gap, and look for a trapped ball or a short in its wiring.",
            )

    def _together(self, stuck: list[str]) -> Iterator[Finding]:
        held = {name: since_us for name, (span_us, since_us) in self._longest.items() if span_us >= _HELD_US}
        while held:
            first_us = min(held.values())
            names = [name for name in self.machine.switches if 0 <= held.get(name, -1) - first_us <= _AT_ONCE_US]
            held = {name: since_us for name, since_us in held.items() if name not in names}
            faulty = self._out_of_place(names, stuck, first_us)
            ends_us = sorted(sum(self._longest[name]) for name in faulty)
            if not any(
                third - first <= _CLEARED_AT_ONCE_US for first, third in zip(ends_us, ends_us[2:], strict=False)
            ):
                continue  # one cause holds three or more until it is gone, and then lets them all go
            span_us = min(self._longest[name][0] for name in faulty)
            evidence = (
                f"{listed(faulty)} became active together at {seconds(first_us)}, for {seconds(span_us)} or more."
            )
            lines = [(line, on) for line, on in matrix_lines(self.machine).items() if set(faulty) <= set(on)]
            yield shorted_line(*lines[0], first_us, evidence) if lines else cable_fault(faulty, first_us, evidence)

    def _out_of_place(self, names: list[str], stuck: list[str], time_us: int) -> list[str]:
        """Balls rest on switches at power-on and move along a trough together, so those alone prove nothing."""
        machine = self.machine
        homes = {name for row in machine.ball_devices.values() if row.kind == "trough" for name in row.switches}
        if self._guessed:
            homes = {name for name, switch in machine.switches.items() if switch.kind == "ball"}
        door = machine.game.door_switch if machine.game else None
        others = [name for name in names if name not in homes and name != door]
        if self._guessed and not time_us:
            return [name for name in others if name in stuck]
        is_crowd = len(others) > 4 and bool(time_us or not self.began_at_any_moment)
        will_not_clear = not {"eject_failed", "reset_failed", "too_many_balls"}.isdisjoint(self.troubled)
        return others if will_not_clear or any(name in stuck for name in others) or is_crowd else []
