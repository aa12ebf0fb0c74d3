"""Places that hold balls: the outhole, the trough, the plunger, saucers and locks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import field
from typing import Any, ClassVar

from backbox_host.machine.keys.ball_devices import HELD_KINDS, HOMES, LONGEST_EJECT_HOLD_MS
from backbox_host.machine.keys.coils import LONGEST_HOLD_S
from backbox_host.machine.keys.game import Game
from backbox_host.machine.keys.record import record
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
from backbox_host.machine.mpf_import.ball_devices import game_keys, import_ball_devices, import_ways
from backbox_host.machine.mpf_import.draft import Row
from backbox_host.machine.mpf_import.job import Job

_EJECT_MS, _SLOW_EJECT_MS = 1000, 2500  # the second is to reach another device and settle, or to roll back down a lane


def _route(value: Any) -> dict[str, str]:
    if not (isinstance(value, dict) and 0 < len(value) <= 8 and all(isinstance(each, str) for each in value.values())):
        raise ValueError(f'{shown(value)} will not do. Give up to 8 mechanisms a position, as in {{ gate = "on" }}.')
    return value


@record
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


@record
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


@record
class BallDevice(Device):
    kind: str = field(metadata=choice("trough", "outhole", "plunger", "saucer", "lock"))
    switches: tuple[str, ...] = field(default=(), metadata=names("switches"))
    entrance_switch: str | None = field(default=None, metadata=reference("switches"))
    capacity: int | None = field(default=None, metadata=whole(1, 12))
    coil: str | None = field(default=None, metadata=reference("coils"))
    jam_switch: str | None = field(default=None, metadata=reference("switches"))
    to: str | None = field(default=None, metadata=reference("ball_devices"))
    route: dict[str, str] | None = field(default=None, metadata={"parse": _route})
    eject_hold_ms: int = field(default=0, metadata=whole(0, LONGEST_EJECT_HOLD_MS))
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
        return self.kind in HELD_KINDS

    @property
    def room(self) -> int:
        return (self.entrance_switch and self.capacity) or len(self.switches)

    @property
    def counting_switches(self) -> list[str]:
        return self.named_by("switches", "entrance_switch")

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        if self.coil and not (self.is_holder or self.eject_hold_ms):
            yield CoilUse(self.coil, Duty.PULSE, f"{self.kind} '{name}'")

    def held_coils(self, name: str) -> list[tuple[str, str]]:
        """A saucer's or a lock's may be only pulsed."""
        return [("coil", self.coil)] if self.coil and self.eject_hold_ms else []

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
        room = sum(device.room for device in devices.values() if device.kind in HOMES)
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
        import_ball_devices(job)

    @classmethod
    def game_from_mpf(cls, job: Job) -> Row:
        return game_keys(job)

    @classmethod
    def after_import(cls, job: Job) -> None:
        import_ways(job)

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
    homes = {row.kind: row for row in machine.devices(BallDevice).values() if row.kind in HOMES}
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
    room = max(row.room for row in machine.devices(BallDevice).values() if row.kind in HOMES)
    return (machine.game and machine.game.balls) or (machine.table.balls if machine.table else room)


def _balls(machine: Machine) -> Compiled:
    """A whitewood with ball devices takes a game's defaults."""
    game, devices = machine.game or Game(start_button=""), machine.devices(BallDevice).values()
    others = {game.start_button, game.slam_switch, game.door_switch, game.service_button, game.launch_button}
    others |= {*game.instant_tilt_switches, *game.door_buttons.values()}
    others |= {name for device in devices for name in (*device.counting_switches, device.jam_switch)}
    hides_a_cradle = any(device.flips_unseen for _, _, device in machine.every_device())
    return {
        "installed": balls_installed(machine),
        "search_s": (game.ball_search_s or (60 if hides_a_cradle else 15)) * game.ball_search,
        "launch_button": game.launch_button and list(machine.switches).index(game.launch_button),
        "playfield_switches": [
            at
            for at, (name, switch) in enumerate(machine.switches.items())
            if switch.kind not in ("button", "eos", "tilt", "coin") and name not in others
        ],
    }
