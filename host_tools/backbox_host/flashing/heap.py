"""Estimates the heap that a machine leaves free on a board, before it is flashed.

It starts the machine on the host and prices each object as MicroPython lays it out, and adds the compiled size of the
modules that the board will load. The factors are fitted to the emulated Pico; docs/timing.md has how well.
"""

import math
import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from backbox import tables
from backbox.devices.shows import Show
from backbox.game.blame import MODULES, is_of_the_rules
from backbox.link.lisy import Lisy
from backbox_host.flashing import layout
from backbox_host.flashing.chips import CHIPS, PICO
from backbox_host.flashing.compiling import board_files
from backbox_host.flashing.interned import further_pool_bytes
from backbox_host.flashing.pico.linking import LINKED
from backbox_host.flashing.sources import loaded_modules
from backbox_host.harness.run import Run
from backbox_host.machines import needed_code
from backbox_host.machines.compiler import machine_files
from backbox_host.machines.model import MachineFile

HEAP_BYTES = {"pico": 245_888, "pico2": 480_000}  # the Pico's is measured, and the Pico 2's has 256 kB more RAM
_TIGHT_IN_PLAY_KB = 35  # the link, the service menu and play itself take part of this
_TIGHT_AT_START_KB = 8

_FIXED_BYTES = 2_600  # with a margin, so that it errs low
_FIRMWARE_FACTOR = 1.2  # heap for each byte of .mpy
_LINKED_FACTOR = 1.31  # the same for the joint module, less of which is viper code
_RULES_FACTOR = 1.3
_GAME_SWITCH_BYTES = 25  # for each switch of a game, beyond the objects that are priced
_HISTORY_SCANS = 900
_START_UP_CODE_BYTES = 16_000  # dropped once the board is running
_TABLE_FACTOR = 2.0  # heap for each byte of its JSON, which is dropped before the rules load
_LOADING_SHOW_FACTOR = 1.5  # heap for the steps that `game.show` is given, for each byte that they compile to
_OPEN_FILE_BYTES = 1100
_MODULE_BYTES = 200  # of one of the rules' modules, beside its code and its variables


@dataclass(frozen=True)
class Heap:
    uses: Counter[str]  # bytes, by what they are for
    start_up_bytes: int  # needed on top while it starts

    def free_kb(self, chip: str) -> int:
        return math.floor((HEAP_BYTES[chip] - self.uses.total()) / 1000)

    def loads_on(self, chip: str) -> bool:
        return HEAP_BYTES[chip] - self.uses.total() >= self.start_up_bytes

    def as_json(self) -> dict[str, dict[str, int]]:
        return {"heap_free_kb": {chip: self.free_kb(chip) for chip in CHIPS}}

    def as_text(self) -> str:
        free = ", ".join(f"{self.free_kb(name)} kB on a {chip.title}" for name, chip in CHIPS.items())
        return f"Free memory, estimated: {free}."

    def complaint(self, chip: str) -> str:
        """Why the machine would not load on this chip, or would be tight there. It is empty if neither."""
        free_kb, title = self.free_kb(chip), CHIPS[chip].title
        spare_kb = (HEAP_BYTES[chip] - self.uses.total() - self.start_up_bytes) // 1000
        if spare_kb < 0:
            what = f"The machine needs about {-spare_kb} kB more memory than a {title} has, to load."
        elif free_kb < _TIGHT_IN_PLAY_KB or spare_kb < _TIGHT_AT_START_KB:
            what = f"Memory is tight on a {title}: about {spare_kb} kB is spare as it loads, and {free_kb} kB in play."
        else:
            return ""
        own = Counter({use: size for use, size in self.uses.items() if use != "firmware"})
        largest = ", ".join(f"{use} {size // 1000} kB" for use, size in own.most_common(3) if size >= 1000)
        larger = " A Pico 2 would hold it." if chip == PICO.name and self.loads_on("pico2") else ""
        return f"{what} The largest parts: {largest}.{larger}"


