"""Follows the rules' handlers, to find those that would be slow on a board, or never return.

The count is the same on every computer, as a time would not be. It stands aside for a debugger or a coverage tool.
"""

import os
import sys
import weakref
from collections import Counter
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from backbox.features import light_layer
from backbox.game.api import Rules
from backbox.game.error_location import MODULES, SOURCE_NAME, is_of_the_rules
from backbox_host.common import bundle
from backbox_host.machine.interruptible_rules import STOP, caught

SlowHandlers = dict[tuple[str, int, str], int]  # the most lines that each has run, by its file, line and name

_FIRMWARE = f"{bundle.FIRMWARE_PACKAGE}{os.sep}"
LINE_US = 25  # on a Pico
SLOW_MS = 50
_MOST_LINES = 200_000  # ten times what shuts a board down
_MOST_SETUP_LINES = 2_000_000
# These loop over lights, and are machine code on a board, where they take next to no time.
_MACHINE_CODE = {each.__code__ for each in (light_layer._find_slots, light_layer._apply, light_layer._fade)}


class _Endless(BaseException):
    """If the rules catch it, their next loop raises it again: see `machine/interruptible_rules.py`."""


def _untrace(frame: FrameType) -> Any:
    """Left on a sequence that is waiting, the trace would keep the whole machine in memory."""
    frame.f_trace = None


class HandlerWatch:
    """Every run counts the rules' own lines. A handler's first `full_runs` count the firmware's too."""

    def __init__(self, rules: Rules, file_name: str) -> None:
        self.full_runs: float = 5
        self._rules, self._file_name = rules, file_name
        self._runs: Counter[CodeType] = Counter()
        self.worst: SlowHandlers = {}
        self._first: CodeType | None = None  # the function of the rules that this run began with
        self._lines = self._most_lines = 0
        self._is_full = self._is_watching = False
        self._stop: list[Any] = []  # the rules' `STOP`, once they have run
        run = rules.run
        vars(rules)["run"] = lambda handler, *rest: run(lambda: self._watch(handler), *rest)

    def _watch(self, handler: Callable[[], object]) -> object:
        is_outermost = not self._is_watching
        if is_outermost:
            caught[0] = 0
            if sys.gettrace():
                return handler()
            self._first, self._lines, self._is_full, self._is_watching = None, 0, False, True
            self._most_lines = _MOST_SETUP_LINES if self._rules.in_setup else _MOST_LINES
            sys.settrace(self._called)
        try:
            result = handler()
            if self._stop:
                raise self._stop[0]
            return result
        except BaseException:
            if not self._stop:
                raise
            stop = self._stop.pop()
            self._first, self._lines = None, 0
            sys.settrace(self._called)  # raising has turned it off, and an outer handler may be endless too
            what = f"it had not returned after {self._most_lines:,} lines, and would shut a board down. Look for a loop"
            raise RuntimeError(what).with_traceback(stop.__traceback__) from None
        finally:
            if is_outermost:
                if sys.gettrace() == self._called:
                    sys.settrace(None)
                self._is_watching = False
                self._note()

    def _called(self, frame: FrameType, _event: str, _: object) -> Any:
        code = frame.f_code
        if is_of_the_rules(code.co_filename):
            if not self._first:
                self._first = code
                self._runs[code] += 1
                self._is_full = self._runs[code] <= self.full_runs and not self._rules.in_setup
            if self._stop is not frame.f_builtins[STOP]:
                self._stop = frame.f_builtins[STOP]
                # Python closes the sequences of a machine that has gone, and one of them may swallow that.
                weakref.finalize(self, self._stop.append, GeneratorExit)
            return self._rules_line
        counts = self._is_full and code.co_filename.startswith(_FIRMWARE) and code not in _MACHINE_CODE
        return self._firmware_line if counts else None

    def _rules_line(self, frame: FrameType, event: str, _: object) -> Any:
        """Only here is a handler stopped, so that the firmware is never left half way through a change."""
        if event == "return":
            return _untrace(frame)
        self._lines += event == "line"
        if self._lines > self._most_lines:
            self._stop.append(_Endless())
            raise self._stop[0]
        return self._rules_line

    def _firmware_line(self, frame: FrameType, event: str, _: object) -> Any:
        self._lines += event == "line"
        return _untrace(frame) if event == "return" else self._firmware_line

    def _place(self, code: CodeType) -> tuple[str, int, str]:
        file = self._file_name if code.co_filename == SOURCE_NAME else code.co_filename.removeprefix(MODULES)
        return file, code.co_firstlineno, code.co_name

    def _note(self) -> None:
        if (code := self._first) and self._lines * LINE_US > 1000 * SLOW_MS and not self._rules.in_setup:
            key = self._place(code)
            self.worst[key] = max(self.worst.get(key, 0), self._lines)


def warnings_of(worst: SlowHandlers) -> list[str]:
    return [
        f"{file}:{line}: `{name}` ran {lines:,} lines at once, about {lines * LINE_US // 1000:,} ms on a board. "
        "The game waits meanwhile, and 500 ms shuts it down. Do less, or spread it out with game.wait."
        for (file, line, name), lines in sorted(worst.items())
    ]
