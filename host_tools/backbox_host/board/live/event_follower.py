"""Works out a board's events, which the link does not carry, by running the same firmware on the board's edges."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TextIO

from backbox_host.board.live.source import EdgeSource
from backbox_host.common.errors import InputError
from backbox_host.common.saved_data import saved_in
from backbox_host.common.trace_comments import MID_GAME, UNSETTLED
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.run import Run, event_line
from backbox_host.traces.edges import RawEdge

_WORKED_OUT = (
    "The events are worked out here from the board's switch edges. They leave out what the console does to the board,"
    " and each player's progress from before the start."
)
_NO_RULES = (
    "The board does not send its rules, so their modes, locks and multiballs are missing, and the balls may be"
    " miscounted. If it has rules, add --machine with its machine file."
)
_UNDER_MPF = "MPF runs this board's game, so only the events of its switches and devices are known."
_MID_GAME = "A game was on at the start, and cannot be followed. For the game's events, start this between games."
_UNSETTLED = "A ball or an operator was at work at the start, so the events may be wrong. Start this at rest."
_DROPPED = "Edges were lost, so the events from {:.3f} s on may be wrong. Start this again between games."


class Follower:
    """`machine` is the board's own file, which has the rules. `tell` hears each of the `doubts` as it arises."""

    def __init__(
        self, source: EdgeSource, machine: MachineFile | None, out: TextIO | None, tell: Callable[[str], None]
    ) -> None:
        if machine and list(machine.switches) != list(source.machine.switches):
            raise InputError(
                f"The switches of {machine.name} are not those of {source.machine.name} on the board."
                " Give --machine the file that was flashed, or flash this one."
            )
        self._source, self._out, self._tell = source, out, tell
        comments = source.comments()
        saved = saved_in("".join(f"# {line}\n" for line in comments), Path("the board"))
        is_under_mpf = source.machine.mode == "lisy"
        self._run = Run(machine if machine and not is_under_mpf else source.machine, saved)
        self._run.totals_only = True
        self._run.keep_events()
        self._shown = 0
        self._is_whole = True
        self.doubts: list[str] = []
        for applies, doubt in (
            (True, _WORKED_OUT),
            (is_under_mpf, _UNDER_MPF),
            (source.machine.game and not (machine or is_under_mpf), _NO_RULES),
            (MID_GAME in comments, _MID_GAME),
            (UNSETTLED in comments, _UNSETTLED),
        ):
            if applies:
                self._doubt(doubt)

    @property
    def events(self) -> list[dict[str, Any]]:
        return self._run.events or []

    def _doubt(self, text: str) -> None:
        self.doubts.append(text)
        self._tell(text)

    def take(self, edges: Sequence[RawEdge], now_us: int) -> None:
        if self._source.dropped and self._is_whole:
            self._is_whole = False
            self._doubt(_DROPPED.format(now_us / 1e6))
        for edge in edges:
            self._run.set_contact(*edge)
        self._run.run_to(now_us)
        for event in self.events[self._shown :] if self._out else ():
            if event["name"].partition(".")[0] not in self._run.file.switches:  # the monitor has a line for each edge
                print(event_line(event), file=self._out, flush=True)
        self._shown = len(self.events)
