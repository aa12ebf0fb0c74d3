"""What an operator can change. A changed setting is saved, and overrides the machine file."""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.saved import Saved
    from backbox.tables import GameRow

# Each with its least and greatest value.
SETTINGS = (
    ("free_play", 0, 1),
    ("coins_per_credit", 1, 9),
    ("balls_per_game", 1, 9),
    ("ball_save_s", 0, 30),
    ("tilt_warnings", 0, 9),
    ("most_credits", 1, 99),
)


class Settings:
    @boot_only
    def __init__(self, row: "GameRow", saved: "Saved") -> None:
        self._saved = saved
        self.rows: tuple[tuple[str, int, int], ...] = SETTINGS  # the rules add theirs
        self.defaults: list[int] = [row[name] for name, _, _ in SETTINGS]  # type: ignore[literal-required]

    def add(self, name: str, default: int, least: int, most: int) -> None:
        self.rows += ((name, least, most),)
        self.defaults.append(default)

    def __getitem__(self, name: str) -> int:
        at = 0
        while self.rows[at][0] != name:
            at += 1
        value: int = self._saved.data["settings"].get(name, self.defaults[at])
        return min(self.rows[at][2], max(self.rows[at][1], value))

    def __setitem__(self, name: str, value: int) -> None:
        """One that is put back to the machine file's value follows the file again."""
        self._saved.data["settings"][name] = value
        if value == self.defaults[[row[0] for row in self.rows].index(name)]:
            del self._saved.data["settings"][name]
