"""Shows that the main loop is alive between imported rules' events and show steps, for 2 s of one pass at most.

One switch may start several large modes, which takes longer than the main loop may be silent. A single handler still
has only that long, and the door still stops the coils.
"""

from time import ticks_diff, ticks_ms

from backbox.board import interrupts
from backbox.loading import boot_only
from backbox.reflex.header import FAR
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.tables import Compiled

_LONGEST_PASS_MS = const(2000)
_SOON_SCANS = const(40)


class LongPass:
    @boot_only
    def __init__(self, machine: "Any") -> None:
        self._machine = machine
        self._began_ms: Any = -1
        machine.bus.show_life = self._show_life

    def _show_life(self) -> None:
        if interrupts.state[interrupts.SILENT_SCANS] < _SOON_SCANS:
            return
        if self._began_ms < 0:
            self._began_ms = ticks_ms()
        if ticks_diff(ticks_ms(), self._began_ms) < _LONGEST_PASS_MS:
            machine = self._machine
            interrupts.state[interrupts.SILENT_SCANS] = 0
            machine.saver.saved.keep_alive()
            machine.heed_the_door()

    def service(self) -> int:
        self._began_ms = -1
        return FAR

    def is_up_to_date(self) -> bool:
        return True


@boot_only
def build(_table: "Compiled", machine: "Any") -> LongPass:
    return LongPass(machine)
