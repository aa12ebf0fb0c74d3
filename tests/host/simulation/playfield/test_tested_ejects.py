"""Whatever ball a coil test moves on the simulated table, the next game begins with one ball and no fault."""

import pytest

from backbox.game import coil_test
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.hand import DEVICE, Hand
from backbox_host.simulation.playfield.simulation import Simulation

LAUNCHED = ["trough_eject", 3000, "launcher", 600]


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("modern", ["trough_eject", 100]),
        ("modern", ["trough_eject", 200, "trough_eject", 3000, "trough_eject", 500]),
        ("modern", LAUNCHED),
        ("modern", [*LAUNCHED, DEVICE + "wagons", 600, "wagon_brake", 500]),
        ("modern", [*LAUNCHED, DEVICE + "vault", 100, "vault_eject", 12_000]),
        ("demo", ["trough_eject", 3000]),
        ("classic", ["outhole_kick", 4000, "outhole_kick", 200]),
    ],
)
def test_a_game_follows_coil_tests(name, steps):
    """A number is a wait in ms, a device is where a hand puts the loose ball, and any other step is a coil's test."""
    file = load_machine(name)
    simulation = Simulation(file, games=0)
    machine, hand = simulation.run.machine, Hand(simulation.world)
    for step in [3000, *steps]:
        if isinstance(step, int):
            simulation.advance(1000 * step)
        elif step.startswith(DEVICE):
            hand.move_ball(step)
        else:
            simulation.run.catch_up(simulation.now_us - 1)
            coil_test.test_coil(machine, list(file.coils).index(step))
            simulation.run.wake()
    assert simulation.run.coil_edges_us[list(file.coils).index(steps[0])]
    machine.game.till.add_credit()
    for _ in range(3):  # a press is not taken while a ball is still rolling home
        if not machine.game.play.ball:
            hand.work("start_button", True)
            hand.work("start_button", False)
            simulation.advance(8_000_000)
    assert (machine.game.play.ball, machine.balls.live, len(simulation.frame().balls)) == (1, 1, 1)
    assert machine.bus.faults == []
