"""Runs a machine that has no game: one endless ball, flippers and kickers live, points adding up."""

from backbox.core.screen import centred, grouped
from backbox.loading import boot_only
from backbox.reflex.header import CLOCK_MASK
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.parts import Parts

_STILL_SCANS = const(20_000)


class Whitewood:
    """A machine that `is_hardware_only` is left for MPF to bring to life."""

    @boot_only
    def __init__(self, parts: "Parts", is_hardware_only: bool) -> None:
        self._parts, self._is_hardware_only, self._name = parts, is_hardware_only, parts.table["name"]
        self._buttons = [row["button"] for row in parts.table["flippers"]]

    @boot_only
    def start(self, _load_rules: object) -> None:
        parts: Any = self._parts
        if self._is_hardware_only:
            lines = (centred(self._name), centred("MPF HARDWARE"), "", "")
            parts.screen.show(lambda: lines)
            return
        parts.screen.show(lambda: (centred(self._name), centred(grouped(parts.tally.points)), "", ""))
        parts.set_live(True)
        for device in parts.devices:
            device.ball_started({})
        if parts.balls:
            parts.balls.want(1)

    def is_calm(self) -> bool:
        """Whether the coils can be blocked for a save: nothing must have moved for a while."""
        parts, switches = self._parts, self._parts.switches
        if parts.is_holding() or any(switches.active[button] for button in self._buttons):
            return False
        return all((parts.bus.now - scan) & CLOCK_MASK > _STILL_SCANS for scan in switches.changed_at)
