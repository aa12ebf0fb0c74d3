"""The cabinet: coins and the start button, and whether it is attracting, playing or being serviced."""

from backbox.game.api import Rules
from backbox.game.attract import Attract
from backbox.game.audits import Audits
from backbox.game.free_games import FreeGames
from backbox.game.play import Play
from backbox.game.settings import Settings
from backbox.game.switch_records import SwitchRecords
from backbox.game.switch_watch import SwitchWatch
from backbox.game.till import Till
from backbox.loading import boot_only, load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.devices.balls import Balls
    from backbox.devices.parts import Parts
    from backbox.game.initials import Initials
    from backbox.game.saver import Saver
    from backbox.game.service_menu import ServiceMenu
    from backbox.tables import Compiled, GameRow

_PLACES = const(4)


class Game:
    @boot_only
    def __init__(self, parts: "Parts", balls: "Balls", table: "Compiled", row: "GameRow", saver: "Saver") -> None:
        self._parts = parts
        self._balls = balls
        self.saver = saver
        self.saved = saved = saver.saved
        self.settings = Settings(row, saved)
        self._most_players, self._asks_initials = row["max_players"], row["initials"]
        self._buttons = row["start_button"], row["left_button"], row["right_button"], row["service_button"]
        self.records = saver.records = SwitchRecords(parts.switches)
        self.records.take(saved.data)
        SwitchWatch(parts, self.records.usage, row["calm_switches"])
        self.play = Play(parts, balls, row, self.settings)
        self.menu: Initials | ServiceMenu | None = None  # whoever has the buttons
        self.rules = Rules(parts, balls, self, table, row)
        self._attract = Attract(parts, table["name"])
        self._searched_for = 0
        self._in_service = False
        till = load("backbox.game.pricing").PricedTill if row["pricing"] else Till
        self.till: Till = till(parts, saver, self.settings, row, self._show_credits)
        for switch, handler in (
            (row["start_button"], self._start_button),
            (row["left_button"], self._move),
            (row["right_button"], self._move),
            (row["slam_switch"], self._slam),
            (row["service_button"], self._service),
        ):
            parts.switches.on(switch, True, handler)
        self.audits = Audits(parts, saver, self.play, row)
        parts.bus.on("game", "ended", self._ended)
        for event in ("ball_ended", "ending"):
            parts.bus.on("game", event, self._note_final_scores)
        parts.bus.on("machine", "fault_cleared", lambda: None if self.play.ball or self.menu else self.attract())
        if table["awards"]:
            load("backbox.game.awards").install_awards(table["awards"], self.rules)
        FreeGames(self.rules, saved, self.settings)

    @boot_only
    def start(self, load_rules: "Callable[[], Callable[[Rules], object]] | None") -> None:
        if "final_scores" in self.saved.data:
            self._enter(self.saved.data["final_scores"], True)
        if load_rules:
            self.rules.run(lambda: load_rules()(self.rules), None)
        self.rules.in_setup = False
        self.attract()

    def attract(self) -> None:
        if self._in_service and self.menu:
            self.menu.close()  # type: ignore[union-attr]
        self.menu = self._parts.switches.listener = None
        self._in_service = self._parts.lights.bare = False
        self.till.settle()
        data, prompt = self.saved.data, "PRESS START" if self.till.can_pay() else "INSERT COIN"
        self._attract.start(prompt, self.till.text(), data.get("last_scores", []), data["high_scores"])

    def _show_credits(self) -> None:
        if self.play.ball or self.menu:
            self._parts.screen.message(self.till.text())
        else:
            self.attract()

    def takes_coins(self) -> bool:
        return self.till.has_room() and not self._in_service

    def is_at_rest(self) -> bool:
        return not (self.play.ball or self.menu or self._searched_for)

    def is_calm(self) -> bool:
        """In a game, only a journal that is filling is worth a save, between two balls with nothing rolling or held."""
        play = self.play
        may_pause = self.saver.is_urgent() and play.is_between_balls()
        may_pause = may_pause and not (self._balls.live or self._parts.is_holding())
        busy = (play.ball and not may_pause) or self._balls.searcher.round
        return not (busy or any(device.ejecting for device in self._balls.devices))

    def _pay(self) -> bool:
        if not self.till.can_pay():
            self._parts.screen.message("INSERT COIN")
            return False
        self.till.pay()
        return True

    def _start_button(self, _: int) -> None:
        play = self.play
        if self.menu:
            self.menu.select()
            self._parts.screen.changed = True
        elif play.ball:
            if play.ball == 1 and len(play.players) < self._most_players and self._pay():
                play.add_player()
        elif self._parts.door_is_open() and self._buttons[1] is not None:
            self._service(0)
        elif not self._parts.reflex.is_shut_down() and self._balls_are_ready() and self._pay():
            self._attract.stop()
            self._parts.screen.clear_message()
            play.begin()

    def _balls_are_ready(self) -> bool:
        """The first press with a ball missing searches for it. The next one plays without it."""
        balls = self._balls
        balls.recount()
        if balls.paused:
            return False
        missing = balls.stated - balls.known
        searched, self._searched_for = self._searched_for, missing
        if missing > searched or not balls.usable:
            balls.name_missing()
            balls.searcher.search_once()
            return False
        return not balls.searcher.round

    def _move(self, button: int) -> None:
        if self.menu:
            self.menu.move(-1 if button == self._buttons[1] else 1)
            self._parts.screen.changed = True

    def _note_final_scores(self) -> None:
        """Those of the players who have had their last ball, so that they count even if the power goes now."""
        play, player = self.play, self.play.player
        if play.ball >= self.settings["balls_per_game"] and not player.extra_balls:
            self.saver.soon()
            self.saved.data["final_scores"] = scores = play.scores()[: player.number]
            scores[-1] += player.bonus * player.multiplier * play.owes_bonus

    def _enter(self, scores: "list[int]", may_be_high: bool) -> "list[tuple[int, int]]":
        """Gives the place and the player of each new high score. It is entered now, and only its initials wait."""
        self.saver.soon()
        data = self.saved.data
        data["last_scores"], table, unsigned = scores, data["high_scores"], []
        data.pop("final_scores", None)
        for score, number in sorted([(-score, number) for number, score in enumerate(scores, 1)]):
            place = len([row for row in table if row[1] >= -score])
            if score < 0 and place < _PLACES and may_be_high:
                table.insert(place, ["---", -score])
                del table[_PLACES:]
                unsigned.append((place, number))
        return unsigned

    def _ended(self) -> None:
        unsigned = self._enter(self.play.scores(), not self.play.was_cut_short)
        if not unsigned:
            self.attract()
        elif module := self._load("initials"):
            self.menu = initials = module.Initials(self._parts, self.saver, unsigned, self.attract)
            initials.next_player()
            if not self._asks_initials:
                initials.finish()

    def _load(self, name: str) -> "Any":
        try:
            return load("backbox.game." + name)
        except MemoryError:
            self._parts.bus.fault("out_of_memory", "machine", 1, name)
            self.attract()

    def abandon(self) -> None:
        """Ends the game with no high scores, or else enters those that are being signed."""
        if self.play.ball:
            self.play.end(cut_short=True)
        elif not self.menu:
            self.attract()
        else:
            self.menu.finish()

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
            self._parts.scoring = False
            self._parts.bus.post("game", "slam")
            self.play.end(cut_short=True)
            self._parts.bus.later(lambda: self._parts.screen.message("SLAM TILT", 5000))

    def _service(self, _: int) -> None:
        """With no flipper buttons to move by, the menu listens to this one itself."""
        if self._in_service and self._buttons[2] is not None:
            self.attract()
        elif not self.menu:
            self.play.end(cut_short=True)
            self._parts.bus.later(self._open_service_menu)

    def _open_service_menu(self) -> None:
        if module := self._load("service_menu"):
            self._attract.stop()
            self._parts.screen.clear_message()
            self._in_service = self._parts.lights.bare = True
            self.menu = module.ServiceMenu(self._parts, self.saver, self.settings, self._buttons, self.attract)
