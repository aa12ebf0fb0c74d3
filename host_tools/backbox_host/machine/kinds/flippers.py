"""Flippers: a button, one or two windings, and perhaps an EOS switch."""

from collections.abc import Iterator
from dataclasses import field, replace

from backbox.reflex.header import SCANS_PER_MS
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.switches import KINDS, Switch
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import (
    ANGLE,
    Mistake,
    Point,
    choice,
    number,
    point,
    reference,
    whole,
)
from backbox_host.machine.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections, Playfield
from backbox_host.machine.kinds.relays import Relay
from backbox_host.machine.mpf_import.coils import default_pulse_ms, pulse_ms
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job, carry, note_if_conditional
from backbox_host.machine.wiring import FlipperWindings

_LONGEST_FLIP_S = 180
_FLIP_RANGE_S = (0.5, 600)
_MAX_POWER_WINDING_DUTY = 0.25
_MAX_FLIPPER_PULSE_MS = 100
_MAX_BUTTON_OPEN_MS = 50


@record
class Bat(TablePart):
    """`length` is from the pivot to the centre of the tip. The bat swings the way that lifts its tip up the table.

    It is one of the machine's flippers, or else the cabinet's button on its `side` works it while `relay` is in.
    """

    flipper: str = field(default="", metadata=reference("flippers"))
    relay: str | None = field(default=None, metadata=reference("relays"))
    side: str | None = field(default=None, metadata=choice("left", "right"))
    pivot: Point = field(metadata=point())
    rest_deg: float = field(metadata=ANGLE)
    stroke_deg: float = field(default=55, metadata=number(20, 90))
    length: float = field(default=70, metadata=number(30, 120))

    KEY = "flippers"
    AFTER = "gates"


@record
class Flipper(Device):
    button: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    hold_coil: str | None = field(default=None, metadata=reference("coils"))
    eos: str | None = field(default=None, metadata=reference("switches"))
    rekicks: int = field(default=3, metadata=whole(0, 10))
    max_hold_s: float = field(default=_LONGEST_FLIP_S, metadata=number(*_FLIP_RANGE_S))

    LIMIT = 8
    TABLE_PARTS = (Bat,)
    NEEDED_FOR_PLAY = True
    AFTER = "coils"
    CLAIMS = ("coil", "hold_coil", "eos")
    SHARES = ("button",)
    IN_LISY = True
    IMPORT_ORDER = 10

    @property
    def holding_coil(self) -> str:
        return self.hold_coil or self.coil

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        yield CoilUse(self.coil, Duty.FLIP, f"the kick of flipper '{name}'")
        if self.hold_coil:
            yield CoilUse(self.hold_coil, Duty.HOLD, f"the hold of flipper '{name}'")

    def hold_limits_s(self) -> dict[str, float]:
        return {self.holding_coil: self.max_hold_s}

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, flipper in machine.devices(cls).items():
            hold_name = flipper.holding_coil
            power, hold = machine.coils.get(flipper.coil), machine.coils.get(hold_name)
            duty = ("coils", flipper.coil, "hold_duty")
            if hold and not hold.hold_duty:
                remedy = "hold_duty = 1.0" if flipper.hold_coil else "hold_duty = 0.1, or give the flipper a hold_coil"
                yield ("coils", hold_name), f"it cannot hold flipper '{name}' up. Add {remedy}."
            if power and flipper.hold_coil and power.hold_duty:
                yield duty, f"holding the power winding of flipper '{name}' would burn it. Remove this."
            elif power and power.hold_duty > _MAX_POWER_WINDING_DUTY:
                yield (
                    duty,
                    f"this would burn the one winding of flipper '{name}'. Use {_MAX_POWER_WINDING_DUTY} or less.",
                )
            for key in ("pulse_ms", "max_pulse_ms"):
                if power and (getattr(power, key) or 0) > _MAX_FLIPPER_PULSE_MS:
                    remedy = f"Use {_MAX_FLIPPER_PULSE_MS} or less; 40 is usual."
                    yield ("coils", flipper.coil, key), f"a kick this long would burn flipper '{name}'. {remedy}"
            button = machine.switches.get(flipper.button)
            if button and (button.open_ms or 0) > _MAX_BUTTON_OPEN_MS:
                remedy = f"Use {_MAX_BUTTON_OPEN_MS} or less."
                yield (
                    ("switches", flipper.button, "open_ms"),
                    f"flipper '{name}' would stay up after its release. {remedy}",
                )

    @classmethod
    def check_table(cls, machine: Machine, table: Playfield) -> Iterator[Mistake]:
        relays = machine.devices(Relay)
        for at, bat in enumerate(table.parts(Bat), 1):
            path = ("table", "flippers", str(at))
            if (bool(bat.flipper), bool(bat.relay), bool(bat.side)) not in ((True, False, False), (False, True, True)):
                yield path, "give it either a flipper, or a relay and a side."
            elif bat.relay in relays and relays[bat.relay].follows != "flippers":
                yield (*path, "relay"), f"'{bat.relay}' lets coins in. Name a relay that has follows = \"flippers\"."

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row, flipper in zip(rows, machine.devices(cls).values(), strict=True):
            row["pulse"] = table["coils"]["pulse"][row["coil"]]
            row["pin"] = _interrupt_pin(machine.switches[flipper.button])
            row["longest_hold"] = int(row.pop("max_hold_s") * (1000 * SCANS_PER_MS))
            if row["hold_coil"] is None:
                row["hold_coil"] = row["coil"]
        if game := table["game"]:
            game["left_button"], game["right_button"] = side_buttons(rows)

    @classmethod
    def wiring(cls, machine: Machine) -> Iterator[tuple[str, FlipperWindings]]:
        for name, row in machine.devices(cls).items():
            yield name, FlipperWindings(row.button, row.coil, row.hold_coil, row.eos)

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        carry(job.source.devices("flippers"), lambda entry: _import_one(job, entry))

    @classmethod
    def after_import(cls, job: Job) -> None:
        for entry in job.source.devices("flippers"):
            job.draft.claim("button", job.draft.find("switches", entry.text("activation_switch")))
            job.draft.claim("eos", job.draft.find("switches", entry.text("eos_switch")))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        flippers = {
            name: {
                "activation_switch": row.button,
                "main_coil": row.coil,
                "hold_coil": row.hold_coil,
                "eos_switch": row.eos,
                "use_eos": row.eos is not None,
            }
            for name, row in machine.devices(cls).items()
        }
        return {"flippers": flippers}


