"""Each guard and each verdict of current sensing, tripped on the simulated circuit."""

import re

import pytest

from backbox.game import coil_test, fault_clearing
from backbox.reflex import gate, meter
from backbox.reflex.control import DOOR_OPEN
from backbox.reflex.header import COILS, EVENT_HEAD, EVENT_TAIL, EVENTS_LOST, FAR
from support.sensed import MACHINE, Sensed

UNKNOWN = re.sub(r", ohms = [\d.]+", "", MACHINE)
EVERY_COIL = ("power", "hold", "kick", "post", "knock", "relay")


@pytest.fixture
def sensed(tmp_path):
    return lambda *faults, **options: Sensed(tmp_path, *faults, **options)


def heat(table, coil):
    m = table.run.reflex.memory
    return m[m[COILS] + table.index(coil) * gate.COIL_WORDS + gate.HEAT] / gate.HEAT_LIMIT


def ms_until_blocked(table):
    for ms in range(300):
        if table.run.reflex.is_blocked():
            return ms
        table.wait(1)


@pytest.mark.parametrize("text", [MACHINE, UNKNOWN], ids=["ohms", "no ohms"])
def test_a_sound_machine_has_no_fault_and_loads_no_diagnosis(sensed, text):
    table = sensed(text=text)
    table.pulse(*EVERY_COIL)
    table.hold("post")
    table.hold("relay")
    table.flip()
    assert (table.faults, table.machine.sensing.diagnosis) == ([], None)


def test_the_noise_of_a_quiet_sensor_never_comes_near_a_trip(sensed):
    table = sensed()
    m, at, most = table.run.reflex.memory, table.machine.sensing.at, 0
    for _ in range(200_000):
        meter.step(m, table.circuit.read_current(), 1900)
        most = max(most, m[at + meter.EXCESS])
    assert 0 < most < 24


@pytest.mark.parametrize("coil", EVERY_COIL)
@pytest.mark.parametrize("is_playing", [False, True])
def test_a_shorted_driver_stops_everything_and_is_named(sensed, coil, is_playing):
    table = sensed(f"shorted_driver:{coil}@1")
    if is_playing:
        table.hold("relay" if coil == "post" else "post")
    else:
        table.wait(500)
    assert ms_until_blocked(table) <= (100 if is_playing else 20)
    table.wait(300)
    assert (table.faults, table.run.reflex.is_shut_down()) == ([("shorted_driver", coil)], True)
    assert not table.circuit.has_power


def test_coils_that_draw_alike_are_listed_and_the_one_that_never_went_off_comes_first(sensed):
    table = sensed("shorted_driver:knock@0.51", text=MACHINE.replace("ohms = 2.4", "ohms = 4"))
    table.pulse("knock")
    assert table.faults == [("shorted_driver", "one coil")]
    assert "one of: power, knock. It began as knock was switched off" in table.details


@pytest.mark.parametrize("when", ["", "@0.6"])
@pytest.mark.parametrize("rail", [(), ("missing_sensor:rail",)])
def test_current_that_goes_on_is_a_failed_cut_off(sensed, when, rail):
    when = "@0.6" if rail else when  # with no rail to go by, a current at power-on is taken for the sensor's
    table = sensed(f"shorted_driver:kick{when}", f"shorted_cutoff:supply{when}", *rail)
    table.wait(500)
    assert table.faults == [("cutoff_failed", "cut-off"), ("shorted_driver", "kick")]
    assert table.run.reflex.is_shut_down()


def test_a_welded_cut_off_is_found_at_power_on_and_cannot_be_cleared(sensed):
    table = sensed("shorted_cutoff:supply")
    assert fault_clearing.clear_fault(table.machine, "cutoff_failed", "cut-off")
    assert table.faults == [("cutoff_failed", "cut-off")]


def test_the_main_loop_cannot_undo_a_trip_by_mistake(sensed):
    table = sensed("shorted_driver:kick@0.5")
    table.wait(20)
    table.do(table.run.reflex.inhibit, 0xFF, False, ms=1)
    assert table.run.reflex.is_blocked()


def test_a_trip_whose_event_is_lost_is_still_judged(sensed):
    table = sensed()
    m = table.run.reflex.memory
    for _ in range(meter.TRIP_SCANS):
        meter.step(m, 2000, 1900)
    m[EVENT_TAIL], m[EVENTS_LOST] = m[EVENT_HEAD], 1
    table.run.longest_jump = 1
    table.do(table.machine.poll)
    assert (table.faults[1:], table.run.reflex.is_blocked()) == ([("sensor_noisy", "shunt")], False)


