"""The raw switch log as it stood at the latest fault."""

from backbox.reflex import raw_log
from backbox.viper import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.devices.parts import Parts


def black_box(parts: "Parts") -> "list[int]":
    """Its memory is taken now: at a fault the heap may have no such block."""
    copy = words(raw_log.WORDS)
    parts.bus.on("machine", "fault", lambda: raw_log.snapshot(parts.reflex.memory, copy))
    return copy