def side_buttons(flippers: list[Compiled]) -> list[int | None]:
    """The buttons of the flippers named left and right, or else the first two."""
    spare = list(dict.fromkeys(row["button"] for row in flippers))
    named: list[int | None] = []
    for side in ("left", "right"):
        found = [row["button"] for row in flippers if side in row["name"].lower() and row["button"] in spare]
        named.append(spare.pop(spare.index(found[0])) if found else None)
    return [spare.pop(0) if button is None and spare else button for button in named]


def _interrupt_pin(button: Switch) -> int | None:
    """A builder who asks for a longer closing time than the default wants the debounce, not the speed."""
    is_fast = button.input.bus == "gpio" and (button.close_ms or 0) <= KINDS["button"].close_ms
    return button.input.number if is_fast else None


def _import_one(job: Job, entry: Entry) -> None:
    draft = job.draft
    button = draft.need("switches", entry.text("activation_switch"))
    coil = draft.need("coils", entry.text("main_coil"))
    hold_coil = draft.need("coils", entry.text("hold_coil")) if entry.has("hold_coil") else None
    eos = draft.find("switches", entry.text("eos_switch"))
    overwrite = entry.part("main_coil_overwrite")
    drives = {coil: job.overwritten(coil, overwrite)}
    if setting := entry.text("power_setting_name"):
        drives[coil] = replace(drives[coil], pulse_ms=_scaled_kick_ms(job, entry, overwrite, setting))
    may_hold = 0 if hold_coil else _MAX_POWER_WINDING_DUTY
    rows = {coil: job.coil_row(coil, drives[coil], may_hold=may_hold, longest_ms=_MAX_FLIPPER_PULSE_MS)}
    if hold_coil:
        held = job.overwritten(hold_coil, entry.part("hold_coil_overwrite"))
        if overwrite.has("hold_power"):
            held = replace(held, hold=min(held.hold, job.overwritten(hold_coil, overwrite).hold))
        drives[hold_coil], rows[hold_coil] = held, job.coil_row(hold_coil, held)
    row: Row = {"button": button, "coil": coil, "hold_coil": hold_coil}
    if hold_s := drives[hold_coil or coil].hold_s:
        row["max_hold_s"] = max(_FLIP_RANGE_S[0], min(hold_s, _FLIP_RANGE_S[1]))
    if entry.flag("use_eos") and eos:
        row |= {"eos": eos, "rekicks": None if entry.flag("repulse_on_eos_open") else 0}
    elif entry.flag("use_eos") and entry.has("eos_switch"):
        entry.note("widened", "its EOS switch was not imported, so every kick lasts the whole pulse.")
    elif eos:
        entry.note("changed", f'use_eos is off, so {eos} does not end the kick. Add eos = "{eos}" to use it.')
    draft.add("flippers", entry, row, rows)
    for name, drive in drives.items():
        job.adopt(entry, name, drive)
    draft.claim("button", button)
    draft.claim("eos", eos)
    note_if_conditional(entry)


def _scaled_kick_ms(job: Job, entry: Entry, overwrite: Entry, setting: str) -> float:
    """MPF scales the overwrite or its own default, and never the coil's pulse."""
    base_ms = pulse_ms(overwrite, "pulse_ms") or default_pulse_ms(job.source)
    factor = job.source.variable("settings", setting)
    known = factor.replace(".", "", 1).isdecimal() and len(factor) < 10
    entry.note("changed", f"its power setting {setting} is fixed at {factor if known else 'an assumed 1'}.")
    return int(base_ms * (float(factor) if known else 1))
