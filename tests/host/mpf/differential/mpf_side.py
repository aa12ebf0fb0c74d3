"""Plays seeded games in real MPF, and writes down each step with what followed it.

It patches MPF, so it runs as a process of its own: its input is a JSON list of `[folder, config, seed, file]`.
"""

import json
import random
import re
import sys
import traceback
from pathlib import Path

from mpf.assets.show import RunningShow
from mpf.core.config_processor import ConfigProcessor
from mpf.core.config_validator import ConfigValidator
from mpf.core.events import EventManager
from mpf.file_interfaces.yaml_interface import YamlInterface
from mpf.tests import MpfTestCase as test_case
from mpf.tests.MpfGameTestCase import MpfGameTestCase

from host.mpf.differential.steps import Side
from host.mpf.differential.stripping import bonus_entries, config_files, for_mpf_alone, in_version_6

MOST_STEPS = 1000
ROLL_MS = 60
NOT_ON_THE_PLAYFIELD = ("start", "service", "slam", "power", "no_audit", "coin")


class Case(MpfGameTestCase):
    def __init__(self, folder, config):
        super().__init__("runTest")
        del self.machine_config_patches["switches"]  # the machine has its own start button
        self.machine_config_patches["mpf"]["plugins"] = ["mpf.plugins.info_lights.InfoLights"]
        self.machine_config_patches["smart_virtual"] = {"simulate_manual_plunger": False}
        if any(re.search("^playfields:", path.read_text("utf-8"), re.MULTILINE) for path in config_files(folder)):
            self.machine_config_defaults.clear()
        self.get_absolute_machine_path = lambda: folder
        self.get_config_file = lambda: config

    def get_platform(self):
        return "smart_virtual"

    def runTest(self):
        """unittest needs one."""


