"""Whoever keeps the table going: a builder's hand on a whitewood, or customers at a game."""

import random
from functools import partial

from backbox.game.game import Game
from backbox_host.simulation.playfield.base_world import BaseWorld
from backbox_host.simulation.run import Run


class BallServer:
    """On a whitewood no game runs the ball devices, so a hand serves the ball, empties saucers and lifts targets."""

    _ROUND_MS = 1000
    away = False

    def __init__(self, world: BaseWorld, balls: int) -> None:
        self._world, self._balls = world, balls
        self._rounds_home = 0
        self._serving = False
        machine = world.stage.machine
        if balls and machine.mode == "lisy":
            world.stage.later(self._ROUND_MS, self._start_a_game)
        elif balls:
            self.keep_serving()

    def keep_serving(self) -> None:
        machine = self._world.stage.machine
        if not (self._serving or machine.ball_devices or machine.mode == "lisy"):
            self._serving = True
            self._world.stage.later(self._ROUND_MS, self._go_round)

    def _start_a_game(self) -> None:
        """Under MPF, start is pressed when every ball has been home for a while."""
        world, game = self._world, self._world.stage.machine.game
        world.stage.later(self._ROUND_MS, self._start_a_game)
        self._rounds_home = self._rounds_home + 1 if world.all_are_home else 0
        if game and self._rounds_home % 5 == 4 and not self.away:
            world.stage.tap_switch(game.start_button, 120)

    @property
    def finished(self) -> bool:
        return 0 < self._balls <= self._world.drains

    @property
    def progress(self) -> float:
        return self._world.drains / self._balls

    def _go_round(self) -> None:
        world = self._world
        world.stage.later(self._ROUND_MS, self._go_round)
        world.reset_by_hand()


class GameStarter:
    """Pays, starts games for one to four players, sometimes shoves the table too hard, and signs the high scores.

    They read the game's state as a person reads the display, and act only through the switches.
    """

    _ROUND_MS = 450
    _SHOVE_CHANCE = 0.004  # a round
    _PRESS_MS = 120

    def __init__(self, world: BaseWorld, run: Run, game: Game, games: int, seed: int) -> None:
        self._world, self._run, self._game, self._games = world, run, game, games
        self._random = random.Random(f"customer {seed}")
        self._names, self._row = list(run.file.switches), run.table["game"]
        self.away = False
        self._players = 0
        self._ended_us = 0
        if games:
            world.stage.later(1000, self._go_round)

    @property
    def progress(self) -> float:
        play, turns = self._game.play, 0.0
        if play.ball:
            turns = play.ball - 1 + (play.player.number - 1) / len(play.players)
        return (len(self._run.finished_games) + turns / self._game.settings["balls_per_game"]) / self._games

    @property
    def finished(self) -> bool:
        """Three seconds after the last game, when the balls are home and the scores are saved."""
        return 0 < self._ended_us < self._world.stage.now_us - 3_000_000

    def keep_serving(self) -> None:
        """The game serves its own balls."""

    def _press(self, switch: int | None) -> None:
        if switch is not None:
            self._world.stage.tap_switch(self._names[switch], self._PRESS_MS)

    def _go_round(self) -> None:
        game, rng, stage = self._game, self._random, self._world.stage
        play, settings = game.play, self._row
        if self.away:
            return
        stage.later(self._ROUND_MS, self._go_round)
        if game.menu:
            self._press(settings[rng.choice(("start_button", "right_button", "right_button", "left_button"))])
        elif len(self._run.finished_games) >= self._games:
            self._ended_us = self._ended_us or stage.now_us
        elif not play.ball or (play.ball == 1 and len(play.players) < self._players):
            self._players = self._players or rng.randint(1, settings["max_players"])
            if game.till.can_pay():
                self._press(settings["start_button"])
            elif not settings["coin_switches"]:
                self._press(settings["service_credit_switch"])
            elif not self._world.refuses_coins:  # or else the coin falls to the return cup
                self._press(self._slot())
        else:
            self._players = 0
            self._shove()
            if self._world.has_ball_to_plunge:
                self._press(settings["launch_button"])

    def _slot(self) -> int:
        """Where slots have values, they use all of them, and mostly the larger ones."""
        slots: list[int] = self._row["coin_switches"]
        pricing = self._row["pricing"]
        return self._random.choices(slots, pricing["values"])[0] if pricing else slots[0]

    def _shove(self) -> None:
        if self._random.random() < self._SHOVE_CHANCE:
            for swing in range(self._random.randint(1, 3)):
                for switch in self._row["tilt_switches"][:1]:
                    self._world.stage.later(600 * swing, partial(self._press, switch))
