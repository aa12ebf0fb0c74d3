"""What a kind of device is to the rest of the firmware.

A module in `kinds/` is imported only if the machine has its section. It has a function `build(parts, rows)`, which
returns its devices, and each of those overrides the hooks that it needs.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Device:
    name = ""
    SEARCH_TURN = 2  # a ball search goes from 0 to 3
    EVENTS: "tuple[str, ...]" = ()  # those that it posts under its name, for rules and awards
    TEST = ""  # its list in the service menu, for which it has `test_names`, `test_state` and `test`

    def start(self) -> None:
        """Once, when the whole machine has been built, and before the rules load."""

    def ball_started(self, kept: "dict[str, Any]") -> None:
        """`kept` is the player's own. A device may keep something there, under its name, until their next ball."""

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        pass

    def pause(self) -> None:
        """No switch will post an event until `resume`."""

    def resume(self) -> None:
        """At power-on too: the switches may have changed with no event."""

    def search_coils(self) -> "list[int]":
        """Those that a ball could be resting on, and that are safe to pulse now."""
        return []

    def search(self) -> None:
        """Once in each round of a ball search, for a device that frees a ball by more than a pulse."""

    def holds_ball(self) -> bool:
        """Whether it may be holding a ball where no switch sees it. A ball search waits while any does."""
        return False

    def halt(self) -> None:
        """The coin door has opened, or the machine has shut down. After a shutdown no timer may ever run."""

    def arm(self, on: bool) -> None:
        raise ValueError("%s cannot be armed" % self.name)
