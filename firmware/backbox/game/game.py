"""The cabinet: its buttons and its door, which act as `flow` says, and what follows a game."""

from backbox.core.bus import Timer
from backbox.core.play_timer import set_waiting
from backbox.game.api import Rules
from backbox.game.attract import Attract
from backbox.game.audits import Audits
from backbox.game.flow import DOOR, INITIALS, MENU, OUT_OF_ORDER, SERVICE_BUTTON, SLAM_SWITCH, START_BUTTON, START_HELD
from backbox.game.free_games import FreeGames
from backbox.game.play import Play
from backbox.game.settings import Settings
from backbox.game.switch_watch import SwitchWatch
from backbox.game.till import Till
from backbox.game.tilt import Tilt
from backbox.loading import boot_only, load
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from backbox.balls.balls import Balls
    from backbox.game.initials import Initials
    from backbox.game.saver import Saver
    from backbox.game.service_menu import ServiceMenu
    from backbox.game.switch_records import SwitchRecords
    from backbox.parts import Parts
    from backbox.tables import Compiled, GameRow

_PLACES = const(4)
_RESUMING_MS = const(600)
_RESTART_MS = const(2000)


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
        self.records: SwitchRecords = saver.records  # type: ignore[assignment]  # a machine with a game has them
        SwitchWatch(parts, self.records.usage)
        self.play = Play(parts, balls, row, self.settings)
        self.menu: Initials | ServiceMenu | None = None  # whoever has the buttons
        self.rules = Rules(parts, balls, self, row)
        self._attract = Attract(parts, table["name"])
        self.searched_for = 0  # so many balls were missing at the last press of start
        till = load("backbox.game.pricing").PricedTill if row["pricing"] else Till
        self.till: Till = till(parts, saver, self.settings, row, self._show_credits)
        self._paused: Any = None
        self._timer = Timer(parts.bus, self._restart)
        Tilt(parts, self.play, self.settings, row, self.state)
        parts.switches.on_edges(table["door_switch"], self._wait_if_open)
        parts.switches.on(row["start_button"], False, lambda _: self._timer.stop())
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
        if row["enter_button"] is not None:
            load("backbox.game.service_buttons").build(parts, row)
        for device in parts.devices:
            device.add_rules(self.rules)
        FreeGames(self.rules, balls, saved, self.settings)

    @boot_only
    def start(self, load_rules: "Callable[[], Callable[[Rules], object]] | None") -> None:
        if "final_scores" in self.saved.data:
            self._enter(self.saved.data["final_scores"], True)
        if load_rules:
            self.rules.run(lambda: load_rules()(self.rules), None)
        self.rules.in_setup = False
        self.attract()

    def state(self) -> int:
        if self.menu:
            return INITIALS if self.menu.IS_PLAY else MENU
        if self._parts.door_is_open():
            return DOOR
        return OUT_OF_ORDER if self._parts.reflex.is_shut_down() else self.play.state

    def _wait_if_open(self, _: int = 0) -> None:
        """A game stands still while the door or the service menu is open."""
        parts, play, state = self._parts, self.play, self.state()
        waiting = bool(play.ball or state == INITIALS) and (state == MENU or parts.door_is_open())
        if waiting != parts.bus.wait.running:
            set_waiting(parts.bus, waiting)
            parts.scoring = play.in_ball and not waiting
            play.held_up += 1 if waiting else -1
            play.resuming.start(_RESUMING_MS)
            play.then(None)
            if waiting and state == DOOR:
                parts.screen.message("COIN DOOR IS OPEN", 4000)
            self._balls.pump()

    def attract(self) -> None:
        self._drop_menu()
        self.till.settle()
        data, prompt = self.saved.data, "PRESS START" if self.till.can_pay() else "INSERT COIN"
        self._attract.start(prompt, self.till.text(), data.get("last_scores", []), data["high_scores"])

    def _show_credits(self) -> None:
        if self.play.ball or self.menu:
            self._parts.screen.message(self.till.text())
        else:
            self.attract()

    def settings_changed(self) -> None:
        """Lets the display and the devices follow what an operator has changed."""
        if not (self.play.ball or self.menu):
            self.attract()
        for device in self._parts.devices:
            device.settings_changed()

    def takes_coins(self) -> bool:
        return self.till.has_room() and self.state() != MENU

    def is_calm(self) -> bool:
        """In a game, only a journal that is filling is worth a save, between two balls with nothing rolling or held."""
        play = self.play
        may_pause = self.saver.is_urgent() and play.is_between_balls()
        may_pause = may_pause and not (self._balls.live or self._parts.is_holding())
        busy = (play.ball and not may_pause) or self._balls.searcher.round
        return not (busy or any(device.ejecting or device.hold.running for device in self._balls.devices))

    def _can_pay(self) -> bool:
        if not (can_pay := self.till.can_pay()):
            self._parts.screen.message("INSERT COIN")
        return can_pay

    def _start_button(self, _: int) -> None:
        play, state = self.play, self.state()
        action = START_BUTTON[state]
        if START_HELD[state] == "x" and self.settings["free_play"]:
            self._timer.start(_RESTART_MS)
        if action == "S":
            self.menu.select()  # type: ignore[union-attr]
            self._parts.screen.changed = True
        elif action == "A":
            if play.may_add_player() and len(play.players) < self._most_players and self._can_pay():
                play.add_player(self.till.pay())
        elif action == "O" and self._buttons[1] is not None:
            self.open_menu()
        elif action == "O":
            self._parts.screen.message("CLOSE THE DOOR")
        elif action == "B" and self._balls_are_ready() and self._can_pay():
            self._begin()

    def _begin(self) -> None:
        self._attract.stop()
        self._parts.screen.clear_message()
        self.play.begin(self.till.pay())

    def _restart(self) -> None:
        if START_HELD[self.state()] == "x" and self._parts.switches.active[self._buttons[0]]:
            self.play.end(cut_short=True)
            self._parts.bus.later(self._begin)

    def _balls_are_ready(self) -> bool:
        """The first press with a ball missing searches for it. The next one plays without it."""
        balls = self._balls
        balls.recount()
        if balls.paused:
            return False
        missing = balls.stated - balls.known
        searched, self.searched_for = self.searched_for, missing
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
        if scores := self.play.final_scores():
            self.saver.soon()
            self.saved.data["final_scores"] = scores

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
        self._drop_menu()
        for player in self.play.players:
            if player.is_owed_a_ball:
                self.till.refund()
        if self.play.was_cut_short:  # those who had finished keep their places
            self._enter(self.saved.data.get("final_scores", []), True)
        unsigned = self._enter(self.play.scores(), not self.play.was_cut_short)
        if not unsigned:
            self.attract()
        elif module := self._load("initials"):
            self.menu = initials = module.Initials(self._parts, self.saver, unsigned, self.attract)
            self._wait_if_open()
            initials.next_player()
            if not self._asks_initials:
                initials.finish()

    def _load(self, name: str) -> "Any":
        try:
            return load("backbox.game." + name)
        except MemoryError:
            self._parts.bus.fault("out_of_memory", "machine", 1, name)
            self.close_menu()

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
        if SLAM_SWITCH[self.state()] == "x" and not self.play.resuming.running:  # shutting the door shakes its switch
            for player in self.play.players:
                player.is_owed_a_ball = False
            self._parts.scoring = False
            self._parts.bus.post("game", "slam")
            self.play.end(cut_short=True)
            self._parts.bus.later(lambda: self._parts.screen.message("SLAM TILT", 5000))

    def _service(self, _: int) -> None:
        """With no flipper buttons to move by, the menu listens to this one itself."""
        action = SERVICE_BUTTON[self.state()]
        if action == "O":
            self._parts.bus.later(self.open_menu)
        elif action == "C" and self._buttons[2] is not None:
            self.close_menu()

    def open_menu(self) -> None:
        if not self.menu and (module := self._load("service_menu")):
            parts = self._parts
            if self.play.ball:
                self._paused = load("backbox.game.paused_playfield").PausedPlayfield(parts)
            self._attract.stop()
            parts.screen.clear_message()
            parts.lights.bare = True
            self.menu = module.ServiceMenu(parts, self.saver, self.settings, self._buttons, self.close_menu)
            self._wait_if_open()

    def close_menu(self) -> None:
        """Back to the game that it interrupted, if there was one."""
        if self.play.ball:
            self._drop_menu()
            self.play.show()
        else:
            self.attract()

    def _drop_menu(self) -> None:
        if self.state() == MENU:
            self.menu.close()  # type: ignore[union-attr]
        paused, self._paused = self._paused, None
        self.menu = self._parts.switches.listener = None
        self._parts.lights.bare = False
        self._wait_if_open()
        if paused:
            paused.resume()
