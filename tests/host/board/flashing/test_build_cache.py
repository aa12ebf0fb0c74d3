"""What is cached is only ever what a fresh build would make."""

import os
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from backbox_host.board.flashing import board_files, build_cache, compiler, compiling, sources
from backbox_host.board.flashing.build_cache import cached
from backbox_host.common import firmware_text
from host.board.flashing.samples import write_tree


def as_a_new_process(chip):
    for function in (compiler.compile_source, compiling._compiled, sources.rewritten, sources._all_prepared):
        function.cache_clear()
    firmware_text._read.cache_clear()
    return board_files({}, chip)


def entries(tmp_path):
    return sorted((tmp_path / "cache" / "compiled").iterdir())


@pytest.mark.parametrize("chip", ["pico", "pico2"])
def test_only_what_has_changed_is_compiled_again(firmware, monkeypatch, chip):
    write_tree(firmware, {"backbox/a.py": b"N = const(1)", "backbox/b.py": b"from backbox.a import N\nprint(N)"})
    first = as_a_new_process(chip)
    monkeypatch.setattr(compiler, "_run_compiler", run := Mock(wraps=compiler._run_compiler))
    assert (as_a_new_process(chip), run.call_count) == (first, 0)
    write_tree(firmware, {"backbox/a.py": b"N = const(2)"})
    changed = [path for path, content in as_a_new_process(chip).items() if content != first[path]]
    assert (changed, [call.args[0] for call in run.call_args_list]) == (["backbox/b.mpy"], ["backbox/b.py"])


def test_another_compiler_or_builder_outdates_it(firmware, monkeypatch):
    as_a_new_process("pico2")
    monkeypatch.setattr(compiler, "_run_compiler", run := Mock(wraps=compiler._run_compiler))
    monkeypatch.setattr(sources, "prepared", prepare := Mock(wraps=sources.prepared))
    monkeypatch.setattr(build_cache, "_BUILDER", b"other")
    as_a_new_process("pico2")
    assert (prepare.call_count, run.call_count) == (2, 0)
    monkeypatch.setattr(compiler, "compiler_version", lambda: "other")
    as_a_new_process("pico2")
    assert run.call_count == 2


@pytest.mark.parametrize("damage", [lambda _: b"", lambda whole: whole[:-1], lambda whole: whole[:-1] + b"!"])
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    cached([b"key"], lambda: b"right")
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert (cached([b"key"], lambda: b"right"), cached([b"key"], pytest.fail)) == (b"right", b"right")


def test_it_works_with_no_usable_folder(tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert cached([b"key"], lambda: b"made") == b"made"


def test_it_stays_within_its_size_and_drops_what_is_longest_unused(tmp_path, monkeypatch):
    monkeypatch.setattr(build_cache, "MOST_BYTES", 100_000)
    cached([b"in use"], lambda: bytes(5000))
    for number in range(40):
        for entry in entries(tmp_path):
            os.utime(entry, (0, entry.stat().st_mtime - 10))
        cached([b"in use"], pytest.fail)
        cached([b"%d" % number], lambda: bytes(5000))
    assert 30_000 < sum(entry.stat().st_size for entry in entries(tmp_path)) <= 100_000


def test_many_can_write_read_and_trim_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(build_cache, "MOST_BYTES", 200_000)
    keys = [b"%d" % (number % 7) for number in range(300)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda key: cached([key], lambda: key * 50_000), keys))
    assert results == [key * 50_000 for key in keys]
    assert [entry for entry in entries(tmp_path) if entry.suffix] == []
