import signal

import pytest

from backbox_host.board import link
from backbox_host.cli import main
from backbox_host.machine.reader import load_machine


class ScriptedBoard:
    """Each poll takes a step: (edges, now_us), with a count of dropped edges or not, an error, or a function."""

    def __init__(self, steps, faults=(), black_box=(), last_signal=signal.SIGINT):
        self.machine = load_machine("bench")
        self.now_us = self.dropped = 0
        self._steps = [*steps, lambda: signal.raise_signal(last_signal)]
        self.state = lambda: {"faults": list(faults)}
        self.black_box = lambda: list(black_box)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def comments(self):
        return ["a scripted board"]

    def edges(self):
        step = self._steps.pop(0) if self._steps else ([], self.now_us)
        if isinstance(step, Exception):
            raise step
        if callable(step):
            step()
            return []
        edges, self.now_us, *dropped = step
        self.dropped += sum(dropped)
        names = list(self.machine.switches)
        return [(time_us, names.index(name), closed) for time_us, name, closed in edges]


@pytest.fixture
def plug_in(monkeypatch):
    def plug(*steps, **others):
        board = ScriptedBoard(steps, **others)
        monkeypatch.setattr(link, "Board", lambda port: board)
        return board

    return plug


@pytest.fixture
def backbox(capsys):
    def call(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return call
