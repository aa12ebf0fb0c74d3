"""A part of the rules that counts only while it runs."""

from backbox.core.call_depth import require_room
from backbox.core.play_timer import PlayTimer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol

    from backbox.core.bus import Handler
    from backbox.game.play import Play
    from backbox.parts import Parts

    class Owner(Protocol):
        """As much of `Rules` as a mode needs."""

        parts: Parts
        play: Play
        in_setup: bool

        def listen(self, event: str, handler: Handler, mode: "Mode | None", priority: int) -> None: ...
        def run(self, handler: Handler, owner: object) -> None: ...
        def put_off(self, award: Handler) -> bool: ...
        def let_go(self, owner: object) -> None: ...
        def show(self, steps: Any) -> Any: ...
        def sound_called(self, name: str) -> int: ...
        def extra(self, name: str) -> Any: ...


class Mode:
    """Its lights, page, slides, shows, sequences and holds go when it stops."""

    _at_start: "tuple[Handler, ...]" = ()
    _at_stop: "tuple[Handler, ...]" = ()

    def __init__(self, rules: "Owner", name: str, ms: int, priority: int, lasts: str, blocks: bool) -> None:
        if lasts not in ("ball", "game", "always"):
            raise ValueError('a mode lasts "ball", "game" or "always", not %r' % (lasts,))
        self._rules, self._ms = rules, ms
        self.name, self.priority, self.lasts, self.blocks = name, priority, lasts, blocks
        self.running = False
        self._timer = PlayTimer(rules.parts.bus, self.stop)
        if lasts != "always":
            rules.parts.bus.on("game", "ball_ended" if lasts == "ball" else "ended", self.stop)

    @property
    def left_ms(self) -> int:
        return self._timer.left_ms

    def on(self, event: str, handler: "Handler", priority: int = 0) -> None:
        """`priority` is added to the mode's."""
        self._rules.listen(event, handler, self, self.priority + priority)

    def at_start(self, action: "Handler") -> None:
        """It is called inside each `start`, so before any handler can see the mode running."""
        self._at_start += (action,)

    def at_stop(self, action: "Handler") -> None:
        self._at_stop += (action,)

    def pause(self) -> None:
        """Only its clock stops."""
        self._timer.pause()

    def resume(self) -> None:
        self._timer.resume()

    def start(self) -> None:
        """Starting it again gives it its whole time again."""
        require_room()
        play = self._rules.play
        if self.lasts == "ball" and self._rules.put_off(self.start):
            return
        if play.in_ball or self.lasts == "always" or (self.lasts == "game" and play.ball):
            if self._ms:
                self._timer.start(self._ms)
            self._set(True)

    def stop(self) -> None:
        if self.running:
            require_room()
        self._timer.stop()
        self._set(False)

    def _set(self, running: bool) -> None:
        if running != self.running:
            self.running = running
            self._rules.parts.screen.changed = True
            if self.blocks:
                self._rules.parts.bus.mark()  # the events that have already begun are not affected
            for action in self._at_start if running else self._at_stop:
                self._rules.run(action, self)
            if not running:
                self._rules.let_go(self)
            self._rules.parts.bus.post(self.name, "started" if running else "stopped")

    def light(self, name: str, effect: str = "on", colour: "str | int | None" = None) -> None:
        """Covers what lower modes show. Called in `setup` it holds for every run, and otherwise for this one."""
        self._rules.extra("layers").light(self, name, effect, colour)

    def sound(self, name: str) -> None:
        """Called in `setup` it plays at every start. Its music stops with the mode."""
        sound, parts = self._rules.sound_called(name), self._rules.parts
        if self._rules.in_setup:
            parts.bus.on(self.name, "started", lambda: parts.sounds.play(sound, self) if self.running else None)
        if self.running:
            parts.sounds.play(sound, self)

    def page(self, lines: "Callable[[], Sequence[str | None]]") -> None:
        """Up to four lines for the display. One that is None lets what is below show through."""
        self._rules.extra("layer_pages").page(self, lines)

    def slide(self, _name: str, ms: "int | None" = None, priority: int = 0, **values: "Any") -> None:
        """Called in `setup` it goes up at every start. `priority` is added to the mode's."""
        self._rules.extra("slides").show(self, _name, ms, priority, values)

    def segment_text(
        self, shows: str, text: "Any", ms: "int | None" = None, priority: int = 0, flash: bool = False
    ) -> None:
        """Called in `setup` it goes up at every start. `priority` is added to the mode's."""
        self._rules.extra("segment_texts").show(self, shows, text, ms, priority, flash)

    @property
    def shows(self) -> "Any":
        return self._rules.extra("show_players").of(self)

    def show(self, steps: "Any") -> "Any":
        """As `game.show`, but at the mode's priority. It plays only while the mode runs."""
        return self._rules.extra("layer_shows").show(self, self._rules.show(steps))
