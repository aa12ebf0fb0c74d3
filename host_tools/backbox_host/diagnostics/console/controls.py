"""The cabinet's buttons on a simulator's page, and the keys for those and for its other switches."""

from typing import NamedTuple

from backbox_host.board.link.board import CABINET
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.playfield.tableless.shots import playfield_switches

_SPARE_KEYS = "QWERTYUIOPADFGHJKLXVBNM23467890"  # those that no control has


class Key(NamedTuple):
    code: str  # as a browser's KeyboardEvent.code
    shift: bool
    hint: str


class Control(NamedTuple):
    label: str
    switches: tuple[str, ...]
    keys: tuple[str, ...]  # as a browser's KeyboardEvent.code
    hint: str


def controls_of(machine: MachineFile) -> list[Control]:
    """Those that the machine has, from left to right. A bat that points right belongs to the left hand."""
    left: set[str] = set()
    right: set[str] = set()
    for bat in machine.table.flippers if machine.table else ():
        if bat.relay:
            (right if bat.side == "right" else left).add(f"{CABINET}{bat.side}")
        else:
            (right if 90 < bat.rest_deg % 360 < 270 else left).add(machine.flippers[bat.flipper].button)
    for name, flipper in () if machine.table else machine.flippers.items():  # with no table, by its name
        if "left" in name or "right" in name:
            (left if "left" in name else right).add(flipper.button)
    coins = [name for name, switch in machine.switches.items() if switch.kind == "coin"]
    controls = (
        Control("Left", tuple(sorted(left)), ("KeyZ", "ArrowLeft"), "Z"),
        Control("Coin", tuple(coins[:1]), ("KeyC", "Digit5"), "C"),
        Control("Start", (machine.game.start_button,) if machine.game else (), ("KeyS", "Digit1"), "S"),
        Control("Right", tuple(sorted(right)), ("Slash", "ArrowRight"), "/"),
    )
    return [control for control in controls if control.switches]


def switch_keys(machine: MachineFile) -> dict[str, Key | None]:
    """Coin and start, the playfield's switches, and then the rest. A control has its own keys, and keys may run out."""
    keys = (
        Key(f"{'Digit' if letter.isdigit() else 'Key'}{letter}", shift, "\u21e7" * shift + letter)
        for shift in (False, True)
        for letter in _SPARE_KEYS
    )
    taken = {name for control in controls_of(machine) for name in control.switches}
    starters = [name for name in machine.switches if name in taken and machine.switches[name].kind == "coin"]
    starters += [machine.game.start_button] if machine.game else []
    names = dict.fromkeys([*starters, *playfield_switches(machine), *machine.switches])
    return {name: None if name in taken else next(keys, None) for name in names}
