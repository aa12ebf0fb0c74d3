"""Locks: they count the balls that enter their saucers, towards a multiball, and keep those that they can."""

from backbox.features.keeper import Keeper
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.balls.ball_device import BallDevice
    from backbox.features.ball_rule import Row
    from backbox.parts import Parts


class Lock(Keeper):
    EVENTS = ("locked", "full")
    _player: object = None  # whose turn `_this_turn` counts for
    _this_turn = 0

    @property
    def count(self) -> int:
        return self._count_of(self._play.player)

    @property
    def is_full(self) -> bool:
        return bool(self.count >= self._row["balls"])

    @property
    def kept(self) -> int:
        """The balls that really lie in it."""
        return sum(device.locked for device in self._devices) + len(self._held())

    def reset(self, everyone: bool = False) -> None:
        """The count starts again. The balls stay."""
        for player in self._play.players if everyone else [self._play.player]:
            self._set(player, 0)

    def release(self) -> None:
        """Its balls come out, and the count stays."""
        self._unlock(self._devices, self.kept)
        self._let_out(self._held())

    def _store(self, player: "Any") -> "tuple[dict[str, int], str]":
        return (player.vars, self._row["variable"]) if self._row["variable"] else (player.lit, self.name)

    def _own(self, player: "Any") -> int:
        store, key = self._store(player)
        return store.get(key, 0)

    def _count_of(self, player: "Any") -> int:
        counts = self._row["counts"]
        if counts == "physical":
            return self.kept
        if counts == "per_turn":
            return self._this_turn
        return min(self._own(player), self.kept) if counts == "lesser" else self._own(player)

    def _set(self, player: "Any", count: int) -> None:
        if self._row["counts"] == "per_turn":
            self._this_turn = count
        elif self._row["counts"] != "physical":
            store, key = self._store(player)
            store[key] = count

    def _room(self) -> int:
        return sum(device.room for device in self._devices) - self.kept

    def take(self, device: "BallDevice") -> bool:
        """A ball that it cannot keep still counts."""
        row = self._row
        count = self.count + 1
        self._set(self._play.player, count)
        fills = count >= row["balls"]
        stays = fills or row["counts"] == "physical" or self._room() > 1  # or the next could not come in
        if row["counts"] in ("per_player", "lesser"):
            stays = stays and self.kept < max(self._own(player) for player in self._play.players)
        if stays and row["replaces"] is not None and count > row["replaces"]:
            stays = self._hold(device)
        elif stays and (stays := self._balls.lock(device)):
            self._unlock([self._balls.devices[at] for at in row["replace_from"]], 1)
        self._post("locked", count=count)
        if fills:
            self._post("full", count=count)
        return bool(stays)

    def multiball_started(self, device: "BallDevice") -> None:
        self._let_out([each for each in self._held() if each is device])

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        """The next ball waits until whatever comes out here has drained."""
        super().ball_ended(kept)
        player, players = self._play.player, self._play.players
        self._let_out(self._held())
        if self._row["empties"]:
            self.release()
        if not player.extra_balls:
            self._this_turn = 0
            if self._room() <= 0 and self._count_of(players[player.number % len(players)]) < self._row["balls"]:
                self._unlock(self._devices, 1)  # so that the next player has room to lock one

    def ball_started(self, _kept: "dict[str, Any]") -> None:
        if self._play.player is not self._player:
            self._player, self._this_turn = self._play.player, 0


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Lock]":
    return [Lock(parts, row) for row in rows]
