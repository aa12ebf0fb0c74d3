"""Which of the firmware's modules a machine runs for good, found by starting it with no rules."""

import copy
from types import FrameType
from typing import Any

from backbox.game.machine import Machine
from backbox.reflex.control import Reflex
from backbox_host.common.following import following_calls

FILE_NAME = "modules.txt"


def needed_modules(table: Any) -> list[str]:
    """Without those that they import."""
    called = set()

    def note(frame: FrameType, _event: str, _: object) -> None:
        called.add(frame.f_globals.get("__name__", ""))

    table = copy.deepcopy(table)
    with following_calls(note):
        Machine(table, Reflex(table)).start()
    drivers = table["board"]["drivers"] + table["board"].get("displays", [])
    called |= {"backbox.board.main_loop", *(f"backbox.board.drivers.{name}" for name in drivers)}
    called |= {"backbox.board.button_interrupt"} if table["flippers"] else set()
    called |= {"backbox.link.lisy"} if table["mode"] == "lisy" else set()
    return sorted(name for name in called if name.startswith("backbox."))
