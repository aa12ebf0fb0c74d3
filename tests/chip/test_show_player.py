"""Groups of lights, and a show with parameters, a fade and cues, on the chip."""

import pytest

from backbox_host.emulator.remote import Remote
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = [pytest.mark.chip, pytest.mark.slow]

LIGHTS = "[lights]\n" + "\n".join(f"l{n} = {{ led = {n + 1} }}" for n in range(100))
EVERY_LIGHT = ", ".join(f'"l{n}"' for n in range(100))
SECTIONS = f"""rules = "rules.py"
[light_groups]
every = {{ lights = [{EVERY_LIGHT}] }}
pair = {{ lights = ["l0", "l1"] }}
[shows.sweep]
overlay = true
parameters = {{ light = "", colour = "red" }}
steps = [
  {{ ms = 40, lights = {{ every = ["#000080", 10] }} }},
  {{ ms = "hold", lights = {{ "{{light}}" = "{{colour}}", l2 = "clear", l3 = ["#fe0000", 600000] }}, post = ["done"] }},
]
"""
RULES = """
def setup(game):
    game.on("rules.done", lambda: game.light("every", "on", 0x010203))
    game.shows.play("sweep", speed=2, light="pair", colour="green")
"""
PROBES = Remote("""
def result(machine):
    from array import array
    leds = array("I", range(5))
    machine.lights.render(leds, 1, 6)
    return [list(leds), [fault.code for fault in machine.bus.faults if fault.code == "rule_error"]]
""")


def test_a_show_plays_from_flash(tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    machine = game_file(("[lights]", LIGHTS), extra=SECTIONS, path=tmp_path / "m")
    wired = powered_on(machine, remote=PROBES)
    wired.boot()
    wired.chip.run_for(150_000)
    assert PROBES.ask(wired.chip, "result") == [[0x00FF00, 0x00FF00, 0x010203, 0x000080, 0x000080], []]
