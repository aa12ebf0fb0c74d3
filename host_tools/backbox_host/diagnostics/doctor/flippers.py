"""Each flipper's strokes: whether it reaches its EOS, how fast, and whether it stays up."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median_low

from backbox_host.diagnostics.doctor.finding import Check, Finding, counted
from backbox_host.machine.devices import wiring_of
from backbox_host.machine.model import MachineFile
from backbox_host.machine.wiring import FlipperWindings

_USUAL_STROKE_US = 26_000
_SLOWER = 1.12
_FAR_SLOWER = 1.55
_FADED = 1.25
_FEWEST_STROKES = 2
_LOADED = 1.33  # a ball can slow most of a few strokes this much
_LOADED_TWICE = 1.42  # and both of two
_STEADY_STROKES = 5
_WINDOW = 9
_LONGEST_STROKE_US = 80_000  # a shorter press may be a tap pass
_MISSES = 3
_KNOCKED_SHARE = 0.4


@dataclass
class _Bat:
    name: str
    wiring: FlipperWindings
    rekicks: int
    up: bool = False
    # The press that is under way:
    pressed_us: int | None = None
    kicked_us: int | None = None
    reached: bool = False
    drops: int = 0
    # All of them:
    misses: int = 0  # in a row
    missed_us: int = 0
    witnessed: bool = False  # another flipper has worked since the last miss
    worst_misses: tuple[int, int] = (0, 0)  # how many, and from when
    strokes_us: deque[int] = field(default_factory=lambda: deque(maxlen=_WINDOW))
    first_pace_us: int = 0
    pace_us: int = 0
    paced_at_us: int = 0
    holds: deque[int] = field(default_factory=lambda: deque(maxlen=20))  # the drops in each
    worst_holds: tuple[int, int, int] = (0, 0, 0)  # those with a drop, out of how many, and the drops
    dropped_us: int = 0


class Flippers(Check):
    """With `power_is_assumed`, a press may have come while the flippers were off, so a miss needs a witness."""

    def __init__(self, machine: MachineFile, is_driven: Callable[[str], bool], power_is_assumed: bool) -> None:
        super().__init__(machine)
        self._is_driven, self._assumed = is_driven, power_is_assumed
        flippers = wiring_of(machine, FlipperWindings).items()
        self._bats = [_Bat(name, row, machine.flippers[name].rekicks) for name, row in flippers if row.eos]
        self.unexplained_flips = 0  # a bat followed its button, and the replay had not kicked it

    def coil(self, time_us: int, coil: str, on: bool) -> None:
        for bat in self._bats:
            if on and coil == bat.wiring.coil and (bat.kicked_us is None or bat.pressed_us is None):
                bat.kicked_us = time_us

    def changed(self, time_us: int, switch: str, active: bool) -> None:
        for bat in self._bats:
            if switch == bat.wiring.eos:
                self._eos(bat, time_us, active)
            elif switch == bat.wiring.button and active:
                bat.pressed_us, bat.reached, bat.drops = time_us, bat.up, 0
                if not self._is_driven(bat.wiring.coil):  # a kick begins at the first touch, before any bounce
                    bat.kicked_us = None
            elif switch == bat.wiring.button:
                self._let_go(bat, time_us)

    def _eos(self, bat: _Bat, time_us: int, active: bool) -> None:
        bat.up = active
        if bat.pressed_us is None:
            return
        if not active:
            if bat.reached and self._is_driven(bat.wiring.hold_coil or bat.wiring.coil):
                bat.drops += 1
                bat.dropped_us = bat.dropped_us or time_us
        elif bat.kicked_us is None:
            self.unexplained_flips += time_us - bat.pressed_us < _LONGEST_STROKE_US
        elif not bat.reached:
            bat.reached, bat.misses = True, 0
            for other in self._bats:
                other.witnessed = True
            bat.strokes_us.append(time_us - bat.kicked_us)
            if len(bat.strokes_us) >= _STEADY_STROKES:
                bat.pace_us, bat.paced_at_us = median_low(bat.strokes_us), time_us
                bat.first_pace_us = bat.first_pace_us or bat.pace_us
            elif len(bat.strokes_us) >= _FEWEST_STROKES:  # a ball may have slowed most of so few
                bat.pace_us, bat.paced_at_us = min(bat.strokes_us), time_us

    def _let_go(self, bat: _Bat, time_us: int) -> None:
        if bat.kicked_us is not None and time_us - bat.kicked_us >= _LONGEST_STROKE_US:
            if bat.reached:
                bat.holds.append(bat.drops)
                knocked = sum(map(bool, bat.holds))
                gave_up = max(bat.holds) > max(1, bat.rekicks)
                if knocked >= _KNOCKED_SHARE * len(bat.holds) and (knocked >= 4 or gave_up):
                    bat.worst_holds = max(bat.worst_holds, (knocked, len(bat.holds), sum(bat.holds)))
            elif bat.witnessed or not self._assumed:
                bat.missed_us = bat.missed_us if bat.misses else bat.kicked_us
                bat.misses, bat.witnessed = bat.misses + 1, False
                bat.worst_misses = max(bat.worst_misses, (bat.misses, bat.missed_us))
        bat.pressed_us = bat.kicked_us = None

    def findings(self, end_us: int) -> Iterator[Finding]:
        if not self._bats:
            why = "No flipper with an EOS switch is known."
            self.skipped += [
                (check, why) for check in ("eos_missing", "slow_flipper", "knocked_down", "shorted_driver")
            ]
        for bat in self._bats:
            self._let_go(bat, end_us)
            eos, hold_coil = str(bat.wiring.eos), bat.wiring.hold_coil or bat.wiring.coil
            if bat.worst_misses[0] >= _MISSES:
                yield Finding(
                    "eos_missing",
                    eos,
                    bat.worst_misses[1],
                    f"The flipper {bat.name} does not reach its end-of-stroke switch, {eos}.",
                    f"{bat.worst_misses[0]:,} kicks in a row ended without it, so they were timed.",
                    "If the bat rises, check the switch, its gap and its wires. If not, check the coil, fuse and link.",
                )
            if bat.worst_holds[0]:
                knocked, holds, drops = bat.worst_holds
                yield Finding(
                    "knocked_down",
                    bat.name,
                    bat.dropped_us,
                    f"The flipper {bat.name} does not stay up while its button is held.",
                    f"It fell {drops} times, in {knocked} of {counted(holds, 'hold')}. A ball seldom does that.",
                    f"Check the winding and hold_duty of {hold_coil}, and the gap of {eos}.",
                )
            if bat.pace_us:
                yield from self._slow(bat)
            else:
                why = f"The flipper {bat.name} made fewer than {_FEWEST_STROKES} full strokes."
                self.skipped.append(("slow_flipper", why))

    def _slow(self, bat: _Bat) -> Iterator[Finding]:
        fastest = min((other for other in self._bats if other.pace_us), key=lambda other: other.pace_us)
        state, remedy = "is slow", "Check for a worn sleeve, a mushroomed plunger, a binding bat or a bad joint."
        if bat.pace_us <= (_LOADED if len(bat.strokes_us) > 2 else _LOADED_TWICE) * _USUAL_STROKE_US:
            return
        if bat.pace_us > _FADED * bat.first_pace_us > 0:
            against = f"{bat.first_pace_us / 1000:.0f} ms at the start"
            state, remedy = "has faded", f"Feel whether the coil is hot, and if so look for too strong a hold. {remedy}"
        elif bat.pace_us > _SLOWER * max(fastest.pace_us, _USUAL_STROKE_US):
            against = f"{fastest.pace_us / 1000:.0f} ms for the flipper {fastest.name}"
        elif bat.pace_us > _FAR_SLOWER * _USUAL_STROKE_US:
            against = f"the usual {_USUAL_STROKE_US // 1000} ms"
        else:
            return
        evidence = f"Its last strokes took {bat.pace_us / 1000:.0f} ms, against {against}."
        yield Finding("slow_flipper", bat.name, bat.paced_at_us, f"The flipper {bat.name} {state}.", evidence, remedy)
