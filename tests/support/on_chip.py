"""Helpers for tests on the emulated chip."""

import os
import pickle
import sys
import traceback

import pytest

from backbox_host import InputError
from backbox_host.board.flashing import board_files
from backbox_host.emulator.chip import EmulatedChip
from backbox_host.emulator.image import NoImageError, find_image
from backbox_host.emulator.node import find_emulator
from backbox_host.emulator.wiring import Wired
from backbox_host.machine.compiler import machine_files

NO_IMAGE = "THE FIRMWARE HAS NOT RUN ON THE CHIP: NO IMAGE."
NO_EMULATOR = "THE FIRMWARE HAS NOT RUN ON THE CHIP: NO EMULATOR."


def require_image(chip="pico2"):
    """Skips if the chip cannot be emulated here. With CI set, conftest.py takes no excuse but the lack of an image."""
    try:
        find_image(chip)
        find_emulator()
    except InputError as error:
        pytest.skip(f"{NO_IMAGE if isinstance(error, NoImageError) else NO_EMULATOR} {error}")


def powered_on(machine, files=None, tidy=True, chip="pico2", remote=None):
    """A chip wired to `machine`, with that machine's files unless `files` are given, and with a `Remote` if one is.

    Pass `tidy=False` where it matters how long the board takes over its files.
    """
    require_image(chip)
    if files is None:
        files = board_files(machine_files(machine), chip)
    return Wired(EmulatedChip(remote.added_to(files, chip) if remote else files, tidy, chip), machine)


def in_a_copy(scenario):
    """Runs `scenario` in a forked process, on a copy of each chip, so that many tests can start from one boot."""
    if not hasattr(os, "fork"):
        pytest.skip("copying a booted chip needs fork()")
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            outcome = (None, scenario())
        except BaseException:
            outcome = (traceback.format_exc(), None)
        finally:
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(outcome, pipe)
            sys.stdout.flush()
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        failure, result = pickle.load(pipe)
    os.waitpid(child, 0)
    if failure:
        pytest.fail(failure, pytrace=False)
    return result
