"""A run's report, for people."""

from collections.abc import Iterable, Iterator
from typing import Any

from backbox_host.cli.output import columns
from backbox_host.simulation.run import event_line


def summary(report: dict[str, Any], labels: Iterable[str] = ()) -> Iterator[str]:
    """`report` comes from a run with `totals_only`. `labels` are for its games, in place of their numbers."""
    if "events" in report:
        yield from map(event_line, report["events"])
        yield ""
    yield f"{report['machine']}: {report['edges']:,} edges in {report['duration_ms'] / 1000:,.1f} s"
    hit = [(name, row["hits"]) for name, row in report["switches"].items() if row["hits"]]
    spun = [(name, row["spins"]) for name, row in report["spinners"].items()]
    fired = [
        (name, row["times_on"], f"{row['longest_ms']:,.1f} ms", f"{row['total_ms']:,.1f} ms")
        for name, row in report["coils"].items()
        if row["times_on"]
    ]
    for heading, rows in (
        (("Switch", "Hits"), hit),
        (("Spinner", "Spins"), spun),
        (("Coil", "Times on", "Longest", "In all"), fired),
    ):
        if rows:
            yield ""
            yield from columns([heading, *rows])
    yield ""
    labels = iter(labels)
    for number, game in enumerate(report["games"], 1):
        label = next(labels, f"Game {number}" if len(report["games"]) > 1 else "Score")
        yield f"{label}: {' / '.join(f'{score:,}' for score in game['scores'])}"
    for fault in report["faults"]:
        yield f"Fault at {fault['time_ms'] / 1000:,.3f} s, {fault['code']}: {fault['message']}"
    if not report["faults"]:
        yield "No faults."
