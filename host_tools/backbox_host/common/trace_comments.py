"""The comments at the top of a recording."""

import os
from itertools import islice
from pathlib import Path

RECORDED = "Recorded from "
MID_GAME = "A game was on at the start, so a replay counts the switches but cannot follow that game."
UNSETTLED = (
    "A ball or an operator was at work at the start, so a replay counts the switches but cannot follow the balls."
)
AT_REST = "The machine was at rest at the start."
_MAX_LINE_BYTES = 200_000


def remarks(trace: Path) -> str:
    """Its first lines. A pipe has none, since it can be read only once."""
    if not (os.path.isfile(trace) and os.access(trace, os.R_OK)):
        return ""
    with trace.open("rb") as file:
        return b"".join(islice(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 10)).decode(errors="replace")
