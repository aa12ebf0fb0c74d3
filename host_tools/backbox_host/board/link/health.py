"""A contact's health, as the firmware judges it from a record of its bounces."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from backbox.core import bounce, health
from backbox.reflex.header import SCANS_PER_MS

NOT_KEPT = "This machine leaves its board no room for a record of wear."
_VERDICTS = {health.SOUND: "sound", health.UNSURE: "unsure", health.WORN: "worn"}


class Health(NamedTuple):
    verdict: str  # "sound", "unsure" or "worn"
    worse: bool  # than it has been
    presses_needed: int  # at least, for a verdict
    movements: int  # the latest, on which the verdict rests
    too_long: int  # of those
    bounce_ms: float  # a running mean
    limit_ms: float
    rank: int  # the worst has the highest

    @classmethod
    def of(cls, record: int) -> "Health":
        moves = min(_movements_to_a_verdict(record, scans) for scans in (0, bounce.LONGEST_BOUNCE))
        return cls(
            _VERDICTS[health.verdict(record)],
            health.is_worse(record),
            -(-moves // 2),
            *health.counts(record),
            health.mean_tenths(record) / 10,
            bounce.BOUNCE_LIMIT / SCANS_PER_MS,
            health.rank(record),
        )

    @property
    def title(self) -> str:
        return self.verdict.replace("unsure", "not sure yet") + ", getting worse" * self.worse

    @property
    def words(self) -> str:
        if not self.movements:
            return "Not sure yet: no movement of it has been timed."
        movements = f"last {self.movements} movements" if self.movements > 1 else "1 movement"
        return f"{self.title.capitalize()}: {self.too_long} of its {movements} bounced for over {self.limit_ms:g} ms."

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"words": self.words}


def _movements_to_a_verdict(record: int, scans: int) -> int:
    """If each of them bounces for so many scans."""
    for count in range(bounce.REMEMBERED):
        if health.verdict(record) != health.UNSURE:
            return count
        record = bounce.with_movement(record, scans)
    return bounce.REMEMBERED


def ranked(switches: Mapping[str, Health]) -> dict[str, Health]:
    """With the worst first."""
    return dict(sorted(switches.items(), key=lambda item: -item[1].rank))
