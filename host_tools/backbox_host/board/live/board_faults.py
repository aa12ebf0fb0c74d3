"""Adds the faults that a board has raised by itself to the doctor's findings."""

from collections.abc import Iterable
from typing import Any

from backbox_host.simulation.fault_messages import ADVICE


def with_board_faults(findings: list[dict[str, Any]], faults: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """`faults` are those of `Board.state`. One that is already a finding is not repeated."""
    found = {(finding["code"], finding["device"]) for finding in findings}
    return findings + [_as_finding(fault) for fault in faults if (fault["code"], fault["device"]) not in found]


def _as_finding(fault: dict[str, Any]) -> dict[str, Any]:
    remedy = ADVICE.get(fault["code"], "").partition(". ")[2]
    times = "once" if fault["count"] == 1 else f"{fault['count']:,} times"
    return fault | {
        "message": fault["message"].removesuffix(remedy).rstrip(),
        "evidence": f"The board raised it {times}.",
        "remedy": remedy or "Mend what the message names, and restart the board.",
        "from_board": True,
    }
