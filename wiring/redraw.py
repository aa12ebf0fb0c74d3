"""Redraws every committed drawing: `python wiring/redraw.py wiring`."""

import argparse
from pathlib import Path

from backbox_host.electronics.circuit import schematics
from backbox_host.electronics.sheets.all_sheets import board_sheets, sheets
from backbox_host.electronics.sheets.folder import write_sheets
from backbox_host.machine.reader import load_machine

BY_HAND = ("bench", "demo")  # the others show the set for the circuit boards

parser = argparse.ArgumentParser(description="Draws the reference circuit, and the sheets of each bundled machine.")
parser.add_argument("folder", type=Path, help="the folder that has machines, sheets and reference")
folder = parser.parse_args().folder
for path in sorted((folder / "machines").glob("*.toml")):
    make = sheets if path.stem in BY_HAND else board_sheets
    write_sheets(make(load_machine(path)), folder / "sheets" / path.stem)
for name, svg in schematics(None).items():
    (folder / "reference" / name).write_bytes(svg.encode())
