"""Judges an import by MPF itself: `PYTHONPATH=tests python -m host.mpf.differential FOLDER`.

FOLDER is an MPF machine, the name of one of the small machines in `machines/`, or `random:N` for the Nth random one.
"""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from backbox_host.common.errors import InputError
from host.mpf.differential.judge import ASPECTS, judge
from host.mpf.differential.small_machines import NAMES, write_machine


def main():
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(description=__doc__, epilog="Small machines: " + ", ".join(NAMES))
    parser.add_argument("folders", metavar="FOLDER", nargs="+")
    parser.add_argument("--config", default="config.yaml", help="the first config file")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--all", action="store_true", help="tell the first difference of every kind")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the imported machines here")
    parser.add_argument("--cache", type=Path, default=home / "backbox" / "mpf-games", help="where MPF's games are kept")
    options = parser.parse_args()
    agrees, seeds = True, range(options.seed, options.seed + options.games)
    for name in options.folders:
        with TemporaryDirectory() as scratch:
            work = (options.keep or Path(scratch)) / Path(name).name.replace(":", "_")
            is_small = name in NAMES or name.startswith("random:")
            folder = write_machine(name, work / "mpf") if is_small else Path(name).resolve()
            if not (folder / "config" / options.config).is_file():
                parser.error(f"{folder} has no config/{options.config}")
            try:
                for verdict in judge(folder, seeds, options.cache, work, options.config):
                    print(name, verdict.in_full(len(ASPECTS) if options.all else 1), flush=True)
                    agrees &= verdict.agrees
            except InputError as error:
                print(name, "was not imported:", error)
                agrees = False
    return 0 if agrees else 1


sys.exit(main())
