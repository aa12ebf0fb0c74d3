"""A bank of drop targets."""

from backbox.core.bus import Timer
from backbox.core.call_depth import require_room
from backbox.loading import boot_only
from backbox.mechanisms.lit_row import LitRow
from backbox.reflex.header import scans_between
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.core.device import Device
    from backbox.mechanisms.lit_row import LitRowRow
    from backbox.parts import Parts

    class Row(LitRowRow):
        coils: list[int]
        target_points: int
        reset_delay_ms: int  # 0 if being complete does not reset it
        each_ball: bool  # whether a ball's start resets it
        memory: bool
        reset_on: list[Any]  # other events; only a bank that has some has this key
        knock_down: list[int | None]  # each target's coil; likewise


_SETTLE_MS = const(500)  # a reset shakes the switches, so they score nothing for this long
_MOST_FAILURES = const(3)
_MOST_PULSES = const(10)


class DropTargets(LitRow):
    """A target is `lit` while it is down, or while the player has it to their credit from an earlier ball."""

    EVENTS = ("down", "complete")
    falling: "tuple[int, ...]" = ()  # the switches of targets that their own coils are dropping
    others: "tuple[DropTargets, ...]" = ()  # the banks that share a coil with it

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        super().__init__(parts, row)
        self._row = row
        self.resetting = self._paused = False
        self._pulses = self._failures = self._pulsed_at = self._waiting = 0
        self._down = self._earned = 0  # a bit for each target; the earned are those that this player's ball felled
        self._done = True  # all are down for a known reason: a completion, their own coils, a fault or power-on
        self.reset_delay = Timer(parts.bus, self.reset)
        self._settle = Timer(parts.bus, self._check_reset)
        changed = self._changed
        for switch in self._switches:
            parts.switches.on_edges(switch, changed)

    def ball_started(self, kept: "dict[str, Any]") -> None:
        self._paused, self._earned = False, kept.get(self.name, 0)
        if self._row["each_ball"]:
            self.lift()
        self._follow()
        self.show(self.lit)

    def ball_ended(self, kept: "dict[str, Any]") -> None:
        if self._row["memory"]:
            kept[self.name] = self._earned

    def pause(self) -> None:
        self._paused = True
        self.resetting |= self.reset_delay.running
        self.reset_delay.stop()
        self._settle.stop()

    def resume(self) -> None:
        self._paused, self._waiting = False, 0  # the supply may have forgotten its queue
        if self.resetting:
            self.resetting = False
            self.lift()
        self._follow(True)
        self.show(self.lit)

    def search_coils(self) -> "list[int]":
        """None that would undo a player's work."""
        for bank in self.others + (self,):
            if bank._down:
                return []
        return self._row["coils"]

    def reset(self) -> None:
        self._earned = 0
        self.lift()

    def lift(self) -> None:
        """The player keeps what is to their credit."""
        require_room()
        self.reset_delay.stop()
        if not self.resetting:
            self._pulses = self._failures = 0
            self.resetting = True
            self._check_reset()
        self._follow()

    def _check_reset(self) -> None:
        """A target that came up and was knocked down again needs another reset, but that is no failure."""
        parts = self._parts
        switches, coils = parts.switches, self._row["coils"]
        self._follow()
        if self.resetting and not (self._waiting or self._paused):
            is_shared, failed = self._settle.running, False
            for bank in self.others:
                is_shared |= bank._waiting > 0
            for at in self._switches:
                if self._pulses and switches.active[at]:
                    failed |= scans_between(self._pulsed_at, switches.changed_at[at]) < 0
            if not self._down:
                self.resetting = False
            elif is_shared:
                self._settle.start(_SETTLE_MS)  # another bank's reset may do for this one too
            elif self._failures + failed < _MOST_FAILURES and self._pulses < _MOST_PULSES:
                self._failures += failed
                self._pulses += 1
                self._waiting = len(coils)
                for coil in coils:
                    parts.supply.pulse(coil, parts.coils.retry_ms(coil, self._failures), self._pulsed)
            else:
                self.resetting, self._done = False, True
                parts.bus.fault("reset_failed", self.name)
            self._follow()

    def _pulsed(self) -> None:
        self._waiting = max(0, self._waiting - 1)
        self._pulsed_at = self._parts.bus.now
        for bank in self.others + (self,):
            bank._settle.start(_SETTLE_MS)

    def _changed(self, switch: int) -> None:
        parts = self._parts
        if parts.switches.active[switch] and not (self.resetting or self._settle.running):
            is_by_coil = switch in self.falling
            self._done |= is_by_coil or parts.scoring
            if parts.scoring and not is_by_coil:
                place, completions = self._switches.index(switch), self.completions
                self._earned |= 1 << place
                parts.score(self._row["target_points"])
                self._light(place, "down")
                if self.completions != completions:
                    self._earned = 0
                    if self._row["reset_delay_ms"]:
                        self.reset_delay.start(self._row["reset_delay_ms"])
        self._follow()

    def _follow(self, may_lift: bool = False) -> None:
        """Believes the switches. A bank that is all down with no completion could never have one, so it is lifted."""
        if self._paused:
            return
        parts, down, count = self._parts, 0, len(self._switches)
        for place in range(count):
            down |= parts.switches.active[self._switches[place]] << place
        was, self._down = self._down, down
        is_rising = self.resetting or self.reset_delay.running
        if is_rising:
            down = 0
        else:
            self._earned &= down | ~was
        down |= self._earned
        for place in range(count):
            if self.lit[place] != down >> place & 1:
                self.set(place, not self.lit[place])
        if not (is_rising or self._settle.running):
            if self._down + 1 < 1 << count:
                self._done = False
            elif not self._done and (may_lift or parts.scoring or parts.door_is_open() or parts.supply.shaking.running):
                self.reset_delay.start(_SETTLE_MS)


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[Device]":
    devices: list[Device] = []
    banks = [DropTargets(parts, row) for row in rows]
    for bank, row in zip(banks, rows):
        devices.append(bank)
        for other, its_row in zip(banks, rows):
            for coil in row["coils"]:
                if coil in its_row["coils"] and other is not bank and other not in bank.others:
                    bank.others += (other,)
        for event in row.get("reset_on", ()):
            from backbox.features.listening import is_of_the_playfield, listen

            listen(parts, event, bank.reset, is_of_the_playfield(event))
        if "knock_down" in row:
            from backbox.mechanisms.knock_down import KnockDown

            coils = KnockDown(parts, bank, row["switches"], row["knock_down"])
            bank.knock_down = coils.knock_down  # type: ignore[attr-defined]
            devices.append(coils)
    return devices
