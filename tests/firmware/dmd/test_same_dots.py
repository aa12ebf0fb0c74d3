"""Real MicroPython, where the inner loops are machine code, draws the dots that CPython does."""

import io

import pytest

from backbox_host.board.flashing.inlining import inlined
from backbox_host.board.flashing.modules import path_of, read_both_firmwares
from support import dmd_player
from support.dmd_slides import nonsense, tour
from support.real_micropython import run_script


@pytest.mark.parametrize("make_script", [tour, lambda: nonsense(1, 1500)], ids=["every page and slide", "nonsense"])
def test_both_draw_the_same_frames(art_bytes, tmp_path, make_script):
    script, firmware = make_script(), read_both_firmwares()
    ours = ("backbox.dmd.", "backbox.viper", "backbox.loading")
    sources = {path_of(module): inlined(source, firmware) for module, source in firmware if module.startswith(ours)}
    (tmp_path / "art.bin").write_bytes(art_bytes)
    expected = dmd_player.play(script, io.BytesIO(art_bytes))
    assert len(set(expected)) > 100
    given = {"art": str(tmp_path / "art.bin"), "script": script}
    assert run_script(dmd_player.__file__, given, tmp_path, sources) == expected
