"""Shots that are completed together, and whose states can be moved along."""

from backbox.features.feature import Feature
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.features.feature import Row
    from backbox.parts import Parts


class ShotGroup(Feature):
    EVENTS = ("hit", "rotated", "complete")

    @boot_only
    def __init__(self, parts: "Parts", row: "Row") -> None:
        """The kinds are built in reverse order of their names, so the shots are there."""
        super().__init__(parts, row)
        self._shots: list[Any] = [parts.device(name) for name in row["shots"]]
        for shot in self._shots:
            self._on([shot.name, "hit"], lambda: self._post("hit"))
            self._on([shot.name, "complete"], self._check)
        self._on(row["rotate_left_on"], lambda: self.rotate(-1))
        self._on(row["rotate_right_on"], self.rotate)

    def rotate(self, places: int = 1) -> None:
        before = [shot.state for shot in self._shots]
        for at, shot in enumerate(self._shots):
            shot.state = before[(at - places) % len(before)]
        if before != [shot.state for shot in self._shots]:
            self._post("rotated")

    def reset(self) -> None:
        for shot in self._shots:
            shot.reset()

    def _is_complete(self) -> bool:
        return all(shot.is_complete for shot in self._shots)

    def _check(self) -> None:
        """The reset would undo any complete group that shares a shot with this one, so those are paid too."""
        if not self._is_complete():
            return
        due = [self]
        for group in due:
            for other in self._parts.devices:
                is_waiting = isinstance(other, ShotGroup) and other not in due and other._is_complete()
                if is_waiting and any(shot in group._shots for shot in other._shots):  # type: ignore[attr-defined]
                    due.append(other)  # type: ignore[arg-type]
        for group in due:
            group.reset()
            group._post("complete", group._row["points"])


@boot_only
def build(parts: "Parts", rows: "list[Row]") -> "list[ShotGroup]":
    return [ShotGroup(parts, row) for row in rows]
