"""What an operator can change. A changed setting is saved, and overrides the machine file."""

from backbox.game.setting_table import definitions
from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.saved import Saved


class Settings:
    """It has each of `setting_table` that the machine's row has a value for. `setting_list` changes them."""

    @boot_only
    def __init__(self, row: "Any", saved: "Saved") -> None:
        self._saved = saved
        self.rows: list[tuple[str, int, int, int]] = []  # the name, the least and greatest value, and the file's
        self.of_the_rules = 0  # the last so many
        self.price_step: int = row["pricing"]["unit"] if row.get("pricing") else 0
        for defined, least, most, _, _ in definitions():
            for name in [defined + number for number in "123456789"] if defined[-1] == "_" else [defined]:
                if name in row:
                    self.add(name, row[name], least, most)

    @boot_only
    def add_price(self, name: str, default: int, least: int, most: int) -> None:
        """Or the credits for one. They come just before `most_credits`."""
        self.rows.insert([row[0] for row in self.rows].index("most_credits"), (name, least, most, default))

    def add(self, name: str, default: int, least: int, most: int) -> None:
        self.rows.append((name, least, most, int(default)))

    def __getitem__(self, name: str) -> int:
        for row in self.rows:
            if row[0] == name:
                value: int = self._saved.data["settings"].get(name, row[3])
                return min(row[2], max(row[1], value))
        raise KeyError(name)
