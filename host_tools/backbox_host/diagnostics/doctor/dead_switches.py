"""Switches that play should have hit and did not, alone or a whole wire at a time.

A switch is dead as the firmware defines it, in `game/switch_watch.py`. A short trace gives it too little past for that,
so the doctor also takes its past from a simulation, compares it with its peers, and counts time in rounds: ten-second
stretches in which the ball hit something. A visit is one or more hits close together, and no report calls it a hit.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from backbox.game.switch_watch import is_beyond_chance, is_dead
from backbox_host.diagnostics.doctor.ball_tally import PLAYFIELD, BallTally
from backbox_host.diagnostics.doctor.finding import Check, Finding, counted, listed, seconds
from backbox_host.diagnostics.doctor.reference import VISIT_GAP_US, simulated_play
from backbox_host.diagnostics.doctor.simultaneous_closures import cable_fault
from backbox_host.diagnostics.doctor.wires import connectors, matrix_lines
from backbox_host.machine.model import MachineFile

_ROUND_US = 10_000_000
_FEWEST_ROUNDS = 8
_ODDS_BY_ROUND = 100_000
_ODDS_BY_SIMULATION = 10_000
_EARLY = 0.25  # a switch last hit in this share of the rounds has too little history of its own
_VISITS_TO_SIMULATE = 120
_EXPECTED_VISITS = 8  # chance misses them all about once in 3,000
_EVERY_BALL = 0.8  # a simulation stands for the past only of a switch that it hits on this share of its balls
_FEWEST_BALLS = 6


class Silence(Check):
    """`watched` are the switches that a board counts balls for."""

    def __init__(self, machine: MachineFile, kinds_are_guessed: bool, watched: Collection[str]) -> None:
        super().__init__(machine)
        self._watched = {name for name in watched if machine.switches[name].kind in PLAYFIELD}
        self._guessed = kinds_are_guessed
        self.troubled: Collection[tuple[str, str]] = ()  # the firmware's faults: code and device
        self.by_simulation: set[str] = set()  # those that only the simulated table says are dead
        self._playfield = [name for name, switch in machine.switches.items() if switch.kind in PLAYFIELD]
        self._active: set[str] = set()
        self._tally = BallTally(machine)
        self._rounds = 0
        self._round_us = -_ROUND_US
        self._visits: Counter[str] = Counter()
        self._heard: Counter[str] = Counter()
        self._heard_then: dict[str, dict[str, int]] = {}  # everyone's hits, at a switch's last one
        self._rounds_hit: Counter[str] = Counter()
        self._last_round: Counter[str] = Counter()
        self._last_us: dict[str, int] = {}
        self._visits_then: dict[str, Counter[str]] = {}  # everyone's, in the round of a switch's last hit

    def changed(self, time_us: int, switch: str, active: bool) -> None:
        (self._active.add if active else self._active.discard)(switch)
        if not active or not time_us:
            return
        self._tally.hear(switch)
        if time_us - self._round_us >= _ROUND_US and self.machine.switches[switch].kind in PLAYFIELD:
            self._rounds, self._round_us = self._rounds + 1, time_us
        self._visits[switch] += time_us - self._last_us.get(switch, -VISIT_GAP_US) >= VISIT_GAP_US
        self._last_us[switch] = time_us
        self._heard[switch] += 1
        self._heard_then[switch] = dict(self._heard)
        if self._last_round[switch] != self._rounds:
            self._last_round[switch] = self._rounds
            self._rounds_hit[switch] += 1
            self._visits_then[switch] = self._visits.copy()

    def _visits_since(self, name: str) -> Counter[str]:
        return self._visits - self._visits_then.get(name, Counter())

    def _is_quiet(self, name: str) -> bool:
        return self._last_round[name] <= _EARLY * self._rounds and name not in self._active

    def findings(self, end_us: int) -> Iterator[Finding]:
        dead = {}
        if self._rounds < _FEWEST_ROUNDS:
            why = f"The trace holds under {_FEWEST_ROUNDS * 10} s of play. Record three games."
            self.skipped.append(("dead", why))
        else:
            for name in self.machine.switches:
                if name not in self._active and (sign := self._fell_silent(name) or self._left_out(name)):
                    dead[name] = sign
            dead |= self._against_simulation([name for name in self._playfield if name not in dead])
        if not self._guessed:
            yield from self._wires(dead)
        for name, why in dead.items():
            last_us = self._last_us.get(name, 0)
            yield Finding(
                "dead",
                name,
                last_us,
                f"{name} is dead: it has not closed since {seconds(last_us)}." if last_us else f"{name} never closes.",
                why,
                "Press it by hand in the switch test. Check its gap, its wires and its diode.",
            )

    def _fell_silent(self, name: str) -> str | None:
        hit, last, rounds = self._rounds_hit[name], self._last_round[name], self._rounds
        if hit >= 0.6 * last and is_beyond_chance(hit, last, rounds - last, _ODDS_BY_ROUND):
            return f"It was hit in {hit} of {last} ten-second stretches of play, then in none of {rounds - last}."
        hit, balls = self._tally.hit[name], self._tally.last[name]
        if name in self._watched and is_dead(hit, balls, self._silent_balls(name)):
            return self._missed(name, hit, balls, "balls")
        return None

    def _silent_balls(self, name: str) -> int:
        return self._tally.balls - self._tally.last[name]

    def _missed(self, name: str, hit: int, balls: int, which: str) -> str:
        if not balls:
            return f"It was hit on none of {self._silent_balls(name)} balls."
        return f"It was hit on {hit} of {balls} {which}, and on none of the last {self._silent_balls(name)}."

    def _left_out(self, name: str) -> str | None:
        if self._guessed or not self._is_quiet(name):
            return None
        visits = self._visits_since(name)
        for peers, fewest in self._peers(name):
            live = [peer for peer in peers if not self._is_quiet(peer)]
            if live and sum(visits[peer] for peer in live) >= fewest * len(live):
                hits = sum(self.hits[peer] for peer in live)
                if earlier := sum(self._heard_then.get(name, {}).get(peer, 0) for peer in live):
                    return f"{listed(live)} had {counted(hits, 'hit')} in all, {hits - earlier:,} of them since then."
                return f"Meanwhile {listed(live)} had {counted(hits, 'hit')} in all."
        return None

    def _peers(self, name: str) -> Iterator[tuple[Collection[str], int]]:
        """Switches that play reaches about as often, and the visits to each of them that rule out chance."""
        machine = self.machine
        buttons = list(dict.fromkeys(row.button for row in machine.flippers.values()))
        kickers = [row.switch for row in machine.kickers.values()]
        if name in kickers:
            yield kickers, 15
            if sum(map(self._is_quiet, kickers)) > len(kickers) / 2:
                yield buttons, 8
        if name in buttons:
            yield buttons, 15
        for lanes in machine.lanes.values():
            if name in lanes.switches:
                yield lanes.switches, 25
        devices = machine.ball_devices.values()
        if any(row.kind == "plunger" and name in row.switches for row in devices):
            yield [row.counting_switches[0] for row in devices if row.kind in ("trough", "outhole")], 4

    def _against_simulation(self, names: list[str]) -> dict[str, str]:
        quiet = [name for name in names if self._is_quiet(name)]
        dead = {}
        is_long = sum(self._visits[name] for name in self._playfield) >= _VISITS_TO_SIMULATE
        if quiet and self.machine.table and (is_long or self._tally.balls >= _FEWEST_BALLS):
            usual, balls_that_hit, balls = simulated_play(self.machine)
            for name in quiet:
                others, visits = [other for other in self._playfield if other not in quiet], self._visits_since(name)
                expected = usual[name] * sum(visits[at] for at in others) / max(1, sum(usual[at] for at in others))
                hit, silent = balls_that_hit[name], self._silent_balls(name)
                if hit >= _EVERY_BALL * balls and is_beyond_chance(hit, balls, silent, _ODDS_BY_SIMULATION):
                    dead[name] = self._missed(name, hit, balls, "simulated balls")
                elif is_long and expected >= _EXPECTED_VISITS:
                    dead[name] = f"In as much play, a simulation of the table sends a ball to it {expected:.0f} times."
        self.by_simulation = set(dead)
        if self._guessed:
            self.skipped.append(("dead", "With no machine file, a switch that is not in the trace cannot be missed."))
        elif unjudged := [name for name in quiet if name not in dead and not self._visits[name]]:
            self.skipped.append(("dead", f"Nothing hit {listed(unjudged)}, but that may be chance. Test by hand."))
        return dead

    def _wires(self, dead: Collection[str]) -> Iterator[Finding]:
        suspects = {*dead, *(device for code, device in self.troubled if code == "dead")}
        if any(code in ("ball_missing", "no_ball") for code, _ in self.troubled):
            for device in self.machine.ball_devices.values():
                if device.kind == "trough" and self._active.isdisjoint(device.switches):
                    suspects.update(device.switches)
        lines = matrix_lines(self.machine)
        found = []
        for wire, names in (connectors(self.machine) | lines).items():
            if not (failed := [name for name in names if name in suspects]):
                continue
            until = max(_EARLY * self._rounds, 2 + max(self._last_round[name] for name in failed))
            is_whole = all(self._last_round[name] <= until and name not in self._active for name in names)
            beyond_one_device = not any(
                set(names) <= {*row.switches, row.jam_switch} for row in self.machine.ball_devices.values()
            )
            if (
                is_whole
                and len(names) >= 3
                and beyond_one_device
                and (len(failed) > 1 or self._rounds >= _FEWEST_ROUNDS)
            ):
                found.append((wire, names))
            elif len(failed) >= (2 if wire in lines else 4) and set(failed) <= set(dead):
                found.append((wire, failed))  # a break part of the way along
        for wire, names in sorted(found, key=lambda item: (-len(item[1]), item[0] not in lines)):
            last_us = max(self._last_us.get(name, 0) for name in names)
            evidence = f"None of {listed(names)} closed after {seconds(last_us)}, and they share {wire}."
            if wire in lines:
                message = f"The wire of {wire} is broken, so {len(names)} switches are dead."
                remedy = "Follow the wire from its connector to the first dead switch, and mend the break."
                yield Finding("open_line", wire, last_us, message, evidence, remedy, names)
            else:
                yield cable_fault(names, last_us, evidence, wire)
