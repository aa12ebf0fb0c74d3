"""Turn a Mission Pinball Framework config into a machine file and its rules."""

import argparse
import os
from contextlib import ExitStack
from pathlib import Path

from backbox_host.board.flashing.heap_fit import Fit
from backbox_host.cli.output import show, warn
from backbox_host.common.errors import InputError, located
from backbox_host.common.output_file import replacing, unwritable
from backbox_host.common.overwriting import keep_copies, require_free
from backbox_host.machine.model import LIMITS
from backbox_host.machine.mpf_import.notes import listing, some_of
from backbox_host.machine.reader import load_machine, located_in
from backbox_host.machine.warnings import machine_warnings
from backbox_host.mpf.importer import import_machine

_LARGE_RULES_CHARS = 100_000  # building so much for both chips, to see whether it fits, takes longer than the import


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the machine folder, its config folder or a file")
    parser.add_argument("--out", metavar="MACHINE", type=Path, required=True, help="the machine file to write")
    parser.add_argument("--config", metavar="FILE", help="the first config file, if it is not config.yaml")
    parser.add_argument(
        "--force", action="store_true", help="replace MACHINE and its rules if they exist, keeping copies"
    )


def run(options: argparse.Namespace) -> int:
    out: Path = options.out
    require_free(out, options.force)
    if not os.path.isdir(out.parent):
        raise InputError(located(out, None, f"cannot be written: there is no folder {out.parent}. Make it first."))
    imported = import_machine(options.folder, options.config, out.parent, out.stem)
    texts = {out.parent / name: text.encode() for name, text in imported.files.items()}
    texts |= {out.parent / name: picture for name, picture in imported.rules.pictures.items()}
    texts[out] = imported.text.encode()
    for path in texts:
        require_free(path, options.force)
        if os.path.isfile(path) and any(map(path.samefile, imported.config.files + imported.rules.configs)):
            raise InputError(located(path, None, "this is one of the configs being imported. Give --out another name."))
    changing = [path for path, text in texts.items() if os.path.isfile(path) and _differs(path, text)]
    kept = keep_copies(changing, out.parent, f"{out.stem}-replaced")
    _write(texts, out.parent)
    machine = imported.machine
    counts = {section: len(getattr(machine, section)) for section in LIMITS}
    listed = ", ".join(f"{section} {count}" for section, count in counts.items() if count)
    result = {"name": machine.name, "out": str(out), "config_version": imported.config.version} | counts
    result |= {"game": machine.game is not None, "notes": [note._asdict() for note in imported.notes]}
    result |= {"modes": imported.rules.as_json(), "files": [str(path) for path in texts]}
    result["replaced"] = kept and str(kept)
    result |= warn(located_in(out, list(machine_warnings(machine))))
    if sum(map(len, imported.rules.files.values())) > _LARGE_RULES_CHARS:
        verdicts = [f"The game is large. To see which boards it fits, run: backbox check {out}"]
    else:
        fit = Fit(load_machine(out) if imported.files else machine)  # with the rules and shows just written
        result, verdicts = result | fit.as_json(), fit.verdicts()
    summary = f"Wrote {out}, {'a game' if machine.game else 'a whitewood'}: {listed}."
    if rules := imported.rules.main:
        summary += f"\nWrote its rules: {out.parent / rules}, and a file beside it for each mode."
    if entries := imported.rules.entries.total():
        summary += f" {imported.rules.carried.total():,} of the modes' {entries:,} entries are carried."
    if kept:
        summary += f"\nWhat it replaced is kept in {kept}: {some_of([path.name for path in changing])}."
    show(options, result, [*listing(imported.notes), "", summary, *verdicts][1:])
    return 0


def _differs(path: Path, text: bytes) -> bool:
    try:
        return path.read_bytes() != text
    except OSError:
        return True


def _write(texts: dict[Path, bytes], folder: Path) -> None:
    """No file takes its place until all have been written."""
    with ExitStack() as files:
        for path, text in reversed(texts.items()):
            try:
                if path.parent != folder:
                    path.parent.mkdir(parents=True, exist_ok=True)
                file = files.enter_context(replacing(path))
                file.buffer.write(text)
                file.close()
            except OSError as error:
                raise unwritable(path, error) from error
