"""Estimates a machine's use of a board's heap, as it starts and on its worst day.

It starts the machine on the host and prices each object as MicroPython lays it out, and adds the compiled size of the
modules that the board will load. docs/reference/memory.md has how near it comes on the emulated chips.
"""

import json
import struct
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from backbox import tables
from backbox.core import shows
from backbox.game.coil_test import test_names
from backbox.game.machine import Machine
from backbox.link.lisy import Lisy
from backbox.loading import LEAST_RESERVE, PICO2_MORE_STACK, PICO_MORE_STACK
from backbox_host.board.flashing.chips import CHIPS, PICO2
from backbox_host.board.flashing.code_sizes import CodeSizes
from backbox_host.board.flashing.compiling import compiled_files
from backbox_host.board.flashing.in_flash import runs_in_flash
from backbox_host.board.flashing.interned import machine_names, pool_bytes
from backbox_host.board.flashing.largest_save import largest_save
from backbox_host.board.flashing.late_code import late_modules, libraries_of, loaded_together, words_of
from backbox_host.board.flashing.object_sizes import Pricer, blocks, price_of_copy, price_of_json
from backbox_host.board.flashing.sources import loaded_modules, needed_by
from backbox_host.board.link.restoring import with_wear_listed
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.model import MachineFile
from backbox_host.machine.rules_file import is_imported
from backbox_host.simulation.run import Run

HEAP_BYTES = {"pico": 245_888, "pico2": 497_536}
FIRMWARE, LATE_CODE, ROOM = OF_THE_FIRMWARE = "firmware", "firmware that is loaded late", "the reserve, and gaps"

_SERVICE_MENU = "backbox.game.service_menu"
_QUICK_KICKS = "backbox.board.quick_kicks"
_STACK_BYTES = {"pico": PICO_MORE_STACK, "pico2": PICO2_MORE_STACK}
_FITTED_BYTES = -7_000  # what is left over on the bundled machines, with a margin on the safe side
_GAME_SWITCH_BYTES = 25  # for each switch of a game, beyond the objects that are priced
_HISTORY_SCANS = 900
_START_UP_CODE_BYTES = 16_000  # dropped once the board is running
_TABLE_FACTOR = 2.0  # heap for each byte of its JSON, which is dropped before the rules load
_LOADING_SHOW_FACTOR = 1.5  # heap for the steps that `game.show` is given, for each byte that they compile to
_OPEN_FILE_BYTES = 1100

_LARGEST_NEED_BYTES = 2400  # in whole blocks, once the board has started: two files may be open
_LEAST_IN_PLAY_BYTES = 20_000  # free as a game begins. With less, play wears the reserve away.
_GAP_BYTES = 5000  # too small to use, between the objects that long play has scattered. `classic` has wasted 4.1 kB.
_FAULTS_BYTES = 16 * 128
_PLAYER_BYTES, _PLAYER_DEVICE_BYTES = 400, 16
_MODE_BYTES = 160  # more while it runs
_NAME_BYTES = 10  # for each light and coil, once the rules have looked it up
_SHOWS_AT_ONCE = 3
_POWER_ON_BYTES = 7000  # for the modes that imported rules start just after `setup`
_LINK_BYTES = 1600  # its buffer, and its timers
_STATE_BYTES, _STATE_SWITCH_BYTES = 2500, 48  # an answer to `state`, and its frame
_MENU_BYTES, _MENU_ROW_BYTES = 800, 80  # for each row of its longest list


@dataclass(frozen=True)
class Heap:
    """Bytes on one chip, by what they are for."""

    size: int
    uses: Counter[str]  # just after the start, with nothing saved
    later: Counter[str]  # on top of that, on the worst day
    start_up_bytes: int  # or on top of it while the board starts

    @property
    def free_bytes(self) -> int:
        return self.size - self.uses.total()

    @property
    def starts(self) -> bool:
        return self.free_bytes >= self.start_up_bytes

    @property
    def spare_bytes(self) -> int:
        return self.free_bytes - max(self.later.total(), self.start_up_bytes)


def estimate_heaps(machine: MachineFile, keeps_wear: bool = True, looks: bool = True) -> dict[str, Heap]:
    started = _Started(machine, keeps_wear, looks)
    return {chip: started.heap_on(chip) for chip in CHIPS}


