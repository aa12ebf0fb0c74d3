"""The raw switch log as it stood at the latest fault."""

from backbox.loading import boot_only
from backbox.reflex import raw_log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.machine import Machine


@boot_only
def black_box(machine: "Machine") -> None:
    """It lies in the saver's own block, since at a fault the heap may have no other. A save may need that back."""
    machine.bus.on("machine", "fault", lambda: raw_log.snapshot(machine.reflex.memory, machine.saver.block))
