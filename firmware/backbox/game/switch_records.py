"""Each switch's hits over its life, and how many balls have used it.

The saved data has them by name. Here they are by number, so that the names can stay in flash.
"""

from backbox.loading import boot_only
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.devices.switches import Switches

_WORD = const(0x3FFFFFFF)


class SwitchRecords:
    """A switch has three words of `usage`: balls that hit it, balls up to its last hit, and balls since."""

    @boot_only
    def __init__(self, switches: "Switches") -> None:
        self._switches = switches
        self._earlier_hits = words(len(switches.active))
        self.usage = words(3 * len(switches.active))

    def lifetime_hits(self) -> "list[int]":
        return [(earlier + hits) & _WORD for earlier, hits in zip(self._earlier_hits, self._switches.hits)]

    def take(self, data: "dict[str, Any]") -> None:
        """Moves this machine's switches out of the saved data, and leaves any others there."""
        for switch, name in enumerate(self._switches.names):
            self._earlier_hits[switch] = (data["hits"].pop(name, 0) - self._switches.hits[switch]) & _WORD
            for at, balls in enumerate(data["usage"].pop(name, (0, 0, 0))):
                self.usage[3 * switch + at] = balls & _WORD
        data["hits"], data["usage"] = dict(data["hits"]), dict(data["usage"])  # a dict does not shrink by itself

    def added_to(self, data: "dict[str, Any]") -> "dict[str, Any]":
        hits, usage, lifetime = dict(data["hits"]), dict(data["usage"]), self.lifetime_hits()
        for switch, name in enumerate(self._switches.names):
            if lifetime[switch]:
                hits[name] = lifetime[switch]
            if any(row := list(self.usage[3 * switch : 3 * switch + 3])):
                usage[name] = row
        return dict(data, hits=hits, usage=usage)
