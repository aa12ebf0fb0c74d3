"""Relays that follow the game: one that gives the flippers their power, and one that lets coins in."""

from backbox.core.bus import Timer
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from backbox.parts import Parts

    class Row(TypedDict):
        name: str
        coil: int
        follows: str


_LOOK_MS = const(250)


class Relay(Device):
    """The gate drops it with every other coil, and `Holds` brings it back."""

    HOLDS_NO_BALL = True

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        self._parts, self.name, self._coil = parts, row["name"], row["coil"]
        self._holds = parts.holds

    def _set(self, on: bool) -> None:
        if on and self._coil not in self._holds.wanted:
            self._holds.start(self._coil, None, self)
        elif not on and self._coil in self._holds.wanted:
            self._holds.stop(self._coil, self)


class FlipperRelay(Relay):
    def ball_started(self, _kept: "dict[str, Any]") -> None:
        self._set(True)

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self._set(False)

    def enable(self, on: bool) -> bool:
        self._set(on and self._parts.scoring)
        return True


class CoinRelay(Relay):
    @boot_only
    def start(self) -> None:
        self._timer = Timer(self._parts.bus, self._look)
        self._timer.start(_LOOK_MS)

    def _look(self) -> None:
        self._timer.start(_LOOK_MS)
        self._set(self._parts.game.takes_coins() and not self._parts.reflex.is_shut_down())


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Relay]":
    return [(CoinRelay if row["follows"] == "coins" else FlipperRelay)(parts, row) for row in rows]
