"""Magnets that grab a ball, and then release it or fling it."""

from collections.abc import Iterator
from dataclasses import field

from backbox.mechanisms.coil_mechanism import LONGEST_MS
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import Mistake, Point, flag, number, point, reference, whole
from backbox_host.machine.kinds.device import Compiled, Device, Machine, MpfSections
from backbox_host.machine.kinds.mechanism import check_armable, check_hold, finish_two_way_rows
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, carry
from backbox_host.machine.mpf_import.mechanisms import BALL_STARTS, longest_hold_ms, note_events

_HOLD_MS = 3000
_FLING_OFF_MS = 250
_FLING_ON_MS = 50
_LONGEST_FLING_MS = 2000


@record
class MagnetCore(TablePart):
    magnet: str = field(metadata=reference("magnets"))
    at: Point = field(metadata=point())
    reach: float = field(default=45, metadata=number(15, 150))

    KEY = "magnets"
    MOVED_BY = "magnet"


@record
class Magnet(Device):
    coil: str = field(metadata=reference("coils"))
    switch: str | None = field(default=None, metadata=reference("switches"))
    hold_ms: int = field(default=_HOLD_MS, metadata=whole(1, LONGEST_MS))
    at_ball_start: bool = field(default=False, metadata=flag())
    fling_off_ms: int = field(default=_FLING_OFF_MS, metadata=whole(1, _LONGEST_FLING_MS))
    fling_on_ms: int = field(default=_FLING_ON_MS, metadata=whole(1, _LONGEST_FLING_MS))

    LIMIT = 8
    TABLE_PARTS = (MagnetCore,)
    CLAIMS = ("coil",)
    SHARES = ("switch",)
    RESTS_ACTIVE = ("switch",)
    MPF_WATCHES = ("switch",)

    def coil_tests(self) -> dict[str, str]:
        return {self.coil: "hold"}

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            path = ("magnets", name)
            yield from check_armable(*path, "a switch", row.at_ball_start, row.switch)
            yield from check_hold(machine, (*path, "hold_ms"), row.coil, f"magnet '{name}'", row.hold_ms / 1000)

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row in rows:
            row["move_ms"] = 0
        finish_two_way_rows(machine, rows, table, ("off", "on"))

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("magnets"), lambda entry: _import_one(job, entry))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        """MPF's magnet has no time of its own, so a delayed event ends each grab."""
        magnets = {
            name: {
                "magnet_coil": row.coil,
                "grab_switch": row.switch,
                "fling_drop_time": f"{row.fling_off_ms}ms",
                "fling_regrab_time": f"{row.fling_on_ms}ms",
                "enable_events": "ball_started" if row.at_ball_start or not row.switch else f"arm_{name}",
                "release_ball_events": {f"magnet_{name}_grabbing_ball": f"{row.hold_ms}ms", "ball_will_end": 0},
            }
            for name, row in machine.devices(cls).items()
        }
        return {"magnets": magnets}


def _import_one(job: Job, entry: Entry) -> None:
    draft = job.draft
    coil = job.held_coil(entry.text("magnet_coil"))
    switch = draft.need("switches", entry.text("grab_switch")) if entry.has("grab_switch") else None
    hold_ms = min(_HOLD_MS, longest_hold_ms(job, coil))
    armed = not entry.has("enable_events") or bool(BALL_STARTS & set(entry.words("enable_events")))
    row: Row = {"coil": coil, "switch": switch, "hold_ms": hold_ms, "at_ball_start": bool(switch and armed) or None}
    row["fling_off_ms"] = entry.whole("fling_drop_time", _FLING_OFF_MS, 1, _LONGEST_FLING_MS, "ms")
    row["fling_on_ms"] = entry.whole("fling_regrab_time", _FLING_ON_MS, 1, _LONGEST_FLING_MS, "ms")
    name = draft.add("magnets", entry, row)
    draft.claim("rollover", switch)
    entry.note("narrowed", f"a grab ends after {hold_ms} ms, where MPF waited for an event. Set its hold_ms.")
    for verb in ("grab", "release", "fling"):
        note_events(entry, f"{verb}_ball_events", f'game.device("{name}").{verb}()')
    note_events(entry, "enable_events", f'game.arm("{name}")', BALL_STARTS)
    note_events(entry, "disable_events", f'game.arm("{name}", False)')
