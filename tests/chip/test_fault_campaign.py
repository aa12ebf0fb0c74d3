"""Every way that the firmware can die, struck while six flippers are at work, and judged at the pins.

On GPIO and on the chain alike, one flipper is in its kick, one is held solid, and one is in the high time of its PWM.
A flipper relay is held, and a lamp matrix is lit.
"""

import json

import pytest

from backbox.reflex import reasons
from backbox_host.cli import main
from backbox_host.emulator.lamps import Lamps
from backbox_host.emulator.remote import Remote
from backbox_host.emulator.server import ChipServer
from backbox_host.machine.reader import parse_machine
from support.on_chip import in_a_copy, powered_on

pytestmark = pytest.mark.chip

MACHINE = parse_machine("""
[switches]
hold_button = { input = "gpio:2", kind = "button" }
kick_button = { input = "gpio:3", kind = "button" }
idle_button = { input = "gpio:4", kind = "button" }
gpio_bumper = { input = "gpio:5", kind = "kicker" }
chain_bumper = { input = "chain:3", kind = "kicker" }
spinner = { input = "chain:20", kind = "spinner" }
[coils]
gpio_pwm = { output = "gpio:6", pulse_ms = 10, hold_duty = 0.1 }
gpio_power = { output = "gpio:7", pulse_ms = 40 }
gpio_solid = { output = "gpio:8", hold_duty = 1 }
gpio_pop = { output = "gpio:9" }
idle_coil = { output = "gpio:10", hold_duty = 0.1 }
chain_pwm = { output = "chain:0", pulse_ms = 10, hold_duty = 0.1 }
chain_power = { output = "chain:23", pulse_ms = 40 }
chain_solid = { output = "chain:24", hold_duty = 1 }
chain_pop = { output = "chain:47" }
relay_coil = { output = "chain:30", hold_duty = 1, continuous = true }
[relays]
flipper_enable = { coil = "relay_coil", follows = "flippers" }
[lights]
first = { lamp = "matrix:0,0", gi = true }
last = { lamp = "matrix:7,7", gi = true }
[board]
lamp_data = 11
lamp_clock = 12
lamp_latch = 13
lamp_enable = 21
[flippers]
gpio_single = { button = "hold_button", coil = "gpio_pwm" }
chain_single = { button = "hold_button", coil = "chain_pwm" }
gpio_dual = { button = "kick_button", coil = "gpio_power", hold_coil = "gpio_solid" }
chain_dual = { button = "kick_button", coil = "chain_power", hold_coil = "chain_solid" }
idle = { button = "idle_button", coil = "idle_coil" }
[kickers]
a = { switch = "gpio_bumper", coil = "gpio_pop" }
b = { switch = "chain_bumper", coil = "chain_pop" }
""")
AT_WORK = [f"{bus}_{coil}" for bus in ("gpio", "chain") for coil in ("pwm", "power", "solid")] + ["relay_coil"]
MARK_PIN = 28

FAULTS = Remote(f"""
import machine as board, os, time
from backbox.board import button_interrupt, interrupts, outputs
from backbox.board.registers import NVIC_DISABLE, NVIC_ENABLE, SCAN_IRQ
mark = Pin({MARK_PIN}, Pin.OUT, value=0)
hoard = None
spins = []
def strike(machine, unused=None):
    m = machine.reflex.memory
    while m[8] & 1 << 6: pass
    while not m[8] & 1 << 6: pass
    mark.toggle()
def fail(*_):
    raise ValueError
def only_mark(machine):
    strike(machine)
def soft_reset(machine):
    strike(machine)
    board.soft_reset()
def soft_reset_with_no_clean_up(machine):
    outputs.Outputs.cut = lambda self: None
    interrupts.detach = id
    machine.reflex.shut_down = machine.wind_up = lambda *_: None
    soft_reset(machine)
def exception(machine):
    strike(machine)
    fail()
def exception_in_the_scan(machine):
    strike(machine)
    interrupts.sense = fail
def exception_in_the_press(machine):
    strike(machine)
    button_interrupt.press = fail
def endless_loop(machine):
    strike(machine)
    while True: pass
def endless_sleep(machine):
    strike(machine)
    while True: interrupts._wait_for_interrupt()
def hang_with_interrupts_off(machine):
    strike(machine)
    mem32[NVIC_DISABLE] = 1 << SCAN_IRQ
    while True: interrupts._wait_for_interrupt()
def full_heap(machine):
    global hoard
    strike(machine)
    for size in (40000, 2000):  # large blocks first, or filling a Pico 2 takes so long that the main loop is silent
        try:
            while True: hoard = (hoard, bytearray(size))
        except MemoryError: pass
    while True: hoard = (hoard, 0)
def interrupts_off(machine):
    machine.switches.on(5, True, lambda _: spins.append(machine.switches.changed_at[5]))
    strike(machine)
    state = board.disable_irq()
    start = time.ticks_us()
    while time.ticks_diff(time.ticks_us(), start) < 400000: pass
    board.enable_irq(state)
def stall_past_the_history(machine):
    strike(machine)
    mem32[NVIC_DISABLE] = 1 << SCAN_IRQ
    time.sleep_ms(470)
    mem32[NVIC_ENABLE] = 1 << SCAN_IRQ
def missing_table(machine):
    strike(machine)
    os.remove("machine.tab")
    board.reset()
def damaged_table(machine):
    strike(machine)
    with open("machine.tab", "r+b") as file:
        file.seek(100)
        file.write("7")
    board.soft_reset()
def spun(machine):
    return spins, list(machine.switches.hits), [fault.code for fault in machine.bus.faults]
def clock(machine):
    mark.toggle()
    return machine.reflex.memory[0]
""")


