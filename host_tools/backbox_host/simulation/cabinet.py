"""A machine with no hardware: the firmware's own state machines, under a clock that the caller moves."""

import math
import weakref
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from backbox.game.saved import Saved
from backbox.mechanisms.lit_row import LitRow
from backbox.mechanisms.spinner import Spinner
from backbox_host.common.errors import InputError
from backbox_host.machine.keys.values import suggest
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.dot_matrix import Frame
from backbox_host.simulation.run import Run

if TYPE_CHECKING:
    from backbox_host.simulation.cabinet_balls import CabinetBalls


def _find(name: str, names: Collection[str], what: str) -> int:
    if name not in names:
        raise InputError(f"The machine has no {what} '{name}'. {suggest(name, names)}")
    return list(names).index(name)


class _Contacts:
    """Takes what the balls do to the switches. They do not bounce."""

    def __init__(self, move: Callable[[str, bool], None]) -> None:
        self._move = move

    def set(self, _time_us: int, switch: str, active: bool) -> None:
        self._move(switch, active)


class Cabinet:
    """A machine to play from a test. It starts one second after power-on, with the switches in `active` active.

    With `balls`, its trough is full, and its coils move the balls.
    """

    def __init__(
        self, machine: str | Path | MachineFile = "bench", active: Iterable[str] = (), balls: bool = False
    ) -> None:
        self._file = machine if isinstance(machine, MachineFile) else load_machine(machine)
        self._flash = TemporaryDirectory(prefix="backbox-")
        weakref.finalize(self, self._flash.cleanup)
        self._events: list[str] = []
        self._active: set[str] = set()
        self._earlier_on_times: list[list[list[float]]] = [[] for _ in self._file.coils]
        self._now_us = 0
        self._is_powered = False
        self._balls: CabinetBalls | None = None
        if balls:
            from backbox_host.simulation import cabinet_balls  # only here, since the simulator is slow to load

            controls = cabinet_balls.Controls(self.advance, self.hit, self._events)
            self._balls = cabinet_balls.CabinetBalls(self._file, _Contacts(self._move_contact), controls)
        for switch in [active] if isinstance(active, str) else active:
            self.press(switch)
        self._power_on()

    def _power_on(self) -> None:
        self._run = Run(self._file, Saved(self._flash.name), looks=False)  # so that a kick is whole scans long
        self._machine, self._powered_us = self._run.machine, self._now_us
        if self._run.watch:
            self._run.watch.full_runs = math.inf
        self._machine.bus.observer = lambda device, event, events=self._events: events.append(f"{device}.{event}")
        self._is_powered = True
        if self._balls:
            self._balls.connect(self._run, self._now_us)
        for switch in sorted(self._active):
            self._move_contact(switch, True)
        self.advance(1000)

    def power_cycle(self, off_s: float = 1) -> None:
        """Cuts the power with no warning, and boots from what had reached the flash. It returns one second later."""
        if not 0 <= off_s < math.inf:
            raise InputError(f"The power cannot be off for {off_s} s. Use 0 or more.")
        self._earlier_on_times = [self.on_times(coil) for coil in self._file.coils]
        self._is_powered = False
        if self._balls:
            self._balls.coil_edges += [(self._now_us, coil, False) for coil in self._file.coils if self.is_on(coil)]
        self.advance(off_s * 1000)
        self._power_on()

    def advance(self, ms: float) -> None:
        if not ms >= 0:
            raise InputError(f"Time cannot advance by {ms} ms. Use 0 or more.")
        end_us = self._now_us + round(ms * 1000)
        if self._balls:
            self._balls.run_to(end_us, self._run_firmware_before)
        self._now_us = end_us
        if self._is_powered:
            self._run.catch_up(self._now_us - self._powered_us)

    def _run_firmware_before(self, time_us: int) -> None:
        self._now_us = time_us
        if self._is_powered and time_us > self._powered_us:
            self._run.run_to(time_us - self._powered_us - 1)

    def _moving_balls(self) -> "CabinetBalls":
        if not self._balls:
            raise InputError("This cabinet has no balls. Give it balls=True, or put that in the test's machine mark.")
        return self._balls

    def start_game(self, players: int = 1) -> None:
        """Pays if it must, and presses start for each player. It returns when the first ball has been served."""
        self._moving_balls().start_game(players)

    def plunge(self) -> None:
        """Waits for a ball in the shooter lane, and launches it. It returns when the ball is on the playfield."""
        self._moving_balls().plunge()

    def shoot(self, device: str) -> None:
        """Sends a loose ball into a saucer or a lock. It returns when the machine has counted it there."""
        self._moving_balls().shoot(device)

    def drain(self) -> None:
        """Drains a loose ball. It returns when there is a ball to play again, or the game is over."""
        self._moving_balls().drain()

    @property
    def loose_balls(self) -> int:
        """How many are on the playfield, whatever the firmware believes."""
        return self._moving_balls().loose

    def press(self, switch: str) -> None:
        """Moves the contact to its active side, whichever its polarity. The firmware sees it as time advances."""
        self._set(switch, True)

    def release(self, switch: str) -> None:
        self._set(switch, False)

    def hit(self, switch: str, ms: float = 20) -> None:
        """Presses for `ms`, releases, and waits 30 ms for the switch to settle."""
        self.press(switch)
        self.advance(ms)
        self.release(switch)
        self.advance(30)

    def _set(self, switch: str, active: bool) -> None:
        _find(switch, self._file.switches, "switch")
        if self._balls:
            self._balls.stage.set_switch(switch, active)
        else:
            self._move_contact(switch, active)

    def _move_contact(self, switch: str, active: bool) -> None:
        (self._active.add if active else self._active.discard)(switch)
        if self._is_powered:
            closed = active != self._file.switches[switch].normally_closed
            self._run.set_contact(self._now_us - self._powered_us, _find(switch, self._file.switches, "switch"), closed)

    @property
    def now_ms(self) -> float:
        return self._now_us / 1000

    @property
    def score(self) -> int:
        """Of the player who is up."""
        return self._machine.tally.points

    @property
    def scores(self) -> list[int]:
        return self._run.scores()

    @property
    def ball(self) -> int:
        """Which ball of the game it is: 0 between games, and on a whitewood."""
        return self._machine.game.play.ball if self._machine.game else 0

    @property
    def credits(self) -> int:
        return int(self._machine.saver.saved.data["credits"])

    @property
    def high_scores(self) -> list[tuple[str, int]]:
        """Initials and score, best first."""
        return [(initials, score) for initials, score in self._machine.saver.saved.data["high_scores"]]

    @property
    def display(self) -> list[str]:
        return [line.strip() for line in self._machine.screen.lines()]

    @property
    def dmd(self) -> Frame:
        """The dot-matrix display at this moment: 32 rows of 128 (r, g, b), each from 0 to 255."""
        if not self._run.dmd:
            raise InputError("The machine has no dot-matrix display. Add [dmd] to its file, or read `display`.")
        return self._run.dmd.frame()

    @property
    def segments(self) -> dict[str, str]:
        """What each segment display says."""
        return {name: text.strip() for name, text in self._run.segment_texts().items()}

    @property
    def sounds(self) -> list[str]:
        """Those that are playing: the music first, and then the effects from the oldest."""
        mixer, names = self._machine.sounds, list(self._file.sounds)
        return [names[at] for at in (mixer.music, *(row[0] for row in mixer.effects)) if at >= 0] if mixer else []

    def colour(self, light: str) -> int:
        """0xRRGGBB at this moment."""
        return self._machine.lights.colour_now(_find(light, self._file.lights, "light"))

    @property
    def faults(self) -> list[tuple[str, str]]:
        """The code and device of each fault so far."""
        return [(fault.code, fault.device) for fault in self._machine.bus.faults]

    @property
    def rule_errors(self) -> list[str]:
        """The place and the exception of each rule that has failed."""
        return self._run.rule_errors()

    @property
    def slow_handlers(self) -> list[str]:
        """A warning for each handler that has run, and would be slow on a board."""
        return self._run.slow_handlers()

    @property
    def events(self) -> list[str]:
        """Every event so far, such as "orbit.spin"."""
        return list(self._events)

    def is_on(self, coil: str) -> bool:
        return len(self._run.coil_edges_us[_find(coil, self._file.coils, "coil")]) % 2 == 1

    def on_times(self, coil: str) -> list[list[float]]:
        """`[start_ms, end_ms]` of each time that the coil was on. One that is on still ends now."""
        index, start_ms = _find(coil, self._file.coils, "coil"), self._powered_us / 1000
        times = self._run.on_times_ms(index, self._now_us - self._powered_us)
        return self._earlier_on_times[index] + [[start_ms + on, start_ms + off] for on, off in times]

    def hits(self, switch: str) -> int:
        return self._machine.switches.hits[_find(switch, self._file.switches, "switch")]

    def spins(self, spinner: str) -> int:
        _find(spinner, list(self._file.spinners), "spinner")
        return cast(Spinner, self._machine.device(spinner)).spins

    def lit(self, row: str) -> list[bool]:
        _find(row, [*self._file.lanes, *self._file.drop_targets], "lanes or drop targets")
        return list(cast(LitRow, self._machine.device(row)).lit)
