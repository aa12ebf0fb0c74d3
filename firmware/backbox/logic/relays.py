"""Holds a queue event up until another event comes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.logic.staged_mode import StagedMode


class QueueRelay:
    """It lets go when its mode stops too."""

    def __init__(self, mode: "StagedMode") -> None:
        self._flow = mode.flow
        self._waits: list[Any] = []
        mode.at_stop(self.release)

    def hold(self) -> None:
        self._waits.append(self._flow.wait())

    def release(self) -> None:
        while self._waits:
            self._waits.pop(0)()
