"""`game.shows` and `mode.shows`, which play the machine file's shows by name. See docs/reference/lights.md.

A timer moves each show on, and show_library.py reads its next step.
"""

from backbox.core.bus import Timer
from backbox.core.lights import TOPMOST
from backbox.features.light_layer import CLEAR, LightLayer, colour_word
from backbox.features.show_library import Library
from backbox.reflex.header import SCANS_PER_MS
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from backbox.parts import Parts

MOMENTS = ("played", "looped", "completed", "stopped", "paused", "resumed", "advanced", "stepped_back")
_SHORTEST_STEP_MS = const(5)  # so that no speed can take all of the board's time
_WORDS_A_MS = const(64)  # a large step is given longer


def _filled(text: "Any", values: "dict[str, Any]") -> "Any":
    """A lone "{name}" gives the value itself, which may be a list or a number."""
    if not isinstance(text, str) or "{" not in text:
        return text
    name = text[1:-1]
    return values[name] if name in values else text.format(**values)


def _checked_speed(speed: float) -> int:
    """In thousandths."""
    if not 0.001 <= speed <= 1000:
        raise ValueError("a show's speed is 0.001 to 1000, not %r" % (speed,))
    return int(speed * 1000 + 0.5)


def library_of(parts: "Parts") -> Library:
    shows = parts.lights.shows
    return shows if isinstance(shows, Library) else Library(parts, NamedShow)


