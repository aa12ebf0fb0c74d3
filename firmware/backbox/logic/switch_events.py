"""Events that MPF's devices make of their switches."""

from backbox.core.bus import Timer
from backbox.logic.flow import LAST
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.logic.flow import Flow
    from backbox.logic.staged_mode import StagedMode

_MUTE_MS = const(450)  # from the fall, to where MPF looks at the switch again: 500 ms after the pulse


def follow_drop_targets(
    flow: "Flow",
    targets: "dict[str, str]",
    banks: "dict[str, tuple[str, ...]]",
    droppable: "dict[str, str] | None" = None,
) -> None:
    """`targets` has each one's switch, and `banks` each one's targets. It only posts events, and works no coil.

    `droppable` has the device of each target that has a knock-down coil. If that drops it, the modes hear no hit.
    """
    game = flow.game
    states: dict[str, str] = {}

    def changed(target: str, state: str) -> None:
        game.post("drop_target_%s_%s" % (target, state))
        for bank in sorted(banks):
            if target in banks[bank]:
                down = len([each for each in banks[bank] if game.is_active(targets[each])])
                state = "down" if down == len(banks[bank]) else "mixed" if down else "up"
                if state == "mixed" or state != states.get(bank):
                    game.post("drop_target_bank_%s_%s" % (bank, state), down=down)
                states[bank] = state

    def follow(target: str) -> None:
        flow.on(targets[target] + ".hit", lambda: changed(target, "down"), LAST - 1)
        flow.on(targets[target] + ".released", lambda: changed(target, "up"), LAST - 1)

    def hear(event: str, then: "Any" = None) -> None:
        target, device, switch = by_hit.get(event, ("", None, 0))
        if device and switch in device.falling:
            flow.after(_MUTE_MS, lambda: changed(target, "down") if game.is_active(targets[target]) else None)
        else:
            plain_hear(event, then)

    for target in sorted(targets):
        follow(target)
    if droppable:
        by_hit: dict[str, Any] = {
            targets[target] + ".hit": (target, game.device(name), game.parts.switches.names.index(targets[target]))
            for target, name in droppable.items()
        }
        plain_hear = flow._hear
        flow._hear = hear  # type: ignore[method-assign]


def follow_held(
    mode: "StagedMode",
    switches: "tuple[str, ...]",
    ms: int,
    held: "tuple[str, ...]",
    released: "tuple[str, ...]",
    active: bool = True,
) -> None:
    """Posts `held` when one of the switches has been active for `ms`, and `released` once no such switch is."""
    game = mode.flow.game
    counted: set[str] = set()

    def follow(switch: str) -> None:
        def count() -> None:
            for event in () if counted else held:
                game.post(event)
            counted.add(switch)

        def let_go() -> None:
            timer.stop()
            if switch in counted:
                counted.remove(switch)
                for event in () if counted else released:
                    game.post(event)

        timer = Timer(game.parts.bus, count)
        mode.control(switch + (".hit" if active else ".released"), lambda: timer.start(ms))
        mode.control(switch + (".released" if active else ".hit"), let_go)
        mode.at_stop(timer.stop)

    mode.at_stop(counted.clear)
    for switch in switches:
        follow(switch)
