"""Times whole commands by their CPU time, which moves far less than the wall's when the computer is busy."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from backbox_host.common.errors import BackboxError

REFERENCE_NEW_S = 0.19  # what `backbox new` takes on the computer for which the targets are stated
CACHE = "cache"  # in a run's folder, in place of the user's
_NEW_RUNS = 5


class Timed(NamedTuple):
    output: str
    cpu_s: float


def environment(folder: Path) -> dict[str, str]:
    """For a Python that imports what this one does. It keeps its bytecode, as an installed package has it."""
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
        **dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder / CACHE)),
    }


def children_s() -> float:
    """The CPU time of every process that has ended under this one. On Windows, the time on the wall."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def python(folder: Path, *arguments: str, exit_status: int = 0) -> Timed:
    """Runs a new Python in the folder. The first run there also compiles its bytecode, so do not count that one."""
    start_s = children_s()
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=environment(folder),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    spent_s = children_s() - start_s
    if done.returncode != exit_status or "Traceback (most recent call last)" in done.stderr:
        said = done.stderr or done.stdout
        raise BackboxError(
            f"The benchmark's `python {' '.join(arguments)}` failed (exit {done.returncode}). It said:\n{said}"
        )
    return Timed(done.stdout, spent_s)


def backbox(folder: Path, *words: str, exit_status: int = 0) -> Timed:
    return python(folder, "-m", "backbox_host", *words, exit_status=exit_status)


def slowness(folder: Path) -> float:
    """How many times as long this computer takes as the one for which the targets are stated."""
    with tempfile.TemporaryDirectory(dir=folder) as name:
        runs = [backbox(folder, "new", str(Path(name, f"game{run}"))) for run in range(1 + _NEW_RUNS)]
    return min(run.cpu_s for run in runs[1:]) / REFERENCE_NEW_S
