"""Where the files that ship with Backbox are, in a wheel or in a checkout."""

from functools import cache
from pathlib import Path

import backbox

FIRMWARE_PACKAGE = Path(backbox.__file__).parent
_IN_WHEEL = Path(__file__).parents[1] / "bundled"

if _IN_WHEEL.is_dir():
    MAIN_PY = _IN_WHEEL / "main.py"
    MACHINES = _IN_WHEEL / "machines"
else:
    MAIN_PY = FIRMWARE_PACKAGE.parent / "main.py"
    MACHINES = FIRMWARE_PACKAGE.parent.parent / "wiring" / "machines"


@cache
def cache_folder() -> Path:
    """The user's folder for downloaded MicroPython images, and for what `disk_cache` keeps."""
    import platformdirs  # most commands need no cache

    return platformdirs.user_cache_path("backbox")
