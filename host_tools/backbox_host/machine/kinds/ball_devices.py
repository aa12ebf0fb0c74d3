"""Places that hold balls: the outhole, the trough, the plunger, saucers and locks."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from backbox_host.machine.keys.coils import LONGEST_HOLD_S, MAX_PULSE_MS, MIN_HOLD_DUTY
from backbox_host.machine.keys.game import MOST_BALLS, Game
from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import (
    ANGLE,
    POINTS,
    SPEED,
    Mistake,
    Point,
    choice,
    flag,
    names,
    point,
    reference,
    shown,
    suggest,
    text,
    whole,
)
from backbox_host.machine.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections, Playfield
from backbox_host.machine.mpf_import.coils import Drive, least, pulse_ms
from backbox_host.machine.mpf_import.draft import Draft, Row, UnfitError
from backbox_host.machine.mpf_import.entries import Entry, Source
from backbox_host.machine.mpf_import.job import Job, carry

_HELD_KINDS = ("saucer", "lock")  # the ball devices whose coil may be a post that is held
_HOMES = ("trough", "outhole")
_LONGEST_EJECT_HOLD_MS = 5000
_FIRST_PULSE_MS = 10  # of an imported hold that is as strong as its pulse
_EJECT_MS, _SLOW_EJECT_MS = 1000, 2500  # the second is to reach another device and settle, or to roll back down a lane


def _route(value: Any) -> dict[str, str]:
    if not (isinstance(value, dict) and 0 < len(value) <= 8 and all(isinstance(each, str) for each in value.values())):
        raise ValueError(f'{shown(value)} will not do. Give up to 8 mechanisms a position, as in {{ gate = "on" }}.')
    return value


@dataclass(frozen=True, kw_only=True)
class Saucer(TablePart):
    """It ejects towards `eject_deg`, or into the path or lock `to`."""

    switch: str = field(metadata=reference("switches"))
    coil: str = field(metadata=reference("coils"))
    at: Point = field(metadata=point())
    eject_deg: float = field(metadata=ANGLE)
    speed: float = field(default=900, metadata=SPEED)
    to: str | None = field(default=None, metadata=text(48))

    KEY = "saucers"
    AFTER = "spinners"


@dataclass(frozen=True, kw_only=True)
class Lock(TablePart):
    """A ball device that a path leads into. Its first ball rests at `at`, and leaves towards `eject_deg` or into `to`.

    The others queue behind it. The device's own keys say how they are counted and let go.
    """

    device: str = field(metadata=reference("ball_devices"))
    at: Point = field(metadata=point())
    eject_deg: float = field(default=90, metadata=ANGLE)
    speed: float = field(default=600, metadata=SPEED)
    to: str | None = field(default=None, metadata=text(48))

    KEY = "locks"
    INLET = "device"


@dataclass(frozen=True, kw_only=True)
class BallDevice(Device):
    kind: str = field(metadata=choice("trough", "outhole", "plunger", "saucer", "lock"))
    switches: tuple[str, ...] = field(default=(), metadata=names("switches"))
    entrance_switch: str | None = field(default=None, metadata=reference("switches"))
    capacity: int | None = field(default=None, metadata=whole(1, 12))
    coil: str | None = field(default=None, metadata=reference("coils"))
    jam_switch: str | None = field(default=None, metadata=reference("switches"))
    to: str | None = field(default=None, metadata=reference("ball_devices"))
    route: dict[str, str] | None = field(default=None, metadata={"parse": _route})
    eject_hold_ms: int = field(default=0, metadata=whole(0, _LONGEST_EJECT_HOLD_MS))
    confirm_switch: str | None = field(default=None, metadata=reference("switches"))
    eject_ms: int | None = field(default=None, metadata=whole(200, 30_000))
    settle_ms: int = field(default=500, metadata=whole(50, 3000))
    mechanical: bool = field(default=False, metadata=flag())
    manual: bool = field(default=True, metadata=flag())
    hold_ms: int = field(default=750, metadata=whole(0, 30_000))
    points: int = field(default=0, metadata=POINTS)
    player_locks: int = field(default=0, metadata=whole(0, 12))

    LIMIT = 16
    TABLE_PARTS = (Saucer, Lock)
    MPF_EVENTS: ClassVar = {
        "entered": r"balldevice_(.+)_ball_enter(?:ed)?",
        "ejected": r"balldevice_(.+)_ball_eject_success",
    }
    NEEDED_FOR_PLAY = True
    AFTER = "drop_targets"
    CLAIMS = ("coil", "jam_switch", "switches", "entrance_switch")
    RESTS_ACTIVE = ("switches", "entrance_switch")
    IMPORT_ORDER = 20

    @property
    def is_holder(self) -> bool:
        return self.kind in _HELD_KINDS

    @property
    def room(self) -> int:
        return (self.entrance_switch and self.capacity) or len(self.switches)

    @property
    def counting_switches(self) -> list[str]:
        return self.named_by("switches", "entrance_switch")

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        if self.coil and not (self.is_holder or self.eject_hold_ms):
            yield CoilUse(self.coil, Duty.PULSE, f"{self.kind} '{name}'")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        kinds: Counter[str] = Counter()
        for name, device in machine.devices(cls).items():
            kinds[device.kind] += 1
            if kinds[device.kind] > 1 and not device.is_holder:
                yield ("ball_devices", name, "kind"), f"a machine has one {device.kind}. Make this a saucer or a lock."
            found = (*device._count_mistakes(), *device._eject_mistakes(machine), *_way_mistakes(machine, name))
            for key, what in found:
                yield ("ball_devices", name, *key), what
        if (machine.game or kinds) and not (kinds["trough"] or kinds["outhole"]):
            path = ("game",) if machine.game else ("ball_devices",)
            yield path, 'the balls have no home. Add a ball device of kind "trough" or "outhole".'

    def _count_mistakes(self) -> Iterator[Mistake]:
        if bool(self.switches) == bool(self.entrance_switch):
            yield (), "give it either switches, one for each ball, or an entrance_switch and a capacity."
        elif bool(self.entrance_switch) != bool(self.capacity):
            yield (), "entrance_switch and capacity go together. Give both, or neither."
        elif self.entrance_switch and self.kind == "plunger":
            yield ("entrance_switch",), "a ball leaves a plunger unseen. Use switches, or remove the plunger."
        if self.player_locks and not self.is_holder:
            yield ("player_locks",), "only a saucer or a lock can lock a ball. Remove this."

    def _eject_mistakes(self, machine: Machine) -> Iterator[Mistake]:
        if not (self.coil or self.route or self.mechanical or (self.kind == "plunger" and self.manual)):
            yield (), "nothing could get a ball out of it. Add a coil."
        if self.mechanical and (self.coil or self.route or not self.is_holder):
            yield ("mechanical",), "it is for a saucer or a lock with no coil and no route. Remove this."
        coil = machine.coils.get(self.coil or "")
        if self.eject_hold_ms and not (coil and coil.hold_duty):
            yield ("eject_hold_ms",), "it has no coil that can be held. Give its coil a hold_duty."
        elif coil and 1.5 * self.eject_hold_ms > 1000 * (coil.max_hold_s or LONGEST_HOLD_S):
            yield (
                ("eject_hold_ms",),
                "a retry holds half as long again, which is past the coil's max_hold_s. Raise that.",
            )
        if self.eject_ms and self.eject_ms < self.eject_hold_ms:
            yield ("eject_ms",), "the eject would be judged before its coil let go. Use more than eject_hold_ms."
        places = {name: found for _, name, row in machine.every_device() if (found := row.route_positions())}
        for name, place in (self.route or {}).items():
            if name not in places:
                yield ("route",), f"{shown(name)} is no diverter, up-post, servo or motor. {suggest(name, places)}"
            elif place not in places[name]:
                yield ("route",), f"'{name}' has no position {shown(place)}. {suggest(place, places[name])}"

    @classmethod
    def warnings(cls, machine: Machine) -> Iterator[Mistake]:
        devices = machine.devices(cls)
        for name, device in devices.items():
            if device.mechanical:
                what = "nothing ejects its ball, so one that stays is given up."
                yield ("ball_devices", name), f"{what} Give it a coil or a route, unless a ball rolls out by itself."
            elif device.entrance_switch and not (device.confirm_switch or target_of(machine, name)):
                what = "no switch sees a ball leave it, so a weak eject would go unnoticed."
                yield ("ball_devices", name), f"{what} Add a confirm_switch."
        room = sum(device.room for device in devices.values() if device.kind in _HOMES)
        if room and balls_installed(machine) > room:
            what = f"only {room} balls can be seen at home, so a drain could go unseen."
            yield ("game", "balls"), f"{what} Take balls out, or add trough switches or an outhole."
        seats = max((device.room for device in devices.values() if device.kind == "trough"), default=0)
        if machine.game and not machine.game.balls and machine.table and machine.table.balls == 1 < seats:
            what = f"the real machine too will play with 1 ball, though its trough holds {seats}."
            yield ("table", "balls"), f"{what} Set `balls` in [table], or say `balls = 1` in [game] if that is meant."

    @classmethod
    def check_table(cls, machine: Machine, table: Playfield) -> Iterator[Mistake]:
        yield from _way_home_mistakes(machine, table)
        yield from _lock_mistakes(machine, table)

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
        devices = machine.devices(cls)
        for row, (name, device) in zip(rows, devices.items(), strict=True):
            target = target_of(machine, name)
            usual_ms = _EJECT_MS if device.is_holder and not target else _SLOW_EJECT_MS
            entrance = row.pop("entrance_switch")
            row |= {
                "to": list(devices).index(target) if target else None,
                "room": device.room,
                "eject_ms": device.eject_ms or usual_ms + 3 * device.eject_hold_ms // 2,
                "switches": row["switches"] or [entrance],
                "entrance": entrance is not None,
                "route": device.route or {},
            }
            extras = ("entrance", "route", "eject_hold_ms", "mechanical")
            row["is_elaborate"] = bool(device.confirm_switch or any(row[key] for key in extras))
            for key in ("capacity", *(() if row["is_elaborate"] else (*extras, "confirm_switch"))):
                del row[key]
        if rows:
            table["balls"] = _balls(machine)

    @classmethod
    def balls_installed(cls, machine: Machine) -> int:
        return balls_installed(machine) if machine.devices(cls) else 0

    @classmethod
    def from_mpf(cls, job: Job) -> None:
        """The trough goes first: without a home, no other ball device passes the check."""
        entries = job.source.devices("ball_devices")
        homes = [entry for entry in entries if "trough" in entry.tags]
        drains = [entry for entry in entries if "drain" in entry.tags]
        fed = {name for entry in drains for name in entry.words("eject_targets")}
        homes = homes or [entry for entry in entries if "home" in entry.tags and entry.name in fed] or drains
        feeders = {field.text("default_source_device") for field in job.source.devices("playfields")}
        homes = sorted(homes, key=lambda entry: not feeders & {entry.name, *entry.words("eject_targets")})
        kinds: dict[Entry, str] = {}
        if homes:
            trough = homes[0]
            kinds[trough] = "trough"
            for kind, found in (
                ("outhole", [entry for entry in drains if trough.name in entry.words("eject_targets")]),
                ("plunger", [entry for entry in entries if _is_plunger(entry, trough, feeders)]),
            ):
                if found:
                    kinds.setdefault(found[0], kind)
        kinds |= {entry: "saucer" for entry in entries if entry not in kinds}
        carry(kinds, lambda entry: _import_one(job, entry, kinds[entry]))

    @classmethod
    def game_from_mpf(cls, job: Job) -> Row:
        homes = [row for row in job.draft.sections["ball_devices"].values() if row["kind"] in _HOMES]
        if not homes:
            return {}
        room = min(sum(row.get("capacity") or len(row["switches"]) for row in homes), MOST_BALLS)
        return {
            "balls": job.source.settings("machine").whole("balls_installed", room, 1, room),
            "launch_button": next(iter(_launch_buttons(job.source, job.draft)), None),
        }

    @classmethod
    def after_import(cls, job: Job) -> None:
        """Where each ejects to, now that every device and diverter is there."""
        for entry in job.source.devices("ball_devices"):
            job.draft.claim("rollover", job.draft.find("switches", entry.text("confirm_eject_switch")))
            if name := job.draft.find("ball_devices", entry.name):
                _import_way(job, entry, name)

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        by_kind = {device.kind: name for name, device in machine.devices(cls).items()}
        trough = by_kind.get("trough") or by_kind.get("outhole")
        if not trough:
            return {"playfields": {"playfield": {"tags": "default", "default_source_device": "None"}}}
        game, plunger = machine.game, by_kind.get("plunger")

        def device(name: str, row: BallDevice) -> dict[str, Any]:
            is_drain = name == by_kind.get("outhole", trough)
            by_button = row.kind == "plunger" and row.coil and game and game.launch_button
            return {
                "ball_switches": ", ".join([*row.switches, *filter(None, [row.jam_switch])]) or None,
                "jam_switch": row.jam_switch,
                "eject_coil": row.coil,
                "entrance_switch": row.entrance_switch,
                "ball_capacity": row.capacity,
                "entrance_switch_full_timeout": "2500ms" if row.entrance_switch and name == trough else None,
                "eject_coil_enable_time": f"{row.eject_hold_ms}ms" if row.eject_hold_ms else None,
                "confirm_eject_type": row.confirm_switch and "switch",
                "confirm_eject_switch": row.confirm_switch,
                "eject_targets": target_of(machine, name),
                "eject_timeouts": f"{row.eject_ms}ms" if row.eject_ms else "3s",
                "mechanical_eject": (row.kind == "plunger" and row.manual) or not row.coil or None,
                "player_controlled_eject_event": "sw_launch" if by_button else None,
                "tags": ", ".join(["trough", "home"] * (name == trough) + ["drain"] * is_drain) or None,
            }

        return {
            "ball_devices": {name: device(name, row) for name, row in machine.devices(cls).items()},
            "playfields": {"playfield": {"tags": "default", "default_source_device": plunger or trough}},
            "machine": {"balls_installed": balls_installed(machine)},
            "game": game and {"balls_per_game": game.balls_per_game, "max_players": game.max_players},
        }


def target_of(machine: Machine, name: str) -> str | None:
    """The device that this one ejects to. None is the playfield."""
    devices = machine.devices(BallDevice)
    by_kind = {row.kind: each for each, row in devices.items()}
    after = {"outhole": by_kind.get("trough") or by_kind.get("plunger"), "trough": by_kind.get("plunger")}
    return devices[name].to or after.get(devices[name].kind)


def _way_mistakes(machine: Machine, name: str) -> Iterator[Mistake]:
    devices = machine.devices(BallDevice)
    way = [name]
    while (following := target_of(machine, way[-1])) in devices and following not in way:
        way.append(following)
    kinds = [devices[each].kind for each in way]
    if not devices[name].to:
        return
    if following in way:
        yield ("to",), f"a ball would go round for ever: {', '.join([*way, following])}. Send one elsewhere."
    elif kinds[0] == "outhole" and kinds[1:2] != ["trough"] and any(row.kind == "trough" for row in devices.values()):
        yield ("to",), "an outhole feeds the trough. Remove this."
    elif kinds[0] == "plunger":
        yield ("to",), "a plunger sends its ball to the playfield, even if it then falls into a device. Remove this."


def _way_home_mistakes(machine: Machine, table: Playfield) -> Iterator[Mistake]:
    """A lone outhole may be written as a trough with one switch."""
    homes = {row.kind: row for row in machine.devices(BallDevice).values() if row.kind in _HOMES}
    if not homes:
        return
    wired = [(row.switches, row.entrance_switch, row.capacity, row.coil) for row in homes.values()]
    trough, outhole = table.trough, table.outhole
    if not (trough or outhole):
        remedy = "Add a trough, with the switches and coil of the ball device."
        yield ("table",), f"drained balls have nowhere to go. {remedy}"
    elif len(homes) == 2 and not (trough and outhole):
        yield ("table",), "the machine has a trough and an outhole. Give the table both."
    if trough and (trough.switches, trough.entrance_switch, trough.capacity, trough.coil) not in wired:
        remedy = "Give both the same coil, and switches in one order or one entrance_switch and capacity."
        yield ("table", "trough"), f"it differs from the ball device. {remedy}"
    if outhole and ((outhole.switch,), None, None, outhole.coil) not in wired:
        yield ("table", "outhole"), "it differs from the ball device. Give both the same coil and switch."
    if machine.game and machine.game.balls not in (None, table.balls):
        yield ("game", "balls"), f"the [table] has {table.balls}. Make the two agree, or remove this."


def _lock_mistakes(machine: Machine, table: Playfield) -> Iterator[Mistake]:
    for number, lock in enumerate(table.parts(Lock), 1):
        if (device := machine.devices(BallDevice).get(lock.device)) is None:
            continue
        path = ("table", "locks", str(number), "device")
        if not device.is_holder:
            yield path, f"'{lock.device}' is the {device.kind}, which has a part of its own. Name a lock or a saucer."
        for name in () if device.coil else device.route or ():
            if name not in table.mechanism_names:
                yield path, f"'{name}' lets its balls out, but is not on the table. Add a part for it."


def balls_installed(machine: Machine) -> int:
    """Of a machine that has ball devices."""
    room = max(row.room for row in machine.devices(BallDevice).values() if row.kind in _HOMES)
    return (machine.game and machine.game.balls) or (machine.table.balls if machine.table else room)


def _balls(machine: Machine) -> Compiled:
    """A whitewood with ball devices takes a game's defaults."""
    game, devices = machine.game or Game(start_button=""), machine.devices(BallDevice).values()
    others = {game.start_button, game.slam_switch, game.door_switch, game.service_button, game.launch_button}
    others |= {*game.instant_tilt_switches, *game.door_buttons.values()}
    others |= {name for device in devices for name in (*device.counting_switches, device.jam_switch)}
    return {
        "installed": balls_installed(machine),
        "search_s": game.ball_search_s * game.ball_search,
        "launch_button": game.launch_button and list(machine.switches).index(game.launch_button),
        "playfield_switches": [
            at
            for at, (name, switch) in enumerate(machine.switches.items())
            if switch.kind not in ("button", "eos", "tilt", "coin") and name not in others
        ],
    }


