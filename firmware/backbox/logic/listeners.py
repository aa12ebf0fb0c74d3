"""One table of every mode's handlers. It is made as the rules load, so starting or stopping a mode leaves it alone."""

from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.core.bus import Bus, Handler

# An event's row is a flat tuple with two items for each handler, the highest priority first: a key, and the handler.
#   key:  priority << 10 | its mode's number << 2 | its rank
EARLY = const(0)  # the ranks give the order of one mode's handlers that have one priority
PLAIN = const(1)  # and this one is heard only while its mode is active
LATE = const(2)
EVERY_RANK = const(7)  # a bit for each, as in a mode's `hears`
RANK_MASK = const(3)
MODE_SHIFT = const(2)
MODE_MASK = const(255)
PRIORITY_SHIFT = const(10)
_LENGTH_MASK = const(15)


class Listeners:
    """It stands in front of the bus's own table, and adds `hear` to it for the events that a mode is listening for."""

    def __init__(self, bus: "Bus", hear: "Handler") -> None:
        self.modes: list[Any] = []  # by number
        # By the length of the event, and then by the event: the rules' own without "rules.". On a board a text's hash
        # has 8 bits, so one dict of hundreds would be searched from end to end.
        self.rows: list[dict[str, tuple[Any, ...]]] = [{} for _ in range(_LENGTH_MASK + 1)]
        self._others = bus._handlers
        self._only: dict[str, tuple[Handler, ...]] = {"rules": (hear,)}
        self.setdefault = self._others.setdefault
        bus._handlers, bus.listening = self, self.get  # type: ignore[assignment]

    def add_mode(self, mode: "Any") -> int:
        if len(self.modes) > MODE_MASK:
            raise ValueError("there can be no more than %d modes" % MODE_MASK)
        self.modes.append(mode)
        return len(self.modes) - 1

    def row(self, event: str) -> "tuple[Any, ...]":
        return self.rows[len(event) & _LENGTH_MASK].get(event, ())

    def add(self, event: str, handler: "Handler", priority: int, mode_number: int, rank: int) -> None:
        """In a mode that never stops, whose number is 0, a rank gives no place."""
        key = priority << PRIORITY_SHIFT | mode_number << MODE_SHIFT | rank
        row = self.row(event)
        at = len(row)
        while at:
            other = row[at - 2]
            if other >> PRIORITY_SHIFT > priority:
                break
            if other >> PRIORITY_SHIFT == priority and (other <= key or not other >> MODE_SHIFT & MODE_MASK):
                break
            at -= 2
        self.rows[len(event) & _LENGTH_MASK][event] = row[:at] + (key, handler) + row[at:]

    def are_there(self, event: str) -> bool:
        row = self.row(event)
        for at in range(0, len(row), 2):
            if self.modes[row[at] >> MODE_SHIFT & MODE_MASK].hears >> (row[at] & RANK_MASK) & 1:
                return True
        return False

    def now(self, event: str) -> "list[Any]":
        """The part of its row that is listening. Of two modes at one priority, the first to have started is first."""
        row, modes = self.rows[len(event) & _LENGTH_MASK].get(event, ()), self.modes
        found: list[Any] = []
        for at in range(0, len(row), 2):
            key = row[at]
            mode = modes[key >> MODE_SHIFT & MODE_MASK]
            if mode.hears >> (key & RANK_MASK) & 1:
                place = len(found)
                while (
                    place
                    and found[place - 2] >> PRIORITY_SHIFT == key >> PRIORITY_SHIFT
                    and modes[found[place - 2] >> MODE_SHIFT & MODE_MASK].start_number > mode.start_number
                ):
                    place -= 2
                found[place:place] = key, row[at + 1]
        return found

    def get(self, event: str, default: "Any") -> "Any":
        """An event that has no handler as it is posted is never heard, even by a mode that starts before its turn."""
        if event not in self.rows[len(event) & _LENGTH_MASK] or not self.are_there(event):
            return self._others.get(event, default)
        return self[event] if event in self._others else self._only

    def __getitem__(self, event: str) -> "dict[str, tuple[Handler, ...]]":
        if event not in self._others:
            return self._only
        if not self.row(event):
            return self._others[event]
        both = self._others[event].copy()
        both["rules"] = both.get("rules", ()) + self._only["rules"]
        return both
