"""Events that MPF's devices make of their switches."""

from backbox.core.bus import Timer
from backbox.logic.flow import LAST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.logic.flow import Flow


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


def follow_playfield(flow: "Flow", name: str, switches: "tuple[str, ...]") -> None:
    """Posts `NAME_active` at the first of these switches that a ball hits."""
    is_due = [False]

    def hit() -> None:
        if is_due[0]:
            is_due[0] = False
            flow.game.post(name + "_active")

    def served() -> None:
        is_due[0] = True

    flow.on("rules.ball_started", served)
    flow.on("game.ball_saved", served)
    for switch in switches:
        flow.on(switch + ".hit", hit, LAST - 2)


def follow_pair(flow: "Flow", left: "tuple[str, ...]", right: "tuple[str, ...]", **events: "tuple[str, ...]") -> None:
    """Posts the events for `both` sides being held, then for only `one`, and for all being `inactive` again."""
    game, state = flow.game, ["inactive"]

    def changed() -> None:
        held = len([side for side in (left, right) if any(map(game.is_active, side))])
        now = "both" if held == 2 else "one" if held and state[0] != "inactive" else "inactive"
        if now != state[0]:
            state[0] = now
            for event in events.get(now, ()):
                game.post(event)

    for switch in left + right:
        flow.on(switch + ".hit", changed, LAST - 1)
        flow.on(switch + ".released", changed, LAST - 1)


def follow_held(flow: "Flow", switches: "tuple[str, ...]", ms: int, held: str, released: str) -> None:
    """Posts `held` when one of the switches has been active for `ms`, and `released` once no such switch is."""
    counted: set[str] = set()

    def follow(switch: str) -> None:
        def count() -> None:
            if not counted:
                flow.game.post(held)
            counted.add(switch)

        def let_go() -> None:
            timer.stop()
            if switch in counted:
                counted.remove(switch)
                if not counted:
                    flow.game.post(released)

        timer = Timer(flow.game.parts.bus, count)
        flow.on(switch + ".hit", lambda: timer.start(ms))
        flow.on(switch + ".released", let_go)

    for switch in switches:
        follow(switch)
