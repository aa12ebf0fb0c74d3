"""The cabinet's flipper buttons that are no switches of the machine's: each carries the coil power itself."""

from collections.abc import Callable


class CabinetButtons:
    def __init__(self, later: Callable[[float, Callable[[], object]], None]) -> None:
        self._later = later
        self.sides: tuple[str, ...] = ()
        self.listeners: list[Callable[[], object]] = []  # called at each press
        self._pressed: set[str] = set()

    def is_pressed(self, side: str | None) -> bool:
        return side in self._pressed

    def set(self, side: str, pressed: bool) -> None:
        if pressed:
            self._pressed.add(side)
            for listener in self.listeners:
                listener()
        else:
            self._pressed.discard(side)

    def tap(self, side: str, ms: float) -> None:
        if side not in self._pressed:
            self.set(side, True)
            self._later(ms, lambda: self.set(side, False))
