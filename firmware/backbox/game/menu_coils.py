"""The service menu's coil test, and its tuning of pulses."""

from backbox.loading import load
from backbox.reflex.header import SCANS_PER_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.service_menu import ServiceMenu

_TUNINGS = ("LONGER", "SHORTER", "TEST", "AS IN THE FILE")


def build(menu: "ServiceMenu", title: str, at: int = 0) -> None:
    parts: Any = menu.parts
    if title == "COIL TEST":
        names = load("backbox.game.coil_test").test_names(parts)
        menu.open(title, len(names), lambda at: ("", names[at], _prompt(parts, at)), lambda at: _pulse(parts, at))
        return
    names = parts.coils.names

    def open_coil(coil: int) -> None:
        menu.open(
            names[coil],
            len(_TUNINGS),
            lambda at: ("", _TUNINGS[at], _pulse_length(parts, coil)),
            lambda at: _tune(parts, coil, _TUNINGS[at]),
            lambda: build(menu, title, coil),
        )

    menu.open(title, len(names), lambda at: ("", names[at], _pulse_length(parts, at)), open_coil)
    menu.at = at


def _prompt(parts: "Any", at: int) -> str:
    if parts.reflex.is_blocked():
        return "Close door to fire"
    return "START: move" if at >= len(parts.coils.names) or at in parts.coils.reserved else "START: pulse"


def _pulse(parts: "Any", coil: int) -> None:
    why_not = load("backbox.game.coil_test").test_coil(parts, coil)
    if "hot" in why_not:
        parts.screen.message("TOO HOT: WAIT", 1000)
    elif "already" in why_not:
        parts.screen.message("IT IS ON ALREADY", 1000)
    elif "that end" in why_not:
        parts.screen.message("AT ITS END", 1000)


def _pulse_length(parts: "Any", coil: int) -> str:
    usual, longest = parts.coils.pulse_scans[coil], parts.coils.longest_scans[coil]
    mark = "" if usual == parts.coils.stated_scans[coil] else "*"
    return "%g ms%s  max %g" % (usual / SCANS_PER_MS, mark, longest / SCANS_PER_MS)


def _tune(parts: "Any", coil: int, how: str) -> None:
    ms = None
    if how == "TEST":
        _pulse(parts, coil)
        return
    if how != "AS IN THE FILE":
        scans = parts.coils.pulse_scans[coil] + (SCANS_PER_MS if how == "LONGER" else -SCANS_PER_MS)
        ms = max(1, min(scans, parts.coils.longest_scans[coil])) / SCANS_PER_MS
    if load("backbox.game.tuning").tune(parts, parts.saver.saved.data, coil, ms):
        parts.screen.message("IT HAS NO PULSE", 1000)
    else:
        parts.saver.soon()
