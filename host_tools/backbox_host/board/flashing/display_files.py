"""The files that a display board gets."""

import json
from collections.abc import Mapping

from backbox.display_board import layout
from backbox_host.board.flashing import board_paths
from backbox_host.board.flashing.chips import chip_named
from backbox_host.board.flashing.compiler import compile_source
from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.modules import DISPLAY_PACKAGES, path_of, read_both_firmwares, with_imports
from backbox_host.common.errors import BackboxError
from backbox_host.machine.dmd.art_file import art_file
from backbox_host.machine.dmd.flash_fit import ROOM_BYTES
from backbox_host.machine.keys.dmd import Dmd
from backbox_host.machine.model import MachineFile

_MAIN = "backbox.display_board.main"
_SUPPLY_SHARE = 0.8  # of its rating, which a supply can give for hours in a warm backbox
_LOGIC_AMPS = 0.3  # the display board, and the panels' chips
_PANELS = 2


def unit_cycles(dmd: Dmd) -> int:
    """For how long the shortest plane is lit. `brightness` is a percentage of the most that the supply can feed.

    A panel's rating is taken as what it draws with every LED on and never blanked, so its current follows the share of
    the time for which it is lit.
    """
    lit_share = (_SUPPLY_SHARE * dmd.supply_amps - _LOGIC_AMPS) / (_PANELS * dmd.panel_amps)
    most = min(lit_share * layout.ROW_CYCLES / layout.FULL_LIGHT, layout.MOST_UNIT_CYCLES)
    return max(1, int(most * dmd.brightness / 100))


def display_own_files(machine: MachineFile) -> dict[str, bytes] | None:
    """The machine's files for its display board, if it has one. The settings mark the board, so they come first."""
    if (dmd := machine.dmd) is None:
        return None
    settings = {"version": layout.SETTINGS_VERSION, "unit_cycles": unit_cycles(dmd), "colour_order": dmd.colour_order}
    return {layout.SETTINGS_FILE: json.dumps(settings).encode(), layout.ART_FILE: art_file(machine)}


def display_board_files(own_files: Mapping[str, bytes], chip: str) -> dict[str, bytes]:
    """Every file, by its path on the board."""
    if (size := len(own_files[layout.ART_FILE])) > ROOM_BYTES[chip]:
        raise BackboxError(
            f"The display board was not flashed. Its art takes {size / 1000:,.0f} kB, and a {chip_named(chip).title} "
            f"holds {ROOM_BYTES[chip] // 1000:,} kB. Use fewer frames or smaller pictures."
        )
    firmware = read_both_firmwares()
    sources = dict(firmware)
    modules = with_imports(sources, [module for module in sources if module.startswith(DISPLAY_PACKAGES)]) - {_MAIN}
    compiled = {
        board_paths.compiled_path(module): compile_source(
            path_of(module), inlined(sources[module], firmware), chip_named(chip), "-O2"
        )
        for module in sorted(modules)
    }
    return dict(own_files) | compiled | {board_paths.MAIN: sources[_MAIN]}
