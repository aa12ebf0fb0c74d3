import pytest

from support.pretend_mpf import Mpf
from support.sample_machines import bench
from support.three_eras import rows_file


@pytest.fixture
def mpf():
    mpf = Mpf(rows_file())
    mpf.send(100)
    return mpf


def test_displays_are_reported_written_and_cleared_by_a_reset(mpf):
    assert list(mpf.send(5, 6, 7, 1, 7, 2)) == [4, 2, 6, 16, 0, 0]
    mpf.send(31, 4, *b"a", 0x80 | ord("1"), *b"\0,", 30, 255, *b"x" * 255, 32, 1, 100, 30, 0, 30, 1, 36)
    assert mpf.segments == {"upper": "$", "lower": "A1, ."}
    mpf.send(100)
    assert mpf.segments == {"upper": "", "lower": ""}


def test_sounds_play_by_number_or_name_and_music_replaces_music(mpf):
    mpf.send(50, 1, 1, 50, 1, 0, 52, 0, 0, *b"ding.wav\0", 54, 1, 26)
    assert (sorted(mpf.sounds), mpf._machine.sounds.volume()) == (["ding", "theme"], 3)
    mpf.send(51, 1)
    assert (mpf.sounds, mpf.faults) == ([], [])


def test_music_waits_while_mpf_is_silent(mpf):
    mpf.send(50, 1, 0)
    mpf.advance(1000)
    assert mpf.sounds == []
    mpf.send(101)
    assert mpf.sounds == ["theme"]


@pytest.mark.parametrize("machine", [rows_file(), bench()], ids=["with sounds", "with none"])
@pytest.mark.parametrize("command", [(50, 23, 23), (52, 1, 0, 255, 0), (53, 1, 0, *[23, 1] * 400, 0)])
def test_what_cannot_be_played_is_a_fault_and_is_never_taken_for_a_pulse(machine, command):
    mpf = Mpf(machine)
    assert mpf.send(100, *command, 101) == b"\0\0"
    mpf.advance(200)
    assert (mpf.faults, any(map(mpf.on_times, machine.coils))) == ([("sound_refused", "machine")], False)
