"""What the console's server spends on each request of its page, with the simulator for a board.

The simulator's time moves only between requests, so every run does the same work, however busy the computer is.
"""

import json
import math
import queue
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from typing import Any

from backbox_host.board.link import Board
from backbox_host.board.link.simulator_server import served
from backbox_host.common.errors import BackboxError
from backbox_host.diagnostics.console.access import TOKEN_HEADER
from backbox_host.diagnostics.console.address import LOOPBACK
from backbox_host.diagnostics.console.board_thread import BoardThread, Order
from backbox_host.diagnostics.console.commands import ORDERS
from backbox_host.diagnostics.console.page import console_page
from backbox_host.diagnostics.console.page_actions import PageActions
from backbox_host.diagnostics.console.server import Server
from backbox_host.emulator.bench.commands.rows import Inputs, Row
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation
from backbox_host.simulation.playfield.tableless.world import TablelessWorld

_ROUNDS, _ROUNDS_A_STATE = 50, 13  # a second's worth, as `BoardThread` paces them
_ROUND_US, _ORDER_US, _INTO_THE_GAME_US = 20_000, 300_000, 15_000_000
_STANDING_STILL = 1e-9  # times real time
_DETAILS = {
    **{"page": "bench", "coil": "spare0", "switch": "target0", "ms": "15", "percent": "50", "of": "light"},
    **{"to": "drain", "fault": "stuck:target1", "code": "stuck_closed", "device": "target1", "value": "3"},
}
# Every order, in a sequence in which the board takes each. Some come with the name of what they act on.
SEQUENCE = (
    *("/move-ball", "/arm", "/pulse", "/tune", "/plot", "/alive", "/test light0", "/end-test", "/disarm"),
    *("/arm", "/measure", "/disarm", "/arm", "/measure-all", "/leave"),
    *("/walk", "/skip", "/restart-walk", "/end-walk", "/end-game-and-walk", "/end-walk"),
    *("/read-books", "/set balls_per_game", "/reset balls_per_game", "/operate service_credit", "/cleaned", "/clear"),
    *("/press", "/release", "/tap", "/plunge", "/plunge-softly", "/inject", "/mend"),
)
LABELS = {
    "build": "Building the page, once",
    "page": "Sending the page, which has every view",
    "first_news": "News for a new page",
    "following": "A second of asking the board",
    "news": "A second of news",
    "sound": "A sound",
    "books": "Reading the audits and settings",
    "order": f"The slowest of its {len(ORDERS)} orders",
}


class _SteppedBoard(BoardThread):
    """It works on its caller's thread, so that the caller's clock sees all of it."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._actions = PageActions(board, lambda: 0)  # so that no page falls silent

    def order(self, order: Order) -> str | None:
        return order(self._actions)

    def round_s(self, number: int) -> float:
        self._state_due_s = math.inf if number % _ROUNDS_A_STATE else 0
        start_s = time.thread_time()
        self._look()
        return time.thread_time() - start_s

    def books_s(self) -> float:
        start_s, books = time.thread_time(), self._actions.books
        books.shown = None
        books.read()
        while books.shown is None:
            books.step()
        if "trouble" in books.shown:
            raise BackboxError(f"The benchmark's console failed. {books.shown['trouble']}")
        return time.thread_time() - start_s


class _TimedServer(Server):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._spent_s: queue.SimpleQueue[float] = queue.SimpleQueue()

    def finish_request(self, request: Any, client_address: Any) -> None:
        start_s = time.thread_time()
        try:
            super().finish_request(request, client_address)
        finally:
            self._spent_s.put(time.thread_time() - start_s)

    def ask(self, path: str, details: dict[str, str] | None = None) -> tuple[bytes, float]:
        """The answer, and the server's time over it."""
        headers = {TOKEN_HEADER: self.token, "Origin": f"http://{LOOPBACK}:{self.port}"}
        with closing(HTTPConnection(LOOPBACK, self.port)) as connection:
            connection.request("POST" if details else "GET", path, json.dumps(details) if details else None, headers)
            answer = connection.getresponse()
            body = answer.read()
        if answer.status != HTTPStatus.OK:
            raise BackboxError(f"The benchmark's console refused {path}: {body.decode()}")
        return body, self._spent_s.get()


def _follow(server: _TimedServer, board: _SteppedBoard, simulation: Simulation) -> dict[str, float]:
    board.round_s(0)
    news, first_s = server.ask("/news?after=0")
    seconds = {"first_news": first_s, "following": 0.0, "news": 0.0}
    for number in range(_ROUNDS):
        simulation.advance(_ROUND_US)
        seconds["following"] += board.round_s(number)
        news, spent_s = server.ask(f"/news?after={json.loads(news)['round']}")
        seconds["news"] += spent_s
    return seconds


def _orders_s(server: _TimedServer, simulation: Simulation) -> Iterator[float]:
    assert isinstance(simulation.world, TablelessWorld)
    for _ in range(100 * _ROUNDS):
        if simulation.world.loose:  # there must be a ball to move
            break
        simulation.advance(_ROUND_US)
    for path, _, name in (step.partition(" ") for step in SEQUENCE):
        yield server.ask(path, _DETAILS | {"name": name})[1]
        simulation.advance(_ORDER_US)


def _one_visit(inputs: Inputs) -> dict[str, float]:
    simulation = Simulation(load_machine(inputs.machine), games=100)
    simulation.advance(_INTO_THE_GAME_US)
    with served(simulation, _STANDING_STILL) as port, Board(port) as board:
        stepped, start_s = _SteppedBoard(board), time.thread_time()
        page = console_page(board.machine, board.is_simulator, has_audio=True)
        seconds = {"build": time.thread_time() - start_s}
        server = _TimedServer(LOOPBACK, 0, page, stepped)
        with server.running():
            seconds |= {"page": server.ask(f"/?token={server.token}")[1], "sound": server.ask("/sound/0")[1]}
            seconds |= _follow(server, stepped, simulation) | {"books": stepped.books_s()}
            seconds["order"] = max(_orders_s(server, simulation))
    return seconds


def console_rows(sizes: Sequence[Inputs]) -> Iterator[Row]:
    visits = [_one_visit(inputs) for inputs in (sizes[0], *sizes)][1:]  # the first fills this process's caches
    yield from (Row(f"console_{key}", label, tuple(each[key] for each in visits)) for key, label in LABELS.items())
