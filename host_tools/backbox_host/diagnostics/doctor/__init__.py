"""Reads a trace, and says what is wrong with the machine that made it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from backbox_host.diagnostics.doctor.examination import Examination
from backbox_host.diagnostics.doctor.recording_start import began_in_play, without_the_first_holds
from backbox_host.diagnostics.doctor.wires import with_wiring
from backbox_host.machine.model import DEVICE_KINDS, MachineFile, stuck_s
from backbox_host.simulation.replaying import Source

_MID_GAME = (
    "The flippers moved while the replay had no game on, as when a recording starts in the middle of one. It was"
    " replayed as a whitewood, so ejects, the count of balls and noise from the game's own coils were not checked."
)
_IN_PLAY = (
    "The recording began with a game on or a ball in play. It was replayed as a whitewood, so ejects, the count of"
    " balls and noise from the game's own coils were not checked. To check those, start recording before the game."
)
_UNDER_MPF = (
    "MPF ran this game, and its log does not say when it fired a coil. It was replayed as a whitewood, so ejects,"
    " resets and the count of balls were not checked."
)


def _as_a_whitewood(machine: MachineFile) -> MachineFile:
    sections: dict[str, Any] = {
        section: {name: row for name, row in machine.devices(kind).items() if not row.needs_a_game}
        for section, kind in DEVICE_KINDS.items()
    }
    switches = {name: replace(row, stuck_s=stuck_s(machine, name)) for name, row in machine.switches.items()}
    sections.update(ball_devices={}, drop_targets={})
    return replace(machine, switches=switches, game=None, **sections)


def examine(source: Source) -> dict[str, Any]:
    """What `backbox doctor --json` prints."""
    machine = source.machine
    guessed = not machine.coils and machine.name == Path(source.trace.path).name  # as `infer_machine` leaves it
    whitewood = _as_a_whitewood(machine)
    why_a_whitewood = _UNDER_MPF if source.moves_by_other_rules else _IN_PLAY if began_in_play(source) else ""
    edges = 0

    def counted() -> Iterator[tuple[int, int, bool, bool]]:
        nonlocal edges
        for edges, edge in enumerate(source.edges(), 1):  # noqa: B007
            yield edge

    def played(replayed: MachineFile) -> Examination:
        examination = Examination(source, replayed, guessed)
        examination.play(without_the_first_holds(counted(), machine))
        return examination

    examination = played(whitewood if why_a_whitewood else machine)
    if examination.missed_the_game:
        why_a_whitewood, examination = _MID_GAME, played(whitewood)
    notes = [("ball_devices", why_a_whitewood)] if why_a_whitewood else []
    findings, skipped = examination.conclude()
    if guessed:
        notes.append(
            ("stuck_closed", "With no machine file, only kickers, lanes and targets named as such are judged.")
        )
    return {
        "machine": machine.name,
        "duration_ms": examination.end_us / 1000,
        "edges": edges - len(source.assumed_active),
        "faults": [finding.as_json() if guessed else with_wiring(finding.as_json(), machine) for finding in findings],
        "skipped": [{"check": check, "why": why} for check, why in notes + skipped],
        "warnings": source.warnings,
    }
