"""Moves this machine's switches out of the saved data, where they go by name, and leaves any others there.

It is loaded only for that: at a boot that finds some, and at a restore.
"""

from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.machine import Machine

_WORD = const(0x3FFFFFFF)


def take(machine: "Machine", data: "dict[str, Any]") -> None:
    """A restore gives the records of wear as a list, which takes less heap."""
    records, wear, listed = machine.saver.records, machine.saver.wear, data.pop("records", None)
    worn = data.pop("wear", {})
    for switch, name in enumerate(machine.switches.names):
        if records:
            records.earlier_hits[switch] = (data["hits"].pop(name, 0) - machine.switches.hits[switch]) & _WORD
            for at, balls in enumerate(data["usage"].pop(name, (0, 0, 0))):
                records.usage[3 * switch + at] = balls & _WORD
        record = worn.pop(name, 0)
        if wear:
            wear.records[switch] = (listed[switch] if listed else record) & _WORD
    for key in ("hits", "usage"):
        data[key] = dict(data[key])  # a dict does not shrink by itself
    if worn:
        data["wear"] = dict(worn)
