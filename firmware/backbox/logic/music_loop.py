"""Music in pieces, each of which repeats until the next takes over at its end."""

from backbox.core.bus import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from backbox.game.api import Rules
    from backbox.game.modes import Mode


class Piece:
    def __init__(self, mode: "Mode", sound: str, ms: int, events: "tuple[Sequence[str], ...]") -> None:
        self.mode, self.sound, self.ms = mode, sound, ms
        self.played, self.looping, self.stopped = events


class MusicLoop:
    """It times each piece itself, since a sound board does not say when one ends."""

    def __init__(self, game: "Rules") -> None:
        self._game = game
        self._piece: Piece | None = None
        self._next: Piece | None = None
        self._is_last = False
        self._modes: list[Mode] = []
        self._timer = Timer(game.parts.bus, lambda: game.run(self._ended, self))

    def play(
        self,
        mode: "Mode",
        sound: str,
        ms: int,
        now: bool = False,
        played: "Sequence[str]" = (),
        looping: "Sequence[str]" = (),
        stopped: "Sequence[str]" = (),
    ) -> None:
        """`sound` is music that lasts `ms`, and stops with `mode`. The lists are events to post."""
        self._game.sound_called(sound)
        if ms <= 0:
            raise ValueError("a piece lasts more than 0 ms, not %r" % (ms,))
        if mode not in self._modes:
            self._modes.append(mode)
            mode.at_stop(lambda: self._let_go(mode))
        self._next = Piece(mode, sound, ms, (played, looping, stopped))
        if now or not self._piece:
            self._move_on()

    def stop(self) -> None:
        self._next = None
        self._move_on()

    def stop_looping(self) -> None:
        """The piece plays to its end."""
        self._is_last = True

    def _let_go(self, mode: "Mode") -> None:
        if self._next and self._next.mode is mode:
            self._next = None
        if self._piece and self._piece.mode is mode:
            self._move_on()

    def _post(self, events: "Sequence[str]") -> None:
        for event in events:
            self._game.post(event)

    def _ended(self) -> None:
        if self._next or self._is_last:
            self._move_on()
        elif self._piece:
            self._timer.start(self._piece.ms)
            self._post(self._piece.looping)

    def _move_on(self) -> None:
        old, new = self._piece, self._next
        self._piece, self._next, self._is_last = new, None, False
        self._timer.stop()
        if old:
            self._game.stop_sound(old.sound)
            self._post(old.stopped)
        if new:
            new.mode.sound(new.sound)
            self._timer.start(new.ms)
            self._post(new.played)


def music_loop(game: "Any", name: str) -> MusicLoop:
    """The one of that name, which all of these rules share."""
    if not hasattr(game, "music_loops"):
        game.music_loops = {}
    loops: dict[str, MusicLoop] = game.music_loops
    if name not in loops:
        loops[name] = MusicLoop(game)
    return loops[name]
