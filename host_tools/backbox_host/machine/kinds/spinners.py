"""Spinners, with one switch or two."""

from collections.abc import Mapping
from dataclasses import field
from typing import ClassVar, Self

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.switches import Switch, guess_kind
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import POINTS, Point, choice, points, reference, whole
from backbox_host.machine.kinds.device import Device, Machine, MpfSections
from backbox_host.machine.mpf_import.draft import UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, always_on, carry


@record
class Plate(TablePart):
    """A spinner's plate, on an axle between the two points."""

    spinner: str = field(metadata=reference("spinners"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))
    model: str = field(default="spring", metadata=choice("spring", "damped"))

    KEY = "spinners"
    AFTER = "drop_targets"


@record
class Spinner(Device):
    switch: str = field(metadata=reference("switches"))
    second_switch: str | None = field(default=None, metadata=reference("switches"))
    points: int = field(default=0, metadata=POINTS)
    idle_ms: int = field(default=1000, metadata=whole(10, 60_000))

    LIMIT = 16
    TABLE_PARTS = (Plate,)
    MPF_EVENTS: ClassVar = {
        "spin": r"spinner_(.+)_hit",
        "started": r"spinner_(.+)_active",
        "stopped": r"spinner_(.+)_inactive",
    }
    AFTER = "kickers"
    CLAIMS = ("switch", "second_switch")
    SPINS = ("switch", "second_switch")
    MPF_WATCHES = ("switch",)
    IN_LISY = True
    IMPORT_ORDER = 40

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("spinners"), lambda entry: _import_one(job, entry))
        _import_by_name(job)

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        spinners = machine.devices(cls)
        return {
            "spinners": {name: {"switches": row.switch, "active_ms": row.idle_ms} for name, row in spinners.items()}
        }

    @classmethod
    def guess(cls, switches: Mapping[str, Switch]) -> dict[str, Self]:
        return {name: cls(switch=name) for name, switch in switches.items() if switch.kind == "spinner"}


def _import_one(job: Job, entry: Entry) -> None:
    first, *others = entry.words("switch") + entry.words("switches") or [""]
    switch = job.draft.need("switches", first)
    idle_ms = entry.whole("active_ms", 0, 10, 60_000, "ms") or None
    job.draft.add("spinners", entry, {"switch": switch, "idle_ms": idle_ms})
    job.draft.claim("spinner", switch, *(job.draft.find("switches", name) for name in others))
    if others:
        entry.note("changed", f"only {switch} counts its spins, and not {', '.join(others)}.")


def _import_by_name(job: Job) -> None:
    """Before MPF had spinners, they were plain switches."""
    draft = job.draft
    kickers = filter(always_on, job.source.devices("autofire_coils"))
    kicking = {draft.find("switches", entry.text("switch")) for entry in kickers}
    for switch, row in draft.sections["switches"].items():
        entry = draft.origins[switch]
        if "kind" not in row and switch not in kicking and (guess_kind(switch) == "spinner" or "spinner" in entry.tags):
            try:
                name = draft.add("spinners", entry, {"switch": switch}, wanted=switch.removeprefix("s_"))
            except UnfitError as error:
                entry.note("changed", f"it is a plain switch: {error}")
            else:
                entry.note("changed", f"by its name or tag it is a spinner, and {name} counts its spins.")
            draft.claim("spinner", switch)