@pytest.fixture(scope="module")
def wired(chip_name):
    wired = powered_on(MACHINE, chip=chip_name, remote=FAULTS)
    wired.lamps, wired.marks_us = Lamps(wired.chip, MACHINE), []
    wired.chip.watch(MARK_PIN, lambda _: wired.marks_us.append(wired.chip.now_us))
    wired.boot()
    return wired


def strike(wired, fault):
    """Returns the moment of the fault."""
    chip = wired.chip
    wired.set_contact("hold_button", True)
    chip.run_for(15_000)
    wired.set_contact("kick_button", True)
    wired.marks_us.clear()
    FAULTS.order(chip, fault)
    chip.run_until(lambda: wired.marks_us, 200_000, "fault")
    fault_us = wired.marks_us[0]
    for coil in AT_WORK:
        assert any(start - 100 <= fault_us <= end for start, end in wired.on_times_us(coil)), f"{coil} was not on"
    assert any(0 <= fault_us - times[0] < 2100 for times in wired.lamps.columns_us), "no column was lit"
    return fault_us


def assert_safe(wired, by_us):
    """No winding overran, and from `by_us` on all is low and still."""
    for name, coil in MACHINE.coils.items():
        for at, (start, end) in enumerate(wired.on_times_us(name)):
            limit_us = 500 if coil.hold_duty and at else coil.pulse_ms * 1000
            assert coil.hold_duty == 1 or end - start <= limit_us + 2000, name
            assert end <= by_us, name
    assert (wired.lamps.outputs, wired.lamps.most_columns) == (0, 1)
    assert max(end - start for start, end in wired.lamps.columns_us) <= 4000
    assert wired.lamps.columns_us[-1][1] <= by_us
    assert wired.heartbeat_us[-1] <= by_us
    assert len(wired.heartbeat_us) % 2 == 0


def last_edge_us(wired):
    """Of all but the relay, which comes back by itself."""
    return max(max(edges) for name, edges in wired.edges_us.items() if edges and name != "relay_coil")


def reason(wired, word=0):
    return reasons.NAMES[wired.chip.scratch(word)]


def try_to_fire(wired):
    for switch in ("idle_button", "gpio_bumper", "chain_bumper"):
        wired.set_contact(switch, True)
    wired.chip.run_for(10_000)


@pytest.mark.parametrize(
    ("fault", "within_ms", "why"),
    [
        ("exception", 2, "exception"),
        ("exception_in_the_scan", 2, "reflex_died"),
        ("full_heap", 600, "out_of_memory"),
        ("endless_loop", 600, "main_loop_silent"),
        ("soft_reset", 2, "soft_reset"),
    ],
)
def test_a_fault_turns_everything_off_and_leaves_its_reason(wired, fault, within_ms, why):
    def scenario():
        fault_us = strike(wired, fault)
        wired.chip.run_until(lambda: wired.chip.scratch(0) < 100, 700_000, "reason")
        assert reason(wired) == why
        wired.chip.run_for(2000)
        try_to_fire(wired)
        assert_safe(wired, fault_us + within_ms * 1000)
        print(fault, "off after", last_edge_us(wired) - fault_us, "us")

    in_a_copy(scenario)


def test_a_press_is_refused_once_the_scan_has_died(wired):
    def scenario():
        fault_us = strike(wired, "hang_with_interrupts_off")
        wired.chip.run_for(2000)
        try_to_fire(wired)
        assert_safe(wired, fault_us + 2000)
        wired.chip.run_until(lambda: wired.chip.resets_us, 2e6, "watchdog reset")
        wired.boot()
        assert reason(wired, 1) == "watchdog"
        assert last_edge_us(wired) < fault_us + 2000  # though all is still held

    in_a_copy(scenario)


def test_an_exception_while_a_press_is_booked_shuts_down(wired):
    def scenario():
        strike(wired, "exception_in_the_press")
        wired.chip.run_for(1000)
        fault_us = wired.chip.now_us
        try_to_fire(wired)
        wired.chip.run_for(40_000)
        assert_safe(wired, fault_us + 2000)
        assert reason(wired) == "reflex_died"

    in_a_copy(scenario)


