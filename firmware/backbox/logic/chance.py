"""Draws one of several events."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.game.api import Rules


class RandomEvents:
    """`events` are (name, weight), or (name, weight, a function that says whether it may be drawn now).

    With `all_first` none comes again until all have come, and with `different` none comes twice running. `in_order`
    takes them in turn. Each player has their own history, unless it is `shared`.
    """

    def __init__(
        self,
        game: "Rules",
        events: "list[tuple[Any, ...]]",
        fallback: str = "",
        all_first: bool = True,
        different: bool = True,
        in_order: bool = False,
        shared: bool = False,
    ) -> None:
        self._game, self._events, self._fallback = game, events, fallback
        self._all_first, self._different, self._in_order = all_first, different, in_order
        self._shared: Any = {} if shared else None

    def post(self) -> None:
        """With the values of the event that is being heard."""
        kept: Any = self._game.player.lit if self._shared is None else self._shared
        drawn = kept.setdefault(self, [-1])  # the last, and then all those of this round
        allowed = [at for at, event in enumerate(self._events) if len(event) < 3 or event[2]()]
        at = self._next(allowed, drawn[0]) if self._in_order else self._draw(allowed, drawn)
        if at >= 0 or self._in_order:
            drawn[0] = at
        name = self._events[at][0] if at >= 0 else self._fallback
        if name:
            self._game.post(name, **{key: value for key, value in self._game.event.items() if key})

    def _next(self, allowed: "list[int]", last: int) -> int:
        if not allowed:
            return -1 if self._fallback else last % len(self._events)
        return ([at for at in allowed if at > last] or allowed)[0]

    def _draw(self, allowed: "list[int]", drawn: "list[int]") -> int:
        others = [at for at in allowed if at != drawn[0]] if self._different and len(self._events) > 1 else allowed
        choices = [at for at in allowed if at not in drawn[1:]] if self._all_first else []
        if not choices:
            del drawn[1:]
            choices = others
        ticket = self._game.random(sum([self._events[at][1] for at in choices]))
        for at in choices:
            ticket -= self._events[at][1]
            if ticket < 0:
                drawn.append(at)
                return at
        return -1
