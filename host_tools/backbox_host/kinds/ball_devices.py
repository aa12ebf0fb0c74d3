"""Places that hold balls: the outhole, the trough, the plunger, saucers and locks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from backbox_host.importing.coils import least, pulse_ms
from backbox_host.importing.draft import Row, UnfitError
from backbox_host.importing.entries import Entry
from backbox_host.importing.job import Job, carry
from backbox_host.kinds.device import CoilUse, Compiled, Device, Duty, Machine, MpfSections
from backbox_host.schema.coils import LONGEST_HOLD_S
from backbox_host.schema.game import Game
from backbox_host.schema.keys import POINTS, Mistake, choice, flag, names, reference, shown, suggest, whole

_HELD_KINDS = ("saucer", "lock")  # the ball devices whose coil may be a post that is held
_HOMES = ("trough", "outhole")
_EJECT_MS, _SLOW_EJECT_MS = 1000, 2500  # the second is to reach another device and settle, or to roll back down a lane


def _route(value: Any) -> dict[str, str]:
    if not (isinstance(value, dict) and 0 < len(value) <= 8 and all(isinstance(each, str) for each in value.values())):
        raise ValueError(f'{shown(value)} will not do. Give up to 8 mechanisms a position, as in {{ gate = "on" }}.')
    return value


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
    eject_hold_ms: int = field(default=0, metadata=whole(0, 5000))
    confirm_switch: str | None = field(default=None, metadata=reference("switches"))
    eject_ms: int | None = field(default=None, metadata=whole(200, 30_000))
    settle_ms: int = field(default=500, metadata=whole(50, 3000))
    mechanical: bool = field(default=False, metadata=flag())
    manual: bool = field(default=True, metadata=flag())
    hold_ms: int = field(default=750, metadata=whole(0, 30_000))
    points: int = field(default=0, metadata=POINTS)
    player_locks: int = field(default=0, metadata=whole(0, 12))

    LIMIT = 16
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
                ("plunger", [entry for entry in entries if entry.name in trough.words("eject_targets")[:1]]),
            ):
                if found:
                    kinds.setdefault(found[0], kind)
        kinds |= {entry: "saucer" for entry in entries if entry not in kinds}
        carry(kinds, lambda entry: _import_one(job, entry, kinds[entry]))

    @classmethod
    def after_import(cls, job: Job) -> None:
        for entry in job.source.devices("ball_devices"):
            job.draft.claim("rollover", job.draft.find("switches", entry.text("confirm_eject_switch")))

    @classmethod
    def to_mpf(cls, machine: Machine) -> MpfSections:
        by_kind = {device.kind: name for name, device in machine.devices(cls).items()}
        trough = by_kind.get("trough") or by_kind.get("outhole")
        if not trough:
            return {"playfields": {"playfield": {"tags": "default", "default_source_device": "None"}}}
        game, plunger = machine.game, by_kind.get("plunger")

        def device(name: str, row: BallDevice) -> dict[str, Any]:
            is_drain = name == by_kind.get("outhole", trough)
            target = plunger if name == trough else trough if row.kind == "outhole" else None
            by_button = row.kind == "plunger" and row.coil and game and game.launch_button
            return {
                "ball_switches": ", ".join([*row.switches, *filter(None, [row.jam_switch])]),
                "jam_switch": row.jam_switch,
                "eject_coil": row.coil,
                "eject_targets": target,
                "eject_timeouts": "3s",
                "mechanical_eject": (row.kind == "plunger" and row.manual) or None,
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


def balls_installed(machine: Machine) -> int:
    """Of a machine that has ball devices."""
    room = max(row.room for row in machine.devices(BallDevice).values() if row.kind in _HOMES)
    return (machine.game and machine.game.balls) or (machine.table.balls if machine.table else room)


def _balls(machine: Machine) -> Compiled:
    """A whitewood with ball devices takes a game's defaults."""
    game, devices = machine.game or Game(start_button=""), machine.devices(BallDevice).values()
    others = {game.start_button, game.slam_switch, game.door_switch, game.service_button, game.launch_button}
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


def _import_one(job: Job, entry: Entry, kind: str) -> None:
    draft = job.draft

    def holder(key: str, part: str) -> Entry:
        return entry.part(part) if entry.part(part).has(key) else entry

    jam = holder("jam_switch", "counter").text("jam_switch")
    names = [name for name in holder("ball_switches", "counter").words("ball_switches") if name != jam]
    draft.claim("ball", *(draft.find("switches", name) for name in (*names, jam)))
    if kind == "saucer" and {"trough", "drain"} & set(entry.tags):
        raise UnfitError("a machine has one trough and one outhole.")
    if not names:
        raise UnfitError("it has no ball_switches, and Backbox needs a switch for each ball.")
    ejector = holder("eject_coil", "ejector")
    coil = draft.need("coils", ejector.text("eject_coil")) if ejector.has("eject_coil") else None
    row: Row = {"kind": kind, "switches": [draft.need("switches", name) for name in names], "coil": coil}
    row["jam_switch"] = draft.need("switches", jam) if jam else None
    if kind == "plunger" and coil and not entry.flag("mechanical_eject"):
        row["manual"] = False
    rows = {}
    retry_ms = None
    if coil:
        drive = job.drives[coil]
        if retry_ms := pulse_ms(ejector, "eject_coil_retry_pulse"):
            drive = replace(drive, max_pulse_ms=least(max(retry_ms, drive.pulse_ms), drive.max_pulse_ms))
        rows[coil] = job.coil_row(coil, drive, may_hold=kind in _HELD_KINDS)
    draft.add("ball_devices", entry, row, rows)
    if coil:
        _note_ejects(entry, ejector, draft.sections["coils"][coil], retry_ms)
    if kind == "trough" and len(names) > 1:
        entry.note("changed", f"{names[0]} is taken to be at the eject end. MPF ignores the order, so check it.")
    if kind == "saucer" and {device.name for device in job.source.devices("ball_devices")} & set(
        entry.words("eject_targets")
    ):
        entry.note("changed", "it is taken to eject to the playfield, not to another device.")


def _note_ejects(entry: Entry, ejector: Entry, coil: Row, retry_ms: float | None) -> None:
    most_ms: float = coil.get("max_pulse_ms") or coil["pulse_ms"]
    if ejector.words("eject_coil_enable_time"):
        entry.note("narrowed", f"it ejects with a pulse of {coil['pulse_ms']:g} ms, where MPF held the coil.")
    if retry_ms and retry_ms > most_ms:
        entry.note("narrowed", f"its retries reach {most_ms:g} ms, not {retry_ms:g}.")
    if (jam_ms := pulse_ms(ejector, "eject_coil_jam_pulse")) and jam_ms < most_ms:
        entry.note("widened", f"a jammed ball gets the usual pulse, not a softer one of {jam_ms:g} ms.")
