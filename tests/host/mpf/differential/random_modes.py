"""Seeded random MPF modes for the cabinet of the small machines.

A rule listens only for switches and for the events of earlier rules, so no chain of events is endless.
"""

import random

SWITCHES = ["s_a", "s_b", "s_c", "s_d", "s_e", "s_f"]
VARIABLES = ["gems", "keys", "level"]


class _Maker:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.made = []  # the events that the rules so far post
        self.count = 0

    def name(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def event(self):
        if self.made and self.chance.random() < 0.5:
            return self.chance.choice(self.made)
        return self.chance.choice(SWITCHES) + "_active"

    def trigger(self):
        pick = self.chance.choice
        test = pick([f"> {pick([0, 1, 3])}", f"< {pick([2, 5])}", "% 2 == 0", "!= 1"])
        return self.event() + pick(["", "", f"{{current_player.{pick(VARIABLES)} {test}}}"])

    def some(self, **keys):
        return {key: value for key, value in keys.items() if self.chance.random() < 0.35}

    def flag(self):
        return self.chance.random() < 0.5

    def controls(self):
        return self.some(enable_events=self.event(), disable_events=self.event(), reset_events=self.event())

    def block(self):
        flags = self.some(reset_on_complete=self.flag(), disable_on_complete=self.flag(), persist_state=True)
        return self.controls() | flags

    def variable_player(self):
        pick, points = self.chance.choice, self.chance.randint(1, 999)
        score = pick([points, points, f"{points} * current_player.{pick(VARIABLES)}", {"int": points, "block": True}])
        change = pick([1, 1, 2, -1, {"int": pick([0, 1, 3]), "action": "set"}])
        return self.trigger(), {"score": score} | self.some(**{pick(VARIABLES): change}), []

    def event_player(self):
        events = [self.name("event") for _ in range(self.chance.randint(1, 2))]
        return self.trigger(), [event + self.chance.choice(["", "", "", "|1s"]) for event in events], events

    def counters(self):
        name = self.name("counter")
        row = {"count_events": self.event(), "count_complete_value": self.chance.randint(2, 4)} | self.block()
        return name, row, [f"logicblock_{name}_hit", f"logicblock_{name}_complete"]

    def accruals(self):
        name = self.name("steps")
        events = [f"{switch}_active" for switch in self.chance.sample(SWITCHES, self.chance.randint(2, 3))]
        return name, {"events": events} | self.block(), [f"logicblock_{name}_complete"]

    sequences = accruals

    def timers(self):
        name, pick = self.name("timer"), self.chance.choice
        row = {"start_value": pick([2, 3, 6]), "end_value": 0, "direction": "down", "start_running": self.flag()}
        actions = self.chance.sample(["start", "stop", "restart", "reset"], 2)
        row["control_events"] = [{"event": pick(SWITCHES) + "_active", "action": action} for action in actions]
        return name, row, [f"timer_{name}_tick", f"timer_{name}_complete"]

    def shots(self):
        name = self.name("shot")
        row = {"switch": self.chance.choice(SWITCHES)} | self.controls() | self.some(profile="three")
        return name, row, [f"{name}_hit", f"{name}_lit_hit", f"{name}_unlit_hit"]

    def mode(self, name, priority):
        settings = {"start_events": "ball_starting", "priority": priority}
        if name != "base":
            settings["start_events"] = self.chance.choice(SWITCHES) + "_active"
            settings |= self.some(stop_events=self.event(), restart_on_next_ball=True)
        sections = {"mode": settings}
        kinds = ["event_player", "event_player", "counters", "accruals", "sequences", "timers", "shots"]
        for section in [*self.chance.choices(kinds, k=3), *["variable_player"] * 5]:
            key, row, events = getattr(self, section)()
            is_refused = key.partition("{")[0] == settings["start_events"]  # by MPF
            if key not in sections.get(section, {}) and not is_refused:
                sections.setdefault(section, {})[key] = row
                self.made += events
        self.made += [f"mode_{name}_started", f"mode_{name}_stopped"] * (name != "base")
        return sections


def random_modes(seed):
    maker = _Maker(seed)
    three = {"states": [{"name": "unlit"}, {"name": "lit"}, {"name": "done"}], "loop": maker.flag()}
    modes = {"machine": {"shot_profiles": {"three": three}}, "base": maker.mode("base", 100)}
    for name, priority in zip(("red", "green"), maker.chance.sample([50, 200, 300], 2), strict=True):
        modes[name] = maker.mode(name, priority)
    return modes
