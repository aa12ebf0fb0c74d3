"""Mistakes in a `[table]`, which the simulator would play as a broken machine or could not play at all."""

from collections.abc import Iterator
from typing import Any

from backbox_host.machine.keys.table_part import TablePart
from backbox_host.machine.keys.values import KeyPath, Mistake, shown, suggest
from backbox_host.machine.layout import Layout, Path
from backbox_host.machine.model import DEVICE_KINDS, MachineFile

_Parts = list[tuple[KeyPath, Any]]


def check_table(machine: MachineFile, table: Layout) -> Iterator[Mistake]:
    parts: _Parts = [(("table", "plunger"), table.plunger)]
    for key, rows in vars(table).items():
        if isinstance(rows, tuple):
            parts += [(("table", key, str(number)), row) for number, row in enumerate(rows, 1)]
    yield from _places(table, parts)
    yield from _trough(table)
    yield from _names(parts)
    yield from _links(table, parts)
    for kind in DEVICE_KINDS.values():
        yield from kind.check_table(machine, table)


def _places(table: Layout, parts: _Parts) -> Iterator[Mistake]:
    for path, part in parts:
        keys = vars(part)
        for x, y in [*keys.get("points", ()), *(keys[key] for key in ("at", "pivot") if key in keys)]:
            if not (0 <= x <= table.width and 0 <= y <= table.height):
                yield path, f"[{x:g}, {y:g}] is off the table. Keep within {table.width:g} by {table.height:g}."
    if table.plunger.at[1] >= table.drain_line:
        yield ("table", "plunger"), f"a ball there has drained already. Keep its y under {table.drain_line:g}."


def _trough(table: Layout) -> Iterator[Mistake]:
    if trough := table.trough:
        given = (bool(trough.switches), bool(trough.entrance_switch), bool(trough.capacity))
        if given not in ((True, False, False), (False, True, True)):
            yield ("table", "trough"), "give it either switches, or an entrance_switch and a capacity."


def _names(parts: _Parts) -> Iterator[Mistake]:
    """Paths and locks share their names, since `to` may mean either."""
    seen = set()
    for path, part in parts:
        if isinstance(part, TablePart) and (key := part.INLET or (part.ONE_EACH and part.MOVED_BY)):
            named = (bool(part.INLET), getattr(part, key))
            if named in seen:
                yield (*path, key), f"another part is {shown(named[1])} too. Rename or remove one."
            seen.add(named)


def _links(table: Layout, parts: _Parts) -> Iterator[Mistake]:
    paths = table.paths
    others = [part for _, part in parts if isinstance(part, TablePart) and not isinstance(part, Path)]
    inlets = [*paths, *(getattr(part, part.INLET) for part in others if part.INLET)]
    forks = [keys for keys in map(vars, others) if "path" in keys and "to" in keys]
    onwards = {name: {row.to, *(fork["to"] for fork in forks if fork["path"] == name)} for name, row in paths.items()}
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