class Playing:
    """One play of a show."""

    # These are class attributes until they change, since every shot may be playing a show.
    step = 0  # from 1
    running = True
    _is_paused = False
    _owed = 0  # of a scan, from rounding the steps before
    _timer: "Timer | None" = None
    _inner: "ShowPlayer | None" = None  # of the shows that its steps play
    replaces: "Playing | None" = None  # it plays on while this one waits for its beat
    _posts: "Any" = None
    _then: "Callable[[], object] | None" = None

    def __init__(self, player: "ShowPlayer", asked: "tuple[Any, ...]", values: "dict[str, Any]") -> None:
        name, self._times, self._speed, priority, _ = asked
        library = player.library
        self._player, self.asked, self.values = player, asked, values
        self._head = library.head(name)
        self._layer = LightLayer(library.bus, library.lights, priority)

    def begin(self, step: int, paused: bool, sync_ms: int, posts: "Any", then: "Any") -> None:
        if posts:
            self._posts = posts
        if then:
            self._then = then
        first = step % self._head[1] + 1 if step < 0 else max(step, 1)
        if paused:
            self._is_paused = True
        if sync_ms:
            bus = self._player.library.bus
            self._timer = Timer(bus, lambda: self._guarded(first, "played"))
            self._timer.start(sync_ms - bus.now // SCANS_PER_MS % sync_ms)
        else:
            self._go(first, "played")

    def _guarded(self, step: int = 0, moment: str = "") -> None:
        """No handler is running, so a wrong parameter would otherwise stop the machine."""
        if step:
            self._timer = None
        try:
            self._go(step or self.step + 1, moment)
        except (ValueError, TypeError) as error:
            self._player.library.bus.fault("rule_error", "show " + self.asked[0], 1, str(error))

    def _stop_the_replaced(self) -> None:
        if self.replaces:
            old, self.replaces = self.replaces, None
            old.stop()

    def _go(self, step: int, moment: str) -> None:
        self._stop_the_replaced()
        if self._timer:
            self._timer.stop()
        looped = step > self._head[1]
        if looped and self._times == 1:
            self.stop()
            self._post(moment, "completed")
            return
        if looped:
            self._times, step = max(0, self._times - 1), 1
        self.step = (step - 1) % self._head[1] + 1
        try:
            self._play_step()
        except (ValueError, TypeError):
            self.stop()
            raise
        except MemoryError:  # a show of hundreds of lights needs one large block. The game goes on without it.
            self._player.library.bus.fault("out_of_memory", "show " + self.asked[0], 1, "a step")
        self._post(moment, "looped" if looped else "")

    def _play_step(self) -> None:
        library = self._player.library
        library.bus.show_life()
        ms, changes, count, cues = library.step(self._head, self.step)
        if count:
            self._layer.apply(changes, count)
        if ms and not (self._is_paused or self.asked[4]):
            scans, self._owed = divmod(ms * SCANS_PER_MS * 1000 + self._owed, self._speed)
            self._timer = self._timer or Timer(library.bus, self._guarded)
            self._timer.start(max(_SHORTEST_STEP_MS + count // _WORDS_A_MS + 2 * len(cues), scans / SCANS_PER_MS))
        if cues:
            values = dict(self._head[2])
            values.update(self.values)
            for cue in cues:
                name = _filled(cue[1], values)
                if name and self.running:
                    self._cue(cue[0], name, cue, values)

    def _cue(self, kind: str, name: "Any", cue: "list[Any]", values: "dict[str, Any]") -> None:
        player = self._player
        parts = player.library.parts
        if kind == "light":
            colour = colour_word(_filled(cue[2], values))
            self._layer.set(player.library.lights_called(name), colour, _filled(cue[3], values))
        elif kind == "post":
            parts.game.rules.post(name)
        elif kind == "flash":
            player.flash(name, cue[2])
        elif kind == "show":
            self._inner = self._inner or ShowPlayer(parts, self._layer.priority, player.owner)
            given = {key: _filled(value, values) for key, value in cue[4].items()}
            self._inner.play(name, cue[2], cue[3], cue[5], sync_ms=cue[6], **given)
        elif kind == "stop":
            if self._inner:
                self._inner.stop(name)
        elif parts.lights.bare:  # the service menu is open
            return
        elif kind == "sound":
            parts.game.rules.sound(name)
        elif name not in parts.coils.names:
            raise ValueError("there is no coil %r" % (name,))
        elif not (parts.door_is_open() or parts.reflex.is_shut_down()):
            parts.supply.pulse(parts.coils.names.index(name))

    def _post(self, *moments: str) -> None:
        for moment in moments if self._posts else ():
            events = self._posts.get(moment, ())
            for event in (events,) if isinstance(events, str) else events:
                self._player.library.parts.game.rules.post(event)

    def stop(self) -> None:
        if self.running:
            self.running = False
            self._stop_the_replaced()
            if self._timer:
                self._timer.stop()
            if self._inner:
                self._inner.stop_all()
            self._layer.remove()
            self._player.forget(self)
            if self._then:
                self._player.library.parts.game.rules.run(self._then, self._player.owner or self._then)
            self._post("stopped")

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
        if self.running:
            self._post("paused")

    def resume(self) -> None:
        """Goes on from the next step."""
        self._move(1, "resumed")

    def advance(self) -> None:
        self._move(1, "advanced")

    def step_back(self) -> None:
        self._move(-1, "stepped_back")

    def _move(self, steps: int, moment: str) -> None:
        if self.running:
            if self._is_paused:
                self._is_paused = False
            self._go(self.step + steps, moment)

    def set_speed(self, speed: float) -> None:
        """From the next step on."""
        self._speed = _checked_speed(speed)


class ShowPlayer:
    """The shows and lights of one mode, or of the game when `owner` is None. A mode's go when it stops."""

    light_order = -1  # of its lights among those of the same priority, where shows are 0. From -127 to 127.

    def __init__(self, parts: "Parts", priority: float, owner: "Any" = None) -> None:
        self.library, self._priority, self.owner = library_of(parts), priority, owner
        self._playing: dict[object, Playing] = {}
        self._layers: dict[tuple[object, int], LightLayer] = {}

    def _is_live(self) -> bool:
        if self.owner and not self.owner.running and self.library.parts.game.rules.in_setup:
            raise ValueError("a mode's shows play only while it runs: do this in a handler")
        return not self.owner or bool(self.owner.running)

    def play(
        self,
        name: str,
        times: int = 1,
        speed: float = 1,
        priority: int = 0,
        key: object = None,
        step: int = 1,
        manual: bool = False,
        paused: bool = False,
        sync_ms: int = 0,
        posts: "dict[str, str | Sequence[str]] | None" = None,
        then: "Callable[[], object] | None" = None,
        **values: "Any",
    ) -> Playing:
        """Replaces the show with the same `key`, which by default is its name. 0 times is for ever."""
        key = name if key is None else key
        for moment in posts or ():
            if moment not in MOMENTS:
                raise ValueError("a show has no moment %r" % (moment,))
        asked = name, max(0, times), _checked_speed(speed), self._priority + priority, manual
        new, old = Playing(self, asked, values), self._playing.get(key)
        if not self._is_live():
            new.running = False
            return new
        if old:
            is_watched = then or (posts and ("played" in posts or "stopped" in posts))
            if old.asked == asked and old.values == values and old.step and not is_watched:
                if step == old.step + 1:
                    old.advance()
                if step == old.step:
                    return old
            if sync_ms and old.step:
                new.replaces = old
            else:
                if sync_ms:  # the old one was waiting too
                    new.replaces, old.replaces = old.replaces, None
                old.stop()
        self._playing[key] = new
        new.begin(step, paused, sync_ms, posts, then)
        return new

    def forget(self, show: Playing) -> None:
        for key, each in self._playing.items():
            if each is show:
                del self._playing[key]
                return

    def playing(self, key: object) -> "Playing | None":
        return self._playing.get(key)

    def _tell(self, key: object, what: str, *given: object) -> None:
        if key in self._playing:
            getattr(self._playing[key], what)(*given)

    def stop(self, key: object) -> None:
        self._tell(key, "stop")

    def pause(self, key: object) -> None:
        self._tell(key, "pause")

    def resume(self, key: object) -> None:
        self._tell(key, "resume")

    def advance(self, key: object) -> None:
        self._tell(key, "advance")

    def step_back(self, key: object) -> None:
        self._tell(key, "step_back")

    def set_speed(self, key: object, speed: float) -> None:
        self._tell(key, "set_speed", speed)

    def stop_all(self) -> None:
        """Its shows, and its lights."""
        for show in list(self._playing.values()):
            show.stop()
        for layer in self._layers.values():
            layer.remove()
        self._layers = {}

    def light(
        self, name: "Any", colour: "str | int" = "on", fade_ms: int = 0, priority: int = 0, key: object = None
    ) -> None:
        """A light has one colour for each `key`, which a lower priority cannot change. "clear" takes it away."""
        library = self.library
        lights, word = library.lights_called(name), colour_word(colour)
        if not self._is_live():
            return
        for (its_key, its_priority), layer in self._layers.items():
            if its_key == key and (its_priority != priority or word == CLEAR):
                lit = layer.lit()
                if word == CLEAR or its_priority < priority:
                    layer.set([light for light in lights if light in lit], CLEAR, 0)
                else:
                    lights = [light for light in lights if light not in lit]
        if word != CLEAR:
            if (key, priority) not in self._layers:
                height = self._priority + priority + self.light_order / 256
                self._layers[key, priority] = LightLayer(library.bus, library.lights, height)
            self._layers[key, priority].set(lights, word, fade_ms)

    def flash(self, name: "Any", ms: int = 100, colour: "str | int" = "on") -> None:
        """Lights it once, for `ms`, at the priority 0."""
        library = self.library
        layer = LightLayer(library.bus, library.lights, 0)
        layer.set(library.lights_called(name), colour_word(colour), 0)
        Timer(library.bus, layer.remove).start(ms)


class NamedShow:
    """What `game.show` gives for a show that only a `ShowPlayer` can play."""

    place = 0
    priority = TOPMOST
    outlasts_ball = False

    def __init__(self, parts: "Parts", name: str) -> None:
        self._player, self._name = ShowPlayer(parts, 0), name
        self._player.library.head(name)
        parts.bus.on("game", "ball_ended", lambda: None if self.outlasts_ball else self.stop())

    def play(self, times: int = 1) -> None:
        self.stop()
        self._player.play(self._name, times, 1, self.priority)

    def stop(self) -> None:
        self._player.stop(self._name)
