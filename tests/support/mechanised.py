"""The hand-played game, with one of each mechanism."""

from backbox.game import coil_test, fault_clearing, walking
from backbox.reflex import reasons
from support.hand_played import HandPlayed, game_file

SWITCHES = """\
ramp = { input = "chain:20", kind = "rollover" }
eddy = { input = "chain:21", kind = "rollover" }
orbit = { input = "chain:22", kind = "rollover" }
low = { input = "chain:23" }
mid = { input = "chain:24" }
high = { input = "chain:25" }
[coils]
flap_coil = { output = "chain:8", hold_duty = 1, ohms = 200 }
throw = { output = "chain:9", pulse_ms = 20 }
unthrow = { output = "chain:10", pulse_ms = 20 }
post_coil = { output = "chain:11", hold_duty = 1, ohms = 200 }
raise_it = { output = "chain:12", hold_duty = 1, continuous = true }
lower_it = { output = "chain:13", hold_duty = 1, continuous = true }
drop1 = { output = "chain:14", pulse_ms = 10, max_pulse_ms = 20 }
drop2 = { output = "chain:15" }
"""
SECTIONS = """
[diverters]
flap = { coil = "flap_coil", switches = ["ramp"], on_ms = 1000, at_ball_start = true }
same_flap = { coil = "flap_coil" }
points = { coil = "throw", off_coil = "unthrow" }
[magnets]
vortex = { coil = "magnet", switch = "eddy", hold_ms = 2000 }
[up_posts]
post = { coil = "post_coil", switch = "orbit" }
[servos]
arm = { output = "gpio:13", positions = { in = 0, half = 0.25, out = 1 }, rest = "in" }
[motors.hoist]
coil = "raise_it"
reverse_coil = "lower_it"
positions = { bottom = "low", middle = "mid", top = "high" }
rest = "bottom"
timeout_s = 4
"""
_BANK = ("target_points = 5", 'knock_down = { d1 = "drop1", d2 = "drop2" }, target_points = 5')


def mechanised_file(*replacements, game="", path="machine.toml"):
    """`game` is more keys for [game]."""
    ends = ("ball_save_s = 0\n", f"ball_save_s = 0\ntilt_warnings = 0\n{game}\n{SECTIONS}")
    return game_file(("[coils]\n", SWITCHES), _BANK, ends, *replacements, path=path)


class Mechanised(HandPlayed):
    """The hoist starts at the bottom, and moves only as a test works its switches."""

    def __init__(self, *replacements, game="ball_search_s = 120", at=("low",)):
        super().__init__(mechanised_file(*replacements, game=game), active=at)

    def in_play(self):
        self.start()
        self.play_a_ball()
        return self

    def __getitem__(self, name):
        """A device, as the rules get it. What it is told takes effect as time advances."""
        return self.rules.device(name)

    @property
    def rules(self):
        self._run.wake()
        return self._machine.game.rules

    def heard(self, device):
        return [event.partition(".")[2] for event in self.events if event.startswith(f"{device}.")]

    def coils_on(self):
        return {name for name in self._file.coils if self.is_on(name)}

    def try_coil(self, name):
        self._run.wake()
        return coil_test.test_coil(self._machine, coil_test.test_names(self._machine).index(name))

    def clear(self, code, device):
        return fault_clearing.clear_fault(self._machine, code, device)

    def walk(self, on=True):
        self._run.wake()
        walking.set_walking(self._machine, on)

    def shut_down(self):
        self._machine.reflex.shut_down(reasons.EXCEPTION)
        self._machine.poll()
        self._run.wake()
