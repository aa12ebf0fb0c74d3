import json
import subprocess
import sys
import urllib.request

import pytest

from backbox_host.board.link.simulator_server import served
from backbox_host.cli.console import notice
from backbox_host.common.errors import InputError
from backbox_host.diagnostics.console.address import parse_listen, reachable_at
from backbox_host.diagnostics.console.server import Server
from backbox_host.machine.reader import load_machine
from backbox_host.simulation.playfield.simulation import Simulation


def test_the_command_serves_on_loopback_and_says_so():
    with served(Simulation(load_machine("demo"), games=0)) as link:
        command = [sys.executable, "-m", "backbox_host", "console", "--port", link, "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                (url,) = json.loads(process.stdout.readline())["urls"]
                assert url.startswith("http://127.0.0.1:")
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(url, timeout=10) as answer:
                    assert b"Night Flight" in answer.read()
            finally:
                process.terminate()
            assert process.stderr.read().splitlines() == [f"{notice('127.0.0.1')} Ctrl-C stops it."]


@pytest.mark.parametrize("text", ["", ":80", "localhost:", "localhost:65536", "localhost:http", "::1", "a b"])
def test_a_bad_address_is_explained(text):
    with pytest.raises(InputError, match="will not do"):
        parse_listen(text)


def test_a_port_is_optional():
    assert [parse_listen("LocalHost"), parse_listen("0.0.0.0:8080")] == [("localhost", 0), ("0.0.0.0", 8080)]


def test_a_port_in_use_is_explained(console):
    with pytest.raises(InputError, match="Cannot listen"):
        Server("127.0.0.1", console.server.port, console.server.page, console.server.board_thread)


def test_listening_everywhere_gives_a_warning_and_an_address_for_a_phone():
    assert reachable_at("0.0.0.0", ["127.0.0.1", "192.0.2.7"]) == ["192.0.2.7"]
    assert reachable_at("127.0.0.1", ["127.0.0.1", "192.0.2.7"]) == ["127.0.0.1"]
    assert ["can fire coils" in notice(each) for each in ("0.0.0.0", "192.0.2.7", "127.0.0.1")] == [True, True, False]