def _is_plunger(entry: Entry, trough: Entry, feeders: set[str]) -> bool:
    """It is the one that feeds the playfield, even if other devices lie between it and the trough."""
    return entry.name in ((feeders - {trough.name, "", "None"}) or trough.words("eject_targets")[:1])


def _holder(entry: Entry, key: str, part: str) -> Entry:
    """Later versions of MPF keep some keys in a part of their own."""
    return entry.part(part) if entry.part(part).has(key) else entry


def _import_one(job: Job, entry: Entry, kind: str) -> None:
    draft = job.draft
    row = _import_count(job, entry, kind)
    if kind == "saucer" and {"trough", "drain"} & set(entry.tags):
        raise UnfitError("a machine has one trough and one outhole.")
    if row is None:
        entry.note("changed", "it has no switch, so a served ball waits in the lane unseen.")
        return
    ejector = _holder(entry, "eject_coil", "ejector")
    coil = row["coil"] = _eject_coil(job, entry, ejector) if ejector.has("eject_coil") else None
    if kind == "plunger" and coil and not entry.flag("mechanical_eject"):
        row["manual"] = False
    if kind in _HELD_KINDS and not coil and entry.flag("mechanical_eject"):
        row["mechanical"] = True
    if entry.text("confirm_eject_type").lower() == "switch":
        row["confirm_switch"] = draft.find("switches", entry.text("confirm_eject_switch"))
    rows, retry_ms, held = {}, None, None
    if coil:
        drive, hold_ms = job.drives[coil], _hold_ms(ejector)
        if not hold_ms:
            drive, hold_ms = _long_pulse_as_a_hold(draft.origins[coil], drive)
        if hold_ms and drive.hold:
            held = drive
            row["eject_hold_ms"] = hold_ms
        elif retry_ms := pulse_ms(ejector, "eject_coil_retry_pulse"):
            drive = replace(drive, max_pulse_ms=least(max(retry_ms, drive.pulse_ms), drive.max_pulse_ms))
        rows[coil] = job.coil_row(coil, drive, may_hold=kind in _HELD_KINDS or "eject_hold_ms" in row)
    draft.add("ball_devices", entry, row, rows)
    if coil:
        job.drives[coil] = held or job.drives[coil]
        _note_ejects(entry, ejector, draft.sections["coils"][coil], retry_ms, row.get("eject_hold_ms"))
        if not held and _hold_ms(ejector):
            what = f"{entry.item} should eject by holding {coil}, which may only be pulsed."
            draft.unfinished.append(f"{what} Give the coil a hold_duty, and the device an eject_hold_ms.")
    if kind == "trough" and len(row.get("switches", ())) > 1:
        entry.note(
            "changed", f"{row['switches'][0]} is taken to be at the eject end. MPF ignores the order, so check it."
        )


