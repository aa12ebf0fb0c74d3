"""Redraws every committed drawing: `python -m backbox_host.sheets wiring`."""

import argparse
from pathlib import Path

from backbox_host.circuit import schematics
from backbox_host.machines.reader import load_machine
from backbox_host.sheets.binder import sheets
from backbox_host.sheets.folder import write_sheets

parser = argparse.ArgumentParser(description="Draws the reference circuit, and the sheets of each bundled machine.")
parser.add_argument("folder", type=Path, help="the folder that has machines, sheets and reference")
folder = parser.parse_args().folder
for path in sorted((folder / "machines").glob("*.toml")):
    write_sheets(sheets(load_machine(path)), folder / "sheets" / path.stem)
for name, svg in schematics(None).items():
    (folder / "reference" / name).write_bytes(svg.encode())
