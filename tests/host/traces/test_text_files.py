import gzip
import os
import tempfile
import threading
import tracemalloc
from collections import deque

import pytest

from backbox_host.common.errors import InputError
from backbox_host.common.text_files import MAX_LINE_CHARS, TextFile, read_text

TEXT = 'name = "Café €5"\nformat = 1\n'


def piped(tmp_path, content):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    threading.Thread(target=path.write_bytes, args=(content,), daemon=True).start()
    return path


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_encoding_and_line_end_reads_the_same(saved, encoding, newline):
    assert read_text(saved(TEXT.replace("\n", newline).encode(encoding)), 1000) == TEXT


def test_characters_and_line_ends_survive_block_boundaries(saved):
    assert list(TextFile(saved("€\r\n" * 100_000)).lines()) == ["€"] * 100_000


def test_cp1252_far_into_a_file(saved):
    assert list(TextFile(saved(b"a\n" * 50_000 + b"caf\xe9")).lines())[-1] == "café"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("before", [65_526, 65_527, 131_071, 1_000_000])  # some put it at the edge of a block
def test_a_windows_character_late_in_a_long_file(saved, encoding, before):
    text = ("1000.5,left_sling,closed\n" * 40_000)[:before] + "\n# Caf\u00e9 \u20ac5, it\u2019s T\u00fcr\n2000,a,open\n"
    assert TextFile(saved(text.encode(encoding))).text() == text


@pytest.mark.parametrize("name", ["Café €5", "Ω", "5 µs", "Пинбол", "ピンボール"])
def test_utf8_is_never_taken_for_cp1252(saved, name):
    text = f"time_ms,switch,state\n1,{name},closed\n20,{name},open\n"
    assert read_text(saved(text.encode()), 1000) == text


def test_a_long_file_is_never_held_whole(saved):
    path = saved(b"1000.5,left_sling,closed\n" * 400_000 + b"# caf\xe9\n")
    tracemalloc.start()
    try:
        assert deque(TextFile(path).lines(), maxlen=1)[0] == "# café"
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()


def test_nuls_left_by_a_power_cut_are_dropped(saved):
    assert list(TextFile(saved(b"one\ntwo\n" + bytes(500))).lines()) == ["one", "two"]


def test_the_size_limit_is_exact(saved):
    assert read_text(saved("12345"), 5) == "12345"
    with pytest.raises(InputError, match="over the limit of 4 bytes"):
        read_text(saved("12345"), 4)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (bytes(range(256)), "binary data"),
        (bytes(100), "binary data"),
        (b"PK\x03\x04abc", "zip archive"),
        (gzip.compress(b"text"), "gunzip"),
    ],
    ids=["junk", "zeros", "workbook", "gzip"],
)
def test_what_is_not_text_is_refused(saved, content, complaint):
    with pytest.raises(InputError, match=complaint):
        read_text(saved(content), 1000)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="absent: no such file"):
        read_text(tmp_path / "absent", 1000)
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path, 1000)


def test_an_endless_line_is_refused_by_number(saved):
    with pytest.raises(InputError, match=":3: the line is over 1,000,000 characters"):
        list(TextFile(saved("a\nb\n" + "c" * (MAX_LINE_CHARS + 1))).lines())


def test_passes_over_a_growing_file_agree(saved):
    path = saved("one\n")
    file = TextFile(path)
    path.write_text("one\ntwo\n")
    assert list(file.lines()) == ["one"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
class TestPipes:
    def test_can_be_read_twice_and_leave_nothing_behind(self, tmp_path, monkeypatch):
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
        file = TextFile(piped(tmp_path, b"row\n" * 50_000))
        assert list(file.lines()) == list(file.lines()) == ["row"] * 50_000
        del file
        assert [path.name for path in tmp_path.iterdir()] == ["pipe"]

    def test_keep_to_the_size_limit(self, tmp_path):
        with pytest.raises(InputError, match="over the limit of 10 bytes"):
            read_text(piped(tmp_path, b"row\n" * 5), 10)