@pytest.mark.parametrize("coil", EVERY_COIL)
@pytest.mark.parametrize("code", ["open_coil", "shorted_coil"])
def test_a_winding_that_fails_is_named_and_play_goes_on(sensed, code, coil):
    table = sensed(f"{code}:{coil}@1")
    table.pulse(*[coil] * (5 if coil == "relay" else 2))  # one pulse of 75 mA may leave a doubt
    assert (table.faults, table.run.reflex.is_blocked()) == ([(code, coil)], False)


def test_shorted_turns_are_named_from_what_was_learnt_where_the_file_has_no_ohms(sensed):
    table = sensed("shorted_coil:kick@1", text=UNKNOWN)
    table.pulse("kick", "kick")
    assert (table.faults, "and had about 4." in table.details) == ([("shorted_coil", "kick")], True)


def test_a_shorted_coil_trips_once_and_then_pays_for_what_it_takes(sensed):
    sound, table = sensed(), sensed("shorted_coil:kick")
    table.pulse("kick")
    before = heat(table, "kick")
    table.pulse("kick")
    sound.pulse("kick")
    assert table.on_ms("kick") == [pytest.approx(8.5, abs=1), 15]
    assert (heat(table, "kick") - before) / heat(sound, "kick") == pytest.approx(2, rel=0.15)


def test_a_dead_short_is_never_fired_again(sensed):
    table = sensed()
    table.circuit.coils["kick"].ohms, table.circuit.coils["kick"].henries = 0.5, 1e-4
    table.pulse("kick", "kick")
    assert (table.faults, len(table.on_ms("kick"))) == ([("shorted_coil", "kick")], 1)
    assert "too much current" in coil_test.test_coil(table.machine, table.index("kick"))
    assert "held back" in fault_clearing.clear_fault(table.machine, "shorted_coil", "kick")


@pytest.mark.parametrize("text", [MACHINE, UNKNOWN], ids=["ohms", "no ohms"])
def test_a_power_winding_on_the_hold_output_is_never_held(sensed, text):
    table = sensed("wrong_winding:hold", "wrong_winding:power", text=text)
    for _ in range(3):
        table.flip()
    assert table.faults == [("wrong_winding", "hold"), ("wrong_winding", "power")]
    assert (len(table.on_ms("power")), table.on_ms("hold")) == (3, [pytest.approx(38, abs=2)])


def test_a_power_winding_in_place_of_a_weak_one_that_is_only_pulsed_is_the_wrong_one(sensed):
    table = sensed("wrong_winding:kick", text=MACHINE.replace("ohms = 10", "ohms = 41"))
    table.pulse("kick")
    assert table.faults == [("wrong_winding", "kick")]


def test_a_wrong_winding_that_the_self_test_found_is_not_held_even_once(sensed):
    table = sensed("wrong_winding:hold", "wrong_winding:power", "wrong_winding:post")
    results = table.self_test()
    assert [results[coil][2] for coil in ("power", "hold", "post")] == ["too high", "too low", "too low"]
    table.flip()
    table.hold("post")
    assert (table.on_ms("hold"), table.on_ms("post")) == ([3], [3, 20])


def test_two_open_coils_in_a_bank_are_one_fuse_until_a_third_carries_current(sensed):
    table = sensed("open_coil:kick", "open_coil:post")
    table.pulse("kick", "power", "post")
    assert (table.faults, table.details) == ([("blown_fuse", "bank 1")], "No current in: kick, post.")
    table.pulse("knock")
    assert table.faults == [("open_coil", "kick"), ("open_coil", "post")]


def test_a_sagging_supply_is_not_taken_for_heat_or_a_bad_winding(sensed):
    sound, table = sensed(), sensed("weak_supply:supply@1")
    for each in (sound, table):
        each.pulse(*["power"] * 8)
    assert (table.faults, heat(table, "power")) == ([("supply_sag", "supply")], heat(sound, "power"))


def test_a_supply_that_sags_still_further_is_named_too(sensed):
    table = sensed("weak_supply:supply@1")
    table.wait(1000)
    table.circuit.supply_amps = 2.6
    table.pulse(*["power"] * 8)
    assert table.faults == [("supply_sag", "supply")]


def test_a_low_supply_is_named_at_its_third_pulse(sensed):
    table = sensed()
    table.circuit.supply_volts = 30
    table.wait(500)
    table.pulse("kick", "kick")
    assert table.faults == []
    table.pulse("kick")
    assert table.faults == [("supply_sag", "supply")]


