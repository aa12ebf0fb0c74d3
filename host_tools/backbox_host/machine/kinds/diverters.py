"""Diverters: flaps that send a ball one way or the other, by a held coil or by a pulse each way."""

from collections.abc import Iterator
from dataclasses import field

from backbox.mechanisms.coil_mechanism import LONGEST_MS
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import Mistake, Point, flag, names, point, reference, text, whole
from backbox_host.machine.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections
from backbox_host.machine.kinds.mechanism import check_armable, check_hold, finish_two_way_rows
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, carry
from backbox_host.machine.mpf_import.mechanisms import BALL_STARTS, longest_hold_ms, note_events

_ON_MS = 3000


@record
class DiverterBlade(TablePart):
    """While it is on, a ball that passes `at` on `path` goes into `to`."""

    diverter: str = field(metadata=reference("diverters"))
    path: str = field(metadata=text(48))
    at: Point = field(metadata=point())
    to: str = field(metadata=text(48))

    KEY = "diverters"
    MOVED_BY = "diverter"
    ONE_EACH = False


@record
class Diverter(Device):
    coil: str = field(metadata=reference("coils"))
    off_coil: str | None = field(default=None, metadata=reference("coils"))
    switches: tuple[str, ...] = field(default=(), metadata=names("switches"))
    on_ms: int = field(default=_ON_MS, metadata=whole(1, LONGEST_MS))
    move_ms: int = field(default=100, metadata=whole(0, 5000))
    at_ball_start: bool = field(default=False, metadata=flag())

    LIMIT = 24
    TABLE_PARTS = (DiverterBlade,)
    NEEDED_FOR_PLAY = True
    SHARES = ("off_coil",)  # `check` sees to the coil, which may be a ball device's

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        if self.off_coil:
            for coil in (self.coil, self.off_coil):
                yield CoilUse(coil, Duty.PULSE, f"the latching diverter '{name}'")

    def coil_tests(self) -> dict[str, str]:
        return {} if self.off_coil else {self.coil: "hold"}

    def route_positions(self) -> tuple[str, ...]:
        return ("on", "off")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        diverters = machine.devices(cls)
        owners = {
            part: name
            for section, name, device in machine.every_device()
            for part in device.named_by(*device.CLAIMS)
            if section != "ball_devices"
        }
        firsts: dict[str, str] = {}
        for name, row in diverters.items():
            path = ("diverters", name)
            yield from check_armable(*path, "switches", row.at_ball_start, row.switches)
            if row.coil in owners:
                yield (*path, "coil"), f"'{row.coil}' already belongs to '{owners[row.coil]}'. Give each its own."
            if row.off_coil == row.coil:
                yield (*path, "off_coil"), "it is the same as coil. Name the one that throws it back, or remove this."
            elif not row.off_coil:
                seconds = row.on_ms / 1000 if row.switches else 0
                yield from check_hold(machine, (*path, "on_ms"), row.coil, f"diverter '{name}'", seconds)
            for coil in row.named_by("coil", "off_coil"):
                first = diverters[firsts.setdefault(coil, name)]
                if (first.coil, first.off_coil) != (row.coil, row.off_coil):
                    yield path, f"it shares '{coil}' with '{firsts[coil]}'. Give both the same coil and off_coil."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row in rows:
            row["hold_ms"] = row.pop("on_ms")
        finish_two_way_rows(machine, rows, table, ("off", "on"))

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("diverters"), lambda entry: _import_one(job, entry))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        diverters = {
            name: {
                "activation_coil": row.coil,
                "deactivation_coil": row.off_coil,
                "type": "pulse" if row.off_coil else "hold",
                "activation_switches": ", ".join(row.switches) or None,
                "activation_time": f"{row.on_ms}ms" if row.switches else None,
                "enable_events": "ball_started" if row.at_ball_start else None,
                "disable_events": "ball_will_end, service_mode_entered",
            }
            for name, row in machine.devices(cls).items()
        }
        return {"diverters": diverters}


def _import_one(job: Job, entry: Entry) -> None:
    draft = job.draft
    coil = job.held_coil(entry.text("activation_coil"))
    row: Row = {"coil": coil}
    coils: dict[str, Row] = {}
    pulses = entry.choice("type", "hold", "pulse") == "pulse"
    if entry.has("deactivation_coil"):
        row["off_coil"] = draft.need("coils", entry.text("deactivation_coil"))
        coils = {name: job.coil_row(name, job.drives[name], may_hold=0) for name in (coil, row["off_coil"])}
    longest_ms = LONGEST_MS if coils else longest_hold_ms(job, coil)
    switches = [found for name in entry.words("activation_switches") if (found := draft.find("switches", name))]
    if pulses and not coils:  # it springs back by itself
        on_ms = max(1, min(int(draft.sections["coils"][coil]["pulse_ms"]), longest_ms))
    else:
        on_ms = entry.whole("activation_time", min(_ON_MS, longest_ms), 1, longest_ms, "ms")
    row |= {"switches": switches or None, "on_ms": on_ms if switches else None}
    row["at_ball_start"] = bool(switches and BALL_STARTS & set(entry.words("enable_events"))) or None
    name = draft.add("diverters", entry, row, coils)
    draft.claim("rollover", *(switch for switch in switches if "target" not in switch.lower()))
    if coils and not pulses:
        entry.note("narrowed", f"it latches, with a pulse each way, where MPF held {coil}.")
    if switches and not (entry.has("activation_time") or (pulses and not coils)):
        entry.note("narrowed", f"a hit turns it on for {on_ms} ms, where MPF set no time.")
    if len(switches) < len(entry.words("activation_switches")):
        entry.note("narrowed", "some of its activation_switches were not imported.")
    device = f'game.device("{name}")'
    on, off = f"{device}.on({on_ms if entry.has('activation_time') else ''})", f"{device}.off()"
    if entry.has("activate_events") and entry.has("enable_events") and not switches:
        is_enabled = f'flow.parts["{name} is enabled"]'  # MPF ignores the other events until it is
        on, off = (f'if flow.parts.get("{name} is enabled"): {call}' for call in (on, off))
        entry.source.calls.append((entry, "enable_events", f"{is_enabled} = True", entry.words("enable_events")))
        if events := entry.words("disable_events"):
            entry.source.calls.append((entry, "disable_events", f"{is_enabled} = False", events))
    note_events(entry, "activate_events", on)
    note_events(entry, "deactivate_events", off)
    if switches:
        note_events(entry, "enable_events", f'game.arm("{name}")', BALL_STARTS)
        note_events(entry, "disable_events", f'game.arm("{name}", False)')
    elif not entry.has("activate_events"):  # enabling it is then what turns it on
        note_events(entry, "enable_events", on)
        note_events(entry, "disable_events", off)
