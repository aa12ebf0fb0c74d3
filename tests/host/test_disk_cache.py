import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from backbox_host.common import bundle, disk_cache
from backbox_host.common.disk_cache import cached


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "cache_folder", lambda: tmp_path / "cache")


def entries(tmp_path):
    return sorted((tmp_path / "cache" / "compiled").iterdir())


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
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 100_000)
    cached([b"in use"], lambda: bytes(5000))
    for number in range(40):
        for entry in entries(tmp_path):
            os.utime(entry, (0, entry.stat().st_mtime - 10))
        cached([b"in use"], pytest.fail)
        cached([b"%d" % number], lambda: bytes(5000))
    assert 30_000 < sum(entry.stat().st_size for entry in entries(tmp_path)) <= 100_000


def test_many_can_write_read_and_trim_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 200_000)
    keys = [b"%d" % (number % 7) for number in range(300)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda key: cached([key], lambda: key * 50_000), keys))
    assert results == [key * 50_000 for key in keys]
    assert [entry for entry in entries(tmp_path) if entry.suffix] == []


@pytest.mark.parametrize("failing", ["replace", "utime"])
def test_a_full_or_read_only_folder_costs_only_time_and_keeps_no_draft(tmp_path, monkeypatch, failing):
    cached([b"old"], lambda: b"kept")

    def refuse(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, failing, refuse)
    assert (cached([b"new"], lambda: b"made"), cached([b"old"], pytest.fail)) == (b"made", b"kept")
    assert [entry for entry in entries(tmp_path) if entry.suffix] == []


def test_a_write_seldom_looks_at_the_other_entries(monkeypatch):
    monkeypatch.setattr("pathlib.Path.iterdir", pytest.fail)
    assert [cached([b"%d" % number], lambda: b"made") for number in range(20)] == [b"made"] * 20
