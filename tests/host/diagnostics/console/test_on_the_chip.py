"""The console in a browser, with the firmware on an emulated chip."""

from types import SimpleNamespace
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from backbox_host.board.link import Board
from backbox_host.machine.reader import load_machine
from chip.test_game import PORT
from host.diagnostics.console.conftest import console_on
from host.diagnostics.console.pages import open_tab
from support.on_chip import powered_on
from support.worst_day import ChipPort

pytestmark = pytest.mark.chip

SLOWLY = {"timeout": 120_000}
NEVER_GIVE_UP = "AbortSignal.timeout = () => undefined; 0"


class Socket:
    """Holds one chip after another. The console goes by their time, which passes only while it waits for an answer."""

    def __init__(self, machine, chip_name):
        self._machine, self._chip_name, self._earlier_us = machine, chip_name, 0
        self._power_on(None)

    def _power_on(self, files):
        self.wired = powered_on(self._machine, files, tidy=False, chip=self._chip_name)
        self.wired.boot(6e6)
        self._port = ChipPort(self.wired.chip)

    def cut_the_power(self):
        self._earlier_us += self.wired.chip.now_us
        self._power_on(self.wired.chip.files())

    def monotonic(self):
        return (self._earlier_us + self.wired.chip.now_us) / 1e6

    def __getattr__(self, name):
        return getattr(self._port, name)


@pytest.mark.parametrize("name", ["demo", pytest.param("bench", marks=pytest.mark.slow)])
def test_a_tuned_pulse_is_kept_over_a_power_cut_and_fires(visit, chip_name, name):
    machine = load_machine(name)
    coil = next(iter(machine.kickers.values())).coil
    socket = Socket(machine, chip_name)
    clock = SimpleNamespace(monotonic=socket.monotonic)
    with (
        patch("backbox_host.board.link.ports.open_port", lambda *_: socket),
        patch("backbox_host.diagnostics.console.board_thread.time", clock),
        patch("backbox_host.diagnostics.console.updates.time", clock),
        patch("backbox_host.diagnostics.console.board_thread.ORDER_KEEPS_S", 120),
        patch("backbox_host.diagnostics.console.board_thread._STATE_S", 0.02),
        Board(PORT) as board,
        console_on(board) as console,
    ):
        page = visit(console, "small phone")
        page.evaluate(NEVER_GIVE_UP)
        open_tab(page, "coils")
        page.locator("#tuning summary").click()
        page.locator("#tuned-coil").select_option(coil)
        page.locator("#tuned-ms").fill("7.5")
        page.locator("#tuned-ms").press("Enter")
        expect(page.locator("#tuned-kept")).to_contain_text("The board saves these", **SLOWLY)

        console.server.board_thread.order(lambda _: socket.cut_the_power())
        expect(page.locator("#restarted")).to_be_visible(**SLOWLY)
        page.reload()
        page.evaluate(NEVER_GIVE_UP)
        button = page.locator("#coil-list button", has_text=coil)
        expect(button).to_contain_text("7.5 ms, tuned", **SLOWLY)
        page.locator("#arm").click()
        console.server.board_thread.order(lambda _: socket.wired.chip.run_for(200_000))  # for coil power to come up
        button.click(**SLOWLY)
        console.until(lambda: len(socket.wired.edges_us[coil]) == 2)
    [(start_us, end_us)] = socket.wired.on_times_us(coil)
    assert end_us - start_us == pytest.approx(7500, abs=500)