def estimate_heap(machine: MachineFile) -> Heap:
    run = Run(machine)
    lisy = Lisy(run.machine, run.table) if machine.mode == "lisy" else None  # type: ignore[arg-type]
    run.run_to(0)
    files = board_files(machine_files(machine), "pico")
    pricer = _Pricer(run.table, skip=[run, run.table])
    parts, uses = run.machine, Counter[str]()
    parts.bus.observer = None
    pricer.price(parts.lights.stored, parts.switches.names, parts.coils.names, parts.lights.names)  # all in flash
    handlers = [parts.switches._handlers, parts.switches.playfield_hit, parts.switches.any_hit]
    uses["switches and coils"] = 4 * _HISTORY_SCANS * run.table["sample_words"] + pricer.price(run.reflex)
    uses["switches and coils"] += pricer.price(parts.switches, parts.coils, stop=[parts, parts.bus, *handlers])
    uses["switches and coils"] += _GAME_SWITCH_BYTES * len(parts.switches.names) * bool(parts.game)
    playing = [cover for owner, cover, _ in parts.lights.covers if isinstance(owner, Show)]
    uses["shows"] = pricer.price(*playing) + _OPEN_FILE_BYTES * bool(playing)
    uses["lights"] = pricer.price(parts.lights, stop=[parts.bus, parts.lights.in_attract]) + 4 * parts.lights.led_count
    uses["devices and handlers"] = pricer.price(parts, lisy, *handlers)
    uses["shows"] += pricer.show_bytes
    uses["devices and handlers"] -= pricer.show_bytes
    rules = [content for path, content in files.items() if path == layout.RULES or path.startswith(MODULES)]
    uses["rules"] = int(_RULES_FACTOR * sum(map(len, rules))) + _MODULE_BYTES * len(rules[1:])
    needed = tuple(files[needed_code.FILE_NAME].decode().split())
    apart = loaded_modules(needed, PICO.name, pricer.modules)
    code = {module: files[f"{module.replace('.', '/')}.mpy"] for module in apart}
    sizes = (len(each) * (_LINKED_FACTOR if module == LINKED else _FIRMWARE_FACTOR) for module, each in code.items())
    uses["firmware"] = _FIXED_BYTES + int(sum(sizes))
    uses["rules"] += further_pool_bytes([*code.values(), *rules])
    table_bytes = int(_TABLE_FACTOR * len(files[tables.FILE_NAME]))
    for_the_rules = uses["rules"] + uses["shows"]
    passing = max(table_bytes - for_the_rules, int(_LOADING_SHOW_FACTOR * pricer.longest_show))
    return Heap(uses, _START_UP_CODE_BYTES + passing)


def _blocks(*sizes: float) -> int:
    return sum(16 * math.ceil(size / 16) for size in sizes)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


class _Pricer:
    """Prices each object once. Text that is written in the code counts with the code."""

    def __init__(self, table: object, skip: Iterable[object]) -> None:
        self._unpriced_texts = set(_texts(table))
        self._seen = {id(each): each for each in skip}
        self.modules: set[str] = set()
        self.show_bytes = self.longest_show = 0

    def price(self, *roots: object, stop: Iterable[object] = ()) -> int:
        stops, total, waiting = {id(each) for each in stop}, 0, list(roots)
        while waiting:
            if id(value := waiting.pop()) in self._seen or id(value) in stops:
                continue
            self._seen[id(value)] = value
            size, inside = self._open(value)
            if isinstance(value, Show):
                self.show_bytes += size
                if isinstance(value.place, bytes):  # it was made in `setup`, so a board finds it in flash
                    self.longest_show = max(self.longest_show, len(value.place))
                    self._seen[id(value.place)] = value.place
            total += size
            waiting += inside
        return total

    def _open(self, value: Any) -> tuple[int, Iterable[object]]:
        """Its own size, and what it holds."""
        match value:
            case str() if value in self._unpriced_texts:
                self._unpriced_texts.remove(value)
                return _blocks(16, len(value) + 1), ()
            case ModuleType() if value.__name__ not in sys.modules:  # one of the rules' own
                return 0, [each for key, each in vars(value).items() if key != "__builtins__"]
            case str() | int() | None | type() | ModuleType() | BytesIO():
                return 0, ()
            case array():
                return _blocks(16, value.itemsize * len(value)), ()
            case bytes() | bytearray():
                return _blocks(16, len(value)), ()
            case tuple():
                return _blocks(8 + 4 * len(value)), value
            case list() | set():
                return _blocks(16, 4 * len(value)), value
            case dict():
                return _blocks(16, 10 * len(value)), [*value, *value.values()]
            case MethodType():
                return 16, [value.__self__]
            case CellType():
                return 16, [value.cell_contents]
            case FunctionType():
                is_rules = is_of_the_rules(value.__code__.co_filename)
                own = [each for key, each in value.__globals__.items() if key != "__builtins__"] if is_rules else []
                cells = [cell for cell in value.__closure__ or () if _is_filled(cell)]
                return _blocks(16, (12 + 4 * len(cells)) * bool(cells)), [*cells, *own, *(value.__defaults__ or ())]
        self.modules |= {each.__module__ for each in type(value).__mro__}
        fields = getattr(value, "__dict__", {})
        return _blocks(16, 10 * len(fields)), fields.values()


def _is_filled(cell: CellType) -> bool:
    return cell != CellType()
