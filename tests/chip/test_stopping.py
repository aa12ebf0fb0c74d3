"""In a game, stray bytes on USB stop nothing, and the tools still get in."""

import random
import subprocess
import sys

import pytest

from backbox_host.board.flashing.repl import Repl
from backbox_host.emulator.server import ChipServer
from support.hand_played import game_file
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

RULES = """
def setup(game):
    game.on("target.hit", lambda: print("heard: none"))
    game.on("d1.hit", lambda: [print("x" * 100) for _ in range(10)])
    for priority in (-1, 1):
        mode = game.mode("m%d" % priority, priority=priority, blocks=True)
        mode.on("target.hit", lambda mode=mode: (game.score(10**12), mode.stop(), print("heard:", game.player.score)))
        game.on("game.ball_started", mode.start)
"""


def hit(wired, switch):
    for closed in (True, False):
        wired.set_contact(switch, closed)
        wired.chip.run_for(40_000)


@pytest.fixture(scope="module")
def wired(chip_name, tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "rules.py").write_text(RULES)
    wired = powered_on(game_file(extra='rules = "rules.py"', path=folder / "m.toml"), chip=chip_name)
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    hit(wired, "coin")
    hit(wired, "start")
    wired.chip.run_until(lambda: wired.edges_us["serve"], 3e6, "ball")
    return wired


def test_the_game_goes_on_through_ctrl_c_and_noise(wired):
    def scenario():
        for burst in (b"\x03", b"\r\x03", b"\x03\x03", random.Random(1).randbytes(2000)):
            wired.chip.usb.send(burst)
            wired.chip.run_for(70_000)
        wired.chip.run_for(300_000)
        hit(wired, "target")
        assert wired.heartbeat_us[-1] > wired.chip.now_us - 1000
        return wired.chip.usb.text.split()[1::2]

    assert in_a_copy(scenario) == ["1000000000100", "none", "1000000000100"]  # by priority, and the lower is blocked


def test_a_rule_that_prints_to_a_host_that_has_hung_shuts_nothing_down(wired):
    def scenario():
        wired.chip.usb.stop_reading()
        hit(wired, "d1")
        wired.chip.run_for(700_000)
        assert wired.heartbeat_us[-1] > wired.chip.now_us - 1000

    in_a_copy(scenario)


def with_mpremote(url):
    command = [sys.executable, "-m", "mpremote", "connect", url, "exec", "print(6 * 7)"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120).stdout


def as_flash_does(url):
    with Repl(url) as repl:
        return repl.exec("print(6 * 7)")


@pytest.mark.parametrize("tool", [with_mpremote, as_flash_does])
def test_a_tool_gets_in_during_a_game(wired, tool):
    assert in_a_copy(lambda: ChipServer(wired.chip).serve(tool)).strip() == "42"
