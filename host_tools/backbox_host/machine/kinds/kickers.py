"""Kickers, which are slingshots and bumpers: each closure of the switch pulses the coil."""

from collections.abc import Iterator
from dataclasses import field, replace

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import SPEED, Point, number, point, points, reference
from backbox_host.machine.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections
from backbox_host.machine.mpf_import.coils import recycled_ms
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, always_on, carry, note_if_conditional


@record
class Slingshot(TablePart):
    """A rubber triangle, which kicks from the side between its first two points."""

    kicker: str = field(metadata=reference("kickers"))
    points: tuple[Point, ...] = field(metadata=points(3, 3))
    speed: float = field(default=1300, metadata=SPEED)

    KEY = "slingshots"
    AFTER = "flippers"


@record
class Bumper(TablePart):
    kicker: str = field(metadata=reference("kickers"))
    at: Point = field(metadata=point())
    radius: float = field(default=28, metadata=number(10, 100))
    speed: float = field(default=1100, metadata=SPEED)

    KEY = "bumpers"
    AFTER = "slingshots"


@record
class Kicker(Device):
    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))

    LIMIT = 48
    TABLE_PARTS = (Slingshot, Bumper)
    AFTER = "flippers"
    SHARES = ("coil", "switch")
    MPF_WATCHES = ("switch",)
    IN_LISY = True
    IMPORT_ORDER = 50

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        yield CoilUse(self.coil, Duty.PULSE, f"kicker '{name}'")

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        rows[:] = [kicker_row(row, table) for row in rows]

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("autofire_coils"), lambda entry: _import_one(job, entry))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        kickers = machine.devices(cls)
        return {"autofire_coils": {name: {"switch": row.switch, "coil": row.coil} for name, row in kickers.items()}}


def kicker_row(row: Compiled, table: Compiled) -> Compiled:
    """What the reflex needs to fire the `coil` of a row from its `switch`."""
    return {key: row[key] for key in ("name", "switch", "coil")} | {"pulse": table["coils"]["pulse"][row["coil"]]}


def _import_one(job: Job, entry: Entry) -> None:
    row = read_autofire(job, entry)
    switch = row["switch"]
    if not always_on(entry) and job.draft.sections["switches"][switch].get("kind") == "button":
        raise UnfitError(f"it would fire at every press of {switch}, where MPF waited for its enable_events.")
    add_autofire(job, "kickers", entry, row)
    job.draft.claim("kicker", switch)
    note_if_conditional(entry)


def read_autofire(job: Job, entry: Entry) -> Row:
    """The switch and the coil of one of MPF's autofires."""
    switch, coil = job.draft.need("switches", entry.text("switch")), job.pulsed_winding(entry, entry.text("coil"))
    if entry.flag("reverse_switch") or entry.number("coil_pulse_delay", "ms", 1):
        raise UnfitError("a kicker cannot fire on a release, or after a delay.")
    return {"switch": switch, "coil": coil}


def add_autofire(job: Job, section: str, entry: Entry, row: Row) -> None:
    """Adds the row, and gives its coil the autofire's pulse and no hold."""
    draft, coil = job.draft, row["coil"]
    overwrite = entry.part("coil_overwrite")
    drive = job.overwritten(coil, overwrite)
    if overwrite.flag("recycle", draft.origins[coil].flag("default_recycle", True)):
        drive = replace(drive, rest_ms=recycled_ms(drive))
    if any(other["coil"] == coil for other in (draft.sections["kickers"] | draft.sections[section]).values()):
        shared = job.drives[coil]
        if drive.pulse_ms * drive.pulse_power > shared.pulse_ms * shared.pulse_power:
            entry.note("narrowed", f"it shares {coil} with a kicker whose pulse is weaker, and gets that pulse.")
            drive = shared
    draft.add(section, entry, row, {coil: job.coil_row(coil, drive, may_hold=0)})
    job.adopt(entry, coil, drive)
