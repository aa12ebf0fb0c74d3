"""Each switch's hits over its life, and how many balls have used it.

The saved data has them by name. Here they are by number, so that the names can stay in flash.
`saved_switches` brings them here.
"""

from backbox.loading import boot_only
from backbox.viper import const, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from backbox.core.names import Names
    from backbox.core.switches import Switches

_WORD = const(0x3FFFFFFF)


class ByName:
    """Stands in for a dict, with only one switch's name in the heap at a time. `others` are not this machine's."""

    def __init__(self, others: "dict[str, Any]", names: "Names", record_of: "Callable[[int], object]") -> None:
        self._others, self._names, self._record_of = others, names, record_of

    def items(self) -> "Iterator[tuple[str, Any]]":
        yield from self._others.items()
        for switch, name in enumerate(self._names):
            if record := self._record_of(switch):
                yield name, record


class SwitchRecords:
    """A switch has three words of `usage`: balls that hit it, balls up to its last hit, and balls since."""

    @boot_only
    def __init__(self, switches: "Switches") -> None:
        self._switches = switches
        self.earlier_hits = words(len(switches.active))
        self.usage = words(3 * len(switches.active))

    def lifetime_hits(self) -> "list[int]":
        return [self._hits(switch) for switch in range(len(self.earlier_hits))]

    def added_to(self, data: "dict[str, Any]") -> "dict[str, Any]":
        names = self._switches.names
        return dict(data, hits=ByName(data["hits"], names, self._hits), usage=ByName(data["usage"], names, self._usage))

    def _hits(self, switch: int) -> int:
        return (self.earlier_hits[switch] + self._switches.hits[switch]) & _WORD

    def _usage(self, switch: int) -> "list[int] | None":
        row = list(self.usage[3 * switch : 3 * switch + 3])
        return row if any(row) else None
