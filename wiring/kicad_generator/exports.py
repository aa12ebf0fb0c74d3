"""The files that a fabricator, an assembler and a reader want."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from backbox_host.electronics.pcb.design import Board
from backbox_host.electronics.pcb.order_list import order_lists
from kicad_generator.pours import LAYERS

_PICTURE_WIDTH = 1400
_OTHER_LAYERS = ("F.Paste", "F.Mask", "B.Mask", "F.SilkS", "B.SilkS", "Edge.Cuts")


def kicad(command: str, source: Path, out: Path | str, *more: str) -> None:
    words = ["kicad-cli", *command.split(), *more, "--output", str(out), str(source)]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def export(board: Board, path: Path, libraries: Path) -> None:
    folder = path.parent
    for name, text in order_lists(board).items():
        (folder / name).write_text(text, "utf-8")
    height = round(_PICTURE_WIDTH * board.height / board.width)
    zoom = 0.98 * max(1, board.width / board.height)
    render = f"pcb render --width {_PICTURE_WIDTH} --height {height} --zoom {zoom:.2f} --background opaque"
    kicad(render, path, folder / "picture.png", "--define-var", f"KICAD9_3DMODEL_DIR={libraries / '3dmodels'}")
    kicad("sch export pdf", path.with_suffix(".kicad_sch"), folder / "schematic.pdf")
    assembly = "pcb export pdf --mode-single --black-and-white --layers F.Fab,Edge.Cuts --exclude-value"
    kicad(assembly, path, folder / "assembly.pdf")
    with tempfile.TemporaryDirectory() as scratch:
        layers = ",".join(LAYERS[: 2 + len(board.planes)] + _OTHER_LAYERS)
        kicad(f"pcb export gerbers --subtract-soldermask --layers {layers}", path, f"{scratch}/")
        kicad("pcb export drill --excellon-separate-th", path, f"{scratch}/")
        shutil.make_archive(str(folder / "gerbers"), "zip", scratch)
