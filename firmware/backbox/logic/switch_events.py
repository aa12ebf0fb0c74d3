"""Events that MPF's devices make of their switches."""

from backbox.core.bus import Timer
from backbox.logic.flow import LAST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.logic.flow import Flow
    from backbox.logic.staged_mode import StagedMode


def follow_drop_targets(flow: "Flow", targets: "dict[str, str]", banks: "dict[str, tuple[str, ...]]") -> None:
    """`targets` has each one's switch, and `banks` each one's targets. It only posts events, and works no coil."""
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

    for target in sorted(targets):
        follow(target)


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
