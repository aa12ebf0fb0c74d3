"""Imports an MPF machine with `import-mpf`, and plays in a `Cabinet` the steps that MPF has played."""

import contextlib
import io
import json
from unittest import mock

from backbox.features.show_player import Playing
from backbox_host.cli import main
from backbox_host.common.errors import InputError
from backbox_host.simulation.cabinet import Cabinet
from host.mpf.differential.steps import Side

# The names that Backbox's own game has for MPF's events, for a machine that came with no rules.
WITHOUT_RULES = {"game.ball_started": "ball_started", "game.ball_ended": "ball_will_end", "game.ending": "game_ending"}


def import_mpf(folder, config, out):
    """Returns what the command reports."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()) as errors:
        status = main(["import-mpf", str(folder), "--config", config, "--out", str(out), "--force", "--json"])
    if status:
        raise InputError(errors.getvalue() + printed.getvalue())
    return json.loads(printed.getvalue())


class Backbox(Side):
    """`Cabinet.drain` and its like wait for the outcome. Here the time is fixed, so the balls are moved directly."""

    def __init__(self, machine):
        super().__init__()
        self.cabinet = cabinet = Cabinet(machine, balls=True)
        self.file, self.machine, self.world = cabinet._file, cabinet._machine, cabinet._balls._world
        if not self.machine.game:
            raise InputError("The import made no game.")
        if cabinet._run.watch:
            cabinet._run.watch.full_runs = 0
        self.game = self.machine.game
        cabinet._run.hear_events(self.hear)
        self.advance(2000)

    def play(self, kind, what=None):
        begin = Playing.begin

        def on_the_ball_s_beat(show, step, paused, sync_ms, *more):
            begin(show, step, paused, sync_ms, *more)
            if sync_ms:
                show._timer.start(self.wait_for_beat(show._timer.ms_left(), sync_ms))

        with mock.patch.object(Playing, "begin", on_the_ball_s_beat):
            return super().play(kind, what)

    @property
    def now_ms(self):
        return self.cabinet.now_ms

    def advance(self, ms):
        self.cabinet.advance(ms)

    def hear(self, time_ms, event):
        self.note(time_ms, event.removeprefix("rules.") if self.file.game.rules else WITHOUT_RULES.get(event, event))

    def press(self, switch):
        self.cabinet.press(switch)

    def release(self, switch):
        self.cabinet.release(switch)

    def has_loose_ball(self):
        return bool(self.world.loose)

    def drain(self):
        if self.has_loose_ball():
            self.world.drain(self.world.pick_up())
        else:
            self.events.append("(no ball was loose to drain)")

    def enter(self, device):
        holder = self.world.stage.holders.get(device)
        if holder and holder.has_room and self.has_loose_ball():
            holder.receive(self.world.pick_up())
        else:
            self.events.append(f"(no ball could enter {device})")

    def plunge(self):
        lane = next((row for row in self.file.ball_devices.values() if row.kind == "plunger"), None)
        if lane and self.world.has_ball_to_plunge:
            if lane.manual:
                self.world.plunge()
            elif button := self.file.game.launch_button:
                self.tap(button)

    def state(self):
        play, rules = self.game.play, self.game.rules
        return {
            "turn": [play.player.number, play.ball, rules.balls_in_play] if play.ball else None,
            "scores": [player.score for player in play.players],
            "variables": [dict(player.vars) for player in play.players],
            "machine_variables": dict(getattr(rules, "vars", {})),
            "modes": {getattr(mode, "title", mode.name): getattr(mode, "active", mode.running) for mode in rules.modes},
            "lights": {name: self.cabinet.colour(name) for name in self.file.lights},
            "faults": [
                *self.cabinet.rule_errors,
                *(code for code, _ in self.cabinet.faults if code == "endless_chain"),
            ],
        }