def _eject_coil(job: Job, entry: Entry, ejector: Entry) -> str:
    old_name = ejector.text("eject_coil")
    return job.held_coil(old_name) if _hold_ms(ejector) else job.pulsed_winding(entry, old_name)


def _long_pulse_as_a_hold(coil: Entry, drive: Drive) -> tuple[Drive, int]:
    """MPF makes a long pulse by holding the coil, and asks no leave for that. The time is 0 for a true pulse."""
    ms, duty = least(drive.pulse_ms, drive.max_pulse_ms) or 0, min(drive.pulse_power, drive.max_pulse_power)
    if coil.flag("pulse_with_timed_enable") and drive.hold:
        ms += coil.number("default_timed_enable_ms", "ms") or 0
    elif ms > MAX_PULSE_MS and duty >= MIN_HOLD_DUTY:
        drive = replace(drive, pulse_ms=_FIRST_PULSE_MS, max_pulse_ms=None, hold=duty, max_hold=duty)
    else:
        return drive, 0
    hold_ms = min(round(ms), _LONGEST_EJECT_HOLD_MS)
    coil.note("changed", f"its pulse of {ms:g} ms is now a hold of {hold_ms} ms, at a duty of {drive.hold:g}.")
    return replace(drive, hold_s=math.ceil(1.5 * hold_ms / 100 + 1) / 10), hold_ms


