"""Draws a random machine: its file, and its rules."""

import json
from collections import defaultdict
from typing import NamedTuple


class Layout(NamedTuple):
    toml: str
    rules: str
    holds: list  # for each magnet that only the rules know of, its switch and its coil


def _inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(part)}" for key, part in value.items()) + " }"
    return json.dumps(value)


class _Drawing:
    def __init__(self, rng):
        self.rng = rng
        self.sections = defaultdict(dict)
        self.devices, self.game = self.sections["ball_devices"], self.sections["game"]
        self.rules, self.holds = [], []
        self.balls = 1

    def maybe(self, chance):
        return self.rng.random() < chance

    def switch(self, name, kind="ball"):
        switches = self.sections["switches"]
        switches[name] = {"input": f"chain:{len(switches)}", "kind": kind}
        if kind == "ball" and self.maybe(0.1):
            switches[name]["normally_closed"] = True
        return name

    def coil(self, name, held=False):
        coils = self.sections["coils"]
        coils[name] = {"output": f"chain:{len(coils)}"} | (
            {"hold_duty": 1.0, "ohms": 400} if held else {"pulse_ms": 20}
        )
        return name

    def device(self, name, kind, capacity=1, by_entrance=False):
        self.devices[name] = row = {"kind": kind}
        if by_entrance:
            row |= {"entrance_switch": self.switch(f"{name}_entrance"), "capacity": capacity}
        else:
            row["switches"] = [self.switch(f"{name}_{at + 1}") for at in range(capacity)]
        if self.maybe(0.15):
            row["eject_ms"] = self.rng.choice((2000, 3000, 4000))
        if self.maybe(0.1):
            row["settle_ms"] = self.rng.choice((300, 400, 700))
        return row

    def award(self, name, **row):
        self.sections["awards"][name] = row

    def draw(self):
        rng = self.rng
        self.game |= {"start_button": self.switch("start", "button"), "balls_per_game": rng.choice((1, 2, 2, 3))}
        self.game |= {"ball_save_s": rng.choice((0, 0, 3, 8)), "ball_search_s": rng.choice((8, 15, 15))}
        if self.maybe(0.15):
            self.game["ball_search"] = False
        self.switch("target_a", "target")
        self.switch("target_b", "rollover")
        if self.maybe(0.5):
            self.switch("bob", "tilt")
            self.game["tilt_warnings"] = rng.randint(0, 2)
        if self.maybe(0.4):
            self.sections["kickers"]["sling"] = {
                "switch": self.switch("sling_hit", "kicker"),
                "coil": self.coil("slap"),
            }
        self.home()
        self.lane()
        for number in range(rng.choice((0, 1, 1, 2, 2, 3))):
            self.holder("xyz"[number])
        if self.maybe(0.25):
            self.catcher()
        if self.balls > 1 and self.maybe(0.4):
            self.award("multi", on=self.switch("multi_target", "target") + ".hit", multiball=rng.randint(2, self.balls))
        if self.maybe(0.1):
            self.award("extra", on=self.switch("extra_target", "target") + ".hit", extra_ball=True, once=True)
        if self.maybe(0.1):
            self.award("saver", on=self.switch("save_target", "target") + ".hit", ball_save_s=rng.choice((2, 6)))
        if self.rules:
            self.game["rules"] = "rules.py"
        if self.maybe(0.6):
            self.game["door_switch"] = self.switch("door", "button")

    def home(self):
        if self.maybe(0.15):
            kind = self.rng.choice(("trough", "outhole"))
            self.device("hole", kind)["coil"] = self.coil("hole_coil")
        else:
            self.balls = capacity = self.rng.randint(2, 4)
            by_entrance = self.maybe(0.2)
            trough = self.device("trough", "trough", capacity, by_entrance)
            trough["coil"] = self.coil("trough_coil")
            if not by_entrance and self.maybe(0.35):
                trough["jam_switch"] = self.switch("jam")
            if self.maybe(0.35):
                self.device("outhole", "outhole")["coil"] = self.coil("outhole_coil")
                self.balls += self.maybe(0.4)
            elif not by_entrance and capacity > 2:
                self.balls -= self.maybe(0.25)
        self.game["balls"] = self.balls

    def lane(self):
        style = self.rng.choice(("no switch", "no switch", "manual", "both", "automatic", "button"))
        if style == "no switch":
            return
        row = self.device("shooter", "plunger")
        if style != "manual":
            row |= {"coil": self.coil("shooter_coil"), "manual": style == "both"}
        if style == "button" or (style == "both" and self.maybe(0.3)):
            self.game["launch_button"] = self.switch("launch", "button")
        if self.maybe(0.1):
            row["confirm_switch"] = self.switch("shooter_exit", "rollover")

    def holder(self, letter):
        rng = self.rng
        kind = "lock" if self.balls > 1 and self.maybe(0.45) else "saucer"
        name = f"{kind}_{letter}"
        earlier = [other for other, row in self.devices.items() if row["kind"] in ("saucer", "lock")]
        capacity = rng.randint(1, 3) if kind == "lock" else 1
        by_entrance = kind == "lock" and self.maybe(0.25)
        row = self.device(name, kind, capacity, by_entrance)
        row["hold_ms"] = rng.choice((0, 300, 750, 2000))
        if kind == "saucer" and self.maybe(0.08):
            row["mechanical"] = True
            return
        if capacity == 1 and not by_entrance and self.maybe(0.25):
            row["route"] = self.turning(f"lift_{letter}")
        else:
            held = self.maybe(0.35 if kind == "lock" else 0.05)
            row["coil"] = self.coil(f"{name}_coil", held)
            if held:
                row["eject_hold_ms"] = rng.choice((150, 300))
                row["eject_ms"] = 2500
        if earlier and self.maybe(0.5):
            row["to"] = rng.choice(earlier)
        elif self.maybe(0.2):
            row["confirm_switch"] = self.switch(f"{name}_exit", "rollover")
        if "coil" in row and self.maybe(0.7 if "to" in row else 0.1):
            row["route"] = self.turning(f"gate_{letter}") if self.maybe(0.25) else self.flap(f"gate_{letter}")
        if kind == "lock":
            self.lock_rules(name, row, capacity)
        else:
            self.saucer_rules(name)

    def turning(self, name):
        """A servo or a motor, and the position away from its rest."""
        if self.maybe(0.5):
            row = {"output": f"gpio:{2 + len(self.sections['servos'])}", "positions": {"low": 0.1, "high": 0.9}}
            self.sections["servos"][name] = row | {"rest": "low", "move_ms": self.rng.choice((300, 500, 1500))}
        else:
            stops = ("low", "middle", "high") if self.maybe(0.3) else ("low", "high")
            row = {"coil": self.coil(f"{name}_forward", held=True), "rest": "low"}
            if self.maybe(0.5):
                row["reverse_coil"] = self.coil(f"{name}_reverse", held=True)
            self.sections["motors"][name] = row | {"positions": {at: self.switch(f"{name}_{at}") for at in stops}}
        return {name: "high"}

    def flap(self, name):
        diverters = self.sections["diverters"]
        if diverters and self.maybe(0.4):  # two devices then contend for one
            return {next(iter(diverters)): self.rng.choice(("on", "off"))}
        if self.maybe(0.2):
            self.sections["up_posts"][name] = {"coil": self.coil(f"{name}_coil", held=True)}
            return {name: "up"}
        latches = self.maybe(0.3)
        diverters[name] = row = {"coil": self.coil(f"{name}_coil", not latches), "move_ms": self.rng.choice((100, 300))}
        if latches:
            row["off_coil"] = self.coil(f"{name}_off")
        if self.maybe(0.5):
            row |= {"switches": [self.switch(f"{name}_ramp", "rollover")], "at_ball_start": True}
        return {name: self.rng.choice(("on", "on", "off"))}

    def lock_rules(self, name, row, capacity):
        needed = self.rng.randint(1, min(capacity, self.balls - 1))
        if self.maybe(0.3):
            row["player_locks"] = needed = self.rng.randint(1, 3)
        own = {"locks": [name]} if self.maybe(0.6) else {}
        balls = min(needed + 1, self.balls)
        if self.maybe(0.5):
            self.award(f"{name}_full", on=f"{name}.locked", every=needed, multiball=balls, **own)
        elif self.maybe(0.7):
            self.award(f"{name}_go", on=self.switch(f"{name}_target", "target") + ".hit", multiball=balls, **own)

    def saucer_rules(self, name):
        if self.maybe(0.3):
            self.rules += [
                f'{name} = game.timer(lambda: game.release_ball("{name}"))',
                f'game.on("{name}.entered", lambda: game.hold_ball("{name}"))',
                f'game.on("{name}.entered", lambda: {name}.start({self.rng.choice((1000, 6000, 40_000))}))',
            ]
        elif self.balls > 1 and self.maybe(0.2):
            self.rules.append(f'game.on("{name}.entered", lambda: game.lock("{name}"))')
            if self.maybe(0.6):
                self.rules.append(
                    f'game.on("{self.switch(f"{name}_target", "target")}.hit", lambda: game.multiball(2))'
                )

    def catcher(self):
        switch, coil = self.switch("catch_switch", "rollover"), self.coil("catch_coil", held=True)
        ms = self.rng.choice((2000, 12_000, 29_900))
        if self.maybe(0.8):
            row = {"coil": coil, "switch": switch, "hold_ms": ms, "at_ball_start": True}
            self.sections[self.rng.choice(("magnets", "up_posts"))]["catcher"] = row
        else:
            self.rules.append(f'game.on("{switch}.hit", lambda: game.hold("{coil}", {ms}))')
            self.holds.append((switch, coil))


def draw_layout(rng):
    drawing = _Drawing(rng)
    drawing.draw()
    toml = "\n".join(
        f"[{section}]\n" + "".join(f"{name} = {_inline(row)}\n" for name, row in rows.items())
        for section, rows in drawing.sections.items()
        if rows
    )
    rules = "".join(f"    {line}\n" for line in drawing.rules)
    return Layout(toml, rules and "def setup(game):\n" + rules, drawing.holds)
