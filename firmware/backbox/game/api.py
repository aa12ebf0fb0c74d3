"""What a builder's rules are given: `def setup(game: Rules)`. All of this is public; see docs/rules.md."""

from backbox.devices.bus import Timer
from backbox.devices.colours import COLOURS
from backbox.game.event_names import OF_A_MODE, OF_A_SWITCH, OF_AN_AWARD, OF_THE_GAME
from backbox.game.player import Player, whole
from backbox.loading import boot_only, load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from backbox.devices.ball_device import BallDevice
    from backbox.devices.balls import Balls
    from backbox.devices.bus import Handler
    from backbox.devices.names import Names
    from backbox.devices.parts import Parts
    from backbox.devices.shows import Show
    from backbox.game.play import Play
    from backbox.tables import Compiled, GameRow

_EFFECTS = ["off", "on", "blink", "flash", "chase", "rainbow"]  # in the order of their numbers in `lights`
_LONGEST_HOLD_MS = const(30_000)


def _index(name: str, names: "Names", what: str) -> int:
    try:
        return names.index(name)
    except (ValueError, TypeError):
        raise ValueError("there is no %s %r" % (what, name))  # noqa: B904


def _colour(colour: "str | int") -> int:
    if not isinstance(colour, str):
        return whole(colour) & 0xFFFFFF
    if colour not in COLOURS:
        raise ValueError("there is no colour %r" % colour)
    return COLOURS[colour]


def _require_function(handler: object) -> None:
    if not callable(handler):
        raise TypeError("%r is no handler: name the function, with no () after it" % (handler,))


class Mode:
    """Handlers that count only while it runs. It stops when its time is up or the ball ends."""

    def __init__(self, rules: "Rules", parts: "Parts", play: "Play", name: str, seconds: int) -> None:
        self._rules, self._parts, self._name, self._seconds = rules, parts, name, seconds
        self._play = play
        self.running = False
        self._timer = Timer(parts.bus, self.stop)
        parts.bus.on("game", "ball_ended", self.stop)

    def on(self, event: str, handler: "Handler") -> None:
        _require_function(handler)
        self._rules.on(event, lambda: handler() if self.running else None)

    def start(self) -> None:
        """Starting it again gives it its whole time again."""
        if self._play.in_ball:
            if self._seconds:
                self._timer.start(1000 * self._seconds)
            self._set(True)

    def stop(self) -> None:
        self._timer.stop()
        self._set(False)

    def _set(self, running: bool) -> None:
        if running != self.running:
            self.running = running
            self._parts.bus.post(self._name, "started" if running else "stopped")


