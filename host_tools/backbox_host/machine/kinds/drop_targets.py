"""Banks of drop targets, and the coils that lift them."""

from collections.abc import Iterator
from dataclasses import field
from typing import Any, ClassVar

from backbox_host.machine.keys.events import check_event, compile_event
from backbox_host.machine.keys.mappings import mapping
from backbox_host.machine.keys.record import record
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import POINTS, Mistake, Point, Rule, flag, names, points, reference, whole
from backbox_host.machine.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections, check_a_light_each
from backbox_host.machine.kinds.mechanism import check_names
from backbox_host.machine.mpf_import.draft import Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.events import mpf_event, our_event
from backbox_host.machine.mpf_import.job import Job, carry
from backbox_host.machine.mpf_import.mechanisms import note_events

_EXAMPLE = '{ a_switch = "its_coil" }'
_COMPLETE, _EACH_BALL = "complete", "game.ball_started"
_USUAL_RESETS = (_COMPLETE, _EACH_BALL)
_USUAL_DELAY_MS = 600
_DELAYS_MS = (100, 60_000)
_COIL_KEYS = ("reset_coil", "reset_coils")
_POWER_ON = ("machine_reset_phase_1", "machine_reset_phase_2", "machine_reset_phase_3", "reset_complete", "init_done")
_MPF_RESETS = ["machine_reset_phase_3", "ball_starting"]  # where a config gives no reset_events


def _one_coil_or_more() -> Rule:
    one, several = reference("coils"), names("coils")
    return one | {
        "parse": lambda value: (several if isinstance(value, list) else one)["parse"](value),
        "schema": {"anyOf": [one["schema"], several["schema"]]},
    }


def _events() -> Rule:
    def parse(value: Any) -> tuple[str, ...]:
        if not (isinstance(value, list) and all(isinstance(event, str) for event in value)):
            raise ValueError(f'use a list of events, such as ["{_COMPLETE}", "{_EACH_BALL}"], or [] for none.')
        return tuple(dict.fromkeys(value))

    return {"parse": parse, "schema": {"type": "array", "items": {"type": "string"}}}


@record
class DropTarget(TablePart):
    """Its switch is active while it is down, and `coil` lifts it."""

    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    points: tuple[Point, ...] = field(metadata=points(2, 2))

    KEY = "drop_targets"
    AFTER = "targets"


@record
class DropTargets(Device):
    switches: tuple[str, ...] = field(metadata=names("switches"))
    coil: str | tuple[str, ...] = field(metadata=_one_coil_or_more())
    target_points: int = field(default=0, metadata=POINTS)
    points: int = field(default=0, metadata=POINTS)
    lights: tuple[str, ...] = field(default=(), metadata=names("lights"))
    knock_down: dict[str, str] | None = field(default=None, metadata=mapping(reference("coils"), 1, 16, _EXAMPLE))
    reset_on: tuple[str, ...] = field(default=_USUAL_RESETS, metadata=_events())
    reset_delay_ms: int = field(default=_USUAL_DELAY_MS, metadata=whole(*_DELAYS_MS))
    memory: bool = field(default=True, metadata=flag())

    LIMIT = 16
    TABLE_PARTS = (DropTarget,)
    MPF_EVENTS: ClassVar = {"complete": r"drop_target_bank_(.+)_down"}
    AFTER = "lanes"
    SHARES = ("coil", "switches", "knock_down")
    RESTS_ACTIVE = ("switches",)
    MPF_WATCHES = ("switches",)
    IMPORT_ORDER = 30

    @property
    def reset_coils(self) -> list[str]:
        return self.named_by("coil")

    def resets(self, name: str) -> list[str]:
        """`reset_on`, with one spelling for the bank's own completion."""
        return [_COMPLETE if event == f"{name}.{_COMPLETE}" else event for event in self.reset_on]

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        for coil in self.reset_coils:
            yield CoilUse(coil, Duty.PULSE, f"the reset of '{name}'")
        for coil in self.named_by("knock_down"):
            yield CoilUse(coil, Duty.PULSE, f"a knock-down coil of '{name}'")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        for name, row in machine.devices(cls).items():
            yield from check_a_light_each("drop_targets", name, row.switches, row.lights)
            path, coils = ("drop_targets", name, "knock_down"), row.knock_down or {}
            yield from check_names(path, coils, row.switches, "its list of switches")
            yield from check_names(path, coils.values(), machine.coils, "[coils]")
            for coil in row.reset_coils:
                if coil in coils.values():
                    yield path, f"'{coil}' lifts the bank. Name the coil that drops the target."
            for event in row.reset_on:
                if event not in _USUAL_RESETS:
                    yield from check_event(machine, ("drop_targets", name, "reset_on"), event)
            for switch in coils:
                if switch in machine.switches and machine.switches[switch].points:
                    remedy = f"Use the target_points of '{name}', which only a ball earns."
                    yield ("switches", switch, "points"), f"its knock-down coil would score these. {remedy}"

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        for row, bank in zip(rows, machine.devices(cls).values(), strict=True):
            index, resets = list(machine.coils).index, bank.resets(row["name"])
            del row["coil"], row["reset_on"]
            row["coils"] = [index(coil) for coil in bank.reset_coils]
            row["reset_delay_ms"] *= _COMPLETE in resets
            row["each_ball"] = _EACH_BALL in resets
            row["memory"] &= row["each_ball"]
            if others := [compile_event(machine, event) for event in resets if event not in _USUAL_RESETS]:
                row["reset_on"] = others
            if coils := row.pop("knock_down"):
                row["knock_down"] = [index(coils[switch]) if switch in coils else None for switch in bank.switches]

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        draft = job.draft
        targets = {entry.name.lower(): entry for entry in job.source.devices("drop_targets")}
        banked: set[str] = set()

        def add(entry: Entry, members: list[Entry]) -> None:
            old = [name for part in (entry, *members) for key in _COIL_KEYS for name in part.words(key)]
            if not old:
                raise UnfitError("it has no reset coil.")
            switches = [draft.need("switches", member.text("switch")) for member in members]
            coils = list(dict.fromkeys(draft.need("coils", name) for name in old))
            droppers = {
                switch: found
                for switch, member in zip(switches, members, strict=True)
                if (found := _knock_down_coil(job, member))
            }
            rows = {name: job.coil_row(name, job.drives[name], may_hold=0) for name in (*coils, *droppers.values())}
            row = {"switches": switches, "coil": coils if coils[1:] else coils[0], "knock_down": droppers or None}
            name = draft.add("drop_targets", entry, row, rows)
            for switch, member in zip(switches, members, strict=True):
                if switch in droppers:
                    note_events(member, "knockdown_events", f'game.device("{name}").knock_down("{switch}")')

        def bank(entry: Entry) -> None:
            names = [name.lower() for name in entry.words("drop_targets")]
            if not names or not targets.keys() >= set(names):
                raise UnfitError("its drop_targets are not all defined.")
            add(entry, [targets[name] for name in names])
            banked.update(names)

        carry(job.source.devices("drop_target_banks"), bank)
        carry([entry for name, entry in targets.items() if name not in banked], lambda entry: add(entry, [entry]))
        draft.claim("ball", *(draft.find("switches", entry.text("switch")) for entry in targets.values()))

    @classmethod
    def after_import(cls, job: Job) -> None:
        """A reset may wait for the game or for any device, so it is carried over once they are all there."""
        targets = {entry.name.lower(): entry for entry in job.source.devices("drop_targets")}
        for name in job.draft.sections["drop_targets"]:
            entry = job.draft.origins[name]
            members = [targets[old.lower()] for old in entry.peek("drop_targets") if old.lower() in targets]
            job.draft.change("drop_targets", name, _resets_from_mpf(job, name, entry, members))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        banks = machine.devices(cls)
        return {
            "drop_targets": {
                f"{name}_target": {"switch": name, "knockdown_coil": (bank.knock_down or {}).get(name)}
                for bank in banks.values()
                for name in bank.switches
            },
            "drop_target_banks": {
                name: {
                    "drop_targets": ", ".join(f"{switch}_target" for switch in bank.switches),
                    _COIL_KEYS[len(bank.reset_coils) > 1]: ", ".join(bank.reset_coils),
                    "reset_on_complete": f"{bank.reset_delay_ms}ms" if _COMPLETE in bank.resets(name) else None,
                    "reset_events": _resets_to_mpf(bank.resets(name)),
                }
                for name, bank in banks.items()
            },
        }


