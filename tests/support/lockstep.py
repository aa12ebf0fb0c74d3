"""A served simulation whose time only requests move, so that a test of it does not depend on the computer's speed."""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from backbox.link.responder import Responder
from backbox_host.board.link import Board, Refused
from backbox_host.board.link.simulator_server import _SimulatorResponder, served

STILL = 1e-9  # times real time


@contextmanager
def in_lockstep(simulation, step_ms=20):
    """Gives the port. The simulation moves on by `step_ms` after each answer."""
    take = Responder.take

    def take_and_step(service, decoder, byte):
        if answer := take(service, decoder, byte):
            simulation.run.wake()
            simulation.advance(1000 * step_ms)
            simulation.run.catch_up(simulation.now_us - 1)
        return answer

    with patch.object(Responder, "take", take_and_step), served(simulation, STILL) as url:
        yield url


def ask_until(condition, most=3000):
    """`condition` makes a request each time, and so moves the time."""
    for _ in range(most):
        if result := condition():
            return result
    raise AssertionError("it never came about")


def board_on(simulation):
    """A `Board` whose requests go straight to the simulation's firmware, at the simulation's own time."""
    service, runner = _SimulatorResponder(simulation), simulation.run
    runner.logs_raw = True

    def ask(do, tries=None, **arguments):
        runner.catch_up(simulation.now_us - 1)
        answer = service._answer({"do": do} | arguments)
        runner.wake()
        if "refused" in answer:
            raise Refused(answer["refused"])
        return answer

    simulation.advance(1000)
    with patch("backbox_host.board.link.board.Channel", lambda _: SimpleNamespace(ask=ask, port="", close=bool)):
        return Board()
