"""A real board's dot-matrix display, drawn here from the slots that the board reports.

The board has no slides or pictures to give, so those come from a machine file on this computer.
"""

from io import BytesIO
from typing import Any

from backbox.dmd.art import Art
from backbox.dmd.scene import Scene
from backbox_host.common import bundle
from backbox_host.machine.dmd.art_file import art_file
from backbox_host.machine.model import MachineFile
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.pictures.dots import packed

_NO_FILE = "Slides and pictures are missing here. To see them, start the console with --machine FILE."
_OTHER_FILE = "The slides or pictures of --machine are not those that were flashed, so the real display may differ."


class BoardDmd:
    def __init__(self, on_board: MachineFile, at_hand: MachineFile | None = None) -> None:
        """It reads the pictures now, since the board's thread must not be kept waiting."""
        files = [at_hand] if at_hand else [on_board, *_bundled(on_board.name)]
        self._arts = {Art(BytesIO(art)).checksum: art for art in map(art_file, files)}
        self._mismatch = _OTHER_FILE if at_hand else _NO_FILE
        self._scene = Scene(None)
        self._checksum: int | None = None  # of the art that the board was flashed with
        self._slots: dict[int, str] = {}
        self._packed = ""

    def look(self, state: dict[str, Any], now_ms: int) -> None:
        if state["dmd_art"] != self._checksum:
            self._checksum, self._slots = state["dmd_art"], {}
            self._scene = Scene(BytesIO(self._arts.get(state["dmd_art"]) or next(iter(self._arts.values()))))
        for slot, text in enumerate(state["dmd"]):
            if text != self._slots.get(slot):
                self._slots[slot] = text
                self._scene.put(slot, text.encode(), now_ms)

    def facts(self, now_ms: int) -> dict[str, str]:
        if self._scene.draw(now_ms) or not self._packed:
            self._packed = packed(self._scene.dots)
        return {"dmd": self._packed, "dmd_lacks": "" if self._checksum in self._arts else self._mismatch}


def _bundled(name: str) -> list[MachineFile]:
    machines = map(load_machine, sorted(bundle.MACHINES.glob("*.toml")))
    return [machine for machine in machines if machine.name == name and machine.slides]
