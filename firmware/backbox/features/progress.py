"""A feature that keeps a number for each player: a shot's state, or a counter's count."""

from backbox.features.feature import Feature
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.features.feature import Row
    from backbox.parts import Parts


class Progress(Feature):
    @boot_only
    def __init__(self, parts: "Parts", row: "Row", *keys: str) -> None:
        super().__init__(parts, row, "lasts", *keys)
        self._kept: dict[str, int] = {}
        self._on(row["reset_on"], self.reset)

    def ball_started(self, kept: "dict[str, Any]") -> None:
        self._kept = kept
        self._keep(self._number() if self._row["lasts"] == "game" else 0)

    def reset(self) -> None:
        self._keep(0)

    def _number(self) -> int:
        return self._kept.get(self.name, 0)

    def _keep(self, number: int) -> None:
        if self._parts.scoring:
            self._kept[self.name] = number
            self._paint(number)

    def _paint(self, number: int) -> None:
        """Sets its lights to suit."""
