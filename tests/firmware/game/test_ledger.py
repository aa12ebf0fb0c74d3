"""Coins, starts, tilts, the door, the menu and power cuts at random, against a ledger that is kept from outside."""

import random
from collections import Counter

import pytest

from backbox_host import Cabinet
from backbox_host.machine.reader import machine_path, parse_machine

DOOR = '[switches]\ncoin_door = { input = "chain:90", kind = "button" }\n'
HOMES = {"demo": ("trough_3", "trough_eject"), "classic": ("outhole", "outhole_kick")}
HOMES["reels"] = HOMES["classic"]


def with_a_door(name):
    text = (path := machine_path(name)).read_text()
    if "door_switch" not in text:
        text = text.replace("\n[switches]\n", "\n" + DOOR).replace(
            "\n[game]\n", '\n[game]\ndoor_switch = "coin_door"\n'
        )
    return parse_machine(text, path)


class Location:
    """A machine with one ball in use, which plays itself for a moment. It knows the machine by its coils and events."""

    def __init__(self, name, seed):
        self.random, self.file = random.Random(seed), with_a_door(name)
        self.home, self.kick = HOMES[name]
        self.lane = "shooter_lane" if name == "demo" else None
        self.reels = [pair for row in self.file.reels.values() for pair in zip(row.coils, row.switches, strict=True)]
        at_rest = [self.home, *["trough_1", "trough_2"] * (name == "demo"), *(zero for _, zero in self.reels)]
        self.cabinet = Cabinet(self.file, active=at_rest)
        self.coin = next(name for name, switch in self.file.switches.items() if switch.kind == "coin")
        self.target = next(name for name, switch in self.file.switches.items() if switch.kind == "rollover")
        self.kicks = self.heard = self.steps_out = 0
        self.is_door_open = self.is_in_menu = False
        self.money = self.games = self.finished = 0
        self.players, self.balls, self.due, self.up = 0, Counter(), Counter(), 0

    def wait(self, ms):
        cabinet = self.cabinet
        for _ in range(ms // 50):
            cabinet.advance(50)
            self.listen()
            for coil, zero in self.reels:
                (cabinet.release if len(cabinet.on_times(coil)) % 10 else cabinet.press)(zero)
            kicks, self.kicks = self.kicks, len(cabinet.on_times(self.kick))
            if self.steps_out:
                self.roll()
            elif self.kicks > kicks:
                cabinet.release(self.home)
                self.steps_out = 1

    def roll(self):
        cabinet, self.steps_out = self.cabinet, self.steps_out + 1
        if self.lane and self.steps_out in (5, 25):
            (cabinet.press if self.steps_out == 5 else cabinet.release)(self.lane)
        elif self.steps_out in (50, 51):
            (cabinet.press if self.steps_out == 50 else cabinet.release)(self.target)
        elif self.steps_out == 100:
            cabinet.press(self.home)
            self.steps_out = 0

    def listen(self):
        events, self.heard = self.cabinet.events[self.heard :], len(self.cabinet.events)
        for event in events:
            if event in ("game.started", "game.player_added"):
                self.players += 1
                self.due[self.players] = self.file.game.balls_per_game
            elif event == "game.ball_started":
                self.up = self.cabinet._machine.game.play.player.number
                self.balls[self.up] += 1
            elif event == "game.extra_ball":
                self.due[self.up] += 1
            elif event in ("game.match", "game.replay"):
                self.money += 1
            elif event == "game.ended":
                assert self.balls == self.due
                self.finished += 1
                self.end_game()

    def end_game(self):
        self.games += self.players
        self.players, self.balls, self.due = 0, Counter(), Counter()

    def play_out(self):
        """Left alone, the game that is on comes to its end, and so does one more."""
        self.cabinet.release("coin_door")
        if self.is_in_menu:
            self.cabinet._machine.game.close_menu()
            self.cabinet._run.wake()
        for switches in ([], [self.coin, "start_button"]):
            for switch in switches:
                self.cabinet.hit(switch, 50)
                self.money += switch == self.coin
            for _ in range(600):
                self.wait(1000)
                if not (self.players or self.steps_out or self.cabinet._machine.game.menu):
                    break
            assert not self.players

    def act(self):
        cabinet, game = self.cabinet, self.cabinet._machine.game
        what = self.random.choices(("coin", "start", "tilt", "door", "menu", "cut", ""), (8, 10, 4, 2, 2, 0.4, 60))[0]
        if self.is_in_menu and self.random.random() < 0.4:
            game.close_menu()
            cabinet._run.wake()
        elif what == "coin":
            cabinet.hit(self.coin, 50)
            self.money += 1
        elif what == "start" and not (self.is_in_menu or self.is_door_open):
            cabinet.hit("start_button")
        elif what == "tilt":
            cabinet.hit("tilt_bob")
        elif what == "door" or (self.is_door_open and self.random.random() < 0.3):
            self.is_door_open = not self.is_door_open
            (cabinet.press if self.is_door_open else cabinet.release)("coin_door")
        elif what == "menu" and not self.is_in_menu:
            cabinet.hit(self.file.game.service_button)
        elif what == "cut":
            self.listen()
            cabinet.power_cycle()
            self.end_game()
        self.wait(self.random.choice((100, 500, 2000)))
        self.is_in_menu = bool((menu := cabinet._machine.game.menu) and not menu.IS_PLAY)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 21))])
@pytest.mark.parametrize("name", HOMES)
def test_money_in_is_credits_held_and_games_played_and_each_player_gets_their_balls(name, seed):
    location = Location(name, seed)
    for _ in range(600):
        location.act()
        assert location.money == location.cabinet.credits + location.games + location.players
    location.play_out()
    assert location.money == location.cabinet.credits + location.games
    assert (location.finished > 0, location.cabinet.rule_errors) == (True, [])
