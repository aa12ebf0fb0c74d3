"""What the table's three parts share: its inputs, and its rows."""

from dataclasses import dataclass
from pathlib import Path

from backbox_host.board.bare_board_test.figure import Figure
from backbox_host.emulator.bench.commands.sample_game import Size, write_game, write_play
from backbox_host.emulator.bench.commands.sample_mpf import write_config, write_mpf_game

LARGE = 10
MOST_GROWTH = 11
PLAY_S = 120


@dataclass(frozen=True)
class Inputs:
    """A folder with machine.toml and play.csv, and with the MPF folders config_alone and mpf_game."""

    folder: Path
    times: int  # the usual size

    @property
    def machine(self) -> Path:
        return self.folder / "machine.toml"

    def write(self) -> "Inputs":
        size, seed = Size().times(self.times), self.times
        self.folder.mkdir()
        write_game(self.folder, size, seed)
        write_play(self.folder / "play.csv", size, PLAY_S * self.times, seed)
        write_config(self.folder / "config_alone", size)
        write_mpf_game(self.folder / "mpf_game", size, seed)
        return self


@dataclass(frozen=True)
class Row:
    key: str
    label: str
    seconds: tuple[float, ...] = ()  # on the usual input, and then on the large one if it has been run
    target_s: float | None = None  # on the usual input, for this computer
    why_not: str = ""  # if it was not timed
    judges_growth: bool = False

    def figures(self) -> list[Figure]:
        if not self.seconds:
            return []
        usual_s, *large = self.seconds
        figures = [Figure(f"{self.key}_s", self.label, "s", usual_s, at_most=self.target_s)]
        most_s = MOST_GROWTH * usual_s if self.judges_growth else None
        return figures + [Figure(f"{self.key}_large_s", f"{self.label}, large", "s", s, at_most=most_s) for s in large]

    def cells(self) -> tuple[str, ...]:
        times = [f"{1000 * s:,.{0 if s >= 0.01 else 1}f} ms" for s in self.seconds]
        growth = f"{self.seconds[1] / self.seconds[0]:.1f} x" if len(times) > 1 and self.seconds[0] else "-"
        target = "-" if self.target_s is None else f"<= {1000 * self.target_s:,.0f} ms"
        verdict = "" if all(figure.met for figure in self.figures()) else "MISSED"
        return self.label, *[*times, "-", "-"][:2], growth, target, "NOT TIMED" if self.why_not else verdict