@pytest.mark.parametrize(("is_writing", "within_us"), [(False, 12_000), (True, 40_000)])
def test_ctrl_c_turns_everything_off_and_stops_the_watchdog(wired, is_writing, within_us):
    def scenario():
        if not is_writing:  # a coil's first pulse puts its heat in the journal
            strike(wired, "only_mark")
            for button in ("hold_button", "kick_button"):
                wired.set_contact(button, False)
            wired.chip.run_for(150_000)
            wired.edges_us.update({name: [] for name in wired.edges_us if name != "relay_coil"})
        fault_us = strike(wired, "only_mark")
        wired.chip.usb.send(b"\x03")
        wired.chip.run_for(60_000)
        assert "coils off. Reason: interrupted" in wired.chip.usb.text
        try_to_fire(wired)
        wired.chip.run_for(1.6e6)
        assert_safe(wired, fault_us + within_us)
        assert not wired.chip.resets_us

    in_a_copy(scenario)


def test_the_first_reason_can_be_read_after_the_watchdog_reset(wired, capfd):
    def scenario():
        fault_us = strike(wired, "endless_sleep")
        wired.chip.run_until(lambda: wired.chip.resets_us, 2e6, "watchdog reset")
        assert_safe(wired, fault_us + 600_000)
        wired.boot()
        return ChipServer(wired.chip).serve(lambda url: main(["status", "--port", url, "--json"]))

    assert in_a_copy(scenario) == 1
    said = json.loads(capfd.readouterr().out)
    assert (said["shutdown"], said["last_shutdown"]) == (None, "main_loop_silent")


@pytest.mark.parametrize("fault", ["missing_table", "damaged_table"])
def test_with_no_good_table_the_board_boots_with_its_coils_off(wired, fault):
    def scenario():
        fault_us = strike(wired, fault)
        wired.chip.run_until(lambda: "backbox flash" in wired.chip.usb.text, 2e6, "message")
        try_to_fire(wired)
        assert_safe(wired, fault_us + 600_000)
        assert reason(wired) == "bad_table"

    in_a_copy(scenario)


def test_the_first_lines_of_boot_drop_what_a_soft_reset_left_high(wired):
    def scenario():
        strike(wired, "soft_reset_with_no_clean_up")
        wired.chip.run_until(lambda: "soft reboot" in wired.chip.usb.text, 2e6, "soft reset")
        wired.chip.run_for(20_000)
        assert wired.is_on("gpio_solid")
        assert wired.is_on("chain_solid")
        wired.chip.run_for(100_000)
        assert not any(map(wired.is_on, MACHINE.coils))
        assert not wired.lamps.outputs

    in_a_copy(scenario)


def test_a_stall_loses_no_closure_and_fires_nothing_late(wired):
    def scenario():
        chip = wired.chip
        scan = FAULTS.ask(chip, "clock")
        scan_0_us = wired.marks_us[-1] - 500 * scan
        fault_us = strike(wired, "interrupts_off")
        closures_us = [fault_us + 3000 + 4321 * n for n in range(90)]
        for time_us in closures_us:
            wired.contact_at(time_us, "spinner", True)
            wired.contact_at(time_us + 1200, "spinner", False)
        for after_ms, switch in ((100, "gpio_bumper"), (200, "idle_button"), (398, "chain_bumper")):
            wired.contact_at(fault_us + 1000 * after_ms, switch, True)
        chip.run_to(fault_us + 399_000)
        assert_safe(wired, fault_us + 2000)
        chip.run_for(300_000)  # for the reflex, and then the main loop, to catch up
        spins, hits, faults = FAULTS.ask(chip, "spun")
        assert [scan_0_us + 500 * scan for scan in spins] == pytest.approx(closures_us, abs=1000)
        assert (hits, faults) == ([1, 1, 1, 1, 1, 90], [])
        assert last_edge_us(wired) < fault_us + 2000
        wired.set_contact("gpio_bumper", False)
        wired.contact_at(chip.now_us + 10_000, "gpio_bumper", True)
        chip.run_for(12_000)
        assert (wired.is_on("gpio_pop"), wired.is_on("relay_coil"), wired.lamps.lit()) == (
            True,
            True,
            {"first", "last"},
        )

    in_a_copy(scenario)


def test_a_stall_longer_than_the_history_is_reported(wired):
    def scenario():
        fault_us = strike(wired, "stall_past_the_history")
        wired.chip.run_to(fault_us + 465_000)
        try_to_fire(wired)
        assert FAULTS.ask(wired.chip, "spun")[2] == ["scans_lost"]
        assert last_edge_us(wired) < fault_us + 2000

    in_a_copy(scenario)


def test_a_10_microsecond_spike_on_a_button_fires_nothing(wired):
    def scenario():
        for n in range(100):
            wired.contact_at(wired.chip.now_us + 1005 * n, "idle_button", True)
            wired.contact_at(wired.chip.now_us + 1005 * n + 10, "idle_button", False)
        wired.chip.run_for(102_000)
        assert [name for name, edges in wired.edges_us.items() if edges] == ["relay_coil"]

    in_a_copy(scenario)