def test_a_high_supply_is_named_and_heats_every_account_faster(sensed):
    sound, table = sensed(), sensed()
    table.circuit.supply_volts = 76
    table.wait(500)
    for each in (sound, table):
        each.pulse("kick", "power")
    assert (table.faults, table.on_ms("power")) == ([("supply_high", "supply")], [30])
    assert heat(table, "power") / heat(sound, "power") == pytest.approx((76 / 48) ** 2, rel=0.1)


def test_a_hot_winding_raises_its_account_and_a_cool_one_never_lowers_it(sensed):
    table = sensed("hot_coil:power@2")
    table.pulse(*["power"] * 20)
    hot = heat(table, "power")
    assert (hot, table.faults) == (pytest.approx((table.circuit.coils["power"].celsius - 30) / 100, abs=0.12), [])
    table.circuit.coils["power"].celsius = 30
    table.pulse(*["power"] * 10)
    assert heat(table, "power") > hot


def test_a_winding_that_is_hot_at_power_on_is_known_to_be_warm(sensed):
    table = sensed("hot_coil:power")
    table.pulse("power")
    assert (0.25 < heat(table, "power") < 0.9, table.faults) == (True, [])


@pytest.mark.parametrize("when", ["", "@0.6"])
@pytest.mark.parametrize("kind", ["missing", "stuck", "noisy"])
def test_a_bad_sensor_is_named_and_the_coils_work_as_with_none(sensed, kind, when):
    table, plain = sensed(f"{kind}_sensor:shunt{when}"), sensed(text=MACHINE.replace("true\n", "false\n", 1))
    for each in (table, plain):
        each.wait(1000)
        each.pulse(*EVERY_COIL)
        each.flip()
    assert table.faults == [(f"sensor_{kind}", "shunt")]
    assert (table.run.coil_edges_us, heat(table, "power")) == (plain.run.coil_edges_us, heat(plain, "power"))


def test_open_coils_are_taken_back_when_the_sensor_turns_out_to_be_missing(sensed):
    table = sensed("missing_sensor:shunt")
    table.pulse("post")
    assert table.faults == [("open_coil", "post")]
    table.pulse("power")
    assert table.faults == [("sensor_missing", "shunt")]


def test_with_no_rail_reading_a_shorted_driver_is_still_cut(sensed):
    table = sensed("missing_sensor:rail", "shorted_driver:kick@3")
    table.pulse(*["kick"] * 3)
    table.wait(1500)
    assert table.faults == [("sensor_missing", "rail"), ("shorted_driver", "kick")]


def test_a_sensor_that_drifts_is_set_to_zero_again_and_still_protects(sensed):
    table = sensed("shorted_driver:kick@2")
    table.circuit.current.offset += 20
    table.pulse("kick")
    table.pulse("kick")
    assert (table.faults, table.run.reflex.is_blocked()) == ([("sensor_stuck", "shunt")], False)
    table.wait(1000)
    assert table.faults[1:] == [("shorted_driver", "kick")]


def test_the_self_test_stops_when_the_coils_go_off_and_leaves_a_held_coil_alone(sensed):
    table = sensed()
    table.hold("relay")
    assert table.self_test()["relay"] == (0, 0, "in use")
    table.do(table.run.reflex.inhibit, DOOR_OPEN, True)
    assert table.machine.sensing.tested().begin([0], lambda: True) == "coils are off"
    assert table.run.longest_jump == FAR


def test_a_coil_that_the_sensor_cannot_read_is_not_blamed(sensed):
    table = sensed(text=MACHINE.replace("ohms = 160", "ohms = 1600").replace("ohms = 2.4", "ohms = 1.2"))
    table.pulse("relay", "knock", "relay")
    assert (table.self_test()["relay"], len(table.on_ms("relay")), table.faults) == ((0, 0, "out of range"), 2, [])


@pytest.mark.parametrize("is_open", [False, True])
def test_a_few_noisy_samples_of_a_hot_relay_are_never_misjudged(sensed, is_open):
    table, verdicts = sensed("open_coil:relay" if is_open else "hot_coil:relay"), set()
    table.machine.sensing.listeners += (lambda _, verdict: verdicts.add(verdict),)
    for _ in range(200):
        table.do(table.machine.coils.pulse, table.index("relay"), 3, ms=100)
    assert verdicts == {"open" if is_open else "good"}


def test_the_self_test_tries_again_a_coil_that_a_hold_overlapped(sensed):
    table = sensed()
    table.hold("post")
    test = table.machine.sensing.tested()
    table.do(test.begin, [table.index("kick")], lambda: True, ms=250)
    assert test.results[table.index("kick")] == (0, 0, "not measured")
    table.do(table.machine.holds.stop, table.index("post"))
    assert test.results[table.index("kick")][2] == "good"
