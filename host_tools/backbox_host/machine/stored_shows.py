"""Finds the shows that the rules make in `setup`, so that a board can play those from flash too.

The board looks a show up by a checksum of its steps, and compiles for itself any that it does not find.
"""

from typing import Any

from backbox.core.shows import key_of
from backbox.game.machine import Machine
from backbox.reflex.control import Reflex
from backbox_host.machine.keys.show_file import pack
from backbox_host.machine.kinds.device import Compiled
from backbox_host.machine.model import DEVICE_KINDS, MachineFile
from backbox_host.machine.rules_file import rules_loader


def show_file(machine: MachineFile, table: Compiled) -> bytes:
    """Empty if the machine has no shows."""
    if not table["game"]:
        return b""
    named = [show for kind in DEVICE_KINDS.values() for show in kind.stored_shows(machine)]
    return pack(named, list(_made_in_setup(machine, table).items()))[0]


def _made_in_setup(machine: MachineFile, table: Any) -> dict[bytes, bytes]:
    if not (loader := rules_loader(machine)):
        return {}
    parts = Machine(table, Reflex(table))
    rules: Any = parts.game and parts.game.rules
    make, made = rules.show, dict[bytes, set[bytes]]()

    def noted(steps: Any) -> Any:
        steps = steps if isinstance(steps, str) else list(steps)
        show = make(steps)
        if isinstance(show.place, bytes):
            made.setdefault(key_of(steps), set()).add(show.place)
        return show

    rules.show = noted
    parts.start(loader)
    return {key: words.pop() for key, words in made.items() if len(words) == 1}
