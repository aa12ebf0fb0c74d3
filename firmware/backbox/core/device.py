"""What a kind of device is to the rest of the firmware.

A module in `kinds/` is imported only if the machine has its section. It has a function `build(parts, rows)`, which
returns its devices, and each of those overrides the hooks that it needs. A kind whose work is in the reflex
hears from it through `parts.reports`.
"""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Device:
    name = ""
    SEARCH_TURN = 2  # a ball search goes from 0 to 3
    EVENTS: "tuple[str, ...]" = ()  # those that it posts under its name, for rules and awards
    TEST = ""  # its list in the service menu, for which it has `test_names`, `test_state` and `test`
    HOLDS_NO_BALL = False  # True where a coil that it holds is no sign of play, as a relay's is not
    IS_IN_THE_COIL_TEST = False  # under its own name, since it has no coil. It then has `test(None)`.
    tested_coils: "list[int] | tuple[()]" = ()  # the coil test leaves these to its `test(coil)`

    @boot_only
    def add_rules(self, rules: "Any") -> None:
        """Once, on a machine with a game, for a device that works as the builder's rules do."""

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

    def let_go(self, owner: object) -> None:
        """A mode has stopped, or a handler has failed. Whatever it began should end."""

    def settings_changed(self) -> None:
        pass

    def describe(self, state: "dict[str, Any]") -> None:
        """Adds what the console shows of it to the link's answer to `state`."""

    def enable(self, on: bool) -> bool:
        """The rules turn it off, or on again. Returns whether it is a device that can be."""
        return False

    def arm(self, on: bool) -> None:
        raise ValueError("%s cannot be armed" % self.name)
