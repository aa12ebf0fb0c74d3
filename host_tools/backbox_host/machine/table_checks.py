"""Mistakes in a `[table]`, which the simulator would play as a broken machine or could not play at all."""

from collections.abc import Iterator
from typing import Any

from backbox_host.machine.keys.values import KeyPath, Mistake, shown, suggest
from backbox_host.machine.kinds.relays import Relay
from backbox_host.machine.layout import Layout
from backbox_host.machine.layout_mechanisms import Path
from backbox_host.machine.model import MachineFile

_Parts = list[tuple[KeyPath, Any]]
_ONE_EACH = {"magnets": "magnet", "up_posts": "up_post", "servos": "servo", "motors": "motor"}


def check_table(machine: MachineFile, table: Layout) -> Iterator[Mistake]:
    parts: _Parts = [(("table", "plunger"), table.plunger)]
    for key, rows in vars(table).items():
        if isinstance(rows, tuple):
            parts += [(("table", key, str(number)), row) for number, row in enumerate(rows, 1)]
    yield from _places(table, parts)
    yield from _bats(machine, table)
    yield from _trough(table)
    yield from _way_home(machine, table)
    yield from _names(parts)
    yield from _links(table, parts)
    yield from _locks(machine, table)


def _places(table: Layout, parts: _Parts) -> Iterator[Mistake]:
    for path, part in parts:
        keys = vars(part)
        for x, y in [*keys.get("points", ()), *(keys[key] for key in ("at", "pivot") if key in keys)]:
            if not (0 <= x <= table.width and 0 <= y <= table.height):
                yield path, f"[{x:g}, {y:g}] is off the table. Keep within {table.width:g} by {table.height:g}."
    if table.plunger.at[1] >= table.drain_line:
        yield ("table", "plunger"), f"a ball there has drained already. Keep its y under {table.drain_line:g}."


def _bats(machine: MachineFile, table: Layout) -> Iterator[Mistake]:
    relays = machine.devices(Relay)
    for number, bat in enumerate(table.flippers, 1):
        path = ("table", "flippers", str(number))
        if (bool(bat.flipper), bool(bat.relay), bool(bat.side)) not in ((True, False, False), (False, True, True)):
            yield path, "give it either a flipper, or a relay and a side."
        elif bat.relay in relays and relays[bat.relay].follows != "flippers":
            yield (*path, "relay"), f"'{bat.relay}' lets coins in. Name a relay that has follows = \"flippers\"."


def _trough(table: Layout) -> Iterator[Mistake]:
    if trough := table.trough:
        given = (bool(trough.switches), bool(trough.entrance_switch), bool(trough.capacity))
        if given not in ((True, False, False), (False, True, True)):
            yield ("table", "trough"), "give it either switches, or an entrance_switch and a capacity."


def _way_home(machine: MachineFile, table: Layout) -> Iterator[Mistake]:
    """A lone outhole may be written as a trough with one switch."""
    homes = {row.kind: row for row in machine.ball_devices.values() if row.kind in ("trough", "outhole")}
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


def _names(parts: _Parts) -> Iterator[Mistake]:
    """Paths and locks share their names, since `to` may mean either."""
    seen = set()
    for path, part in parts:
        key = "name" if isinstance(part, Path) else "device" if path[1] == "locks" else _ONE_EACH.get(path[1])
        if key:
            named = (path[1] in _ONE_EACH, getattr(part, key))
            if named in seen:
                yield (*path, key), f"another part is {shown(named[1])} too. Rename or remove one."
            seen.add(named)


def _links(table: Layout, parts: _Parts) -> Iterator[Mistake]:
    paths = table.paths
    inlets = [*paths, *(lock.device for lock in table.locks)]
    onwards = {
        name: {row.to, *(fork.to for fork in table.diverters if fork.path == name)} for name, row in paths.items()
    }
    for path, part in parts:
        keys = vars(part)
        if keys.get("to") not in (None, *inlets):
            yield (*path, "to"), f"no path or lock is named {shown(part.to)}. {suggest(part.to, inlets)}"
        if keys.get("path") not in (None, *paths):
            yield (
                (*path, "path"),
                f"no ramp, wireform or subway is named {shown(part.path)}. {suggest(part.path, paths)}",
            )
        if isinstance(part, Path) and _comes_back(part.name, onwards):
            yield path, "it leads back into itself, so a ball might never come out. Change a 'to'."


def _comes_back(start: str, onwards: dict[str, set[str | None]]) -> bool:
    reached: set[str | None] = set()
    waiting = list(onwards[start])
    while waiting:
        if (name := waiting.pop()) and name not in reached:
            reached.add(name)
            waiting += onwards.get(name, ())
    return start in reached


def _locks(machine: MachineFile, table: Layout) -> Iterator[Mistake]:
    for number, lock in enumerate(table.locks, 1):
        if (device := machine.ball_devices.get(lock.device)) is None:
            continue
        path = ("table", "locks", str(number), "device")
        if device.kind not in ("lock", "saucer"):
            yield path, f"'{lock.device}' is the {device.kind}, which has a part of its own. Name a lock or a saucer."
        for name in () if device.coil else device.route or ():
            if name not in table.mechanism_names:
                yield path, f"'{name}' lets its balls out, but is not on the table. Add a part for it."
