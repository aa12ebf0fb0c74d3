import http.client
import json
import os
import shutil
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from backbox_host.board.link import Board, LinkLost
from backbox_host.board.link.simulator_server import served
from backbox_host.diagnostics.console.access import TOKEN_HEADER
from backbox_host.diagnostics.console.board_thread import BoardThread
from backbox_host.diagnostics.console.page import console_page
from backbox_host.diagnostics.console.server import Server
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation

SIZES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True},
    "small phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "sideways": {"viewport": {"width": 667, "height": 320}, "has_touch": True, "is_mobile": True},
    "long sideways": {"viewport": {"width": 915, "height": 360}, "has_touch": True, "is_mobile": True},
}


class Cable:
    """Stands between the console and a real `Board`, noting its calls. It can be pulled out, or made to stall."""

    def __init__(self, board):
        self._board, self.calls, self.pulled, self.stalled = board, [], False, threading.Lock()
        self.is_waiting = False  # a call is held up by `stalled`

    def __getattr__(self, name):
        found = getattr(self._board, name)
        if not callable(found):
            return found

        def call(*arguments):
            self.is_waiting = self.stalled.locked()
            with self.stalled:
                self.is_waiting = False
                if self.pulled:
                    raise LinkLost("The cable is out.")
            result = found(*arguments)
            if name not in ("edges", "state", "wear", "frame", "sound_files"):
                self.calls.append((name, *arguments))
            return result

        return call


class Console:
    def __init__(self, simulation, cable, server, stop):
        self.simulation, self.cable, self.server, self.stop = simulation, cable, server, stop
        self.url = server.url("127.0.0.1")

    def ask(self, method, path, body=None, changed=()):
        """A request as the page makes it, but for the `changed` headers. None leaves one out."""
        headers = {TOKEN_HEADER: self.server.token, "Origin": f"http://127.0.0.1:{self.server.port}"} | dict(changed)
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=10)
        connection.request(method, path, body, {name: value for name, value in headers.items() if value is not None})
        answer = connection.getresponse()
        answer.body = answer.read()
        answer.text = answer.body.decode(errors="replace")
        connection.close()
        return answer

    def order(self, action, changed=(), **details):
        return self.ask("POST", f"/{action}", json.dumps({"page": "one"} | details), changed)

    def facts(self):
        return self.server.board_thread.updates.after(0)["facts"]

    def is_active(self, switch):
        return self.facts()["active"][list(self.simulation.machine.switches).index(switch)]

    def pulses(self, coil):
        """How often the simulated coil has come on and gone off."""
        return len(self.simulation.run.coil_edges_us[list(self.simulation.machine.coils).index(coil)]) // 2

    @staticmethod
    def until(condition):
        deadline_s = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline_s, "it never came about"
            time.sleep(0.02)


@contextmanager
def running_console(faults=(), games=0, simulated="demo", **pretend):
    """A console on a served machine. `pretend` replaces attributes of the board."""
    machine = load_machine(simulated) if isinstance(simulated, str) else simulated
    simulation = Simulation(machine, games=games, faults=faults)
    with served(simulation) as link, Board(link) as board, console_on(board, simulation, **pretend) as console:
        yield console


@contextmanager
def console_on(board, simulation=None, at_hand=None, **pretend):
    cable, stop = Cable(board), threading.Event()
    vars(cable).update(pretend)
    board_thread = BoardThread(cable, at_hand)
    thread = threading.Thread(target=board_thread.run, args=(stop,))
    page = console_page(cable.machine, cable.is_simulator, any(board_thread.sound_files))
    with Server("127.0.0.1", 0, page, board_thread).running() as server:
        thread.start()
        try:
            console = Console(simulation, cable, server, stop)
            console.until(lambda: "state" in console.facts())
            yield console
        finally:
            stop.set()
            thread.join()


@pytest.fixture
def start_console():
    with ExitStack() as stack:
        yield lambda *arguments, **named: stack.enter_context(running_console(*arguments, **named))


@pytest.fixture
def console(start_console):
    return start_console()


@pytest.fixture(scope="module")
def shared_console():
    with running_console() as console:
        yield console


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a console's page. An error in its script, or anything that its policy blocks, fails the test."""
    contexts, errors = [], []

    def visit(console, size="phone"):
        contexts.append(browser.new_context(**SIZES[size]))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto(console.url)
        page.locator("#hits li").first.wait_for(state="attached")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
