"""All that belongs to one player."""

from backbox.parts import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def whole(number: int) -> int:
    """Floats are single precision on the board, so one in a score would make it differ from the host's."""
    if not isinstance(number, int):
        raise TypeError("%r is not a whole number" % (number,))
    return number


class Player(Tally):
    """The rules are handed this, so a wrong value must fail as they set it, and not later in the game."""

    is_owed_a_ball = False  # they have paid a credit, and not yet played
    extra_balls_won = 0
    owed: "tuple[Any, ...]" = ()  # awards that came after their ball had ended, to be given in their next

    def __init__(self, number: int) -> None:
        self._number = number
        self.points = 0
        self._bonus = 0
        self._multiplier = 1
        self.extra_balls = 0
        self.spins: dict[str, int] = {}  # by spinner
        self.lit: dict[str, Any] = {}  # what each device keeps for them, such as a row's lit lanes
        self.award_counts: dict[str, int] = {}
        self.vars: dict[str, Any] = {}  # the rules' own

    @property
    def number(self) -> int:
        """From 1."""
        return self._number

    @property
    def score(self) -> int:
        return self.points

    @property
    def bonus(self) -> int:
        return self._bonus

    @bonus.setter
    def bonus(self, points: int) -> None:
        self._bonus = whole(points)

    def add_bonus(self, points: int) -> None:
        self._bonus += points

    @property
    def multiplier(self) -> int:
        return self._multiplier

    @multiplier.setter
    def multiplier(self, times: int) -> None:
        self._multiplier = whole(times)
