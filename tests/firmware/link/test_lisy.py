import pytest

from backbox.link import frames
from support.hand_played import game_file
from support.pretend_mpf import Mpf
from support.sample_machines import lengths

LEFT_POWER_RULE = (60, 0, 0, 2, 0, 30, 255, 0, 3, 2, 0)
LEFT_HOLD_RULE = (60, 1, 0, 0, 0, 10, 255, 255, 3, 0, 0)
RIGHT_RULE = (60, 2, 1, 0x83, 0, 255, 255, 255, 3, 2, 0)
SLING_RULE = (60, 3, 4, 0, 0, 12, 255, 0, 1, 0, 0)


@pytest.fixture
def mpf():
    mpf = Mpf()
    assert mpf.send(100) == b"\0"
    return mpf


def test_start_up(mpf):
    assert mpf.send(0, 2) == b"Backbox\x000.10\0"
    assert list(mpf.send(3, 4, 6, 9, 19)) == [2, 4, 0, 8, 0, 9]
    assert list(mpf.send(40, 0, 40, 3, 40, 8, 41)) == [0, 1, 2, 127]  # switch 3 is normally closed


def test_changes_come_in_order_as_contacts(mpf):
    mpf.hit("lane_a")
    mpf.press("right_eos")
    mpf.advance(5)
    assert list(mpf.send(41, 41, 41, 41)) == [0x86, 6, 3, 127]


def test_after_an_overflow_mpf_ends_up_with_the_true_state(mpf):
    for _ in range(200):
        mpf.hit("lane_a")
    mpf.press("lane_b")
    mpf.advance(5)
    last = {change & 0x7F: change >> 7 for change in mpf.send(101, *[41] * 300)[1:] if change != 127}
    assert (last, mpf.faults) == ({6: 0, 7: 1}, [("events_lost", "machine")])


def test_nothing_fires_without_a_rule_and_a_cleared_rule_drops_the_flipper(mpf):
    for switch in ("left_button", "sling_switch"):
        mpf.hit(switch)
    assert mpf.on_times("left_power") == mpf.on_times("sling_coil") == []
    mpf.send(*LEFT_POWER_RULE, *LEFT_HOLD_RULE, *SLING_RULE)
    mpf.advance(0.5)  # for the scan that grants the kick
    mpf.press("left_button")
    mpf.advance(0.05)
    assert mpf.is_on("left_power")
    mpf.hit("sling_switch", 100)
    assert (lengths(mpf.on_times("left_power")), lengths(mpf.on_times("sling_coil"))) == ([29.98], [12])
    mpf.send(60, 1, *[0] * 9)
    mpf.advance(0.5)
    assert not mpf.is_on("left_hold")


def test_the_eos_ends_the_kick_and_the_files_limits_win(mpf):
    mpf.send(*RIGHT_RULE)  # 255 ms, and a hold at full power
    mpf.hit("right_button", 140)
    mpf.press("right_button")
    mpf.advance(20)
    mpf.press("right_eos")
    mpf.advance(30)
    kicks = [length for length in lengths(mpf.on_times("right_coil")) if length > 0.5]
    assert kicks == pytest.approx([40, 20.75], abs=0.3)
    assert sum(lengths(mpf.on_times("right_coil")[1:21])) == 10


def test_on_and_pulse_keep_to_the_files_limits(mpf):
    mpf.send(24, 3, 255, 25, 3, 0, 21, 3, 21, 2)
    mpf.wait(1000)
    mpf.send(23, 3, 23, 200)
    mpf.wait(100)
    assert lengths(mpf.on_times("sling_coil")) == [15, 15]
    assert sum(lengths(mpf.on_times("right_coil"))) == pytest.approx(40 + 0.1 * 1060, abs=1)


def test_a_rule_that_the_file_does_not_have_is_refused(mpf):
    mpf.send(60, 0, 6, 0, 0, 30, 255, 0, 1, 0, 0)
    mpf.hit("lane_a")
    mpf.hit("left_button")
    assert (mpf.on_times("left_power"), mpf.faults) == ([], [("rule_refused", "left_power")])


def test_outputs_drop_within_a_second_of_silence_and_polling_is_no_watchdog(mpf):
    mpf.send(*LEFT_POWER_RULE, 21, 2)
    mpf.press("left_button")
    mpf.wait(2000)
    fed_ms = mpf.now_ms - 100
    for _ in range(20):
        mpf.send(41)
        mpf.advance(100)
    mpf.send(23, 3)
    mpf.advance(10)
    assert max(mpf.on_times(coil)[-1][1] for coil in ("left_hold", "right_coil")) - fed_ms == pytest.approx(950, abs=5)
    assert mpf.on_times("sling_coil") == []