class Mpf(Side):
    playing = None
    has_old_bonus = False

    def __init__(self, folder, config):
        super().__init__()
        self.shows, self.case = [], Case(folder, config)
        Mpf.playing = self
        self.case.setUp()
        self.machine = machine = self.case.machine
        self.devices = [device for device in machine.ball_devices.values() if not device.is_playfield()]
        self.lanes = {machine.playfield.config["default_source_device"]} - {None}
        self.variables, self.machine_variables = self._written_variables()
        trough = machine.ball_devices.items_tagged("trough")[0]
        stated = machine.config["machine"]["balls_installed"]
        self.balls = min(self._room(trough), stated if stated > 1 else 99)
        for _ in range(self.balls):
            machine.default_platform.add_ball_to_device(trough)
            self.advance(1000)
        self.advance(2000)

    def _written_variables(self):
        """Those that the config declares or writes, and not those in which MPF's devices keep their state."""
        machine = self.machine
        players, machines = set(machine.config.get("player_vars", ())), set()
        for config in (machine.config, *(mode.config for mode in machine.modes.values())):
            for changes in (config.get("variable_player") or {}).values():
                for name, change in changes.items():
                    is_machines = isinstance(change, dict) and "machine" in str(change.get("action"))
                    (machines if is_machines else players).add(name.partition("{")[0])
        return sorted(players - {"score", "block", "ball", "extra_balls"}), sorted(machines)

    @property
    def now_ms(self):
        return self.case.clock.get_time() * 1000

    def advance(self, ms):
        self.case.advance_time_and_run(ms / 1000)

    def hear(self, event):
        self.note(self.now_ms, event)
        if event == "ball_started":
            self.players = self.machine.game.player_list

    def press(self, switch):
        self.machine.switch_controller.process_switch(switch, 1, logical=True)

    def release(self, switch):
        self.machine.switch_controller.process_switch(switch, 0, logical=True)

    def has_loose_ball(self):
        platform = self.machine.default_platform
        is_moving = any(action.delay.delays for action in platform.actions.values())
        return not is_moving and sum(map(self._held, self.devices)) < self.balls

    def _held(self, device):
        switches = device.ball_count_handler.counter.config.get("ball_switches")
        return sum(switch.state for switch in switches) if switches else device.balls

    def _room(self, device):
        config = device.ball_count_handler.counter.config
        return len(set(config.get("ball_switches") or range(device.capacity)) - {config.get("jam_switch")})

    def drain(self):
        self.case.drain_one_ball()
        self.advance(0)

    def enter(self, device):
        """MPF's platform puts a ball straight on its switch. A real one rolls over those behind it, as Backbox's do."""
        device = self.machine.ball_devices[device]
        switches = device.ball_count_handler.counter.config.get("ball_switches") or []
        for switch in [switch for switch in switches if not switch.state][:0:-1]:
            self.advance(ROLL_MS)
            self.press(switch.name)
            self.advance(ROLL_MS)
            self.release(switch.name)
        self.machine.default_platform.add_ball_to_device(device)

    def plunge(self):
        for lane in self.lanes:
            if lane.balls and lane.config["mechanical_eject"]:
                self.machine.default_platform.actions[lane]._perform_action()
            elif lane.balls and (event := lane.config["player_controlled_eject_event"]):
                self._launch(lane, event)

    def _launch(self, lane, event):
        for switch in self.machine.switches.values():
            if event in (
                f"{switch.name}_active",
                *(f"sw_{tag}{end}" for tag in switch.tags for end in ("", "_active")),
            ):
                return self.tap(switch.name)
        self.machine.events.post(event)
        for rule in self.machine.autofire_coils.values():  # a button that fires the coil itself, as no virtual one does
            if rule.config["coil"] == lane.ejector.config.get("eject_coil"):
                self.tap(rule.config["switch"].name)
        return None

    def state(self):
        game, players = self.machine.game, getattr(self, "players", [])
        self.shows = [show for show in self.shows if not show.stopped]
        moving = {
            show.context
            for show in self.shows
            if show._delay_handler and show._delay_handler.when() * 1000 >= self.now_ms
        }
        return {
            "turn": [game.player.number, game.player.ball, game.balls_in_play] if game and game.player else None,
            "scores": [player.score for player in players],
            "variables": [{name: player.vars.get(name, 0) for name in self.variables} for player in players],
            "machine_variables": {
                name: self.machine.variables.get_machine_var(name) or 0 for name in self.machine_variables
            },
            "modes": sorted(mode.name for mode in self.machine.modes.values() if mode.active),
            "all_modes": sorted(self.machine.modes.keys()),
            "lights": {
                light.name: [int(light.get_color().hex, 16), len(light.hw_drivers) > 1]
                for light in self.machine.lights.values()
                if not light.fade_in_progress and not (light.stack and light.stack[0].key.split(".")[0] in moving)
            },
        }

    def targets(self):
        """The step that a ball makes at each switch and ball device of the playfield."""
        machine, taken, steps = self.machine, set(), []
        for device in self.devices:
            counter = device.ball_count_handler.counter.config
            own = [*counter.get("ball_switches", []), *counter.get("entrance_switch", [])]
            taken |= {*own, counter.get("jam_switch"), device.config["confirm_eject_switch"]}
            is_fed = any(device in other.config["eject_targets"] for other in self.devices)
            if device.ejector and not (is_fed or device in self.lanes or {"trough", "drain"} & set(device.tags)):
                steps.append(["enter", device.name])
        taken |= {flipper.config["eos_switch"] for flipper in machine.flippers.values()}
        taken |= {reel.config[f"switch_{at}"] for reel in machine.score_reels.values() for at in range(13)}
        taken |= {machine.switches[name] for name in self.coin_switches()}
        drops = {target.config["switch"] for target in machine.drop_targets.values()}
        for switch in machine.switches.values():
            words = [*switch.tags, *(["coin"] if "coin" in switch.name else [])]
            if switch not in taken and not any(word.startswith(NOT_ON_THE_PLAYFIELD) for word in words):
                steps.append(["drop" if switch in drops else "hit", switch.name])
        return sorted(steps)

    def coin_switches(self):
        rows = self.machine.config.get("credits", {}).get("switches") or []
        return [getattr(row["switch"], "name", row["switch"]) for row in rows]

    def can(self, kind, what):
        if kind == "enter":
            device = self.machine.ball_devices[what]
            return self.has_loose_ball() and self._held(device) < self._room(device) and device.state == "idle"
        return not self.machine.switches[what].state

    def script(self, seed):
        """Two players' whole game. Each ball favours a few targets, so that it gets deep into the rules."""
        chance, targets = random.Random(seed), self.targets()
        start = self.machine.switches.items_tagged(self.machine.config["game"]["start_game_switch_tag"])[0].name
        yield from (["hit", coin] for coin in self.coin_switches()[:1] * 8)
        yield ["start", start]
        yield ["hit", start]
        while self.ball_started_ms is not None and not self.is_over:
            favourites = chance.sample(targets, min(4, len(targets)))
            for _ in range(chance.randint(8, 30)):
                step = chance.choice(chance.choice([targets, favourites]))
                if chance.random() < 0.12:
                    step = ["wait", chance.choice([500, 1000, 2000, 5000, 12000])]
                if not self.is_over and (step[0] == "wait" or self.can(*step)):
                    yield step
            if not self.is_over:
                yield ["drain", None] if self.has_loose_ball() else ["wait", 5000]


