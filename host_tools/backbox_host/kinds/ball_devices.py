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
from backbox_host.schema.game import Game
from backbox_host.schema.keys import POINTS, Mistake, choice, flag, names, reference, whole

_HELD_KINDS = ("saucer", "lock")  # the ball devices whose coil may be a post that is held


@dataclass(frozen=True, kw_only=True)
class BallDevice(Device):
    kind: str = field(metadata=choice("trough", "outhole", "plunger", "saucer", "lock"))
    switches: tuple[str, ...] = field(metadata=names("switches"))
    coil: str | None = field(default=None, metadata=reference("coils"))
    jam_switch: str | None = field(default=None, metadata=reference("switches"))
    manual: bool = field(default=True, metadata=flag())
    hold_ms: int = field(default=750, metadata=whole(0, 30_000))
    points: int = field(default=0, metadata=POINTS)

    LIMIT = 16
    CLAIMS = ("coil", "jam_switch", "switches")
    RESTS_ACTIVE = ("switches",)
    IMPORT_ORDER = 20

    def coil_uses(self, name: str) -> Iterator[CoilUse]:
        if self.coil and self.kind not in _HELD_KINDS:
            yield CoilUse(self.coil, Duty.PULSE, f"{self.kind} '{name}'")

    @classmethod
    def check(cls, machine: Machine) -> Iterator[Mistake]:
        kinds: Counter[str] = Counter()
        for name, device in machine.devices(cls).items():
            kinds[device.kind] += 1
            if kinds[device.kind] > 1 and device.kind in ("trough", "outhole", "plunger"):
                yield ("ball_devices", name, "kind"), f"a machine has one {device.kind}. Make this a saucer or a lock."
            if device.coil is None and not (device.kind == "plunger" and device.manual):
                yield ("ball_devices", name), "nothing could get a ball out of it. Add a coil."
        if (machine.game or kinds) and not (kinds["trough"] or kinds["outhole"]):
            path = ("game",) if machine.game else ("ball_devices",)
            yield path, 'the balls have no home. Add a ball device of kind "trough" or "outhole".'

    @classmethod
    def compile(cls, machine: Machine, rows: list[Compiled], table: Compiled) -> None:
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


def balls_installed(machine: Machine) -> int:
    """Of a machine that has ball devices."""
    room = max(len(row.switches) for row in machine.devices(BallDevice).values() if row.kind in ("trough", "outhole"))
    return (machine.game and machine.game.balls) or (machine.table.balls if machine.table else room)


def _balls(machine: Machine) -> Compiled:
    """A whitewood with ball devices takes a game's defaults."""
    game, devices = machine.game or Game(start_button=""), machine.devices(BallDevice).values()
    others = {game.start_button, game.slam_switch, game.door_switch, game.service_button, game.launch_button}
    others |= {name for device in devices for name in (*device.switches, device.jam_switch)}
    return {
        "installed": balls_installed(machine),
        "search_s": game.ball_search_s,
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