class _Started:
    def __init__(self, machine: MachineFile, keeps_wear: bool, looks: bool) -> None:
        self._run = run = Run(machine, looks=looks)
        if not keeps_wear:
            run.machine.saver.wear = None
        lisy = Lisy(run.machine, run.table) if machine.mode == "lisy" else None  # type: ignore[arg-type]
        run.run_to(0)
        self._own_files = machine_files(machine, keeps_wear, looks)
        self._rules = [path for path in self._own_files if path.endswith(".py")]
        self._words = words_of(self._own_files[path] for path in self._rules)
        self._pricer = Pricer(run.table, skip=[run, run.table])
        self._objects = self._price_objects(lisy)
        self._pricer.modules |= libraries_of(self._own_files[path] for path in self._rules)
        self._is_imported = is_imported(self._own_files[path] for path in self._rules)
        game = run.machine.game
        self._save = largest_save(machine, game, self._words) if game else {}

    def heap_on(self, chip: str) -> Heap:
        files, needed = compiled_files(self._own_files, chip), needed_by(self._own_files)
        look_words = self._run.reflex.look_words if chip == PICO2.name else 0
        at_start = loaded_modules(needed, chip, [*self._pricer.modules, *[_QUICK_KICKS] * bool(look_words)])
        late = loaded_modules(needed, chip, late_modules([*needed, *self._pricer.modules], self._words)) - at_start
        names, uses = machine_names(self._own_files, files, chip), self._objects.copy()
        uses[FIRMWARE] = _FITTED_BYTES + _STACK_BYTES[chip] + pool_bytes(names)
        uses["switches and coils"] += 4 * _HISTORY_SCANS * look_words
        code = CodeSizes(files, runs_in_flash(self._own_files, chip))
        uses[FIRMWARE] += code.at_start(at_start)
        uses["rules"] = code.rules(self._rules, self._is_imported) + _POWER_ON_BYTES * self._is_imported
        sizes = {module: code.late([module]) for module in late}
        most, in_play = (
            max(sum(map(sizes.__getitem__, together)) for together in loaded_together(each))
            for each in (late, late - {_SERVICE_MENU})
        )
        later = self._on_the_worst_day(most - in_play, names)
        later[LATE_CODE] = most
        later["the link"] += _LINK_BYTES
        # The table and the saved data's text names go before the rules load.
        parsed = int(_TABLE_FACTOR * len(files[tables.FILE_NAME])) + price_of_json(self._save)
        loading_shows = int(_LOADING_SHOW_FACTOR * self._pricer.longest_show) + later["saved data"]
        passing = max(parsed - uses["rules"] - uses["shows"], loading_shows)
        return Heap(HEAP_BYTES[chip], uses, later, _START_UP_CODE_BYTES + passing)

    def _price_objects(self, lisy: Lisy | None) -> Counter[str]:
        run, pricer = self._run, self._pricer
        parts, uses = run.machine, Counter[str]()
        lights = parts.lights
        parts.bus.observer = None
        light_names = getattr(lights.names, "_names", lights.names)  # groups stand in front of them
        pricer.price(lights.stored, parts.switches.names, parts.coils.names, light_names)  # all in flash
        handlers = [parts.switches._handlers, parts.switches.playfield_hit, parts.switches.any_hit]
        uses["switches and coils"] = 4 * _HISTORY_SCANS * run.table["sample_words"] + pricer.price(run.reflex)
        uses["switches and coils"] += pricer.price(parts.switches, parts.coils, stop=[parts, parts.bus, *handlers])
        uses["switches and coils"] += _GAME_SWITCH_BYTES * len(parts.switches.names) * bool(parts.game)
        playing = [cover for owner, cover, _ in lights.covers if isinstance(owner, shows.Show)]
        uses["shows"] = pricer.price(*playing) + _OPEN_FILE_BYTES * bool(playing)
        uses["lights"] = pricer.price(lights, stop=[parts, parts.bus, lights.in_attract]) + 4 * lights.led_count
        uses["devices and handlers"] = pricer.price(parts, lisy, *handlers) - pricer.show_bytes
        uses["shows"] += pricer.show_bytes
        return uses

    def _on_the_worst_day(self, menu_code_bytes: int, names: set[str]) -> Counter[str]:
        """A game waits while the menu is open, so its shows, the menu and the link may all take their room together."""
        parts, file, save = self._run.machine, self._run.file, self._save
        later = Counter[str]()
        later["play"] = _FAULTS_BYTES + _NAME_BYTES * (len(file.lights) + len(file.coils)) * bool(self._rules)
        audits_text = len(json.dumps(save.get("audits", {})))
        later["the link"] = _STATE_BYTES + _STATE_SWITCH_BYTES * len(file.switches) + 3 * audits_text // 2
        if parts.game and file.game:
            later["play"] += file.game.max_players * (_PLAYER_BYTES + _PLAYER_DEVICE_BYTES * len(parts.devices))
            later["play"] += file.game.max_players * Pricer(None).price(dict(parts.game.play.player.vars))
            later["play"] += _MODE_BYTES * len(parts.game.rules.modes)
            kept: dict[str, Any] = save | {"hits": {}, "usage": {}, "wear": {}}
            later["saved data"] = price_of_json(kept, names)
            later["saved data"] += price_of_copy(kept)  # by which the saver knows what has changed
            restoring = price_of_json(with_wear_listed(save, list(file.switches)), names)  # more than a backup
            later["the link"] = max(later["the link"], restoring)
            playing = sorted(_playing_bytes(self._own_files.get(shows.FILE_NAME, b"")))[-_SHOWS_AT_ONCE:]
            later["shows"] = _OPEN_FILE_BYTES * bool(playing) + sum(playing)
            later["the menu"] = _MENU_BYTES + _MENU_ROW_BYTES * _longest_list(parts)
        # What the link holds for a moment may lie in the reserve, so long as the largest block still has room.
        later[ROOM] = max(LEAST_RESERVE - later["the link"], _LARGEST_NEED_BYTES) + _GAP_BYTES
        free_as_a_game_begins = later["the link"] + later["the menu"] + menu_code_bytes + later["play"]
        later[ROOM] = max(later[ROOM], _LEAST_IN_PLAY_BYTES - free_as_a_game_begins)
        return later


def _longest_list(parts: Machine) -> int:
    """Of those that the service menu holds whole. The names of switches, coils and lights stay in flash."""
    devices: list[Any] = parts.devices
    rows = Counter(device.TEST for device in devices if device.TEST for _ in device.test_names())
    coils = test_names(parts)
    rows["coils"] = 0 if coils is parts.coils.names else len(coils)  # with servos, they are copied
    rows["settings"] = len(parts.game.settings.rows) if parts.game else 0
    return max(rows.values())


def _playing_bytes(show_file: bytes) -> Iterator[int]:
    """What each show takes while it plays. `backbox.core.shows` gives the file's layout."""
    for entry in show_file[int(show_file[:8] or b"0", 16) :].split():
        _, lights, longest_step = struct.unpack_from("<3I", show_file, int(entry.partition(b":")[2], 16))
        yield blocks(200, 8 * lights, 4 * longest_step)
