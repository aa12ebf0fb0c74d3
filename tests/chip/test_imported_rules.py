"""Rules that were imported from MPF play on a Pico 2 as they do on the host."""

import pytest

from backbox_host.cli import main
from backbox_host.emulator.remote import Remote
from backbox_host.machine.reader import load_machine
from host.mpf.test_modes import HARDWARE
from support.on_chip import powered_on

pytestmark = pytest.mark.chip

MODES = {
    "base": """\
mode: {start_events: ball_starting}
shots: {lane: {switch: s_a}}
event_player: {lane_unlit_hit: hurry}
variable_player:
  lane_unlit_hit: {score: 1}
  s_b_active{current_player.shot_lane == 1}: {score: 20}
""",
    "hurry": """\
mode: {start_events: "hurry, never", stop_events: s_c_active, priority: 200}
variable_player: {s_b_active: {score: 300}}
""",
}
PROBES = Remote("""
def result(machine):
    return machine.game.play.scores(), [[fault.code, fault.detail] for fault in machine.bus.faults]
""")


def test_a_mode_scores_only_between_its_start_and_its_stop(tmp_path):
    configs = {f"modes/{name}/config/{name}.yaml": text for name, text in MODES.items()}
    for path, text in {"config/config.yaml": f"{HARDWARE}modes: [base, hurry]\n", **configs}.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(text)
    assert main(["import-mpf", str(tmp_path), "--out", str(tmp_path / "m.toml")]) == 0
    wired = powered_on(load_machine(tmp_path / "m.toml"), remote=PROBES)
    wired.set_contact("s_home", True)
    wired.boot()
    for switch, wait_us in ("s_go", 400_000), *((name, 30_000) for name in ("s_b", "s_a", "s_b", "s_c", "s_b")):
        wired.set_contact(switch, True)
        wired.chip.run_for(30_000)
        wired.set_contact(switch, False)
        wired.chip.run_for(wait_us)
    assert PROBES.ask(wired.chip, "result") == [[341], []]
