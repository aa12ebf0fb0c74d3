"""What a builder's rules are given: `def setup(game: Rules)`. All of this is public; see docs/reference/rules.md."""

from backbox.core.call_depth import require_room
from backbox.core.colours import COLOURS
from backbox.core.play_timer import PlayTimer
from backbox.game.event_names import OF_A_MODE, OF_A_SWITCH, OF_THE_GAME
from backbox.game.flow import MENU, SCORE, STARTING
from backbox.game.modes import Mode
from backbox.game.player import Player, whole
from backbox.loading import boot_only, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Iterable
    from typing import Any, Protocol

    from backbox.balls.ball_device import BallDevice
    from backbox.balls.balls import Balls
    from backbox.core.bus import Handler
    from backbox.core.names import Names
    from backbox.core.shows import Show
    from backbox.game.play import Play
    from backbox.game.rule_settings import Setting
    from backbox.game.saved import Saved
    from backbox.game.settings import Settings
    from backbox.game.till import Till
    from backbox.parts import Parts
    from backbox.tables import GameRow

    class Cabinet(Protocol):
        """As much of `Game` as the rules need."""

        play: Play
        saved: Saved
        settings: Settings
        till: Till

        def state(self) -> int: ...


_EFFECTS = ["off", "on", "blink", "flash", "chase", "rainbow"]  # in the order of their numbers in `lights`


def _index(name: str, names: "Names", what: str) -> int:
    try:
        return names.index(name)
    except (ValueError, TypeError):
        raise ValueError("there is no %s %r" % (what, name))  # noqa: B904


def _colour(colour: "str | int") -> int:
    if not isinstance(colour, str):
        return whole(colour) & 0xFFFFFF
    if len(colour) == 7 and colour.rstrip("0123456789abcdefABCDEF") == "#":
        return int(colour[1:], 16)
    if colour not in COLOURS:
        raise ValueError("there is no colour %r" % colour)
    return COLOURS[colour]


def _require_function(handler: object) -> None:
    if not callable(handler):
        raise TypeError("%r is no handler: name the function, with no () after it" % (handler,))


