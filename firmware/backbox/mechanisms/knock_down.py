"""The coils that drop a bank's targets with no ball. Only a bank that has some loads this."""

from backbox.core.bus import Timer
from backbox.core.call_depth import require_room
from backbox.core.device import Device
from backbox.loading import boot_only
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from backbox.parts import Parts

    class Bank(Protocol):
        name: str
        resetting: bool
        reset_delay: Timer
        falling: "tuple[int, ...]"

        def search_coils(self) -> "list[int]": ...
        def lift(self) -> None: ...


_WAIT_MS = const(20)
_SETTLE_MS = const(400)  # for a target to fall, and its switch to stop bouncing
_MOST_TRIES = const(3)


class KnockDown(Device):
    """It pulses only when the supply is free and the bank is not being reset, so nothing of its own is ever queued."""

    @boot_only
    def __init__(self, parts: "Parts", bank: "Bank", switches: "list[int]", coils: "list[int | None]") -> None:
        self._parts, self._bank = parts, bank
        self._coils = {switch: coil for switch, coil in zip(switches, coils) if coil is not None}
        self._droppable = [switch for switch in switches if switch in self._coils]  # a dict has no order on a board
        self._wanted: list[int] = []  # the switches of targets that have yet to fall
        self._pulsed: list[int] = []  # the coils, in this try
        self._hidden: list[int] = []  # the playfield switches that do not stand for a ball just now
        self._tries = 0
        self._searching = False
        self._timer = Timer(parts.bus, self._step)
        for switch in self._coils:
            parts.switches.on(switch, True, self._fell)

    def knock_down(self, switch: "str | None" = None) -> None:
        """For None, every target that has a coil."""
        names = self._parts.switches.names
        try:
            switches = self._droppable if switch is None else [names.index(switch)]
        except (ValueError, TypeError):
            switches = [-1]
        if switches[0] not in self._coils:
            raise ValueError("%s has no knock-down coil for %r" % (self._bank.name, switch))
        require_room()
        if self._parts.scoring:
            self._begin(switches, False)

    def search(self) -> None:
        """Only with the whole bank standing, since the reset that follows would undo a player's work."""
        if self._bank.search_coils() and not self._timer.running:
            self._begin(self._droppable, True)

    def ball_ended(self, _kept: "dict[str, Any]") -> None:
        self.halt()

    def pause(self) -> None:
        self.halt()

    def halt(self) -> None:
        """A target that is falling already still scores nothing, and what a search has dropped is still lifted."""
        self._wanted = []

    def _begin(self, switches: "list[int]", searching: bool) -> None:
        if not self._parts.reflex.is_blocked():
            self._wanted += [switch for switch in switches if switch not in self._wanted]
            self._tries, self._searching = 0, searching
            self._timer.start(1)

    def _step(self) -> None:
        parts, bank = self._parts, self._bank
        if bank.resetting or bank.reset_delay.running or (self._wanted and not parts.supply.idle):
            self._timer.start(_WAIT_MS)
            return
        self._wanted = [switch for switch in self._wanted if not parts.switches.active[switch]]
        coils = [self._coils[switch] for switch in self._wanted if self._coils[switch] not in self._pulsed]
        if coils and self._tries < (1 if self._searching else _MOST_TRIES):
            self._pulse(coils[0])
            self._timer.start(_WAIT_MS)
        elif self._pulsed:
            self._pulsed = []
            self._tries += 1
            self._timer.start(_SETTLE_MS)
        elif self._searching:  # the lost ball may be what keeps a target up, so that is no fault
            self._wanted, self._searching = [], False
            bank.lift()
            self._timer.start(1)
        elif self._wanted:
            self.halt()
            self._timer.start(1)
            parts.bus.fault("knock_down_failed", bank.name)
        else:
            bank.falling = ()
            while self._hidden:
                parts.switches.on_playfield[self._hidden.pop()] = 1

    def _pulse(self, coil: int) -> None:
        parts = self._parts
        for switch, its_coil in self._coils.items():
            if its_coil == coil and switch not in self._bank.falling:
                self._bank.falling += (switch,)
                if parts.switches.on_playfield[switch]:
                    parts.switches.on_playfield[switch] = 0
                    self._hidden.append(switch)
        self._pulsed.append(coil)
        parts.supply.pulse(coil, parts.coils.retry_ms(coil, self._tries))

    def _fell(self, switch: int) -> None:
        if switch in self._wanted and switch in self._bank.falling and not self._bank.resetting:
            self._wanted.remove(switch)
