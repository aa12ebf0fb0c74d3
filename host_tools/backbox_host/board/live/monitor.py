"""Shows each debounced switch edge as a line of text."""

from collections.abc import Mapping, Sequence
from typing import Any, TextIO

from backbox_host.board.live.debouncer import Change, Debouncer
from backbox_host.machine.model import MachineFile
from backbox_host.traces.edges import RawEdge


class Monitor:
    """With no `out` it only counts. `inputs` names the inputs of switches that are not wired as `machine` says."""

    def __init__(
        self, machine: MachineFile, out: TextIO | None, beep: bool = False, inputs: Mapping[str, str] | None = None
    ) -> None:
        self._out = out
        self._beep = beep
        self._debouncer = Debouncer(machine)
        inputs = inputs or {}
        self._inputs = {name: inputs.get(name, str(switch.input)) for name, switch in machine.switches.items()}
        self._rows = [
            (name, inputs.get(name, switch.input.in_words()), _printable(switch.wire) or "-")
            for name, switch in machine.switches.items()
        ]
        self._widths = [max(map(len, column)) for column in zip(("Switch", "Input", "Wire"), *self._rows, strict=True)]
        self._longest_bounce_us = [0] * len(self._rows)
        self._has_begun = False

    def take(self, edges: Sequence[RawEdge], now_us: int) -> None:
        lines = []
        if now_us and not self._has_begun:
            self._has_begun = True
            self._debouncer.feed([edge for edge in edges if not edge[0]], 1)
            edges = [edge for edge in edges if edge[0]]
            lines.append(self._line("Time", ("Switch", "Input", "Wire"), "State", "Bounce"))
            lines += [
                self._line("at start", row, "active", "")
                for switch, row in enumerate(self._rows)
                if self._debouncer.is_active(switch)
            ]
        changes = self._debouncer.feed(edges, now_us)
        for change in changes:
            self._longest_bounce_us[change.switch] = max(self._longest_bounce_us[change.switch], change.bounce_us)
        lines += map(self._described, changes)
        if lines and self._out:
            bell = "\a" if self._beep and any(change.active for change in changes) else ""
            print(bell + "\n".join(lines), file=self._out, flush=True)

    def switches(self) -> dict[str, dict[str, Any]]:
        return {
            name: {
                "input": input_,
                "active": self._debouncer.is_active(at),
                "hits": self._debouncer.hits(at),
                "longest_bounce_ms": self._longest_bounce_us[at] / 1000,
            }
            for at, (name, input_) in enumerate(self._inputs.items())
        }

    def _described(self, change: Change) -> str:
        time, bounce = f"{change.time_us / 1e6:.3f} s", f"{change.bounce_us / 1000:.1f} ms" if change.is_timed else "-"
        return self._line(time, self._rows[change.switch], "active" if change.active else "inactive", bounce)

    def _line(self, time: str, row: Sequence[str], state: str, bounce: str) -> str:
        cells = "  ".join(cell.ljust(width) for cell, width in zip(row, self._widths, strict=True))
        return f"{time:>10}  {cells}  {state:8}  {bounce:>7}".rstrip()


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
