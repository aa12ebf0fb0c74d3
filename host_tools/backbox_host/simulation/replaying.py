"""Feeds a trace to the firmware."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

from backbox_host.common.errors import InputError, located
from backbox_host.common.overwriting import spare_sources
from backbox_host.common.saved_data import saved_at_start
from backbox_host.common.trace_comments import MID_GAME, UNSETTLED, remarks
from backbox_host.machine.inferred import infer_machine
from backbox_host.machine.keys.values import shown, suggest
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.machine.source_files import files_of
from backbox_host.simulation.run import Run
from backbox_host.traces import Trace, VcdWriter, open_trace

RUN_ON_US = 1_000_000
_NOT_OUR_GAME = (
    "MPF fired this log's coils, and its balls do not answer the replay's ejects and resets. So the games and faults"
    " may differ from the machine's."
)
_ASK_THE_DOCTOR = "To judge the machine, run `backbox doctor`."


class Source:
    """A trace, matched to the switches of a machine."""

    def __init__(self, trace: Trace, machine: str | Path | MachineFile | None) -> None:
        self.trace = trace
        self._notes: list[str] = []
        if machine is None:
            machine = infer_machine(trace.survey().names, Path(trace.path))
            self._notes.append("No machine file was given, so the switches are taken from the trace.")
        self.machine = machine if isinstance(machine, MachineFile) else load_machine(machine)
        self._indices = {name: index for index, name in enumerate(self.machine.switches)}

    @property
    def warnings(self) -> list[str]:
        return self._notes + self.trace.warnings

    @property
    def moves_by_other_rules(self) -> bool:
        """Whether another controller ejected the balls and raised the targets that the firmware will try to."""
        return self.trace.kind == "mpf" and bool(self.machine.ball_devices or self.machine.drop_targets)

    @property
    def assumed_active(self) -> list[str]:
        """The switches that a log found active. `edges` begins with one for each, which is not in the trace."""
        found = self.trace.survey().active_at_start if self.trace.kind == "mpf" else ()
        return sorted(name for name in found if name in self.machine.switches)

    def edges(self) -> Iterator[tuple[int, int, bool, bool]]:
        """Each edge's time in microseconds, switch index, level, and whether it is debounced already."""
        indices = self._indices
        for name in self.assumed_active:
            yield 0, indices[name], not self.machine.switches[name].normally_closed, False
        for time_us, name, on, debounced, line in self.trace.edges():
            switch = indices[name] if name in indices else self._match(name, line)
            if switch >= 0:
                yield time_us, switch, on, debounced

    def _match(self, name: str, line: int) -> int:
        """Takes `Left Button` for left_button. A log's or an analyser's other channels are skipped, as index -1."""
        names = list(self.machine.switches)
        alike = [at for at, known in enumerate(names) if known.lower() == name.lower().replace(" ", "_")]
        if len(alike) != 1:
            what = located(self.trace.path, line, f"the machine has no switch {shown(name)}")
            if self.trace.kind == "csv" or not set(self.trace.survey().names) & set(names):
                raise InputError(f"{what}. {suggest(name, names)}")
            self._notes.append(f"{what}, so its edges are skipped.")
            alike = [-1]
        self._indices[name] = alike[0]
        return alike[0]


def replay(
    trace: str | Path,
    machine: str | Path | MachineFile | None = None,
    *,
    vcd: str | Path | None = None,
    progress: Callable[[float], None] | None = None,
    totals_only: bool = False,
    events: bool = False,
) -> dict[str, Any]:
    """What `backbox replay --json` prints. With `totals_only`, each coil has its totals in place of `on`."""
    source = Source(open_trace(Path(trace), progress), machine)
    run = Run(source.machine, saved_at_start(Path(trace)))
    run.totals_only = totals_only
    if events:
        run.keep_events()
    edges = with_measurements(source.edges(), source, run)
    with ExitStack() as stack:
        if vcd is not None:
            spare_sources({"--vcd": vcd}, [trace, *files_of(machine, source.machine)])
            edges = _also_written(edges, run, Path(vcd), stack)
        count, end_us = play(run, edges)
    notes = [f"{_NOT_OUR_GAME} {_ASK_THE_DOCTOR}"] if source.moves_by_other_rules else []
    for remark in (MID_GAME, UNSETTLED):
        if source.machine.ball_devices and remark in remarks(Path(trace)):
            notes.append(f"{remark} Its faults may be false. {_ASK_THE_DOCTOR}")
    notes += run.slow_handlers()
    return run.report(end_us) | {"edges": count - len(source.assumed_active), "warnings": source.warnings + notes}


def with_measurements(
    edges: Iterator[tuple[int, int, bool, bool]], source: Source, run: Run
) -> Iterator[tuple[int, int, bool, bool]]:
    """Gives the firmware each of the trace's measurements in its place among the edges."""
    if not run.machine.sensing:
        return edges
    coils = list(run.file.coils)

    def merged() -> Iterator[tuple[int, int, bool, bool]]:
        now_us = 0
        measurements = source.trace.measurements(coils)
        due = next(measurements, None)
        for edge in chain(edges, [None]):
            while due and (not edge or due.time_us < edge[0]):
                now_us = min(max(now_us, due.time_us), edge[0] if edge else now_us)
                run.catch_up(now_us)
                run.machine.sensing.take(due.for_the_firmware(coils))
                run.wake()
                due = next(measurements, None)
            if edge:
                now_us = edge[0]
                yield edge

    return merged()


def play(run: Run, edges: Iterator[tuple[int, int, bool, bool]]) -> tuple[int, int]:
    """Returns the number of edges, and the time at the end."""
    set_contact = run.set_contact
    count = time_us = 0
    for time_us, switch, on, debounced in edges:
        count += 1
        if debounced:
            run.set_active(time_us, switch, on)
        else:
            set_contact(time_us, switch, on)
    run.run_on(time_us, time_us + RUN_ON_US)
    return count, time_us + RUN_ON_US


def _also_written(
    edges: Iterator[tuple[int, int, bool, bool]], run: Run, path: Path, stack: ExitStack
) -> Iterator[tuple[int, int, bool, bool]]:
    switches, coils = list(run.file.switches), list(run.file.coils)
    at_rest = [name for name, switch in run.file.switches.items() if switch.normally_closed]
    writer = stack.enter_context(VcdWriter(path, switches, coils, closed_at_rest=at_rest))
    run.coil_listener = lambda time_us, coil, on: writer.coil(time_us, coils[coil], on)
    for edge in edges:
        yield edge  # the coil edges up to this one are written first
        time_us, switch, on, debounced = edge
        writer.switch(time_us, switches[switch], on != (debounced and switches[switch] in at_rest))
