"""One row of the benchmark."""

from dataclasses import asdict, dataclass

# The targets that `bench` and `test-board` share.
FLIP_MEDIAN_US = 20
FLIP_WORST_US = 30
PULSE_ERROR_US = 600
HEAP_FREE_KB = 60


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    unit: str
    value: float
    baseline: float | None = None
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and not (self.at_least is not None and self.value < self.at_least)

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"met": self.met}

    def cells(self) -> tuple[str, str, str, str]:
        """Its label, value, baseline and target, for a table."""
        limits = [
            f"{sign} {self._amount(at)}" for sign, at in ((">=", self.at_least), ("<=", self.at_most)) if at is not None
        ]
        return self.label, self._amount(self.value), self._amount(self.baseline), ", ".join(limits) or "-"

    def _amount(self, value: float | None) -> str:
        if value is None:
            return "-"
        return f"{value:,.0f} {self.unit}" if value >= 100 or value == int(value) else f"{value:.3g} {self.unit}"
