"""What a simulated game has lately done, for a page to list."""

import itertools
import reprlib
from collections import deque
from operator import itemgetter
from typing import Any

from backbox_host.simulation.run import Run

EVENTS_KEPT = 100


class EventLog:
    """Switches' events are kept apart, so that a spinner cannot push out the game's."""

    def __init__(self, run: Run) -> None:
        self._switch_events = {f"{name}.{event}" for name in run.file.switches for event in ("hit", "released")}
        self._rows: list[deque[dict[str, Any]]] = [deque(maxlen=EVENTS_KEPT), deque(maxlen=EVENTS_KEPT)]
        self._numbers = itertools.count(1)
        run.hear_events(self._note)

    def _note(self, time_ms: float, name: str) -> None:
        of_switch = name in self._switch_events
        row = {"number": next(self._numbers), "time_ms": time_ms, "name": name, "of_switch": of_switch}
        self._rows[of_switch].append(row)

    def latest(self) -> list[dict[str, Any]]:
        return sorted(itertools.chain(*self._rows), key=itemgetter("number"))


def player_facts(run: Run) -> dict[str, object] | None:
    """Of the player who is up. Values are texts, since the rules may keep anything."""
    game = run.machine.game
    if not (game and game.play.ball):
        return None
    player = game.play.player
    figures = {name: getattr(player, name) for name in ("score", "bonus", "multiplier", "extra_balls")}
    rows = [*figures.items(), *((f"vars[{name!r}]", value) for name, value in player.vars.items())]
    return {"number": player.number, "ball": game.play.ball, "variables": [(name, reprlib.repr(v)) for name, v in rows]}
