"""A small game whose balls a test moves by hand."""

from backbox_host import Cabinet
from backbox_host.machine.reader import parse_machine

GAME = """
name = "Test"
[switches]
left = { input = "gpio:2", kind = "button" }
right = { input = "gpio:3", kind = "button" }
start = { input = "chain:0", kind = "button" }
coin = { input = "chain:1", kind = "coin" }
bob = { input = "chain:2", kind = "tilt" }
slam = { input = "chain:3", kind = "tilt" }
door = { input = "chain:4", kind = "button" }
service = { input = "chain:5", kind = "button" }
t1 = { input = "chain:6", kind = "ball" }
t2 = { input = "chain:7", kind = "ball" }
t3 = { input = "chain:8", kind = "ball" }
jam = { input = "chain:9", kind = "ball" }
lane = { input = "chain:10", kind = "ball" }
hole = { input = "chain:11", kind = "ball" }
target = { input = "chain:12", points = 100 }
a = { input = "chain:13", kind = "rollover" }
b = { input = "chain:14", kind = "rollover" }
d1 = { input = "chain:15" }
d2 = { input = "chain:16" }
sling = { input = "chain:17", kind = "kicker" }
spin = { input = "chain:18", kind = "spinner" }
out = { input = "chain:19", kind = "ball" }
[coils]
left_coil = { output = "gpio:10", pulse_ms = 30, hold_duty = 0.1 }
right_coil = { output = "gpio:11", pulse_ms = 30, hold_duty = 0.1 }
serve = { output = "chain:0", pulse_ms = 20, max_pulse_ms = 30 }
launch = { output = "chain:1", pulse_ms = 20 }
pop_out = { output = "chain:2", pulse_ms = 20 }
lift = { output = "chain:3", pulse_ms = 30 }
sling_coil = { output = "chain:4" }
knock = { output = "chain:5" }
magnet = { output = "chain:6", ohms = 100, hold_duty = 1 }
out_coil = { output = "chain:7" }
[flippers]
left_flipper = { button = "left", coil = "left_coil" }
right_flipper = { button = "right", coil = "right_coil" }
[kickers]
kicker = { switch = "sling", coil = "sling_coil" }
[spinners]
spinner = { switch = "spin", points = 10 }
[lanes]
top = { switches = ["a", "b"], points = 1000 }
[drop_targets]
bank = { switches = ["d1", "d2"], coil = "lift", target_points = 5, points = 2000 }
[lights]
lamp = { led = 0, colour = "red" }
[ball_devices]
trough = { kind = "trough", switches = ["t1", "t2", "t3"], jam_switch = "jam", coil = "serve" }
shooter = { kind = "plunger", switches = ["lane"], coil = "launch" }
saucer = { kind = "saucer", switches = ["hole"], coil = "pop_out", points = 50 }
[game]
start_button = "start"
slam_switch = "slam"
door_switch = "door"
service_button = "service"
knocker = "knock"
ball_save_s = 0
"""


def game_file(*replacements, extra="", path="machine.toml"):
    text = GAME
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return parse_machine(text + extra, path)


class HandPlayed(Cabinet):
    def __init__(self, machine=None, home=3, active=()):
        super().__init__(machine or game_file(), active=[*["t1", "t2", "t3"][:home], *active])
        self.home = home

    def pulses(self, coil):
        return [round(end - start) for start, end in self.on_times(coil)]

    def start(self, players=1):
        for _ in range(players):
            self.hit("coin")
            self.hit("start")

    def serve(self):
        """Waits for the trough's coil, and puts the ball in the shooter lane."""
        for _ in range(200):
            if self._machine.balls.trough.flight.running:
                break
            self.advance(50)
        else:
            raise AssertionError("no ball was served")
        self.release(f"t{self.home}")
        self.home -= 1
        self.press("lane")
        self.advance(600)

    def plunge(self):
        self.release("lane")
        self.advance(600)
        self.hit("target")

    def play_a_ball(self):
        self.serve()
        self.plunge()

    def drain(self):
        self.home += 1
        self.press(f"t{self.home}")
        self.advance(600)


def playing(machine):
    table = HandPlayed(machine)
    table.start()
    table.play_a_ball()
    return table
