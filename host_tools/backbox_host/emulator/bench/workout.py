"""The load that the chip is put under, and what is measured at its pins."""

import random
import statistics
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence

from backbox_host.emulator.bench.board_code import PROBES
from backbox_host.emulator.wiring import Wired
from backbox_host.machine.model import MachineFile

_PRESS_US = 30_000
_WRITE_US = 1000
_QUICKEST_TARGET_US = 10_000  # from one hit to the next
RUSH_EDGES_A_SECOND = {"pico": 1000, "pico2": 2500}
KEPT_UP_BACKLOG = 32


class Workout:
    """`spinner` is the switch to spin, and `targets` are the switches that make up the storm."""

    def __init__(self, wired: Wired, spinner: str, targets: Sequence[str]) -> None:
        self._wired = wired
        self._chip = wired.chip
        self._machine: MachineFile = wired.machine
        self._spinner, self._targets = spinner, targets
        self._held = {name for device in self._machine.ball_devices.values() for name in device.switches}
        self._random = random.Random(1)
        self._closures: Counter[str] = Counter()
        self._counted: Counter[str] = Counter()
        self._presses: list[tuple[float, str]] = []  # when, and the coil that should answer
        self._bumps: list[tuple[float, str]] = []
        self.results: dict[str, float] = {}
        self._writes_us: list[float] = []
        self._chip.watch_flash(lambda: self._writes_us.append(self._chip.now_us))

    def run(self, seconds: float, begin_game: Callable[[], object] = bool) -> None:
        """Each load lasts about `seconds`."""
        self._idle()
        begin_game()
        self.results["heap_free_kb"] = PROBES.ask(self._chip, "heap")[1] / 1000
        self.rush(seconds * 1e6, RUSH_EDGES_A_SECOND[self._chip.name])
        PROBES.order(self._chip, "collect_without_end")
        self._play(seconds * 1e6)
        self._spin(seconds * 1e6)
        self._all_at_once()
        self._overflow(seconds * 1e6)
        closures = self._presses + self._bumps
        delays = self._delays_us(closures)
        flips, bumps = (self._delays_us(self._clear_of_writes(each)) for each in (self._presses, self._bumps))
        self.results |= {
            "flips": len(flips),
            "flip_median_us": statistics.median(flips),
            "flip_worst_us": max(flips),
            "kicker_worst_us": max(bumps),
            "any_worst_us": max(delays),
            "unanswered": len(closures) - len(delays),
            "pulse_error_us": self._pulse_error_us(),
        }

    def _close(self, time_us: float, switch: str, length_us: float) -> None:
        at_rest = self._machine.switches[switch].normally_closed
        self._wired.contact_at(time_us, switch, not at_rest)
        self._wired.contact_at(time_us + length_us, switch, at_rest)
        self._closures[switch] += 1

    def _flip(self, time_us: float, flipper: str) -> None:
        """The EOS is left alone, so that each kick lasts its whole pulse time and can be measured."""
        row = self._machine.flippers[flipper]
        self._close(time_us, row.button, self._machine.coils[row.coil].pulse_ms * 1000 + 5000)
        self._presses.append((time_us, row.coil))

    def _bump(self, time_us: float, kicker: str) -> None:
        row = self._machine.kickers[kicker]
        self._close(time_us, row.switch, 20_000)
        self._bumps.append((time_us, row.coil))

    def _keep_flipping(self, start_us: float, length_us: float) -> None:
        for flipper in self._machine.flippers:
            for slot_us in range(0, int(length_us) - 100_000, 125_000):
                self._flip(start_us + slot_us + self._random.uniform(0, 50_000), flipper)

    def _cpu_percent(self, length_us: float) -> float:
        chip = self._chip

        def in_reflex_us() -> float:
            return chip.time_in_us(chip.scan_exception) + chip.time_in_us(chip.pin_exception)

        before_us = in_reflex_us()
        chip.run_for(length_us)
        return 100 * (in_reflex_us() - before_us) / length_us

    def _uncounted(self, switches: Sequence[str]) -> int:
        """By how many the firmware's counts differ from the closures since the last call, once it has caught up."""
        self._chip.run_for(20_000)
        hits, backlog, self._reported_lost = PROBES.ask(self._chip, "counts")
        self._backlog = backlog
        while backlog:
            self._chip.run_for(50_000)
            hits, backlog, self._reported_lost = PROBES.ask(self._chip, "counts")
        counted = Counter(dict(zip(self._machine.switches, hits, strict=True)))
        wrong = sum(abs(self._closures[name] - counted[name] + self._counted[name]) for name in switches)
        self._closures, self._counted = Counter(), counted
        return wrong

    def _idle(self) -> None:
        self._chip.run_for(100_000)
        PROBES.order(self._chip, "note_heap")
        self._chip.run_for(30_000)
        self.results["cpu_idle_percent"] = self._cpu_percent(150_000)
        self.results["idle_allocated_bytes"] = PROBES.ask(self._chip, "heap")[0]

    def rush(self, length_us: float, edges_a_second: int) -> None:
        """On the targets in turn, and on the spinner for as many as the targets' debounce has no time for.

        The backlog is taken as the edges end.
        """
        self._uncounted(self._targets)
        start_us, switches = self._chip.now_us, [*self._targets, self._spinner]
        on_targets = min(edges_a_second, round(2e6 * len(self._targets) / _QUICKEST_TARGET_US))
        for each, rate in (self._targets, on_targets), (switches[-1:], edges_a_second - on_targets):
            for count in range(round(length_us * rate / 2e6)):
                period_us = 2e6 * len(each) / rate
                self._close(start_us + count * 2e6 / rate, each[count % len(each)], 3000 if period_us > 1e4 else 2000)
        self._chip.run_to(start_us + length_us)
        hits, self.results["rush_backlog"], _ = PROBES.ask(self._chip, "counts")
        so_far = 2e6 * (sum(hits) - self._counted.total()) / (self._chip.now_us - start_us)
        lost = self.results["rush_uncounted"] = self._uncounted([name for name in switches if name])
        is_behind = self.results["rush_backlog"] > KEPT_UP_BACKLOG
        self.results["rush_rate"] = round(so_far if is_behind else edges_a_second - 2e6 * lost / length_us)

    def _play(self, length_us: float) -> None:
        """500 edges a second on the targets, with every flipper and kicker at work on top."""
        start_us = self._chip.now_us
        for count, slot_us in enumerate(range(0, int(length_us), 4000)):
            self._close(
                start_us + slot_us + self._random.uniform(0, 500), self._targets[count % len(self._targets)], 3000
            )
        self._keep_flipping(start_us, length_us)
        for kicker in self._machine.kickers:
            for slot_us in range(0, int(length_us) - 100_000, 330_000):
                self._bump(start_us + slot_us + self._random.uniform(0, 70_000), kicker)
        self.results["cpu_play_percent"] = self._cpu_percent(length_us)
        self.results["storm_uncounted"] = self._uncounted(list(self._machine.switches))
        self.results["storm_backlog"] = self._backlog

    def _spin(self, length_us: float) -> None:
        start_us = self._chip.now_us + 137
        for slot_us in range(0, int(length_us), 4000):
            self._close(start_us + slot_us, self._spinner, 2000)
        self._keep_flipping(start_us, length_us)
        self._chip.run_for(length_us)
        self.results["spins_uncounted"] = self._uncounted([self._spinner])

    def _all_at_once(self) -> None:
        start_us = self._chip.now_us + 100
        game = self._machine.game
        stops_the_game = (
            {game.slam_switch, game.service_button, game.door_switch, *game.instant_tilt_switches} if game else set()
        )
        stops_the_game |= set(game.door_buttons.values()) if game else set()
        for switch in sorted(self._machine.switches.keys() - stops_the_game - self._held):
            self._close(start_us, switch, 5000)
        self._chip.run_for(100_000)
        self.results["burst_uncounted"] = self._uncounted(list(self._machine.switches))

    def _overflow(self, length_us: float) -> None:
        """Every target and kicker at once, over and over, with each press aimed at the scans that handle them."""
        start_us, flippers = self._chip.now_us, list(self._machine.flippers)
        bursts = max(8, int(length_us / 25_000))
        for burst in range(bursts):
            time_us = start_us + burst * 25_000 + self._random.uniform(0, 500)
            for target in self._targets:
                self._close(time_us, target, 3000)
            if burst % 3 == 0 and burst < 36:  # any more would be machine-gunning
                for kicker in self._machine.kickers:
                    self._bump(time_us, kicker)
            if burst % max(3, len(flippers)) < len(flippers):
                self._flip(time_us + self._random.uniform(500, 1100), flippers[burst % max(3, len(flippers))])
        self._chip.run_for(bursts * 25_000 + _PRESS_US)
        self.results["overflow_uncounted"] = self._uncounted(self._targets)
        self.results["overflow_reported"] = self._reported_lost

    def _clear_of_writes(self, closures: list[tuple[float, str]]) -> list[tuple[float, str]]:
        """Without those that met a write to the journal, which stops the interrupts."""
        return [each for each in closures if all(abs(each[0] - time_us) > _WRITE_US for time_us in self._writes_us)]

    def _delays_us(self, closures: list[tuple[float, str]]) -> list[float]:
        delays = []
        for time_us, coil in closures:
            starts = self._wired.edges_us[coil][::2]
            at = bisect_left(starts, time_us)
            if at < len(starts) and starts[at] - time_us < _PRESS_US:
                delays.append(starts[at] - time_us)
        return delays

    def _pulse_error_us(self) -> float:
        errors = []
        for time_us, coil in self._presses + self._bumps:
            pulses = [times for times in self._wired.on_times_us(coil) if 0 <= times[0] - time_us < _PRESS_US]
            if pulses:
                errors.append(abs(pulses[0][1] - pulses[0][0] - self._machine.coils[coil].pulse_ms * 1000))
        return max(errors)
