"""Runs the firmware on the host, and keeps the record of what it did."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from backbox.core.bus import Fault
from backbox.game.saved import Saved
from backbox.kinds.lanes import Lanes
from backbox.mechanisms.spinner import Spinner
from backbox.reflex.header import CLOCK_MASK, SCAN_US
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.dmd.art_file import art_file
from backbox_host.machine.model import DEVICE_KINDS, MachineFile
from backbox_host.machine.rules_file import rules_loader
from backbox_host.simulation.dot_matrix import DotMatrix
from backbox_host.simulation.fault_messages import describe
from backbox_host.simulation.handler_watch import HandlerWatch, warnings_of
from backbox_host.simulation.runner import Runner

_NO_ANSWER = ("reel_stuck", "eject_failed", "reset_failed", "knock_down_failed", "motor_timeout", "dead", "no_ball")
_OF_THE_RULES = ("rule_error", "endless_chain")


def event_line(event: dict[str, Any]) -> str:
    return f"{event['time_ms'] / 1000:8.3f} s  {event['name']}"


@dataclass
class CoilTotals:
    times_on: int = 0
    longest_ms: float = 0
    total_ms: float = 0

    def add(self, start_us: int, end_us: int) -> None:
        length_ms = end_us / 1000 - start_us / 1000
        self.times_on += 1
        if length_ms > self.longest_ms:
            self.longest_ms = length_ms
        self.total_ms += length_ms


class Run(Runner):
    """Set `totals_only` before the first edge to keep memory flat, however many pulses a held coil gets.

    `coil_edges_us` then has only the start of a pulse that is still on, and the report has each coil's `CoilTotals`.
    """

    def __init__(self, machine: MachineFile, saved: Saved | None = None, looks: bool = True) -> None:
        self.file = machine
        self.table = compile_machine(machine)
        super().__init__(self.table, self._note_edge, rules_loader(machine), saved, looks=looks)
        game, rules_name = self.machine.game, Path(machine.game.rules).name if machine.game else ""
        self.watch = HandlerWatch(game.rules, rules_name) if game and rules_name else None
        self.coil_listener: Callable[[int, int, bool], object] | None = None
        self.coil_edges_us: list[list[int]] = [[] for _ in machine.coils]  # on, off, on, ...
        self.totals_only = False
        self.events: list[dict[str, Any]] | None = None
        self._coil_totals = [CoilTotals() for _ in machine.coils]
        self._fault_times_us: dict[Fault, int] = {}
        self.machine.bus.on("machine", "fault", self._date_faults)
        self.sound_plays = [0] * len(machine.sounds)
        if self.machine.sounds:
            self.machine.sounds.listener = self._count_sound
        self.dmd = self._follow_the_dmd() if machine.dmd else None
        self.finished_games: list[list[int]] = []
        self.machine.bus.on("game", "ended", lambda: self.finished_games.append(self.scores()))

    def _follow_the_dmd(self) -> DotMatrix:
        dmd, poll = DotMatrix(self.machine, lambda: art_file(self.file), self._now_ms), self.machine.poll

        def poll_and_follow() -> None:
            poll()
            dmd.follow()

        vars(self.machine)["poll"] = poll_and_follow
        return dmd

    def _now_ms(self) -> int:
        return self.scan * SCAN_US // 1000

    def keep_events(self) -> None:
        """From now on each event goes into `events`, and so into the report."""
        self.events = events = []
        self.hear_events(lambda time_ms, name: events.append({"time_ms": time_ms, "name": name}))

    def hear_events(self, listener: Callable[[float, str], object]) -> None:
        """It is given each event's time in ms, and its name."""
        bus, before = self.machine.bus, self.machine.bus.observer

        def note(device: str, event: str) -> None:
            if before:
                before(device, event)
            scan = self.scan - ((self.scan - bus.now) & CLOCK_MASK)
            listener(scan * SCAN_US / 1000, f"{device}.{event}")

        bus.observer = note

    def _count_sound(self, sound: int) -> None:
        self.sound_plays[sound] += 1

    def _date_faults(self) -> None:
        for fault in self.machine.bus.faults:
            self._fault_times_us.setdefault(fault, self.scan * SCAN_US)

    def run_on(self, end_us: int, until_us: int, nothing_is_known: bool = False) -> None:
        """Lets the firmware finish what it began before the edges ended.

        No mechanism can answer its coil from then on, so none is blamed for that. With `nothing_is_known`, the
        switches' levels are as stale, and no fault counts but those of the rules.
        """
        self.catch_up(end_us)
        faults = self.machine.bus.faults
        counts = {fault: fault.count for fault in faults}
        self.catch_up(until_us)
        for fault in list(faults):
            if fault.code in _NO_ANSWER or (nothing_is_known and fault.code not in _OF_THE_RULES):
                fault.count = counts.get(fault, 0)
                if not fault.count:
                    faults.remove(fault)

    def scores(self) -> list[int]:
        """Of the game that is on, or the last one."""
        return self.machine.game.play.scores() if self.machine.game else [self.machine.tally.points]

    def segment_texts(self) -> dict[str, str]:
        texts = self.machine.segments.texts() if self.machine.segments else []
        return dict(zip(self.file.devices(DEVICE_KINDS["segment_displays"]) if texts else (), texts, strict=True))

    def _games(self) -> list[list[int]]:
        game = self.machine.game
        return self.finished_games + ([self.scores()] if not game or game.play.ball else [])

    def _note_edge(self, time_us: int, coil: int, on: bool) -> None:
        if self.totals_only and not on:
            self._coil_totals[coil].add(self.coil_edges_us[coil].pop(), time_us)
        else:
            self.coil_edges_us[coil].append(time_us)
        if self.coil_listener:
            self.coil_listener(time_us, coil, on)

    def on_times_ms(self, coil: int, now_us: int) -> list[list[float]]:
        edges = [*self.coil_edges_us[coil], now_us]
        return [[start / 1000, end / 1000] for start, end in zip(edges[::2], edges[1::2], strict=False)]

    def _coil_report(self, coil: int, now_us: int) -> dict[str, Any]:
        if not self.totals_only:
            return {"on": self.on_times_ms(coil, now_us)}
        totals = replace(self._coil_totals[coil])
        for start_us in self.coil_edges_us[coil]:
            totals.add(start_us, now_us)
        return asdict(totals)

    def faults(self) -> list[dict[str, Any]]:
        return [
            {
                "code": fault.code,
                "device": fault.device,
                "time_ms": self._fault_times_us[fault] / 1000,
                "count": fault.count,
                "message": describe(fault.code, fault.device, fault.detail),
            }
            for fault in self.machine.bus.faults
        ]

    def rule_errors(self) -> list[str]:
        return [f"{fault.device}: {fault.detail}" for fault in self.machine.bus.faults if fault.code == "rule_error"]

    def slow_handlers(self) -> list[str]:
        return warnings_of(self.watch.worst) if self.watch else []

    def report(self, now_us: int) -> dict[str, Any]:
        machine = self.machine
        return {
            "machine": self.file.name,
            "duration_ms": now_us / 1000,
            "switches": {name: {"hits": machine.switches.hits[at]} for at, name in enumerate(self.file.switches)},
            "spinners": {row.name: {"spins": row.spins} for row in machine.devices if isinstance(row, Spinner)},
            "lanes": {
                row.name: {"lit": list(row.lit), "completions": row.completions}
                for row in machine.devices
                if isinstance(row, Lanes)
            },
            "coils": {name: self._coil_report(at, now_us) for at, name in enumerate(self.file.coils)},
            "sounds": {name: {"plays": plays} for name, plays in zip(self.file.sounds, self.sound_plays, strict=True)},
            "faults": self.faults(),
            "games": [{"scores": scores} for scores in self._games()],
        } | ({} if self.events is None else {"events": self.events})