class Rules:
    """The members that docs/reference/rules.md does not list are for modes, layers and sequences."""

    logic: "Any" = None  # the blocks of `backbox.logic`, by name
    any_time: "tuple[tuple[str, ...], ...]" = (OF_THE_GAME, OF_A_MODE)  # events that need no ball in play

    @boot_only
    def __init__(self, parts: "Parts", balls: "Balls", game: "Cabinet", row: "GameRow") -> None:
        self.parts, self.play, self._balls, self._game = parts, game.play, balls, game
        self._file = row["rules"]
        self._knocker = row["knocker"]
        self.modes: list[Mode] = []
        self._extras: dict[str, Any] = {}
        self.priorities: Any = None  # which puts itself here once it is loaded
        self.has_blockers = False  # whether any mode has `blocks`
        self.sequence: Any = None  # the handler that is running, if it is `async def`
        self.in_setup = True
        self.run = self.run  # type: ignore[method-assign]  # on a board, looking a method up is slow
        self.vars: dict[str, Any] = {}  # the machine's, for as long as the power is on

    def extra(self, name: str) -> "Any":
        """A part of the API that is loaded when it is first used."""
        if name not in self._extras:
            self._extras[name] = load("backbox.game." + name).build(self)
        return self._extras[name]

    def let_go(self, owner: object) -> None:
        for name in sorted(self._extras):
            self._extras[name].let_go(owner)
        for device in self.parts.devices:
            device.let_go(owner)

    def _events_of(self, name: str) -> "tuple[str, ...]":
        """None at all for a name that is no device."""
        for device in self.parts.devices:
            if device.name == name:
                return device.EVENTS
        for names, events in (
            (("game",), OF_THE_GAME),
            ([mode.name for mode in self.modes], OF_A_MODE),
            (self.parts.switches.names, OF_A_SWITCH),  # last, since those are in flash
        ):
            if name in names:
                return events
        return ()

    def run(self, handler: "Handler", owner: object, priority: int = 0) -> None:
        """An exception becomes a fault that names its line. It stops the handler's own mode, and no other."""
        bus = self.parts.bus
        outer, outer_priority = bus.owner, bus.priority
        bus.owner, bus.priority = owner, priority
        try:
            result = handler()
            if result is not None and hasattr(result, "send"):
                self.extra("sequences").start(result, owner)
        except (Exception, SystemExit) as error:
            self._failed(error, owner)
        bus.owner, bus.priority = outer, outer_priority

    def _failed(self, error: BaseException, owner: object) -> None:
        self.let_go(owner)
        self._balls.release_held()
        try:
            place, detail = load("backbox.game.error_location").place_of(error, self._file)
        except MemoryError:
            place, detail = self._file + ":?", type(error).__name__
        self.parts.bus.fault("rule_error", place, 1, detail)
        if isinstance(owner, Mode):
            owner.stop()

    def listen(self, event: str, handler: "Handler", mode: "Mode | None", priority: int = 0) -> None:
        device, _, what = event.partition(".")
        events = self._events_of(device)
        is_own = device == "rules" and what != "" and what not in events
        if what and not events and device in ("player", "vars"):
            is_own = self.extra("variables").watch(device, what)
        if not (is_own or what in events):
            raise ValueError("there is no event %r" % event)
        _require_function(handler)
        always = is_own or events in self.any_time
        if whole(priority):
            self.extra("priorities")

        def hear(
            _: int = 0,
            rules: "Rules" = self,
            handler: "Handler" = handler,
            mode: "Any" = mode,
            always: bool = always,
            priority: int = priority,
        ) -> None:
            """Defaults take a third of a closure's heap."""
            if mode is None:
                if always or rules.parts.scoring:
                    rules.run(handler, handler, priority)
            elif mode.running and (
                always or rules.parts.scoring or (mode.lasts == "always" and rules._game.state() != MENU)
            ):
                rules.run(handler, mode, priority)

        order = self.priorities.order(hear, priority) if self.priorities else tuple
        if events is OF_A_SWITCH and not is_own:
            self.parts.switches.on(self.parts.switches.names.index(device), what == "hit", hear, order)
        else:
            self.parts.bus.on(device, what, hear, order)

    def on(self, event: str, handler: "Handler", priority: int = 0) -> None:
        """The playfield's events come only while a ball is in play and not tilted."""
        self.listen(event, handler, None, priority)

    def post(self, _name: str = "", **values: "Any") -> None:
        """An event of the rules' own, which is heard as `rules.NAME`. One of its values may be called `name` too."""
        self.announce(_name or values.pop("name"), values)

    def announce(self, event: str, values: "dict[str, Any]", device: str = "rules") -> None:
        if self.has_blockers:
            self.parts.bus.mark()  # it begins after this event's last handler, whichever of them posts it
        self.parts.bus.post(device, event, values)

    @property
    def event(self) -> "dict[str, Any]":
        """The values of the event that is being heard."""
        posted = self.parts.bus.hearing
        return (posted and posted[3]) or {}

    def hear_newest_first(self) -> None:
        """From now on, the events that a handler posts are heard before those that were already waiting."""
        self.extra("priorities").hear_newest_first()

    def when_quiet(self, action: "Handler") -> None:
        """Calls `action` once every waiting event has been heard. The last to be given is called first."""
        self.extra("priorities").when_quiet(action)

    def block(self, what: str = "score") -> None:
        """For the handlers of this one event that have a lower priority."""
        self.extra("priorities").block(what)

    def is_blocked(self, what: str = "score") -> bool:
        return bool(self.priorities and self.priorities.is_blocked(what))

    def player_vars(self, **defaults: "Any") -> None:
        """What each player's `vars` begin with. A change to one is the event `player.NAME`."""
        self.extra("variables").declare_for_players(defaults)

    def machine_vars(self, **defaults: "Any") -> None:
        """What `vars` begins with. A change to one is the event `vars.NAME`."""
        self.extra("variables").declare_for_machine(defaults)

    def mode(self, name: str, seconds: int = 0, priority: int = 0, lasts: str = "ball", blocks: bool = False) -> Mode:
        if self._events_of(name) or name == "machine":
            raise ValueError("the name %r is taken" % name)
        self.has_blockers |= bool(blocks)
        if priority or blocks:
            self.extra("priorities")
        self.modes.append(Mode(self, name, 1000 * whole(seconds), whole(priority), lasts, blocks))
        return self.modes[-1]

    def timer(self, handler: "Handler") -> PlayTimer:
        """Make timers once, in `setup`. Each stops when the ball ends."""
        _require_function(handler)
        timer = PlayTimer(self.parts.bus, lambda: self.run(handler, handler))
        self.parts.bus.on("game", "ball_ended", timer.stop)
        return timer

    def wait(self, ms: int) -> "Awaitable[bool]":
        return self.extra("sequences").wait(ms)  # type: ignore[no-any-return]

    def wait_for(self, event: str, ms: "int | None" = None) -> "Awaitable[bool]":
        """Awaiting it gives True, or False if `ms` passed first."""
        self.extra("priorities")
        return self.extra("sequences").wait(ms, event)  # type: ignore[no-any-return]

    def hold_up(self, most_ms: int) -> None:
        """The next start or end of a ball or a game waits until this handler has finished."""
        if not self.sequence:
            raise RuntimeError("only an `async def` can hold the game up")
        self.sequence.hold_up(most_ms)

    @property
    def player(self) -> "Player":
        player: Player = self.sequence.player if self.sequence and self.sequence.in_game else self.play.player
        return player

    @property
    def players(self) -> "list[Player]":
        return list(self.play.players)

    @property
    def credits(self) -> int:
        return int(self._game.saved.data.get("credits", 0))

    @property
    def high_scores(self) -> "list[tuple[str, int]]":
        """Initials and score, best first."""
        return list(map(tuple, self._game.saved.data["high_scores"]))

    @property
    def ball(self) -> int:
        return self.play.ball

    @property
    def tournament(self) -> bool:
        return bool(self._game.settings["tournament"])

    @property
    def match(self) -> "int | None":
        return self.play.match

    @property
    def balls_in_play(self) -> int:
        return int(self._balls.wanted)

    def is_active(self, switch: str) -> bool:
        return bool(self.parts.switches.active[_index(switch, self.parts.switches.names, "switch")])

    def score(self, points: int) -> None:
        points = whole(points) * (not (self.priorities and self.is_blocked()))
        if self.sequence and self.sequence.in_game:
            player, pays = self.sequence.player, self.sequence.pays and self.play.ball
        else:
            player = self.play.player
            pays = self.parts.scoring or (SCORE[self.play.state] == "x" and not self.play.in_ball)
        if pays:
            player.points += points
            self.parts.screen.changed = True

    def bonus(self, points: int) -> None:
        """Once the ball's bonus has been counted, it is scored."""
        player, play = self.player, self.play
        if player is play.player and (play.in_ball or play.owes_bonus):
            player.add_bonus(whole(points) * (not (self.priorities and self.is_blocked("bonus"))))
        else:
            self.score(whole(points) * player.multiplier)

    def put_off(self, award: "Handler") -> bool:
        """If the sequence that is running has outlasted its ball, keeps `award` for its player's next, and says so."""
        sequence = self.sequence
        if not (sequence and sequence.in_ball) or (self.play.in_ball and sequence.player is self.play.player):
            return False
        if sequence.pays:
            sequence.player.owed += (lambda: self.run(award, award),)
        return True

    def credit(self) -> None:
        require_room()
        self._game.till.add_credit()

    def audit(self, name: str) -> None:
        self._game.saved.require_room_for(str(name))
        self._game.saved.count(str(name))

    def setting(self, name: str, default: int, least: int, most: int) -> "Setting":
        from backbox.game.rule_settings import Setting

        return Setting(self._game.settings, name, default, least, most)

    def random(self, below: int) -> int:
        """From 0 to `below` - 1. The seed is saved data, which a recording keeps.

        In a tournament each player has the same seeds, in every game. Draws of different sizes use different ones, so
        that one award's draws do not shift another's, and so do those before the first ball.
        """
        data, key, first = self._game.saved.data, "seed", 12345
        if self.play.ball and self._game.settings["tournament"]:
            first = 7919 * (1 + whole(below) % 16 + 16 * (self.play.state == STARTING))
            data, key = self.player.lit, ".%d" % first  # no device can have this name
        data[key] = seed = (data.get(key, first) * 1103515245 + 12345) & 0x3FFFFFFF
        return int((seed >> 6) * whole(below) >> 24)

    def enable(self, device: str, on: bool = True) -> None:
        """Turns a flipper, a kicker or a flipper relay off or on again, for this ball."""
        require_room()
        for each in self.parts.devices:
            if each.name == device and each.enable(bool(on)):
                return
        self.parts.enable(_index(device, self.parts.reflex_names, "flipper or kicker"), bool(on))

    def extra_ball(self) -> None:
        if self.play.may_have_extra_ball(self.player) and not (self.sequence and self.sequence.is_void):
            self.knock()  # first, since it makes sure of room on the stack
            self.play.extra_ball(self.player)

    def tilt(self) -> None:
        if self._is_its_turn():
            self.play.tilt()

    def end_ball(self) -> None:
        if self._is_its_turn():
            self.play.end_ball()

    def _is_its_turn(self) -> bool:
        """A sequence that has outlasted its ball must not end another."""
        require_room()
        return not (self.sequence and self.sequence.in_ball and self.sequence.turn != self.play.turn)

    def end_game(self) -> None:
        require_room()
        self.play.end_game()

    def empty_lock(self, device: str) -> None:
        """Lets its locked balls go, and forgets the player's count."""
        require_room()
        self._balls.release_locks([self._holder(device)])
        self._balls.pump()

    def multiball(self, balls: int, locks: "list[str] | tuple[str, ...] | None" = None, save_s: int = 10) -> None:
        """Brings the balls in play up to `balls`, first from the `locks`, which by default are all."""
        require_room()
        if isinstance(locks, str):
            locks = [locks]
        asked = whole(balls), None if locks is None else [self._holder(name) for name in locks], whole(save_s)
        if not self.put_off(lambda: self.play.multiball(*asked)):
            self.play.multiball(*asked)

    def save_ball(self, seconds: int) -> None:
        if not self.put_off(lambda: self.save_ball(seconds)) and self.play.in_ball:
            self.play.ball_save.start(whole(seconds))

    def lock(self, device: str) -> bool:
        """Keeps the ball that has just entered, and serves another. False if there is none to serve."""
        require_room()
        return self._balls.lock(self._holder(device))

    def locked(self, device: str) -> int:
        holder = self._holder(device)
        return holder.player_locks.count if holder.player_locks else holder.locked

    def hold_ball(self, device: str) -> bool:
        """Keeps the ball that has just entered, as the ball in play. False if there is none to keep."""
        holder = self._holder(device)
        is_there = self.parts.scoring and holder.count - holder.ejecting > holder.locked + holder.held
        holder.held += is_there
        return is_there

    def release_ball(self, device: str) -> None:
        require_room()
        holder = self._holder(device)
        holder.held = max(0, holder.held - 1)
        self._balls.pump()

    def _holder(self, name: str) -> "BallDevice":
        holders = self._balls.holders
        return holders[_index(name, [row.name for row in holders], "saucer or lock")]

    def message(self, text: str, ms: int = 2000) -> None:
        self.parts.screen.message(text if isinstance(text, str) else str(text), whole(ms))

    def slide(self, _name: str, ms: "int | None" = 2000, priority: int = 0, **values: "Any") -> None:
        """With `ms` of None it stays, and 0 takes it down. A value that is a function is live."""
        self.extra("slides").show(None, _name, ms, priority, values)

    def segment_text(
        self, shows: str, text: "Any", ms: "int | None" = 2000, priority: int = 0, flash: bool = False
    ) -> None:
        """On the segment display that `shows` this. With `ms` of None it stays, and 0 takes it away."""
        self.extra("segment_texts").show(None, shows, text, ms, priority, flash)

    def light(self, name: str, effect: str = "on", colour: "str | int | None" = None) -> None:
        self.parts.lights.set(*self.lit_as(name, effect, colour))

    def lit_as(self, name: str, effect: str, colour: "str | int | None") -> "tuple[int, int, int | None]":
        light = _index(name, self.parts.lights.names, "light")
        return light, _index(effect, _EFFECTS, "effect"), None if colour is None else _colour(colour)

    def flash(self, name: str, ms: int = 1000) -> None:
        self.parts.lights.flash(_index(name, self.parts.lights.names, "light"), whole(ms))

    def show(self, steps: "str | Iterable[tuple[Any, ...]]") -> "Show":
        """A name in [shows], or steps: each is (ms, {light: colour}), or (ms, {light: colour}, fade_ms)."""
        from backbox.core.shows import Show, Shows

        lights = self.parts.lights
        shows: Shows = lights.shows or Shows(self.parts.bus, lights)
        steps = steps if isinstance(steps, str) else list(steps)
        return shows.find(steps) or Show(shows, load("backbox.game.show_steps").from_rules(lights, steps, _colour))

    @property
    def shows(self) -> "Any":
        return self.extra("show_players").of(None)

    def sound_called(self, name: str) -> int:
        return self.parts.sounds.find(name) if self.parts.sounds else _index(name, [], "sound")

    def sound(self, name: str) -> None:
        sound = self.sound_called(name)
        self.parts.sounds.play(sound)

    def stop_sound(self, name: str) -> None:
        sound = self.sound_called(name)
        self.parts.sounds.stop(sound)

    def pulse(self, coil: str, ms: "float | None" = None) -> None:
        require_room()
        self.parts.supply.pulse(_index(coil, self.parts.coils.names, "coil"), ms, None, True)

    def arm(self, device: str, on: bool = True) -> None:
        """Arms or disarms a device that its own switch sets off, such as a kickback."""
        require_room()
        self.parts.device(device).arm(bool(on))

    def device(self, name: str) -> "Any":
        """A diverter, magnet or other mechanism. docs/reference/mechanisms.md has the members of each kind."""
        return self.parts.device(name)

    def knock(self) -> None:
        require_room()
        if self._knocker is not None:
            self.parts.supply.pulse(self._knocker)

    def hold(self, coil: str, ms: int) -> None:
        """Holds a coil at its `hold_duty` for `ms`, or lets go of it for 0. No hold outlasts the ball."""
        require_room()
        self.extra("rule_holds").hold(_index(coil, self.parts.coils.names, "coil"), ms)
