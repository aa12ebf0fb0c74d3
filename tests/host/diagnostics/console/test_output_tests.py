from unittest.mock import Mock, call

import pytest

from backbox_host.board.link import Refused
from backbox_host.common import bundle
from backbox_host.common.errors import BackboxError
from backbox_host.diagnostics.console.page_actions import SILENCE_S, PageActions
from backbox_host.machine.reader import load_machine, parse_machine
from backbox_host.simulation.playfield.simulation import Simulation
from support.lockstep import board_on


def classic_with_a_flasher():
    path = bundle.MACHINES / "classic.toml"
    text = path.read_text().replace("[coils]\n", '[coils]\ndome_coil = { output = "chain:14", ohms = 50 }\n')
    return parse_machine(text.replace("[lights]\n", '[lights]\ndome = { coil = "dome_coil" }\n'), str(path))


def idle(machine):
    simulation = Simulation(load_machine(machine) if isinstance(machine, str) else machine, games=0)
    board = board_on(simulation)
    simulation.advance(1_000_000)
    return simulation, board


def tap(simulation, board, switch):
    for active in (True, False):
        board.press(switch, active)
        simulation.advance(100_000)


def start_game(simulation, board):
    machine = simulation.machine
    tap(simulation, board, next(name for name, switch in machine.switches.items() if switch.kind == "coin"))
    tap(simulation, board, machine.game.start_button)


def test_one_light_is_lit_alone_until_the_host_goes():
    simulation, board = idle("classic")
    lights = simulation.machine.lights
    plain = [name for name, light in lights.items() if not (light.gi or light.coil)]
    board.test("light", plain[3])
    for _ in range(2):
        simulation.advance(1_500_000)
        board.keep_testing()
        assert set(plain) & set(simulation.frame().lights) == {plain[3]}
    simulation.advance(2_100_000)
    assert board.state()["test"] is None
    assert len(set(plain) & set(simulation.frame().lights)) > 1


def test_a_light_on_a_coil_is_tested_only_while_armed():
    simulation, board = idle(classic_with_a_flasher())
    edges = simulation.run.coil_edges_us[list(simulation.machine.coils).index("dome_coil")]
    with pytest.raises(Refused, match="not armed"):
        board.test("light", "dome")
    board.arm()
    board.test("light", "dome")
    simulation.advance(1_100_000)
    board.disarm()
    simulation.advance(100_000)
    flashes = len(edges)
    simulation.advance(600_000)
    assert len(edges) == flashes >= 4
    assert board.state()["test"] is None


def test_a_game_ends_the_display_test_and_refuses_another():
    simulation, board = idle("classic")
    board.test("display", "All 7")
    assert set("".join(board.state()["segments"].values())) == {"7"}
    start_game(simulation, board)
    assert "7" not in "".join(board.state()["segments"].values())
    with pytest.raises(Refused, match="a game is on"):
        board.test("display", "All 7")


def test_a_tested_sound_gives_way_to_the_games_own():
    simulation, board = idle("modern")
    board.test("sound", "klaxon")
    assert [board.state()[key] for key in ("sounds", "duck_db")] == [["klaxon"], 20]
    board.test("sound", "rush")
    assert [board.state()[key] for key in ("sounds", "music")] == [[], "rush"]
    start_game(simulation, board)
    simulation.advance(1_000_000)
    assert [board.state()[key] for key in ("test", "music")] == [None, "theme"]


def test_only_its_own_page_keeps_a_test_on():
    board = Mock(machine=classic_with_a_flasher(), now_s=0)
    actions = PageActions(board, lambda: board.now_s)
    with pytest.raises(BackboxError, match="Arm the tests"):
        actions.test("one", "light", "dome")
    actions.test("one", "display", "All 1")
    actions.alive("one")
    actions.alive("two")
    board.now_s += SILENCE_S + 0.1
    actions.settle()
    assert board.mock_calls == [call.test("display", "All 1"), call.keep_testing(), call.end_test()]
