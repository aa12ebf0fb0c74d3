"""Makes the boards again: `cd wiring; python -m kicad_generator boards [BOARD ...]`. It fails if a check does."""

import argparse
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from backbox_host.common.spreadsheet import spreadsheet
from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import Board
from kicad_generator import checks, layout
from kicad_generator.drawing import draw
from kicad_generator.exports import export, kicad
from kicad_generator.project import further_rules, project
from kicad_generator.schematic import schematic
from kicad_generator.silkscreen import print_on

_MOST_SHOWN = 40


def _nets(sheet: Path) -> dict[tuple[str, str], str]:
    with tempfile.TemporaryDirectory() as scratch:
        kicad("sch export netlist --format kicadxml", sheet, f"{scratch}/nets.xml")
        nets = ElementTree.parse(f"{scratch}/nets.xml").iter("net")
    return {(node.attrib["ref"], node.attrib["pin"]): net.attrib["name"] for net in nets for node in net}


def _errors(command: str, source: Path, report: Path) -> Iterator[str]:
    kicad(command, source, report)
    for entry in re.findall(r"^\[.*(?:\n    .*)+", report.read_text("utf-8"), re.MULTILINE):
        if "; error" in entry:
            yield " ".join(line.strip() for line in entry.splitlines() if "; error" not in line)


def _thin_necks(board: Board, pcb: Any, report: Path) -> Iterator[str]:
    rows = list(checks.necks(board, pcb))
    columns = ("Net", "From", "To", "Fuse in A", "Needs mm", "Has at least mm")
    report.write_text(spreadsheet([columns, *rows], quote_all_text=False), "utf-8")
    for net, one, other, amps, needed, found in rows:
        if found < needed:
            yield f"{net} narrows to {found:.1f} mm between {one} and {other}, and a {amps:g} A fuse needs {needed:g}"


def make(board: Board, folder: Path, options: argparse.Namespace) -> list[str]:
    """Returns its faults."""
    sheet, path, settings = (folder / f"{board.name}.kicad_{suffix}" for suffix in ("sch", "pcb", "pro"))
    settings.write_text(project(board))
    path.with_suffix(".kicad_dru").write_text(further_rules())
    sheet.write_text(schematic(board, options.libraries / "symbols"), "utf-8")
    pcb = layout.place(board, _nets(sheet), options.libraries / "footprints")
    misplaced, illegible = list(checks.misplaced(board, pcb)), print_on(pcb, board)
    if misplaced or options.until == "placed":
        draw(board, pcb, folder / "copper.png")
        return misplaced + illegible
    faults = layout.route(board, pcb)
    pcb = layout.filled(pcb, path)
    draw(board, pcb, folder / "copper.png")
    faults += _thin_necks(board, pcb, folder / "necks.csv")
    faults += _errors("pcb drc --schematic-parity --severity-all", path, folder / "drc.txt")
    faults += _errors("sch erc --severity-error", sheet, folder / "erc.txt")
    if not (faults or illegible or options.until):
        export(board, path, options.libraries)
    path.with_suffix(".kicad_prl").unlink(missing_ok=True)
    return faults + illegible


def main() -> int:
    parser = argparse.ArgumentParser(description="Makes each board's KiCad project, and the files to order it.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="BOARD", help=f"any of {', '.join(boards())}; all by default")
    parser.add_argument("--until", choices=("placed", "checked"), help="stop early, and leave the folder as it is")
    parser.add_argument(
        "--libraries", type=Path, default=Path("/usr/share/kicad"), help="has KiCad's symbols, footprints and 3dmodels"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(boards()):
        parser.error(f"there is no board {', '.join(sorted(unknown))}")
    has_failed = False
    for name in options.names or boards():
        draft = Path(tempfile.mkdtemp(prefix=f"{name}-board-"))
        faults = make(boards()[name], draft, options)
        print(*faults[:_MOST_SHOWN], sep="\n")
        if faults or options.until:
            print(f"{name}: {len(faults)} faults. See {draft / 'copper.png'}")
        else:
            shutil.rmtree(options.folder / name, ignore_errors=True)
            shutil.copytree(draft, options.folder / name, copy_function=shutil.copyfile)
            shutil.copymode(options.folder, options.folder / name)
            shutil.rmtree(draft)
            print(f"Made {options.folder / name}")
        has_failed |= bool(faults)
    return has_failed


raise SystemExit(main())
