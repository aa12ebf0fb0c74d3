"""What is cached is only ever what a fresh build would make."""

from unittest.mock import Mock

import pytest

from backbox_host.board.flashing import board_files, build_cache, compiler, compiling, sources
from backbox_host.common import firmware_text
from host.board.flashing.samples import write_tree


def as_a_new_process(chip):
    for function in (compiler.compile_source, compiling._compiled, sources.rewritten, sources._all_prepared):
        function.cache_clear()
    firmware_text._read.cache_clear()
    return board_files({}, chip)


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
