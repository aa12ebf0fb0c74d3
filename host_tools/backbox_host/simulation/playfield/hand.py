"""A person's hand in a simulated machine with the glass off: it works any switch, and carries balls."""

from functools import partial

from backbox_host.common.errors import InputError
from backbox_host.machine.keys.switches import KINDS
from backbox_host.machine.keys.values import suggest
from backbox_host.simulation.playfield.base_world import BaseWorld

HAND, PLAYFIELD, DRAIN = "hand", "playfield", "drain"
DEVICE = "device:"  # and then its name
_BEYOND_DEBOUNCE_MS = 40  # which outlasts a worn contact's bounce


class Hand:
    def __init__(self, world: BaseWorld) -> None:
        self._world, self._stage = world, world.stage
        self._free_us: dict[str, int] = {}  # when each switch may next be moved

    def work(self, switch: str, held: bool) -> None:
        """Holds a switch the other way from how it rests, or lets it go. A drop target falls, or is lifted, and stays.

        Each move waits until the one before has had time to count, so the quickest taps all do.
        """
        stage = self._stage
        if switch not in stage.machine.switches:
            raise InputError(f"'{switch}' is not a switch. {suggest(switch, stage.machine.switches)}")
        row = stage.machine.switches[switch]
        debounce_ms = max(row.close_ms or KINDS[row.kind].close_ms, row.open_ms or KINDS[row.kind].open_ms)
        due_us = max(stage.now_us, self._free_us.get(switch, 0))
        self._free_us[switch] = due_us + round(1000 * (debounce_ms + _BEYOND_DEBOUNCE_MS))
        stage.later((due_us - stage.now_us) / 1000, partial(self._move, switch, held))

    def _move(self, switch: str, held: bool) -> None:
        stage = self._stage
        if target := stage.target_movers.get(switch):
            if held:
                target(switch not in stage.active)
        else:
            is_button = stage.machine.switches[switch].kind in ("button", "coin")  # another player may be on it
            stage.override(switch, (is_button or switch not in stage.active) if held else None)

    def move_ball(self, to: str) -> None:
        """Takes a ball from the hand, or else from the playfield."""
        world, in_hand = self._world, self._stage.in_hand
        places = {HAND: in_hand.append, PLAYFIELD: world.put_down, DRAIN: world.drain}
        places |= {DEVICE + name: holder.receive for name, holder in world.stage.holders.items()}
        if to not in places:
            raise InputError(f"'{to}' is no place for a ball. {suggest(to, places)}")
        if to.startswith(DEVICE) and not world.stage.holders[name := to.removeprefix(DEVICE)].has_room:
            raise InputError(f"{name} has no room for a ball.")
        if to == PLAYFIELD and not in_hand:
            raise InputError("No ball is in the hand. Pick one up first.")
        ball = in_hand.pop() if in_hand and to != HAND else world.pick_up()
        if ball is None:
            raise InputError("No ball is loose on the playfield. Start a game, and plunge one.")
        places[to](ball)
