"""What a world with no table asks of the devices that keep its balls."""

from collections.abc import Callable


class BallNetwork:
    """This one has no devices, so a drained ball is simply gone until a hand serves it."""

    set_loose: Callable[[int], None]  # the world's: it takes each ball that comes out onto the playfield

    @property
    def all_are_home(self) -> bool | None:
        """None if the balls have no home."""
        return None

    @property
    def has_ball_to_plunge(self) -> bool:
        return False

    def plunge(self, force: float) -> None:
        pass

    def drain(self, ball: int) -> None:
        pass

    def open_to_a_shot(self) -> list[str]:
        """The stage's `inlets` that a loose ball could enter now, and stay in."""
        return []
