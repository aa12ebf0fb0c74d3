"""A walk round the switches. It is kept here, from the board's raw edges, so that no page need be watching."""

from collections.abc import Iterable
from typing import Any

from backbox_host.board.link import Board
from backbox_host.common.errors import InputError
from backbox_host.diagnostics.console.strokes import Stroke
from backbox_host.diagnostics.console.switch_trial import SwitchTrial
from backbox_host.diagnostics.doctor.finding import listed
from backbox_host.diagnostics.doctor.wires import matrix_lines, matrix_places
from backbox_host.machine.devices import spins

Mark = dict[str, Any]

_SHORTED_LINE = "shorted_line"
_MOST_NAMED = 4


class Walk:
    """While it is `on`, the board's coils are off. Its marks last until it is restarted."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._lines, self._places = matrix_lines(board.machine), matrix_places(board.machine)
        self.on = False
        self.restart()

    def begin(self, end_game: bool = False) -> None:
        self._board.walk(True, end_game)
        self.on = True

    def end(self) -> None:
        self._board.walk(False)
        self.on = False

    def restart(self) -> None:
        machine = self._board.machine
        self._trials = {name: SwitchTrial(spins(machine, name)) for name in machine.switches}
        self._skipped: set[str] = set()
        self._faults: dict[tuple[str, str], int] = {}  # the board's count of each, at the last look

    def skip(self, switch: str) -> None:
        if switch not in self._trials:
            raise InputError("The machine has no such switch. Reload the page.")
        self._skipped.add(switch)

    def hear(self, strokes: Iterable[Stroke]) -> None:
        for stroke in strokes if self.on else ():
            self._trials[stroke.switch].hear(stroke)

    def look(self, state: dict[str, Any]) -> None:
        """A fault of the board's makes a switch suspect each time that it is raised, until it is cleared."""
        faults = {(fault["code"], fault["device"]): fault["count"] for fault in state["faults"]}
        for code, device in self._faults.keys() - faults.keys():
            for trial in self._trials_of(device):
                trial.faults.discard(_in_words(code, device))
        for (code, device), count in faults.items():
            if count != self._faults.get((code, device)):
                for trial in self._trials_of(device):
                    trial.fault(_in_words(code, device))
        self._faults = faults

    def marks(self) -> list[Mark]:
        """For each switch, its `mark`: "", "done", "skipped" or "suspect". Also `why`, and the `presses` it needs."""
        return [self._mark(name, trial) for name, trial in self._trials.items()]

    def _trials_of(self, device: str) -> list[SwitchTrial]:
        return [self._trials[name] for name in self._lines.get(device, [device]) if name in self._trials]

    def _mark(self, name: str, trial: SwitchTrial) -> Mark:
        if trial.is_suspect:
            mark, why = "suspect", self._suspicion(name, trial)
        elif trial.health.verdict == "sound":
            mark, why = "done", ""
        else:
            mark, why = "skipped" if name in self._skipped else "", trial.hint
        return {"mark": mark, "why": why, "presses": trial.health.presses_needed}

    def _suspicion(self, name: str, trial: SwitchTrial) -> str:
        if trial.faults:
            return " ".join(sorted(trial.faults))
        if worn := trial.worn:
            return (
                f"Worn: clean it. {worn.too_long} of {worn.movements} movements bounced for over {worn.limit_ms:g} ms."
            )
        return self._shared_wire(name, [other for other in self._trials if other in trial.partners])

    def _shared_wire(self, name: str, partners: list[str]) -> str:
        for line, names in self._lines.items():
            if len(names) > 2 and {name, *partners} == set(names):
                return _in_words(_SHORTED_LINE, line)
        if len(partners) > _MOST_NAMED:
            return f"It moves with {len(partners)} other switches. Check the cable and the supply that they share."
        diodes = ", or a bad diode in the matrix" * ({name, *partners} <= self._places.keys())
        return f"It moves with {listed(partners)}. Look for a short between their wires{diodes}."


def _in_words(code: str, device: str) -> str:
    if code == _SHORTED_LINE:
        return f"All of {device} closes as one: it is shorted."
    return f"The board has a fault for it: {code.replace('_', ' ')}."