def test_a_reset_clears_rules_and_holds(mpf):
    mpf.send(*SLING_RULE, 21, 1)
    mpf.advance(50)
    mpf.send(100)
    mpf.hit("sling_switch")
    assert (mpf.is_on("left_hold"), mpf.on_times("sling_coil")) == (False, [])


def test_a_flood_that_could_lose_an_off_blocks_every_coil(mpf):
    mpf.send(21, 1)
    mpf.advance(50)
    mpf.send(*[23, 3] * 100)
    mpf.advance(1)
    assert not mpf.is_on("left_hold")


def test_lamps_and_fades(mpf):
    mpf.send(11, 1, 13, 0, 0, 1, 255, 3, 200, 0, 100)  # 255 ms, as MPF sends it
    mpf.advance(128)
    assert (mpf.colour("strip"), mpf.colour("one") >> 16) == (0x102030, pytest.approx(100, abs=3))
    mpf.advance(130)
    mpf.send(12, 1, 13, 255, 255, 0, 0, 2, 1, 1)
    assert (mpf.colour("strip"), mpf.colour("one")) == (0, 0xC80064)


def test_the_link_answers_only_while_mpf_is_silent(mpf):
    assert mpf.send(36, 41) == b"\x7f"
    mpf.advance(1000)
    assert mpf.send(*frames.encode({"do": "hello"})).startswith(b"$")
    assert mpf.send(100) == b"\0"


@pytest.mark.parametrize("open_at_power_on", [False, True])
def test_the_coin_door_stops_the_coils_that_mpf_drives(open_at_power_on):
    mpf = Mpf(game_file(), ["door"] * open_at_power_on)
    hold_the_magnet = (101, 21, 8)
    mpf.send(100, *hold_the_magnet)
    mpf.advance(50)
    assert mpf.is_on("magnet") != open_at_power_on
    mpf.press("door")
    mpf.advance(5)
    mpf.send(*hold_the_magnet)
    mpf.advance(50)
    assert not mpf.is_on("magnet")
    mpf.release("door")
    mpf.advance(50)
    mpf.send(*hold_the_magnet)
    mpf.advance(50)
    assert mpf.is_on("magnet")


def test_resets_that_queued_up_during_the_boot_get_one_answer_and_a_retry_gets_its_own():
    mpf = Mpf()
    assert mpf.send(100, 100, 100) == b"\0"
    mpf.advance(500)
    assert mpf.send(100, 0, 100) == b"\0Backbox\0\0"


def test_a_pulse_ends_mpfs_hold(mpf):
    mpf.send(21, 1)
    mpf.wait(100)
    mpf.send(23, 1)
    mpf.wait(100)
    assert lengths(mpf.on_times("left_hold")) == [110]


@pytest.mark.parametrize("repeated", [False, True])
def test_mpf_cannot_hold_a_coil_for_longer_than_30_s(mpf, repeated):
    for second in range(50):
        mpf.send(*(21, 1) * (repeated or not second))
        mpf.wait(1000)
    assert (lengths(mpf.on_times("left_hold")), mpf.faults) == ([30_000], [("held_too_long", "left_hold")])


def test_a_stuck_button_drops_mpfs_flipper_too(mpf):
    mpf.send(*LEFT_POWER_RULE)
    mpf.wait(100)
    mpf.press("left_button")
    mpf.wait(200_000)
    assert lengths(mpf.on_times("left_hold")) == [pytest.approx(180_000, abs=1)]
    assert mpf.faults == [("stuck_closed", "left_button")]


def test_a_hold_that_a_driver_test_interrupts_comes_back(mpf):
    mpf.send(21, 2)
    mpf.press("left_eos")
    mpf.wait(1000)
    assert (mpf.faults, mpf.on_times("right_coil")[-1][1] > mpf.now_ms - 10) == ([("stuck_closed", "left_eos")], True)


def test_a_relay_comes_back_after_the_door():
    mpf = Mpf(game_file(("hold_duty = 1 }", "hold_duty = 1, continuous = true }")))
    mpf.send(100, 21, 8)
    mpf.wait(100)
    mpf.hit("door", 300)
    assert not mpf.is_on("magnet")
    mpf.wait(400)
    assert mpf.is_on("magnet")


def test_the_rest_of_a_command_that_a_stall_cut_in_two_fires_nothing(mpf):
    mpf.send(13, 0, 0, 0, 0, 3)  # a fade, whose three levels are yet to come
    mpf.advance(1000)
    assert mpf.send(101, 23, 3) == b""  # as commands, these would wake the board and pulse the sling
    mpf.advance(100)
    assert (mpf.on_times("sling_coil"), mpf.send(101)) == ([], b"\0")
