"""Keeps a mode's handlers on a board's heap only while the mode runs.

`flash` moves them to a module of their own, and writes the calls of this: see the host's flashing/paging.py.
"""

import sys

from backbox.loading import keep_reserve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Paged:
    def __init__(self, mode: "Any", module: str) -> None:
        self._mode, self._module = mode, module
        self._places: tuple[int, ...] = ()  # among the mode's other handlers, of each run of those that were moved
        self._runs: list[tuple[int, int]] = []  # where those are now

    def mark(self) -> None:
        self._places += (len(self._mode._handlers),)

    def finish(self, *variables: "Any") -> None:
        """They are loaded once now, so that a wrong event is found, and the board meets their names as it starts."""
        self._variables = variables
        self._load()
        self._drop()
        self._mode.at_start(self._load)
        self._mode.at_stop(self._drop)

    def _load(self) -> None:
        mode = self._mode
        keep_reserve()
        module = __import__(self._module)
        del sys.modules[self._module]
        adding = module.add(*self._variables)
        del module.add
        others, mode._handlers = mode._handlers, []
        was_loaded, mode.is_loaded = mode.is_loaded, False  # the mode is about to listen with all that it has
        taken = 0
        try:
            for place in self._places:
                mode._handlers += others[taken:place]
                taken, first = place, len(mode._handlers)
                try:
                    next(adding)
                finally:
                    self._runs.append((first, len(mode._handlers)))
        finally:
            mode._handlers += others[taken:]
            mode.is_loaded = was_loaded

    def _drop(self) -> None:
        handlers = self._mode._handlers
        while self._runs:
            first, end = self._runs.pop()
            handlers = handlers[:first] + handlers[end:]
        self._mode._handlers = handlers
