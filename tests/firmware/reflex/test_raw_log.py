"""The raw log keeps each change in one word, and gives back its exact scan."""

import random

import pytest

from backbox.link.responder import Responder
from backbox.reflex import raw_log
from backbox.reflex.header import CLOCK_MASK, HEADER_WORDS, NOW, RAW_LOG, SAMPLE
from support.hand_played import HandPlayed

HALVES = 14


def changes_in(entries):
    return [(scan, word) for scan, word in zip(entries[::2], entries[1::2], strict=True) if word >> 16 < HALVES]


@pytest.mark.parametrize("start", [0, CLOCK_MASK - 5000])
@pytest.mark.parametrize("count", [3, 2000])
def test_every_change_comes_back_at_its_scan_after_any_gap(start, count):
    rng, m = random.Random(1), [0] * (HEADER_WORDS + HALVES // 2 + raw_log.WORDS)
    m[NOW], m[SAMPLE], m[RAW_LOG] = start, HEADER_WORDS, HEADER_WORDS + HALVES // 2
    raw_log.seed(m, list(range(16 * HALVES)))
    made, heard, since = [], [], 0
    for _ in range(count):
        m[NOW] = (m[NOW] + rng.choice([1, 1, 7, 1023, 1024, 50_000, 1 << 28])) & CLOCK_MASK
        half = rng.randrange(HALVES)
        m[HEADER_WORDS + half // 2] ^= rng.randrange(1, 1 << 16) << 16 * (half & 1)
        raw_log.note(m)
        made.append((m[NOW], half << 16 | raw_log.levels(m)[half]))
        part = min(raw_log.serial(m) - since, rng.randrange(5))
        heard += changes_in(raw_log.entries(m, since, part, m[RAW_LOG]))
        since += part
    heard += changes_in(raw_log.entries(m, since, raw_log.serial(m) - since, m[RAW_LOG]))
    assert heard == made

    raw_log.snapshot(m, copy := [0] * raw_log.WORDS)
    assert max(copy) < 1 << 30  # or a board would need memory to copy it
    levels, entries = raw_log.unpack(copy)
    kept = changes_in(entries)
    assert kept == made[-len(kept) :]
    assert len(kept) >= min(count, raw_log.ENTRIES // 2)
    before = {word >> 16: word & 0xFFFF for _, word in made[: -len(kept)]}
    assert levels == [before.get(half, 0) for half in range(HALVES)]


def test_entries_that_are_overwritten_while_an_answer_is_made_count_as_dropped(monkeypatch):
    machine = HandPlayed()._machine
    link, m, entries = Responder(machine), machine.reflex.memory, raw_log.entries
    since = link.do_hello({})["serial"]

    def in_a_storm(*arguments):
        for _ in range(raw_log.ENTRIES + 1):
            for word in range(m[SAMPLE], len(m)):
                m[word] ^= 0xFFFFFFFF
            raw_log.note(m)
        return entries(*arguments)

    assert "dropped" not in link.do_edges({"since": since})
    monkeypatch.setattr(raw_log, "entries", in_a_storm)
    assert "dropped" in link.do_edges({"since": since})
