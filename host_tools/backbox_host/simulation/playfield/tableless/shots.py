"""What a loose ball can hit, and what becomes of it."""

from collections.abc import Callable, Sequence

from backbox_host.machine.model import MachineFile
from backbox_host.simulation.kinds.kind import SimulatedKind, simulated_kinds
from backbox_host.simulation.playfield.stage import Stage

_OFF_THE_PLAYFIELD = ("button", "eos", "tilt", "coin")
_TOUCH_MS = (15, 60)


def playfield_switches(machine: MachineFile) -> list[str]:
    """All but the cabinet's, and those that only their own device works."""
    taken: set[str | None] = set()
    if game := machine.game:
        taken |= {game.start_button, game.slam_switch, game.door_switch, game.service_button, game.launch_button}
        taken |= set(game.door_buttons.values())
        taken |= set(game.instant_tilt_switches)
    taken |= {name for kind in simulated_kinds().values() for name in kind.out_of_reach(machine)}
    return [name for name, row in machine.switches.items() if row.kind not in _OFF_THE_PLAYFIELD and name not in taken]


def hit(stage: Stage, kinds: Sequence[SimulatedKind], switch: str, roll_on: Callable[[], None]) -> None:
    """Calls `roll_on` when the ball is free again. It passes a switch that is in use, and a target that is down.

    Where two kinds share the switch, the one that was built last gets the ball.
    """
    if switch in stage.active:
        roll_on()
    elif not any(kind.hit(switch, roll_on) for kind in reversed(kinds)):
        stage.tap_switch(switch, stage.random.uniform(*_TOUCH_MS))
        roll_on()
