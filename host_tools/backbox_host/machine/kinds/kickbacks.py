"""Kickbacks: kickers that fire only while they are armed, to send a ball back up an outlane."""

from collections.abc import Iterator
from dataclasses import field
from typing import ClassVar

from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import ANGLE, SPEED, Point, flag, point, reference
from backbox_host.machine.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections
from backbox_host.machine.kinds.kickers import add_autofire, kicker_row, read_autofire
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, carry

_BALL_STARTS = {"ball_starting", "ball_started"}
_BALL_ENDS = {"ball_will_end", "ball_ending", "service_mode_entered"}


@record
class KickbackArm(TablePart):
    """A ball at `at` closes the kickback's switch, and its coil sends that ball towards `deg`."""

    kickback: str = field(metadata=reference("kickbacks"))
    at: Point = field(metadata=point())
    deg: float = field(default=270, metadata=ANGLE)
    speed: float = field(default=2000, metadata=SPEED)

    KEY = "kickbacks"
    AFTER = "inserts"


@record
class Kickback(Device):
    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    at_ball_start: bool = field(default=True, metadata=flag())
    once: bool = field(default=True, metadata=flag())
    light: str | None = field(default=None, metadata=reference("lights"))

    LIMIT = 8
    TABLE_PARTS = (KickbackArm,)
    MPF_EVENTS: ClassVar = {"fired": r"kickback_(.+)_fired"}
    SHARES = ("coil", "switch")
    MPF_WATCHES = ("switch",)
    IN_LISY = True

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        yield CoilUse(self.coil, Duty.PULSE, f"kickback '{name}'")

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        """The reflex fires it as a kicker, which the kickback turns on and off. In LISY mode MPF's rule does that."""
        for row in rows:
            row["kicker"] = len(table["kickers"])
            table["kickers"].append(kicker_row(row, table) | {"automatic": False})
        if machine.mode == "lisy":
            rows.clear()

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("kickbacks"), lambda entry: _import_one(job, entry))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        kickbacks = {
            name: {
                "switch": row.switch,
                "coil": row.coil,
                "enable_events": "ball_started" if row.at_ball_start else None,
                "disable_events": f"ball_will_end, service_mode_entered, {_fired(name)}" if row.once else None,
            }
            for name, row in machine.devices(cls).items()
        }
        return {"kickbacks": kickbacks}


def _fired(name: str) -> str:
    """MPF's event."""
    return f"kickback_{name}_fired"


def _import_one(job: Job, entry: Entry) -> None:
    arming, disarming = set(entry.words("enable_events")), set(entry.words("disable_events"))
    row = read_autofire(job, entry)
    row |= {"at_ball_start": bool(arming & _BALL_STARTS), "once": _fired(entry.name) in disarming}
    add_autofire(job, "kickbacks", entry, row)
    job.draft.claim("rollover", row["switch"])
    if others := sorted(arming - _BALL_STARTS):
        entry.note("narrowed", f"MPF armed it at {', '.join(others)}. Have the rules call game.arm there.")
    if others := sorted(disarming - _BALL_ENDS - {_fired(entry.name)}):
        entry.note("widened", f"it stays armed, where MPF disarmed it at {', '.join(others)}.")
