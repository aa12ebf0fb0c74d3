"""Unmodified MPF, in a process of its own, on an exported config."""

import subprocess
import sys
from contextlib import contextmanager

from backbox_host.mpf.export import export_mpf

# Without the empty `bcp`, MPF would open its media server.
OWN_CONFIG = """#config_version=6
config: [backbox.yaml]
bcp: {connections: !!null , servers: !!null }
"""


@contextmanager
def running_mpf(folder, machine, url, more_config="", files=()):
    """Gives the process, and a function that reads its log."""
    texts = {"config/backbox.yaml": export_mpf(machine, url), "config/config.yaml": OWN_CONFIG + more_config}
    for name, text in (texts | dict(files)).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    log = folder / "out.txt"
    with log.open("w") as out:
        command = [sys.executable, "-u", "-m", "mpf", "game", folder, "-b", "-t", "-a", "-A"]
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=subprocess.STDOUT)

    def read_log():
        text = log.read_text()
        assert process.poll() in (None, -9), text[-4000:]
        return text

    try:
        yield process, read_log
    finally:
        process.kill()
        process.wait()
