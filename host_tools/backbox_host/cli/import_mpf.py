"""Turn a Mission Pinball Framework config into a machine file."""

import argparse
import os
from pathlib import Path

from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.cli.output import show, warn
from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import replacing, unwritable
from backbox_host.common.overwriting import require_free
from backbox_host.machine.model import LIMITS
from backbox_host.machine.mpf_import.notes import listing
from backbox_host.machine.reader import file_warnings
from backbox_host.mpf.importer import import_machine


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the machine folder, its config folder or a file")
    parser.add_argument("--out", metavar="MACHINE", type=Path, required=True, help="the machine file to write")
    parser.add_argument("--config", metavar="FILE", help="the first config file, if it is not config.yaml")
    parser.add_argument("--force", action="store_true", help="replace MACHINE if it exists")


def run(options: argparse.Namespace) -> int:
    out: Path = options.out
    require_free(out, options.force)
    imported = import_machine(options.folder, options.config, out.parent)
    if os.path.isfile(out) and any(map(out.samefile, imported.config.files)):
        raise InputError(located(out, None, "this is one of the configs being imported. Give --out another name."))
    with replacing(out) as file:
        try:
            file.write(imported.text)
        except OSError as error:
            raise unwritable(out, error) from error
    machine = imported.machine
    counts = {section: len(getattr(machine, section)) for section in LIMITS}
    listed = ", ".join(f"{section} {count}" for section, count in counts.items() if count)
    result = {"name": machine.name, "out": str(out), "config_version": imported.config.version} | counts
    result |= {"game": machine.game is not None, "notes": [note._asdict() for note in imported.notes]}
    fit = Fit(machine)
    result |= warn(file_warnings(out)) | fit.as_json()
    summary = f"Wrote {out}, {'a game' if machine.game else 'a whitewood'}: {listed}."
    show(options, result, [*listing(imported.notes), "", summary, *fit.verdicts()][1:])
    return 0
