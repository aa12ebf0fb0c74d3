"""Other people's logs and configs, which are read in place and never copied into the project."""

import os
from pathlib import Path

import pytest

REAL = Path(os.environ.get("BACKBOX_REAL_DATA", Path(__file__).parents[3] / "shared" / "real"))
OUTSIDE_DATA = "is outside data"


def real(relative):
    path = REAL / relative
    if not path.exists():
        pytest.skip(f"{relative} {OUTSIDE_DATA}: point BACKBOX_REAL_DATA at the folder that holds it")
    return path