def _import_count(job: Job, entry: Entry, kind: str) -> Row | None:
    """None for a plunger with no switch, which Backbox does without."""
    draft = job.draft
    jam = _holder(entry, "jam_switch", "counter").text("jam_switch")
    names = [name for name in _holder(entry, "ball_switches", "counter").words("ball_switches") if name != jam]
    entrances = [] if names else _holder(entry, "entrance_switch", "counter").words("entrance_switch")
    draft.claim("ball", *(draft.find("switches", name) for name in (*names, *entrances, jam)))
    row: Row = {"kind": kind, "jam_switch": draft.need("switches", jam) if jam else None}
    if names:
        return row | {"switches": [draft.need("switches", name) for name in names]}
    if kind == "plunger" and not entry.has("eject_coil"):
        return None
    if len(entrances) != 1:
        raise UnfitError("it has neither ball_switches nor one entrance_switch.")
    capacity = _holder(entry, "ball_capacity", "counter").whole("ball_capacity", 1, 1, 12)
    return row | {"entrance_switch": draft.need("switches", entrances[0]), "capacity": capacity}


def _hold_ms(ejector: Entry) -> int:
    """MPF takes a time for each number of balls. The first is for one."""
    times = ejector.words("eject_coil_enable_time")
    found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) *(ms|s)?", times[0].lower()) if times else None
    return min(round(float(found[1]) * (1000 if found[2] == "s" else 1)), _LONGEST_EJECT_HOLD_MS) if found else 0


