"""Makes one report of the batches' own, with each batch's times following on from those of the one before."""

from collections.abc import Sequence
from typing import Any

from backbox_host.simulation.batches.worker import Played
from backbox_host.simulation.handler_watch import SlowHandlers, warnings_of

_NOT_ADDED = ("machine", "finished", "lit")  # these are as the last batch left them


def _added(key: str, first: Any, second: Any) -> Any:
    """It may change `first`."""
    if isinstance(first, dict):  # its keys may be the builder's names, but then its values are dicts
        return {key: _added(key, value, second[key]) for key, value in first.items()}
    if key in _NOT_ADDED:
        return second
    if key == "longest_ms":
        return max(first, second)
    first += second
    return round(first, 6) if isinstance(first, float) else first


def _delayed(report: dict[str, Any], by_ms: float) -> dict[str, Any]:
    coils = {
        name: {"on": [[round(ms + by_ms, 3) for ms in span] for span in row["on"]]} if "on" in row else row
        for name, row in report["coils"].items()
    }
    faults = [fault | {"time_ms": round(fault["time_ms"] + by_ms, 3)} for fault in report["faults"]]
    batches = [{"games": len(report["games"]), "start_ms": by_ms}]
    return report | {"coils": coils, "faults": faults, "batches": batches}


def joined_report(results: Sequence[Played]) -> dict[str, Any]:
    whole = _delayed(results[0].report, 0)
    for result in results[1:]:
        whole = _added("", whole, _delayed(result.report, whole["duration_ms"]))
    faults: dict[tuple[str, str], dict[str, Any]] = {}
    for fault in whole["faults"]:
        faults.setdefault((fault["code"], fault["device"]), fault | {"count": 0})["count"] += fault["count"]
    return whole | {"faults": list(faults.values())}


def joined_warnings(results: Sequence[Played]) -> list[str]:
    worst: SlowHandlers = {}
    for result in results:
        worst |= {place: max(lines, worst.get(place, 0)) for place, lines in result.slow_handlers.items()}
    return [*dict.fromkeys(guess for result in results for guess in result.guesses), *warnings_of(worst)]
