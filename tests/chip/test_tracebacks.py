"""An exception in the firmware, as each chip prints it and as the tools then show it."""

import re

import pytest

from backbox_host.board.flashing import decoded
from backbox_host.board.link.crash_watch import CrashWatch
from backbox_host.common import bundle
from backbox_host.emulator.remote import Remote
from support.on_chip import powered_on
from support.sample_machines import bench

pytestmark = pytest.mark.chip

FAULTS = Remote("""
def retry_a_coil_that_is_not_there(machine):
    machine.coils.retry_ms(99, 0)
""")


def firmware_frames(name):
    wired, watch = powered_on(bench(), chip=name, remote=FAULTS), CrashWatch()
    wired.boot()
    FAULTS.order(wired.chip, "retry_a_coil_that_is_not_there")
    wired.chip.run_until(lambda: ">>>" in wired.chip.usb.text, 1e6, "prompt")
    watch.hear(bytes(wired.chip.usb.received))
    assert watch.traceback.endswith("\nIndexError: list index out of range")
    return re.findall(r'File "backbox/(.*)",(?: line (\d+),)? in (.*)', decoded(watch.traceback))


def test_a_pico_2_gives_the_file_the_line_and_the_function():
    shown = [
        (path, function, (bundle.FIRMWARE_PACKAGE / path).read_text().splitlines()[int(line) - 1])
        for path, line, function in firmware_frames("pico2")
    ]
    boot, *_, loop, retry = shown
    assert (*boot[:2], f"{shown[1][1]}(" in boot[2]) == ("board/boot.py", "run", True)
    assert (*loop[:2], "poll(" in loop[2]) == ("board/main_loop.py", "loop", True)
    assert (*retry[:2], "pulse_scans[coil]" in retry[2]) == ("core/coils.py", "retry_ms", True)


def test_a_picos_decodes_to_the_file_the_class_and_the_function():
    boot, *_, loop, retry = firmware_frames("pico")
    assert [boot, loop, retry] == [
        ("board/boot.py", "", "run"),
        ("board/main_loop.py", "", "MainLoop.loop"),
        ("core/coils.py", "", "Coils.retry_ms"),
    ]