def record(folder, config, seed):
    game = {"steps": [], "states": [], "error": None}
    try:
        side = Mpf(folder, config)
        game["balls"] = side.balls
        for _, step in zip(range(MOST_STEPS), side.script(seed), strict=False):
            game["states"].append(side.play(*step))
            game["steps"].append(step)
        if not side.is_over:
            game["error"] = f"the game had not ended after {len(game['steps'])} steps"
        side.machine._do_stop()
    except Exception as error:
        while error.__cause__:
            error = error.__cause__
        game["error"] = "".join(traceback.format_exception(error, limit=-2))[-1200:]
    return game


def patch_mpf():
    """Configs are stripped as they are read, no cache file is written, and events and shows are watched."""
    post, begin_show, begin_reading = EventManager._post, RunningShow.__init__, ConfigProcessor.__init__
    find_device, start_show = ConfigValidator._validate_type_machine, RunningShow._start_play
    own_folder = Path(test_case.__file__).parents[1]

    def load(self, filename, *_):
        text = Path(filename).read_text("utf-8")
        is_old = "_version=6" not in text[:100]
        config = self.to_plain_dict(self.process(in_version_6(text) if is_old else text))
        Mpf.playing.has_old_bonus |= any("event" in entry for entry in bonus_entries(config))
        return config if Path(filename).parent == own_folder else for_mpf_alone(config)

    def watched_post(self, event, ev_type, callback, /, **values):
        Mpf.playing.hear(event)
        post(self, event, ev_type, callback, **values)
        if event == "bonus_entry" and Mpf.playing.has_old_bonus:  # before 0.80, each had an event of its own
            is_sum = values["entry"] in ("subtotal", "multiplier", "total")
            more = {"multiplier": values["score"]} if is_sum else {}
            self.post("bonus_" * is_sum + values["entry"], **values, **more)

    def watched_show(self, *arguments, **named):
        Mpf.playing.shows.append(self)
        begin_show(self, *arguments, **named)

    def on_the_ball_s_beat(self):
        start_show(self)
        if sync_ms := self.show_config.sync_ms:
            now = self.machine.clock.get_time()
            wait = Mpf.playing.wait_for_beat((self.next_step_time - now) * 1000, sync_ms) / 1000
            self._remove_delay_handler()
            self.next_step_time, self._delay_handler = (
                now + wait,
                self.machine.clock.schedule_once(self._start_now, wait),
            )

    def device_named(self, item, param, validation_failure_info):
        """Before MPF 0.80 a device that named no playfield was on the default one, whatever its name."""
        if (param, item) == ("playfields", "playfield") and item not in self.machine.playfields:
            fields = self.machine.config["playfields"]
            item = next(name for name in fields if "default" in str(fields[name].get("tags")))
        return find_device(self, item, param, validation_failure_info)

    ConfigValidator._validate_type_machine, RunningShow._start_play = device_named, on_the_ball_s_beat
    YamlInterface.load, EventManager._post, RunningShow.__init__ = load, watched_post, watched_show
    ConfigProcessor.__init__ = lambda self, *_: begin_reading(self, False, False)
    test_case.LOCAL_START_TIMEOUT = None


if __name__ == "__main__":
    patch_mpf()
    for folder, config, seed, file in json.load(sys.stdin):
        Path(file).write_text(json.dumps(record(folder, config, seed), default=str))
