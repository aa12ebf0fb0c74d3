"""The service menu's tests of switches, lights and devices, and its list of faults."""

from backbox.core.lights import BLINK, ON
from backbox.core.screen import spread
from backbox.loading import load
from backbox.reflex.control import WALK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.service_menu import ServiceMenu


def build(menu: "ServiceMenu", title: str) -> None:
    {"SWITCH TEST": _switches, "LIGHT TEST": _lights, "FAULTS": _faults}.get(title, _devices)(menu, title)


def _switches(menu: "ServiceMenu", title: str) -> None:
    """It follows the last switch to move. The coils are off, and only the door and the menu's buttons still act."""
    parts: Any = menu.parts
    switches = parts.switches
    buttons = menu.four or menu.buttons[:3]
    devices = [] if parts.game.play.ball else parts.devices  # those of a game that waits are paused already

    def show(switch: int) -> None:
        if switch not in buttons:
            menu.at = switch

    def select(_: int) -> None:
        if (start := menu.buttons[0]) is not None and switches.active[start]:
            menu.at = start

    def follow(at: int) -> None:
        if at < 0:
            switches.heard = None
            parts.reflex.inhibit(WALK, False)
            parts.supply.pause()
            parts.balls.searcher.restart()  # no ball could be heard meanwhile
            for device in devices:
                device.resume()

    def item(at: int) -> "tuple[str, str, str]":
        return (
            "",
            switches.names[at],
            spread("ACTIVE" if switches.active[at] else "open", "%d hits" % switches.hits[at]),
        )

    menu.open(title, len(switches.names), item, select)
    menu.listener, menu.follow = show, follow
    switches.heard = buttons + (parts.door, menu.buttons[3])
    parts.reflex.inhibit(WALK, True)  # a kickback needs no handler to fire
    parts.supply.forget()
    for device in devices:
        device.pause()


def _lights(menu: "ServiceMenu", title: str) -> None:
    """It blinks what would otherwise not change: general illumination, and a flasher."""
    lights = menu.parts.lights

    def follow(at: int) -> None:
        if 0 <= at < len(lights.names):
            lights.set(at, BLINK if at in [row[0] for row in lights.resting] else ON)

    menu.open(
        title, len(lights.names), lambda at: ("", lights.names[at], "START: all on"), lambda _: lights.set_all(ON)
    )
    menu.follow = follow


def _faults(menu: "ServiceMenu", title: str) -> None:
    faults = list(menu.parts.bus.faults)

    def clear(at: int) -> None:
        if load("backbox.game.fault_clearing").clear_fault(menu.parts, faults[at].code, faults[at].device):
            menu.parts.screen.message("NOT MENDED YET", 1000)
        else:
            _faults(menu, title)

    menu.open(title, len(faults), lambda at: ("", faults[at].device, faults[at].code), clear)


def _devices(menu: "ServiceMenu", title: str) -> None:
    devices: list[Any] = [device for device in menu.parts.devices if title == device.TEST]
    tests = [(device, at) for device in devices for at in range(len(device.test_names()))]
    names = [name for device in devices for name in device.test_names()]
    shown: list[Any] = []  # the device whose test would be running

    def follow(at: int) -> None:
        if shown:
            shown.pop().test(-1)
        if 0 <= at < len(tests):
            shown.append(tests[at][0])

    menu.open(
        title,
        len(tests),
        lambda at: ("", names[at], tests[at][0].test_state(tests[at][1])),
        lambda at: tests[at][0].test(tests[at][1]),
    )
    menu.follow = follow