def _reset_events(entry: Entry) -> list[str]:
    """A key with no value turns MPF's usual events off."""
    is_given = isinstance(entry.value, dict) and "reset_events" in map(str.lower, entry.value)
    return [event for event in entry.words("reset_events") if event.lower() != "none"] if is_given else _MPF_RESETS


def _resets_from_mpf(job: Job, name: str, entry: Entry, members: list[Entry]) -> Row:
    """In MPF a target with a coil of its own is lifted at its own events, as well as at its bank's."""
    events = list(_reset_events(entry))
    for member in members:
        if member.has("reset_coil") and (own := [event for event in _reset_events(member) if event not in events]):
            if member.has("reset_events") and members[1:]:
                member.note("widened", f"its reset_events lift all of {name}.")
            events += own
    ours = {event: our_event(job.draft, event) for event in events if event not in _POWER_ON}
    if not members and (own_fall := f"drop_target_{entry.name}_down") in ours:
        ours[own_fall] = _COMPLETE
    if not job.draft.game:
        ours = {old: new for old, new in ours.items() if new == _EACH_BALL or not (new or "").startswith("game.")}
    resets = [_COMPLETE if event == f"{name}.{_COMPLETE}" else event for event in ours.values() if event]
    if lost := [old for old, new in ours.items() if not new]:
        job.source.calls.append((entry, "reset_events", f'game.device("{name}").reset()', lost))
    if not job.draft.game and not set(events).isdisjoint(_POWER_ON):
        resets.append(_EACH_BALL)  # a whitewood's one ball starts at power-on
    elif not (set(events).isdisjoint(_POWER_ON) or {_EACH_BALL, "game.started"} & set(resets)):
        resets.append("game.started")
        entry.note("changed", "it is reset when a game starts, where MPF reset it at power-on.")
    row: Row = {}
    if entry.has("reset_on_complete") and entry.text("reset_on_complete").lower() != "none":
        resets.append(_COMPLETE)
        row["reset_delay_ms"] = entry.whole("reset_on_complete", _USUAL_DELAY_MS, *_DELAYS_MS, "ms")
    elif not job.draft.game and _COMPLETE not in resets:
        resets.append(_COMPLETE)
        entry.note("widened", "it is reset whenever all of it is down, since a whitewood has no rules to do that.")
    return row | {"reset_on": list(dict.fromkeys(resets)), "memory": False}


def _resets_to_mpf(resets: list[str]) -> str | None:
    events = [mpf_event(event) for event in resets if event != _COMPLETE]
    return None if events == ["ball_starting"] else ", ".join(events) or "None"


def _knock_down_coil(job: Job, target: Entry) -> str | None:
    """A bank plays well enough without one."""
    coil = job.draft.find("coils", target.text("knockdown_coil"))
    if target.has("knockdown_coil") and not coil:
        target.note("left_out", "its knockdown_coil, which is not among the imported coils.")
    return coil