def _import_way(job: Job, entry: Entry, name: str) -> None:
    draft, row = job.draft, job.draft.sections["ball_devices"][name]
    targets = entry.words("eject_targets") or ["playfield"]
    if len(targets) > 1:
        entry.note("changed", f"it always ejects to {targets[0]}, where MPF chose among {', '.join(targets)}.")
    keys: Row = {}
    target = draft.find("ball_devices", targets[0])
    usual = {"outhole": ("trough", "plunger"), "trough": ("plunger",)}.get(row["kind"], ())
    if target and draft.sections["ball_devices"][target]["kind"] not in usual:
        keys["to"] = target
    for diverter in job.source.devices("diverters"):
        active, inactive = (targets[0] in diverter.words(f"targets_when_{when}") for when in ("active", "inactive"))
        found = draft.find("diverters", diverter.name)
        if found and entry.name in diverter.words("feeder_devices") and target and active != inactive:
            keys.setdefault("route", {})[found] = "on" if active else "off"
    try:
        draft.change("ball_devices", name, keys)
    except UnfitError as error:
        entry.note("left_out", f"its way to {targets[0]}: {error}")
        draft.unfinished.append(f"{entry.item} should eject to {targets[0]}")


def _note_ejects(entry: Entry, ejector: Entry, coil: Row, retry_ms: float | None, hold_ms: int | None) -> None:
    most_ms: float = coil.get("max_pulse_ms") or coil["pulse_ms"]
    if hold_ms:
        entry.note("widened", f"a retry holds its coil for up to {3 * hold_ms // 2} ms, not {hold_ms}.")
    elif ejector.words("eject_coil_enable_time"):
        entry.note("narrowed", f"it ejects with a pulse of {coil['pulse_ms']:g} ms, where MPF held the coil.")
    if retry_ms and retry_ms > most_ms:
        entry.note("narrowed", f"its retries reach {most_ms:g} ms, not {retry_ms:g}.")
    if (jam_ms := pulse_ms(ejector, "eject_coil_jam_pulse")) and jam_ms < most_ms:
        entry.note("widened", f"a jammed ball gets the usual pulse, not a softer one of {jam_ms:g} ms.")


def _launch_buttons(source: Source, draft: Draft) -> list[str]:
    """Found from the plunger's event, or from an autofire on its coil."""
    for name, row in draft.sections["ball_devices"].items():
        if row["kind"] == "plunger" and "coil" in row:
            plunger = draft.origins[name]
            event = plunger.text("player_controlled_eject_event")
            names = draft.tagged(event.removeprefix("sw_")) + draft.tagged(plunger.text("player_controlled_eject_tag"))
            old_names = [event.removesuffix("_active").removesuffix("_inactive")]
            for entry in source.devices("autofire_coils"):
                if draft.find("coils", entry.text("coil")) == row["coil"]:
                    old_names.append(entry.text("switch"))
            names += filter(None, (draft.find("switches", old_name) for old_name in old_names))
            if event and not names:
                plunger.note("changed", f"no switch posts {event}, so the game has no launch_button.")
            return names
    return []