class Rules:
    @boot_only
    def __init__(self, parts: "Parts", play: "Play", balls: "Balls", table: "Compiled", row: "GameRow") -> None:
        self._parts, self._play, self._balls = parts, play, balls
        self._file = row["rules"]
        self._knocker = row["knocker"]
        self._modes: list[str] = []
        self._awards = [award["name"] for award in table["awards"]]
        self._holds: dict[int, Timer] = {}
        parts.bus.on("game", "ball_ended", self._let_go)

    def _events_of(self, name: str) -> "tuple[str, ...]":
        """None at all for a name that is no device."""
        for device in self._parts.devices:
            if device.name == name:
                return device.EVENTS
        for names, events in (
            (("game",), OF_THE_GAME),
            (self._modes, OF_A_MODE),
            (self._awards, OF_AN_AWARD),
            (self._parts.switches.names, OF_A_SWITCH),  # last, since those are in flash
        ):
            if name in names:
                return events
        return ()

    def guarded(self, handler: "Handler") -> "Handler":
        """An exception becomes a fault that names its line, and play goes on with the rules' coils let go."""
        _require_function(handler)

        def call() -> None:
            try:
                handler()
            except Exception as error:
                self._let_go()
                self._balls.release_held()
                place, detail = load("backbox.game.blame").blame(error, self._file)
                self._parts.bus.fault("rule_error", place, 1, detail)

        return call

    def on(self, event: str, handler: "Handler") -> None:
        """The playfield's events come only while a ball is in play and not tilted."""
        device, _, what = event.partition(".")
        events = self._events_of(device)
        if what not in events:
            raise ValueError("there is no event %r" % event)
        call, parts = self.guarded(handler), self._parts
        in_play = lambda _=0: call() if parts.scoring else None  # noqa: E731
        if events is OF_A_SWITCH:
            parts.switches.on(parts.switches.names.index(device), what == "hit", in_play)
        else:
            parts.bus.on(device, what, call if events in (OF_THE_GAME, OF_A_MODE) else in_play)

    def mode(self, name: str, seconds: int = 0) -> Mode:
        if self._events_of(name) or name == "machine":
            raise ValueError("the name %r is taken" % name)
        self._modes.append(name)
        return Mode(self, self._parts, self._play, name, whole(seconds))

    def timer(self, handler: "Handler") -> Timer:
        """Make timers once, in `setup`. Each stops when the ball ends."""
        timer = Timer(self._parts.bus, self.guarded(handler))
        self._parts.bus.on("game", "ball_ended", timer.stop)
        return timer

    @property
    def player(self) -> "Player":
        return self._play.player

    @property
    def ball(self) -> int:
        return self._play.ball

    @property
    def balls_in_play(self) -> int:
        return self._balls.wanted

    def is_active(self, switch: str) -> bool:
        return bool(self._parts.switches.active[_index(switch, self._parts.switches.names, "switch")])

    def score(self, points: int) -> None:
        self._parts.score(whole(points))

    def bonus(self, points: int) -> None:
        self._play.player.bonus += whole(points)

    def extra_ball(self) -> None:
        self._play.extra_ball()
        self.knock()

    def multiball(self, balls: int, locks: "list[str] | tuple[str, ...] | None" = None) -> None:
        """Brings the balls in play up to `balls`, first from the `locks`, which by default are all."""
        if isinstance(locks, str):
            locks = [locks]
        self._play.multiball(whole(balls), None if locks is None else [self._holder(name) for name in locks])

    def save_ball(self, seconds: int) -> None:
        if self._play.in_ball:
            self._play.ball_save.start(whole(seconds))

    def lock(self, device: str) -> bool:
        """Keeps the ball that has just entered, and serves another. False if there is none to serve."""
        return self._balls.lock(self._holder(device))

    def locked(self, device: str) -> int:
        holder = self._holder(device)
        return holder.player_locks.count if holder.player_locks else holder.locked

    def hold_ball(self, device: str) -> bool:
        """Keeps the ball that has just entered, as the ball in play. False if there is none to keep."""
        holder = self._holder(device)
        is_there = self._parts.scoring and holder.count - holder.ejecting > holder.locked + holder.held
        holder.held += is_there
        return is_there

    def release_ball(self, device: str) -> None:
        holder = self._holder(device)
        holder.held = max(0, holder.held - 1)
        self._balls.pump()

    def _holder(self, name: str) -> "BallDevice":
        holders = self._balls.holders
        return holders[_index(name, [row.name for row in holders], "saucer or lock")]

    def message(self, text: str, ms: int = 2000) -> None:
        self._parts.screen.message(str(text), whole(ms))

    def light(self, name: str, effect: str = "on", colour: "str | int | None" = None) -> None:
        light = _index(name, self._parts.lights.names, "light")
        self._parts.lights.set(light, _index(effect, _EFFECTS, "effect"), None if colour is None else _colour(colour))

    def flash(self, name: str, ms: int = 1000) -> None:
        self._parts.lights.flash(_index(name, self._parts.lights.names, "light"), whole(ms))

    def show(self, steps: "list[tuple[int, dict[str, str | int]]]") -> "Show":
        """Each step is its milliseconds, and a colour for each light in it."""
        from backbox.devices.shows import Show

        parts = self._parts
        indexed = [
            (
                whole(ms),
                {_index(name, parts.lights.names, "light"): _colour(colour) for name, colour in step.items()},
            )
            for ms, step in steps
        ]
        show = Show(parts.bus, parts.lights, indexed)
        parts.bus.on("game", "ball_ended", show.stop)
        return show

    def pulse(self, coil: str, ms: "float | None" = None) -> None:
        self._parts.supply.pulse(_index(coil, self._parts.coils.names, "coil"), ms, None, True)

    def arm(self, device: str, on: bool = True) -> None:
        """Arms or disarms a device that its own switch sets off, such as a kickback."""
        self._parts.device(device).arm(bool(on))

    def device(self, name: str) -> "Any":
        """A diverter, magnet or other mechanism. docs/mechanisms.md has the members of each kind."""
        return self._parts.device(name)

    def knock(self) -> None:
        if self._knocker is not None:
            self._parts.supply.pulse(self._knocker)

    def hold(self, coil: str, ms: int) -> None:
        """Holds a coil at its `hold_duty` for `ms`, or lets go of it for 0. No hold outlasts the ball."""
        holds = self._parts.holds
        index = _index(coil, self._parts.coils.names, "coil")
        if not 0 <= whole(ms) <= _LONGEST_HOLD_MS:
            raise ValueError("a hold lasts 0 to %d ms, not %d" % (_LONGEST_HOLD_MS, ms))
        if index not in self._holds:
            self._holds[index] = Timer(self._parts.bus, lambda: holds.stop(index))
        timer = self._holds[index]
        if ms and self._play.in_ball:
            holds.start(index)
            timer.start(ms)
        elif timer.running:
            timer.stop()
            timer.action()

    def _let_go(self) -> None:
        for timer in self._holds.values():
            if timer.running:
                timer.stop()
                timer.action()
