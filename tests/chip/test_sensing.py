"""Current sensing on the chip, whose ADC reads the simulated circuit. Judged at the pins. `-s` prints the figures."""

from statistics import median

import pytest

from backbox_host.emulator.remote import Remote
from backbox_host.machine.reader import parse_machine
from support.on_chip import in_a_copy, powered_on
from support.sensed import MACHINE as TEXT

pytestmark = pytest.mark.chip

MATRIX = "[board]\nmatrix_a0 = 6\nmatrix_a1 = 7\nmatrix_a2 = 8"
MACHINE = parse_machine(TEXT.replace('"gpio:3"', '"matrix:0,0"').replace("[board]", MATRIX))
PROBES = Remote("""
def faults(machine):
    return [[fault.code, fault.device] for fault in machine.bus.faults]
def hold_the_post(machine):
    machine.holds.start(3)
def hold_the_relay(machine):
    machine.holds.start(5)
def measure(machine):
    machine.sensing.tested().begin([0, 1], lambda: True)
def results(machine):
    return [list(machine.sensing.tested().results[coil]) for coil in (0, 1)]
""")


@pytest.fixture(scope="module")
def wired(chip_name):
    wired = powered_on(MACHINE, chip=chip_name, remote=PROBES)
    wired.boot()
    wired.chip.run_for(200_000)
    assert wired.sensor.circuit.has_power
    return wired


def ms_to_stop(wired, coil, limit_ms):
    """From the short to the heartbeat's last edge."""
    chip, start_us = wired.chip, wired.chip.now_us
    wired.sensor.short_driver(coil)
    chip.run_until(lambda: chip.now_us - wired.heartbeat_us[-1] > 5000, 1000 * (limit_ms + 6), "stop")
    ms = (wired.heartbeat_us[-1] - start_us) / 1000
    print(f"{coil}: {ms:.1f} ms")
    return ms


@pytest.mark.parametrize("coil", MACHINE.coils)
def test_a_shorted_driver_stops_the_heartbeat_within_20_ms_when_idle(wired, coil):
    assert 0 < in_a_copy(lambda: ms_to_stop(wired, coil, 20)) < 20


@pytest.mark.parametrize("coil", MACHINE.coils)
def test_and_within_100_ms_as_a_flipper_and_a_sling_kick_beside_a_hold(wired, coil):
    def scenario():
        PROBES.order(wired.chip, "hold_the_relay" if coil == "post" else "hold_the_post")
        wired.chip.run_for(15_000)
        for switch in ("button", "sling"):
            wired.set_contact(switch, True)
        wired.contact_at(wired.chip.now_us + 50_000, "button", False)
        wired.chip.run_for(4000)
        assert all(map(wired.is_on, ("power", "kick")))
        return ms_to_stop(wired, coil, 100)

    assert 0 < in_a_copy(scenario) < 100


def test_the_driver_is_named_and_the_heartbeat_stays_off(wired):
    def scenario():
        ms_to_stop(wired, "kick", 20)
        beats = len(wired.heartbeat_us)
        wired.chip.run_for(900_000)
        assert (len(wired.heartbeat_us), wired.sensor.circuit.has_power) == (beats, False)
        return PROBES.ask(wired.chip, "faults")

    assert in_a_copy(scenario) == [["shorted_driver", "kick"]]


def test_the_self_test_gives_ranges_that_hold_the_true_ohms(wired):
    """The hold winding is weak enough to get longer pulses, and to have them averaged. Five are enough here."""

    def scenario():
        PROBES.order(wired.chip, "measure")
        wired.chip.run_until(lambda: len(wired.edges_us["hold"]) == 12, 2e6, "pulses")
        wired.chip.run_for(30_000)
        lengths_ms = {coil: [(b - a) / 1000 for a, b in wired.on_times_us(coil)] for coil in ("power", "hold")}
        scans = {coil: [round(2 * ms) for ms in lengths] for coil, lengths in lengths_ms.items()}
        assert (set(scans["power"]), scans["hold"]) == ({6}, [6] + [9] * 5)
        # The main loop can hold up any one scan, so it is the usual pulse that must be within a fifth of a scan.
        assert list(map(median, lengths_ms.values())) == pytest.approx([3, 4.5], abs=0.1)
        results = PROBES.ask(wired.chip, "results")
        print(results)
        for coil, widest, (least, most, verdict) in zip(lengths_ms, (1.25, 1.7), results, strict=True):
            assert least < wired.sensor.circuit.coils[coil].ohms * 1040 < most < widest * least
            assert verdict == "good"

    in_a_copy(scenario)


def test_flips_and_kicks_are_as_quick_and_raise_no_fault(wired):
    def scenario():
        flips_us, kicks_us = [], []
        for press in range(6):
            at_us = wired.next_scan_us() + 1000 + 83 * press
            for switch in ("button", "sling")[: 1 + press % 2]:
                wired.contact_at(at_us, switch, True)
                wired.contact_at(at_us + 12_000, switch, False)
            wired.chip.run_for(70_000)
            flips_us.append(wired.edges_us["power"][-2] - at_us)
            kicks_us += [edge - at_us for edge in wired.edges_us["kick"][-2:-1] if edge > at_us]
        return flips_us, kicks_us, PROBES.ask(wired.chip, "faults")

    flips_us, kicks_us, faults = in_a_copy(scenario)
    print(flips_us, kicks_us)
    assert (0 < median(flips_us) < 20, max(flips_us) < 30, max(kicks_us) < 1500, faults) == (True, True, True, [])
