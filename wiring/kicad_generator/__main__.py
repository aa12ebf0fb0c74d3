"""Makes the boards again: `cd wiring; python -m kicad_generator boards [BOARD ...]`. It fails if a check does."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import Board
from backbox_host.electronics.pcb.order_list import order_list
from kicad_generator.layout import lay_out
from kicad_generator.project import project
from kicad_generator.schematic import schematic

_GERBER_LAYERS = "F.Cu,B.Cu,F.Paste,F.Mask,B.Mask,F.SilkS,B.SilkS,Edge.Cuts"


def _kicad(command: str, source: Path, out: Path | str) -> None:
    subprocess.run(["kicad-cli", *command.split(), "--output", out, source], check=True, stdout=subprocess.DEVNULL)


def _nets(sheet: Path, scratch: Path) -> dict[tuple[str, str], str]:
    _kicad("sch export netlist --format kicadxml", sheet, scratch / "nets.xml")
    nets = ElementTree.parse(scratch / "nets.xml").iter("net")
    return {(node.attrib["ref"], node.attrib["pin"]): net.attrib["name"] for net in nets for node in net}


def make(board: Board, folder: Path, libraries: Path, scratch: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sheet, pcb, settings = (folder / f"{board.name}.kicad_{suffix}" for suffix in ("sch", "pcb", "pro"))
    settings.write_text(project(board))
    sheet.write_text(schematic(board, libraries / "symbols"), "utf-8")
    lay_out(board, _nets(sheet, scratch), libraries / "footprints", pcb)
    (folder / "parts.csv").write_text(order_list(board), "utf-8")
    zoom = 1.25 if board.width / board.height > 1.35 else 1
    _kicad(f"pcb render --width 1600 --height 1200 --zoom {zoom} --background opaque", pcb, folder / "picture.png")
    _kicad("sch export pdf", sheet, folder / "schematic.pdf")
    _kicad(
        "pcb export pdf --mode-single --black-and-white --layers F.Fab,Edge.Cuts --exclude-value",
        pcb,
        folder / "assembly.pdf",
    )
    _kicad("pcb export pos --format csv --units mm --side front", pcb, folder / "placement.csv")
    _kicad(f"pcb export gerbers --subtract-soldermask --layers {_GERBER_LAYERS}", pcb, f"{scratch / 'gerbers'}/")
    _kicad("pcb export drill --excellon-separate-th", pcb, f"{scratch / 'gerbers'}/")
    shutil.make_archive(str(folder / "gerbers"), "zip", scratch / "gerbers")
    _kicad("pcb drc --schematic-parity --severity-all", pcb, folder / "drc.txt")
    _kicad("pcb drc --schematic-parity --severity-error --exit-code-violations", pcb, scratch / "drc.txt")
    _kicad("sch erc --severity-error --exit-code-violations", sheet, scratch / "erc.txt")
    pcb.with_suffix(".kicad_prl").unlink(missing_ok=True)


parser = argparse.ArgumentParser(description="Makes each board's KiCad project, and the files to order it.")
parser.add_argument("folder", type=Path)
parser.add_argument("names", nargs="*", metavar="BOARD", help=f"any of {', '.join(boards())}; all by default")
parser.add_argument(
    "--libraries", type=Path, default=Path("/usr/share/kicad"), help="has KiCad's symbols and footprints"
)
options = parser.parse_args()
for name in options.names or boards():
    with tempfile.TemporaryDirectory() as scratch:
        make(boards()[name], options.folder / name, options.libraries, Path(scratch))
    print(f"Made {options.folder / name}")
