"""Picks which sound of a pool is played. It has its own dice, so that a sound never changes what the rules draw."""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.core.bus import Bus


class Pool:
    @boot_only
    def __init__(self, bus: "Bus", members: "list[int]", order: str) -> None:
        self._bus, self.members, self._order = bus, bytes(members), order
        self._left = b""  # of this round
        self._last = -1
        self._seed = members[0]

    def pick(self) -> int:
        choices = self._left or self.members
        if self._order != "in_turn":
            if self._order != "random":
                choices = bytes(each for each in choices if each != self._last) or choices
            self._seed = (self._seed * 75 + 74 + (self._bus.now & 0xFFFF)) % 65537
        self._last = choices[0 if self._order == "in_turn" else self._seed % len(choices)]
        if self._order in ("in_turn", "shuffled"):
            left = list(self._left or self.members)
            left.remove(self._last)
            self._left = bytes(left)
        return self._last


@boot_only
def build(bus: "Bus", rows: "list[list[Any]]") -> "dict[int, Pool]":
    return {sound: Pool(bus, members, order) for sound, members, order in rows}
