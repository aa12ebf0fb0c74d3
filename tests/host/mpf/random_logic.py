"""Random modes that use every setting of MPF's shots, timers and logic blocks.

Each event that they post is folded, with a value of its own, into the player's variable `sum`. So two games agree on
that only if they have the same events in the same order.
"""

import random

SWITCHES = [f"s_{letter}" for letter in "abcdef"]
STATES = ["dark", "lit", "done"]


class Maker:
    def __init__(self, seed):
        self.chance, self.posted = random.Random(seed), {}

    def event(self):
        """Only blocks that are already made are listened to, so no events form a loop."""
        is_own = self.posted and self.chance.random() < 0.3
        return self.chance.choice(list(self.posted)) if is_own else self.chance.choice(SWITCHES) + "_active"

    def some(self, **choices):
        return {key: self.chance.choice(each) for key, each in choices.items() if self.chance.random() < 0.4}

    def flags(self, keys):
        return self.some(**dict.fromkeys(keys.split(), (True, False)))

    def controls(self, methods, odds=0.25):
        chosen = [method for method in methods.split() if self.chance.random() < odds]
        return {f"{method}_events": {self.event(): self.delay()} for method in chosen}

    def delay(self):
        return self.ms() if self.has_delays and self.chance.random() < 0.25 else 0

    def ms(self):
        """Seldom the same twice, since the order of two things that are due at one moment is not defined."""
        return self.chance.randrange(303, 2500, 10)

    def rank(self, name):
        """MPF orders shots and state machines of equal priority by when each last changed, and Backbox does not."""
        return 10 + int(name[-1]) + 2 * (name[0] == "y")

    def posts(self, start, value, *endings):
        self.posted |= {start + ending: value for ending in endings}

    def goal(self, name, value, **own):
        block = own | self.controls("enable disable reset restart")
        block |= self.flags("reset_on_complete disable_on_complete persist_state start_enabled")
        self.posts(f"logicblock_{name}", value, "_hit")
        self.posts(f"logicblock_{name}", "1", "_complete")
        return block

    def counters(self, name):
        down = self.chance.random() < 0.3
        own = {"direction": "down", "starting_count": 4, "count_complete_value": 0} if down else {}
        own = {"count_complete_value": self.chance.choice([3, "current_player.ball + 1"])} | own
        own |= self.some(count_interval=[2], multiple_hit_window=[self.ms()])
        action = self.chance.choice(["add", "subtract", "jump"])
        own |= self.some(control_events=[[{"event": self.event(), "action": action, "value": 2}]])
        return self.goal(name, "count + 3 * hits + 7 * remaining", count_events=self.event(), **own)

    def accruals(self, name):
        events = [self.event() + "." + str(5 * (name[0] == "y")) for _ in range(4)]  # MPF loads modes in any order
        return self.goal(name, "step", events=[events[0], ", ".join(events[1:3]), events[3]])

    sequences = accruals

    def timers(self, name):
        timer = self.chance.choice([{"end_value": 5}, {"start_value": 4, "direction": "down"}])
        timer |= {"tick_interval": f"{self.ms()}ms"} | self.flags("start_running restart_on_complete")
        timer |= self.some(max_value=[6])
        actions = self.chance.sample(["add", "subtract", "jump", "stop", "reset", "restart", "pause"], 3)
        rows = [{"event": self.event(), "action": action, "value": 2} for action in ("start", *actions)]
        rows = [row | {"value": self.ms() / 1000} if row["action"] == "pause" else row for row in rows]
        endings = ("_started", "_tick", "_paused", "_complete", "_time_added", "_time_subtracted")
        self.posts(f"timer_{name}", "ticks + 5 * ticks_remaining", *endings)
        return timer | {"control_events": rows}

    def shots(self, name):
        shot = {"switch": self.chance.choice(SWITCHES), "profile": name[0], "priority": 2 + 21 * int(name[-1])}
        shot |= self.controls("enable disable reset restart advance hit", 0.15)
        shot |= self.flags("start_enabled persist_enable")
        shot |= self.some(delay_switch=[{self.chance.choice(SWITCHES): self.ms()}])
        shot |= self.some(control_events=[[{"events": self.event(), "state": 1} | self.flags("force")]])
        self.posts(name, f"advancing + 2 * device.shots.{name}.state", "_hit", *(f"_{state}_hit" for state in STATES))
        return shot

    def shot_groups(self, name):
        group = self.controls("rotate rotate_left enable disable reset restart enable_rotation disable_rotation")
        self.posts(name, "1", "_hit", "_complete", *(f"_{state}_complete" for state in STATES))
        return group | {"shots": [f"{name[0]}_shots_{number}" for number in range(3)]}

    def sequence_shots(self, name):
        shot = {"switch_sequence": self.chance.choices(SWITCHES, k=self.chance.randint(1, 3))}
        shot |= self.some(sequence_timeout=[self.ms()], cancel_switches=SWITCHES) | self.controls("cancel")
        self.posts(name, "1", "_hit", "_timeout")
        return shot | self.flags("allow_multiple_active")

    def achievements(self, name):
        block = self.controls("start complete", 0.8) | self.controls("enable disable stop reset select unselect")
        block |= self.flags("restart_after_stop_possible restart_on_next_ball_when_started start_enabled")
        states = ("enabled", "disabled", "started", "stopped", "completed", "selected")
        self.posts(f"achievement_{name}_state_", "selected + 2 * restore", *states)
        return block | self.flags("enable_on_next_ball_when_enabled")

    def achievement_groups(self, name):
        group = self.controls("start_selected rotate_right rotate_left select_random_achievement enable disable", 0.4)
        group |= self.flags("auto_select disable_while_achievement_started enable_while_no_achievement_started")
        group |= {f"events_when_{when}": f"{name}_{when}" for when in ("enabled", "all_completed", "no_more_enabled")}
        self.posts(name, "1", "_enabled", "_all_completed", "_no_more_enabled")
        return group | {"achievements": [f"{name[0]}_achievements_{n}" for n in range(3)], "disable_random": True}

    def state_machines(self, name):
        moves = [
            {"source": self.chance.sample(STATES, 2), "target": self.chance.choice(STATES), "events": self.event()}
            for _ in range(4)
        ]
        for move in moves:
            move["events"] += f".{self.rank(name)}"
        whens = ("started", "stopped", "restored")
        states = {state: {f"events_when_{when}": f"{name}_{state}_{when}" for when in whens} for state in STATES}
        self.posts(name, "1", *(f"_{state}_{when}" for state in STATES for when in whens))
        return {"states": states, "transitions": moves, "starting_state": "dark"} | self.flags("persist_state")

    def mode(self, name, settings):
        self.has_delays = "stop_events" not in settings  # MPF crashes on one that begins as its mode stops
        profile = self.flags("loop advance_on_hit block") | {"states": [{"name": state} for state in STATES]}
        profile |= self.some(rotation_pattern=["L, L, R"], state_names_to_not_rotate=["done"])
        mode = {"mode": settings, "shot_profiles": {name: profile}}
        kinds = "shots achievements counters accruals sequences timers sequence_shots state_machines"
        for kind in self.chance.sample(kinds.split(), 4):
            is_grouped = kind in ("shots", "achievements")
            for section, count in [(kind, 3), (kind[:-1] + "_groups", 1)] if is_grouped else [(kind, 2)]:
                names = [f"{name}_{section}_{number}" for number in range(count)]
                mode[section] = {each: getattr(self, section)(each) for each in names}
        return mode


def random_logic(seed):
    maker = Maker(seed)
    modes = {
        "x": maker.mode("x", {"start_events": "ball_starting", "priority": 100}),
        "y": maker.mode("y", {"start_events": "s_a_active", "stop_events": "s_f_active", "priority": 200}),
    }
    sums = {
        event: {"sum": {"action": "set", "int": f"(current_player.sum * 31 + {number} + 100 * ({value})) % 999983"}}
        for number, (event, value) in enumerate(maker.posted.items(), 1)
    }
    return modes | {"sums": {"mode": {"start_events": "ball_will_start", "priority": 5000}, "variable_player": sums}}
