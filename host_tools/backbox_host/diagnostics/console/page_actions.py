"""What pages are doing to the board. All but a walk ends when the page that began it stops saying that it is there."""

import re
from collections.abc import Callable

from backbox_host.board.link import Board, Refused
from backbox_host.board.link.output_tests import output_tests
from backbox_host.board.link.sensing import Sensing
from backbox_host.board.link.simulator import Simulator
from backbox_host.common.errors import BackboxError, InputError
from backbox_host.diagnostics.console.controls import controls_of
from backbox_host.diagnostics.console.operator_view import Books
from backbox_host.diagnostics.console.outputs import outputs_of
from backbox_host.diagnostics.console.switch_health import SwitchHealth
from backbox_host.diagnostics.console.walk import Walk
from backbox_host.machine.devices import pin_tests

SILENCE_S = 1.5


class PageActions:
    """Only a page's own request ever arms the board, so the board disarms itself if this program stops."""

    def __init__(self, board: Board, clock: Callable[[], float]) -> None:
        self._board, self._clock = board, clock
        self._buttons = {name for control in controls_of(board.machine) for name in control.switches}
        self.walk = Walk(board)
        self.health = SwitchHealth(board, clock)
        self.books = Books(board)
        self.armed_by: str | None = None
        self.plotted: str | None = None
        self._heard_s: dict[str, float] = {}
        self._held: set[tuple[str, str]] = set()  # a page and a switch
        self._tested_by: str | None = None
        self._board_armed = self._board_testing = False
        self._board_pressed: set[str] = set()

    def arm(self, page: str) -> None:
        self._hear(page)
        if self.walk.on:
            raise BackboxError("A walk is on, so the coils are off. End the walk first.")
        self.armed_by, self._board_armed = None, True
        self._board.arm()
        self.armed_by = page

    def alive(self, page: str) -> None:
        """Keeps what the page has, but brings back nothing that it has lost."""
        self._hear(page)
        if self.armed_by == page:
            self.arm(page)
        if self._tested_by == page:
            self._board.keep_testing()

    def disarm(self, page: str) -> None:
        if self.armed_by == page:
            self.armed_by = None
        self.settle()

    def leave(self, page: str) -> None:
        self._forget(page)
        self.settle()

    def pulse(self, page: str, coil: str) -> None:
        if coil not in (*self._board.machine.coils, *(name for name, _, _ in pin_tests(self._board.machine))):
            raise InputError("The machine has no such coil. Reload the page.")
        self._fire(page, lambda: self._board.pulse(coil))

    def measure(self, page: str, coil: str | None = None) -> None:
        """The self-test of one coil, or of all. The board ends it when it is disarmed."""
        sensing = self._need_sensing(coil)
        self._fire(page, lambda: sensing.self_test(coil))

    def plot(self, coil: str) -> None:
        """An empty `coil` is any coil."""
        self._need_sensing(coil or None)
        self.plotted = coil or None

    def _fire(self, page: str, request: Callable[[], None]) -> None:
        self.settle()
        if self.armed_by != page:
            raise BackboxError("Coil tests are not armed. Arm them on this page first.")
        try:
            request()
        except Refused:
            self.disarm(page)
            raise

    def test(self, page: str, of: str, name: str) -> None:
        if name not in output_tests(self._board.machine).get(of, ()):
            raise InputError("The machine has no such light, sound or display. Reload the page.")
        self._hear(page)
        needs_arming = any(test.needs_arming for test in outputs_of(self._board.machine) if test[:2] == (of, name))
        if needs_arming and self.armed_by != page:
            raise BackboxError(f"That {of} may be on a coil. Arm the tests on this page first.")
        self._board.test(of, name)
        self._tested_by, self._board_testing = page, True

    def end_test(self, _page: str) -> None:
        """Any page may end it, whichever began it."""
        self._tested_by = None
        self.settle()

    def tune(self, coil: str, ms: str) -> None:
        """It fires nothing, so it needs no arming. An empty `ms` goes back to the machine file's pulse."""
        if coil not in self._board.machine.coils:
            raise InputError("The machine has no such coil. Reload the page.")
        if not re.fullmatch(r"([0-9]{1,6}(\.[0-9]{1,6})?)?", ms):
            raise InputError("That is no pulse. Give its milliseconds, such as 22.5.")
        self._board.tune(coil, float(ms) if ms else None)

    def press(self, page: str, switch: str) -> None:
        self._need_simulator()
        if switch not in self._buttons and switch not in self._board.machine.switches:
            raise InputError("The machine has no such switch. Reload the page.")
        self._hear(page)
        self._held.add((page, switch))
        self.settle()

    def release(self, page: str, switch: str) -> None:
        self._held.discard((page, switch))
        self.settle()

    def plunge(self, page: str, strength: float = 1) -> None:
        self._need_simulator()
        self._hear(page)
        self._board.plunge(strength)

    def simulator(self) -> Simulator:
        self._need_simulator()
        return self._board.simulator

    def begin_walk(self, end_game: bool = False) -> None:
        self.armed_by = None
        self.settle()
        self.walk.begin(end_game)

    def clear(self, code: str, device: str) -> None:
        self._board.clear(code, device)
        if code == "shorted_line":
            self.health.forget_line(device)

    def forget_all(self) -> None:
        """The board hears of it at the next `settle` that gets through."""
        for page in list(self._heard_s):
            self._forget(page)

    def settle(self) -> None:
        """Forgets silent pages, and brings the board into line with those that are left."""
        for page, heard_s in list(self._heard_s.items()):
            if self._clock() - heard_s > SILENCE_S:
                self._forget(page)
        if self._board_armed and self.armed_by is None:
            self._board.disarm()
            self._board_armed = False
        if self._board_testing and self._tested_by is None:
            self._board.end_test()
            self._board_testing = False
        held = {switch for _, switch in self._held}
        for switch in sorted(self._board_pressed - held):
            self._work(switch, False)
            self._board_pressed.remove(switch)
        for switch in sorted(held - self._board_pressed):
            self._board_pressed.add(switch)  # first, since a press may arrive even when its answer does not
            self._work(switch, True)

    def _work(self, switch: str, held: bool) -> None:
        (self._board.press if switch in self._buttons else self._board.simulator.work)(switch, held)

    def _hear(self, page: str) -> None:
        self.settle()
        self._heard_s[page] = self._clock()

    def _forget(self, page: str) -> None:
        self._heard_s.pop(page, None)
        self._held = {held for held in self._held if held[0] != page}
        if self.armed_by == page:
            self.armed_by = None
        if self._tested_by == page:
            self._tested_by = None

    def _need_sensing(self, coil: str | None) -> Sensing:
        if not self._board.sensing:
            raise BackboxError("The machine has no current sensing. It needs a shunt, and current_sense in [board].")
        if coil is not None and coil not in self._board.machine.coils:
            raise InputError("The machine has no such coil. Reload the page.")
        return self._board.sensing

    def _need_simulator(self) -> None:
        if not self._board.is_simulator:
            raise BackboxError("Only a simulator can be played from the page.")
