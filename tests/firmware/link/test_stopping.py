"""Which bytes on USB stop the firmware. `tests/chip/test_stopping.py` has the real port, and the real tools."""

import importlib
import os
import random
import sys
import time
from collections import deque
from types import SimpleNamespace

import pytest

from backbox.link.responder import Responder
from backbox_host import Cabinet
from support.hand_played import HandPlayed, game_file, playing
from support.pretend_mpf import Mpf

REQUEST = b"\r\x03\r\x01"
CTRL_CS = [b"\x03", b"\x03\x03", b"\r\x03", b"\r\x03\x03"]


@pytest.fixture
def line_to(monkeypatch):
    """Gives a function that sends bursts, each followed by `ms` of silence, and says whether the firmware stopped."""
    clock, waiting, put_back = [0], deque(), []
    monkeypatch.setattr(time, "ticks_ms", lambda: clock[0], raising=False)
    monkeypatch.setattr(time, "ticks_diff", lambda late, early: late - early, raising=False)
    monkeypatch.setattr(os, "dupterm", lambda stream: put_back.append(stream.read()), raising=False)
    monkeypatch.setattr(os, "dupterm_notify", bool, raising=False)
    usb = importlib.import_module("backbox.board.usb")
    del sys.modules[usb.__name__]
    port = SimpleNamespace(read_byte=lambda: waiting.popleft() if waiting else -1, can_write=lambda: True, write=len)
    usb.Port = lambda: port

    def connect(cabinet):
        machine, lisy = cabinet._machine, cabinet._line._lisy if isinstance(cabinet, Mpf) else None
        link = usb.UsbLink(lambda: Responder(machine), lisy, machine.game)

        def stops(*bursts, ms=600):
            try:
                for burst in bursts:
                    waiting.extend(burst)
                    while waiting:
                        link.service()
                        cabinet.advance(0.5)
                    clock[0] += ms
                    cabinet.advance(ms * bool(lisy))
                    link.service()
            except KeyboardInterrupt:
                return True
            return False

        stops.put_back = put_back
        return stops

    return connect


def signing():
    table = playing(game_file())
    table._machine.game.play.end()
    assert "HIGH SCORE" in table.display[0]
    return table


GUARDED = {"game": lambda: playing(game_file()), "initials": signing, "mpf": Mpf}


@pytest.mark.parametrize("cabinet", [Cabinet, HandPlayed], ids=["whitewood", "attract"])
@pytest.mark.parametrize("burst", CTRL_CS)
def test_ctrl_c_stops_a_machine_that_has_no_game_on(line_to, cabinet, burst):
    assert line_to(cabinet())(burst, ms=5)


@pytest.mark.parametrize("cabinet", GUARDED.values(), ids=GUARDED)
def test_no_ctrl_c_and_no_noise_stops_play(line_to, cabinet):
    stops, rng = line_to(cabinet()), random.Random(1)
    assert not stops(*CTRL_CS, REQUEST + b"x")
    for _ in range(1000):
        noise = rng.randbytes(rng.randint(1, 40)) if rng.random() < 0.5 else bytes(rng.choices(b"\r\n\x02\x03e", k=3))
        assert not stops(noise, ms=rng.choice((0, 6, 60, 1100))), noise


@pytest.mark.parametrize("cabinet", GUARDED.values(), ids=GUARDED)
@pytest.mark.parametrize("bursts", [[REQUEST], [b"\r\x03", b"\r\x01"], [b"\r\x03\x03", b"\r\x01"], [b"e" + REQUEST]])
def test_the_request_for_the_raw_repl_stops_play_and_reaches_the_repl(line_to, cabinet, bursts):
    stops = line_to(cabinet())
    assert (stops(*bursts, ms=50), stops.put_back) == (True, [b"\x01"])


@pytest.mark.parametrize("stall_ms", [0, 60, 2000])
def test_no_fade_stops_the_firmware_however_long_mpf_has_stalled(line_to, stall_ms):
    stops = line_to(Mpf())
    fades = [bytes((13, *divmod(3 * led, 256), 0, 0, 3, 3, 3, 3)) for led in range(256, 342)]
    for fade in [*fades, REQUEST + b"\0\x01\xff", b"\r\0\0\0\0\x04" + REQUEST]:
        assert not stops(b"e", fade, ms=stall_ms), fade


def test_a_ctrl_c_from_the_last_moment_of_a_game_is_not_kept_for_after_it(line_to):
    table = playing(game_file())
    stops = line_to(table)
    assert not stops(b"\x03", ms=0)
    table.hit("slam")
    assert (stops(b""), stops(b"\x03")) == (False, True)
