"""The cabinet: coins and the start button, and whether it is attracting, playing or being serviced."""

import json

from backbox.game.api import Rules
from backbox.game.attract import Attract
from backbox.game.awards import install_awards
from backbox.game.initials import Initials
from backbox.game.play import Play
from backbox.game.saved import Saved
from backbox.game.saver import Saver
from backbox.game.service_menu import SETTINGS, ServiceMenu
from backbox.game.switch_watch import SwitchWatch
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from backbox.devices.balls import Balls
    from backbox.game.machine import Machine
    from backbox.tables import Compiled

_MOST_CREDITS = const(99)
_AUDITED = ("started", "player_added", "ball_started", "ball_saved", "extra_ball", "multiball_started", "tilt", "slam")


class Game:
    def __init__(self, machine: "Machine", balls: "Balls", table: "Compiled", saved: "Saved") -> None:
        self._machine = machine
        self._balls = balls
        self.saved = saved
        self.settings = settings = dict(table["game"])
        self._defaults = {name: settings[name] for name, _, _ in SETTINGS}
        self._apply_settings()
        SwitchWatch(machine, saved, settings["calm_switches"])
        self.play = Play(machine, balls, settings)
        self.menu: Initials | ServiceMenu | None = None  # whoever has the buttons
        self.saver = Saver(machine, saved, self._is_calm)
        self.rules = Rules(machine, self.play, balls, table)
        self._attract = Attract(machine, table["name"])
        self._last_scores: list[int] = []
        self._searched_for = 0
        self._cut_short = False
        for switch in settings["coin_switches"]:
            machine.on_hit(switch, self._coin)
        machine.on_hit(settings["start_button"], self._start_button)
        machine.on_hit(settings["left_button"], self._move, -1)
        machine.on_hit(settings["right_button"], self._move, 1)
        machine.on_hit(settings["slam_switch"], self._slam)
        machine.on_hit(settings["service_button"], self._service)
        for event in _AUDITED:
            self._audit(event)
        machine.bus.on("game", "ended", self._ended)
        install_awards(table["awards"], self.rules, self.play, machine, self.add_credit)

    def _apply_settings(self) -> None:
        for name, least, greatest in SETTINGS:
            self.settings[name] = min(greatest, max(least, self.saved.data["settings"].get(name, self._defaults[name])))

    def backup(self) -> str:
        self.saver.add_up_hits()
        return json.dumps(self.saved.data)

    def restore(self, text: str) -> None:
        data = Saved().data
        data.update(json.loads(text))
        data["serial"] = self.saved.data["serial"]
        self.saver.add_up_hits()  # so that those so far go with the old data
        self.saved.data = data
        self._apply_settings()
        self.saver.soon()
        if not self.menu:
            self.attract()

    def _audit(self, event: str) -> None:
        self._machine.bus.on("game", event, lambda: self.saved.count(event))

    def start(self, load_rules: "Callable[[], Callable[[Rules], object]] | None") -> None:
        if self.saved.problem:
            self._machine.bus.fault("saved_data", "machine", 1, self.saved.problem)
        if load_rules:
            self.rules.guarded(lambda: load_rules()(self.rules))()
        self.attract()

    def attract(self) -> None:
        self.menu = self._machine.switches.listener = None
        credits, free = self.saved.data["credits"], self.settings["free_play"]
        prompt = "PRESS START" if free or credits else "INSERT COIN"
        credit = "FREE PLAY" if free else "CREDITS %d" % credits
        self._attract.start(prompt, credit, self._last_scores, self.saved.data["high_scores"])

    def change_setting(self, name: str, value: int) -> None:
        self.settings[name] = self.saved.data["settings"][name] = value
        self.saver.soon()

    def add_credit(self) -> None:
        self.saved.data["credits"] = min(_MOST_CREDITS, self.saved.data["credits"] + 1)
        self.saver.soon()
        if self.play.ball or self.menu:
            self._machine.screen.message("CREDITS %d" % self.saved.data["credits"])
        else:
            self.attract()

    def is_at_rest(self) -> bool:
        return not (self.play.ball or self.menu or self._searched_for)

    def _is_calm(self) -> bool:
        busy = self.play.ball or self._balls.search.searching
        return not (busy or any(device.flight.running for device in self._balls.devices))

    def _coin(self, _: int) -> None:
        data = self.saved.data
        self.saved.count("coins")
        self.saver.soon()
        data["coins"] += 1
        if data["coins"] >= self.settings["coins_per_credit"]:
            data["coins"] = 0
            self.add_credit()
        self._machine.bus.post("game", "coin")

    def _pay(self) -> bool:
        if self.settings["free_play"]:
            return True
        if not self.saved.data["credits"]:
            self._machine.screen.message("INSERT COIN")
            return False
        self.saved.data["credits"] -= 1
        return True

    def _start_button(self, _: int) -> None:
        play = self.play
        if self.menu:
            self.menu.select()
            self._machine.screen.changed = True
        elif play.ball:
            if play.ball == 1 and len(play.players) < self.settings["max_players"] and self._pay():
                play.add_player()
        elif self._machine.door_is_open() and self.settings["left_button"] is not None:
            self._service(0)
        elif not self._machine.reflex.is_shut_down() and self._balls_are_ready() and self._pay():
            self._attract.stop()
            self._machine.screen.clear_message()
            play.begin()

    def _balls_are_ready(self) -> bool:
        """The first press with a ball missing searches for it. The next one plays without it."""
        balls = self._balls
        balls.recount()
        missing = balls.installed - balls.known
        searched, self._searched_for = self._searched_for, missing
        if missing > searched or not balls.usable:
            self._machine.bus.fault("ball_missing", "machine")
            balls.search.search_once()
            return False
        return not balls.search.searching

    def _move(self, step: int) -> None:
        if self.menu:
            self.menu.move(step)
            self._machine.screen.changed = True

    def _ended(self) -> None:
        self._last_scores = self.play.scores()
        self.saver.soon()
        if not self._cut_short:
            self.menu = initials = Initials(
                self._machine, self.saved.data["high_scores"], self._last_scores, self._signed
            )
            initials.next_player()

    def _signed(self) -> None:
        self.saver.soon()
        self.attract()

    def _abort(self) -> None:
        """Ends a game with no high scores."""
        self._cut_short = True
        self.play.end()
        self._cut_short = False

    def abandon(self) -> None:
        """Ends the game with no high scores, or else enters those that are being signed."""
        self._abort()
        if isinstance(self.menu, Initials):
            self.menu.finish()
        elif not self.menu:
            self.attract()

    def wind_up(self) -> None:
        """Ends the game after a shutdown, and saves whatever has changed."""
        if self.play.ball:
            self.saver.soon()  # first, since ending the game may fail as the main loop did
        try:
            self.abandon()
        finally:
            self.saver.flush()

    def _slam(self, _: int) -> None:
        if self.play.ball:
            self._machine.scoring = False
            self._machine.bus.post("game", "slam")
            self._abort()
            self.attract()
            self._machine.screen.message("SLAM TILT", 5000)

    def _service(self, _: int) -> None:
        if isinstance(self.menu, ServiceMenu):
            self.attract()
        elif not self.menu:
            self._abort()
            self._attract.stop()
            self._machine.screen.clear_message()
            self.menu = ServiceMenu(self._machine, self)
