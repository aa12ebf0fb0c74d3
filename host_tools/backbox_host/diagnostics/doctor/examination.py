"""One pass of a trace through the firmware, with every check listening."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from backbox.reflex.header import CLOCK_MASK, SCAN_US
from backbox_host.common.saved_data import saved_at_start
from backbox_host.diagnostics.doctor.bursts import Bursts
from backbox_host.diagnostics.doctor.chatter import Chatter
from backbox_host.diagnostics.doctor.coils import coil_findings, unmeasured
from backbox_host.diagnostics.doctor.dead_switches import Silence
from backbox_host.diagnostics.doctor.finding import Finding, counted, seconds
from backbox_host.diagnostics.doctor.flippers import Flippers
from backbox_host.diagnostics.doctor.recording_start import is_recording
from backbox_host.diagnostics.doctor.root_causes import fold
from backbox_host.diagnostics.doctor.simultaneous_closures import Together
from backbox_host.diagnostics.doctor.spinners import Spinners
from backbox_host.diagnostics.doctor.stuck import Stuck
from backbox_host.diagnostics.doctor.wires import matrix_lines
from backbox_host.machine.compiler import compile_machine
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.replaying import RUN_ON_US, Source, with_measurements
from backbox_host.simulation.run import Run

_JUDGED_HERE = ("knocked_down", "eos_missing")  # the firmware's word alone would blame hard play, or a late EOS


class Examination:
    """`replayed` is the machine that the firmware runs: the source's own, or the same as a whitewood."""

    def __init__(self, source: Source, replayed: MachineFile, guessed: bool) -> None:
        machine, times_are_exact = source.machine, source.trace.kind != "mpf"
        self._source = source
        self._is_cut_short = is_recording(source)
        self.machine, self._as_whitewood = machine, replayed is not machine
        self._run = run = Run(replayed, saved_at_start(Path(source.trace.path)))
        run.totals_only = True
        self._names, coils = list(machine.switches), list(machine.coils)
        self.end_us = 0
        self._bursts, self._together = Bursts(machine), Together(machine)
        table = compile_machine(machine)
        on_playfield = [self._names[at] for at in table["balls"]["playfield_switches"]] if table["balls"] else []
        self._stuck, self._silence = Stuck(machine, guessed), Silence(machine, guessed, on_playfield)
        self._stuck.began_at_any_moment = self._is_cut_short
        self._flippers = Flippers(machine, lambda coil: run.reflex.is_driven(coils.index(coil)), self._as_whitewood)
        self._chatter = Chatter(machine, table["switches"]["chatter"], guessed, times_are_exact)
        self._hearing = (self._stuck, self._chatter, self._flippers, Spinners(machine), self._silence)
        self._checks = (self._together, self._bursts, *self._hearing)
        self._games = 0
        run.coil_listener = lambda time_us, coil, on: self._coil(time_us, coils[coil], on)
        run.machine.bus.on("game", "started", self._game_started)
        for at in range(len(self._names)):
            run.machine.switches.on(at, True, partial(self._changed, active=True))
            run.machine.switches.on(at, False, partial(self._changed, active=False))

    def _game_started(self) -> None:
        self._games += 1

    def _coil(self, time_us: int, coil: str, on: bool) -> None:
        self._bursts.coil(time_us, coil, on)
        self._flippers.coil(time_us, coil, on)

    def _changed(self, switch: int, active: bool) -> None:
        scan = self._run.scan
        age = (scan - self._run.machine.switches.changed_at[switch]) & CLOCK_MASK
        for check in self._hearing:
            check.changed((scan - age) * SCAN_US, self._names[switch], active)

    def play(self, edges: Iterable[tuple[int, int, bool, bool]]) -> None:
        runner, rows = self._run, list(self.machine.switches.values())
        seen: set[int] = set()
        for time_us, switch, on, debounced in with_measurements(iter(edges), self._source, runner):
            self.end_us = time_us
            name, active = self._names[switch], on if debounced else on != rows[switch].normally_closed
            if debounced:
                runner.set_active(time_us, switch, on)
            else:
                runner.set_contact(time_us, switch, on)
                self._together.raw(time_us, name, active, self._bursts.raw(time_us, name, active))
                if switch not in seen and bool(time_us) != on:  # it began closed, which may be its rest
                    self._stuck.unknown_polarity.add(name)
                seen.add(switch)
            if not time_us:
                for check in (self._stuck, self._silence, self._flippers):
                    check.changed(0, name, active)
        runner.run_on(self.end_us, self.end_us + RUN_ON_US)
        self.end_us += RUN_ON_US

    @property
    def missed_the_game(self) -> bool:
        """Whether the machine played while the replay stood idle, as it does when a recording starts in a game."""
        if self._run.machine.game is None:
            return False
        return self._flippers.unexplained_flips >= (2 if self._games else 1)

    def conclude(self) -> tuple[list[Finding], list[tuple[str, str]]]:
        """The findings, and the checks that were skipped."""
        reported = [fault for fault in self._run.faults() if fault["code"] not in _JUDGED_HERE]
        eos_switches = {row.eos for row in self.machine.flippers.values()}
        reported = [  # a trace that is cut in the middle of a flip leaves the EOS active, and a recording anything
            fault
            for fault in reported
            if fault["time_ms"] * 1000 <= self.end_us - RUN_ON_US
            or not (self._is_cut_short or fault["device"] in eos_switches)
        ]
        if self._as_whitewood:  # its coils were live between balls too, when the real ones were not
            reported = [fault for fault in reported if fault["code"] not in ("overheated", "reset_failed")]
        self._stuck.troubled = [fault["code"] for fault in reported]
        self._silence.troubled = [(fault["code"], fault["device"]) for fault in reported]
        findings: list[Finding] = []
        for check in self._checks:
            check.hits = dict(zip(self._names, self._run.machine.switches.hits, strict=True))
            self._chatter.worn = [finding.device for finding in findings if finding.code == "worn_contact"]
            findings += check.findings(self.end_us)
        measured = coil_findings(self._run)
        named = {(finding.code, finding.device) for finding in measured}
        findings += [_from_firmware(self.machine, row) for row in reported if (row["code"], row["device"]) not in named]
        findings += measured
        skipped = [row for check in self._checks for row in check.skipped] + unmeasured(self._source)
        return fold(self.machine, findings, self._silence.by_simulation), skipped


def _from_firmware(machine: MachineFile, fault: dict[str, Any]) -> Finding:
    message, _, remedy = fault["message"].partition(". ")
    time_us = round(fault["time_ms"] * 1000)
    evidence = f"In the replay the firmware reported it {counted(fault['count'], 'time')}, from {seconds(time_us)}."
    if fault["code"] == "shorted_driver":
        evidence = f"At {seconds(time_us)} its EOS was active with no drive, and the bat fell when coil power was cut."
    if fault["code"] == "rule_error":
        evidence, remedy = f"{evidence} It raised {remedy}", "Mend that line of the rules."
    remedy = remedy or "Mend that, and record again."
    line = matrix_lines(machine).get(fault["device"], ())
    return Finding(fault["code"], fault["device"], time_us, f"{message.rstrip('.')}.", evidence, remedy, line)
