"""Puts the firmware through the test. The host judges the times.

The test machine's table lists this as a driver, so the firmware boots as it always does, and calls it on each pass.
"""

import gc
import random
from time import sleep_ms, ticks_diff, ticks_ms

from flash_chip import SpareSector, empty_cache
from instruments import Finger, Recorder
from machine import disable_irq, enable_irq, mem32

from backbox.board.registers import TIMER_US
from backbox.reflex import reasons
from backbox.reflex.header import SCAN_US, SCANS_PER_MS, SHUTDOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_PASS_MS = 10  # the longest that the main loop may sleep
_REST_MS = 16  # from a tap until the flipper takes the next
_HOLD_MS = 30
_STALL_US = 5000
_SILENCE_RECORDED_MS = 650


class Stages:
    def __init__(self, machine: "Any") -> None:
        host = __import__("__main__").host
        self._memory = machine.reflex.memory
        self._steps = _steps(host, host.plan, machine)

    def service(self) -> int:
        if reason := self._memory[SHUTDOWN]:
            raise RuntimeError("the firmware shut down: %s" % reasons.NAMES[reason])
        next(self._steps)
        return _PASS_MS * SCANS_PER_MS

    def is_up_to_date(self) -> bool:
        return True


def build(_table: object, machine: "Any") -> Stages:
    return Stages(machine)


def _wait(duration_ms: int) -> "Iterator[None]":
    """Each `yield` is a pass of the firmware's main loop."""
    start_ms = ticks_ms()
    while ticks_diff(ticks_ms(), start_ms) < duration_ms - _PASS_MS:
        yield
    sleep_ms(max(0, duration_ms - ticks_diff(ticks_ms(), start_ms)))


def _steps(host: "Any", plan: "dict[str, int]", machine: "Any") -> "Iterator[None]":
    host.is_loading = False
    gc.collect()
    host.tell("heap", gc.mem_free())
    random.seed(0)
    finger, recorder = Finger(plan["button"], plan["coil"]), Recorder(plan["coil"], plan["heartbeat"])
    yield from _wait(_REST_MS)
    # The stalls come first, so that all the rest shows that the firmware has got over them.
    yield from _flash_write(host, recorder)
    for _ in range(plan["rounds"]):
        yield from _stall_in_a_kick(host, finger, recorder)
        for name, pulse_ms in (("too_long", plan["too_long_ms"]), ("pulses", plan["pulse_ms"])):
            machine.reflex.enable_flipper(0, True, pulse_ms)
            yield from _wait(_REST_MS)
            recorder.start()
            finger.aim(random.randrange(SCAN_US), 1000 * _HOLD_MS)
            finger.press()
            yield from _wait(_HOLD_MS + 5)
            finger.latency_ns()
            host.tell(name, recorder.stop()[0])
        yield from _wait(_REST_MS)
        for load in ("idle", "cold", "collecting"):
            yield from _taps(host, finger, recorder, load, plan["taps"])
    yield  # so that the watchdog has just been fed
    _hang(host, recorder, plan)


def _flash_write(host: "Any", recorder: Recorder) -> "Iterator[None]":
    sector = SpareSector()
    if sector.exists:
        recorder.start()
        sleep_ms(2)
        sector.rewrite()
        yield
        yield from _wait(2 * _PASS_MS)
        host.tell("flash_write", recorder.stop()[1])
        yield from _wait(_REST_MS)
    else:
        print("This build of MicroPython leaves no unused sector of flash to write to.")


def _stall_in_a_kick(host: "Any", finger: Finger, recorder: Recorder) -> "Iterator[None]":
    recorder.start()
    finger.aim(random.randrange(SCAN_US), 2 * _STALL_US)
    finger.press()
    finger.latency_ns()
    sleep_ms(1)
    state = disable_irq()
    start_us = mem32[TIMER_US]
    while (mem32[TIMER_US] - start_us) & 0xFFFFFF < _STALL_US:
        pass
    enable_irq(state)
    yield from _wait(_REST_MS)
    host.tell("stall", *recorder.stop())


def _taps(host: "Any", finger: Finger, recorder: Recorder, load: str, count: int) -> "Iterator[None]":
    latencies_ns = []
    recorder.start()
    for _ in range(count):
        start_ms = ticks_ms()
        finger.aim(random.randrange(20 if load == "cold" else 4 * SCAN_US))
        if load == "cold":
            empty_cache()
        finger.press()
        while load == "collecting" and not finger.has_pressed():
            gc.collect()
        yield
        latencies_ns.append(finger.latency_ns())
        yield from _wait(_REST_MS + random.randrange(2) - ticks_diff(ticks_ms(), start_ms))
    host.tell("taps", load, latencies_ns, recorder.stop()[1])


def _hang(host: "Any", recorder: Recorder, plan: "dict[str, int]") -> None:
    """Holds the main loop up until the watchdog resets the chip. A scratch register keeps how long that took."""
    recorder.start()
    start_ms, told_ms, is_recording = ticks_ms(), 0, True
    while (hung_ms := ticks_diff(ticks_ms(), start_ms)) < plan["longest_hang_ms"]:
        mem32[plan["hang_register"]] = plan["hang_mark"] | hung_ms
        host.hide_shutdown()
        if is_recording and hung_ms > _SILENCE_RECORDED_MS:
            is_recording = False
            host.tell("silent_loop", recorder.stop()[1][-1:])
        elif hung_ms - told_ms > 2 * _PASS_MS:
            told_ms = hung_ms
            host.tell("hanging")
        sleep_ms(2)
    raise SystemExit
