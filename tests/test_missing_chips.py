"""What a run of the tests says when it cannot emulate a chip."""

import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from backbox_host import InputError
from backbox_host.board.flashing.chips import PICO, PICO2
from backbox_host.common import bundle
from backbox_host.emulator.image import find_image

A_CHIP_TEST = "tests/chip/test_emulator.py::test_arithmetic_agrees_with_this_computers"


def write_image(path, family):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(struct.pack("<12xII8xI480x", 0x10000000, 256, family))
    return path


def run_without_node(folder, **variables):
    """The exit status and what was printed."""
    kept = {name: value for name, value in os.environ.items() if name not in ("CI", "BACKBOX_UF2")}
    elsewhere = dict.fromkeys(("PATH", "HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", A_CHIP_TEST]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[1], env=kept | elsewhere | variables, capture_output=True, text=True
    )
    return done.returncode, done.stdout.splitlines()


def test_with_no_image_the_last_line_says_that_no_chip_was_tested(tmp_path):
    status, lines = run_without_node(tmp_path, CI="true")
    assert (status, "NO CHIP WAS TESTED: there is no MicroPython image" in lines[-1]) == (0, True)


def test_with_an_image_and_no_node_ci_fails_and_any_other_run_says_so(tmp_path):
    image = str(write_image(tmp_path / "mine.uf2", PICO2.uf2_family))
    status, lines = run_without_node(tmp_path, CI="true", BACKBOX_UF2=image)
    assert (status, "THE PICO WAS NOT TESTED" in lines[-1]) == (1, True)
    assert any("may not skip" in line and "Node.js" in line for line in lines)
    status, lines = run_without_node(tmp_path, BACKBOX_UF2=image)
    assert (status, "NO CHIP WAS TESTED: the emulator cannot run" in lines[-1]) == (0, True)


def test_a_named_image_serves_its_own_chip_and_the_cache_serves_the_other(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "cache_folder", lambda: tmp_path)
    write_image(tmp_path / "RPI_PICO-20260406-v1.28.0.uf2", PICO.uf2_family)
    write_image(tmp_path / "RPI_PICO2-RISCV-20260406-v1.28.0.uf2", PICO2.uf2_family + 1)
    cached = write_image(tmp_path / "RPI_PICO2-20260406-v1.28.0.uf2", PICO2.uf2_family)
    named = write_image(tmp_path / "mine.uf2", PICO.uf2_family)
    monkeypatch.setenv("BACKBOX_UF2", str(named))
    assert (find_image("pico"), find_image("pico2")) == (named, cached)
    named.write_text("not an image")
    with pytest.raises(InputError, match="BACKBOX_UF2 names"):
        find_image("pico2")
