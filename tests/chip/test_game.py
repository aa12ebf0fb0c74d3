"""A machine that `flash` accepts works for life: one boot has a game, the link and the menu, on a broken-up heap."""

import json
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from backbox.loading import LEAST_RESERVE
from backbox_host.board.flashing import board_files, flash, in_flash
from backbox_host.board.flashing.heap import ROOM, estimate_heaps
from backbox_host.board.link import Board
from backbox_host.cli import main
from backbox_host.emulator import image
from backbox_host.emulator.server import ChipServer
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.dmd.art_file import art_checksum
from backbox_host.machine.reader import load_machine
from support.display_bus import DisplayBus
from support.heap_machines import largest_that_fits_a_pico, padded_demo
from support.on_chip import powered_on
from support.worst_day import (
    BREAKING_UP_US,
    PROBES,
    ChipPort,
    fullest_data,
    play_on_the_host,
    saved_files,
    saved_in,
    with_everything_at_once,
)

pytestmark = pytest.mark.chip

slow = pytest.mark.slow
LARGEST_GAP_BYTES = 1000  # outside the reserve. It is too small for an open file.
_NO_RESERVE = b"from backbox.board.reserve import Reserve\nReserve.keep = lambda _: None\nrun()\n"
PORT = "socket://127.0.0.1:1"  # never opened: a ChipPort takes its place


@contextmanager
def plugged_in(chip):
    clock = SimpleNamespace(monotonic=lambda: chip.now_us / 1e6, sleep=lambda seconds: chip.run_for(seconds * 1e6))
    port = patch("backbox_host.board.link.ports.open_port", lambda *_: ChipPort(chip))
    ids = SimpleNamespace(randrange=lambda below: below - 1)  # the longest, and the same in each run
    with port, patch("backbox_host.board.link.board.time", clock), patch("backbox_host.board.link.channel.random", ids):
        yield


def break_up_the_heap(chip):
    """What the firmware throws away meanwhile leaves wider gaps, so it may take more than one round."""
    for _ in range(4):
        PROBES.ask(chip, "break_up")
        while not PROBES.ask(chip, "is_broken_up")[0]:
            chip.run_for(50_000)
        PROBES.ask(chip, "collect")
        if (gap := PROBES.ask(chip, "largest_gap")) <= LARGEST_GAP_BYTES:
            break
    print("largest gap", gap)
    assert gap <= LARGEST_GAP_BYTES


def open_the_audits(wired):
    for closed in (True, False):
        wired.set_contact(wired.machine.game.service_button, closed)
        wired.chip.run_for(300_000)
    PROBES.ask(wired.chip, "open_the_audits")


def adds_to_the_journal(before, after):
    """That is the one write that may be made with the coils live."""
    at = next(at for at in range(0, len(before), 4096) if before[at : at + 4096] != after[at : at + 4096])
    return before.startswith(b"backbox-journal", at) and after.startswith(before[at : at + 4096].rstrip(b"\xff"), at)


def flashed(machine, chip_name, saved):
    """By `flash` itself, onto a board that has only its saved data."""
    wired = powered_on(machine, saved, chip=chip_name)

    def with_probes(extra, chip):
        return PROBES.added_to(board_files(extra, chip), chip)

    with patch("backbox_host.board.flashing.procedure.board_files", with_probes):
        ChipServer(wired.chip).serve(lambda url: flash(machine_files(machine), url, None, print))
    return wired


@pytest.mark.parametrize(
    ("name", "chip_name"),
    [
        ("modern", "pico2"),
        pytest.param("modern, with its code in the flash", "pico2", marks=slow),
        *(pytest.param(name, "pico", marks=slow) for name in ("demo", "classic", "reels", "the largest that fits")),
    ],
)
def test_the_worst_day(name, chip_name, tmp_path, monkeypatch):
    name, _, is_in_flash = name.partition(",")
    if is_in_flash:
        monkeypatch.setattr(in_flash, "LARGE_RULES_BYTES", 0)
    machine = largest_that_fits_a_pico(tmp_path) if " " in name else load_machine(name)
    machine = with_everything_at_once(machine, tmp_path)
    data = fullest_data(machine)
    saved = saved_files(data)
    simulation, edges, busiest_us = play_on_the_host(machine, saved_in(saved, tmp_path / "host"))
    (scores,), balls = simulation.run.finished_games, simulation.run.machine.balls
    assert (scores[0] > 0, simulation.run.faults()) == (True, [])

    if name == "modern":
        wired = flashed(machine, chip_name, saved)
    else:
        wired = powered_on(machine, board_files(machine_files(machine), chip_name) | saved, False, chip_name, PROBES)
    chip, free, images = wired.chip, {}, {}
    if machine.dmd:
        DisplayBus(chip, machine.board).start_dmd(art_checksum(machine))
    for time_us, switch, closed in edges:
        if not time_us:
            wired.set_contact(switch, closed)
    wired.boot(6e6)
    start_us = wired.next_scan_us()
    for time_us, switch, closed in edges:
        wired.contact_at(start_us + time_us, switch, closed)
    break_up_the_heap(chip)
    assert chip.now_us < start_us + BREAKING_UP_US
    images[chip.filesystem()] = 0
    chip.watch_flash(lambda: images.setdefault(chip.filesystem(), chip.now_us))

    chip.run_to(start_us + busiest_us)
    with plugged_in(chip), Board(PORT) as board:
        state = board.state()
        assert (state["ball"], bool(state["modes"]), state["faults"]) == (1, True, [])
        multiballs = board.backup()["audits"]["multiball_started"] - data["audits"]["multiball_started"]
        assert multiballs == (balls.stated >= 3)
        free["in play"] = PROBES.ask(chip, "free")
        chip.run_to(start_us + simulation.now_us + 2_500_000)
        state = board.state()
        assert (state["scores"], state["ball"], state["faults"]) == (scores, 0, [])

    after_cuts = [saved_in(image.unpack(each), tmp_path / str(at)) for at, each in enumerate(images)]
    games = [each.data["audits"]["started"] for each in after_cuts]
    before = data["audits"]["started"]
    assert (sorted(games), games[0], games[-1], len(games) > 2) == (games, before, before + 1, True)
    saves_us = [images[after] for before, after in pairwise(images) if not adds_to_the_journal(before, after)]
    assert saves_us
    assert not any(time_us - 1000 < beat <= time_us for time_us in saves_us for beat in wired.heartbeat_us)

    open_the_audits(wired)
    backup = tmp_path / "backup.json"
    with plugged_in(chip):
        assert (main(["status", "--port", PORT]), main(["backup", str(backup), "--port", PORT])) == (0, 0)
        kept = json.loads(backup.read_text())["data"]
        assert kept == saved_in(chip.files(), tmp_path / "last").data | {key: kept[key] for key in ("hits", "wear")}
        # The service button has been hit since the save.
        assert kept["hits"].keys() == kept["wear"].keys() == data["hits"].keys()
        free["in the menu"] = PROBES.ask(chip, "free")
        with Board(PORT) as board:
            board.restore(data | {"credits": 7})
            state = board.state()
    assert (state["lines"][0].split()[0], state["faults"], state["shutdown"]) == ("AUDITS", [], None)
    restored = saved_in(chip.files(), tmp_path / "restored").data
    assert (restored["credits"], restored["usage"], restored["audits"]) == (7, data["usage"], data["audits"])

    heap = estimate_heaps(machine)[chip_name]
    least = heap.free_bytes - heap.later.total() + heap.later[ROOM] + heap.later["the link"]
    print(f"free: {free}, and at least {least} by the estimate, which spares {heap.spare_bytes}")
    assert min(free.values()) >= least


@slow
@pytest.mark.parametrize("has_reserve", [True, False])
def test_a_whitewood_answers_on_a_broken_up_heap_only_with_its_reserve(has_reserve):
    machine = load_machine("bench")
    files = PROBES.added_to(board_files(machine_files(machine), "pico"), "pico")
    if not has_reserve:
        files["main.py"] = files["main.py"].removesuffix(b"run()\n") + _NO_RESERVE
    wired = powered_on(machine, files, chip="pico")
    wired.boot()
    break_up_the_heap(wired.chip)
    wired.set_contact("left_button", True)
    with plugged_in(wired.chip):
        if has_reserve:
            assert main(["status", "--port", PORT]) == 0
        else:
            with pytest.raises(AssertionError, match="no answer"):
                main(["status", "--port", PORT])
    assert (wired.is_on("left_hold"), wired.chip.resets_us) == (True, [])


def test_every_collection_frees_the_reserve(chip_name):
    """A stray copy of its address on the stack would keep it, just when it is needed."""
    machine = load_machine("demo")
    wired = powered_on(machine, chip=chip_name, remote=PROBES)
    wired.boot()
    free = []
    for number in range(40):
        wired.set_contact("left_sling", number % 2 == 0)
        wired.chip.run_for(7000 + 130 * number)
        free.append(PROBES.ask(wired.chip, "free"))
    assert max(free) - min(free) < LEAST_RESERVE // 2


@slow
def test_a_pico_that_ran_modern_gives_up_its_saved_data_when_flashed_with_demo():
    """This is the changelog's way to move a board that can no longer answer."""
    machine, saved = (
        load_machine("demo"),
        (Path(__file__).parents[1] / "cases/modern-saved-after-one-game").read_bytes(),
    )
    wired = powered_on(machine, board_files(machine_files(machine), "pico") | {"saved/a": saved}, chip="pico")
    wired.boot()
    with plugged_in(wired.chip), Board(PORT) as board:
        assert board.backup() == json.loads(saved.partition(b"\n")[2])


@slow
def test_the_link_and_the_menu_with_128_switches_on_a_broken_up_heap_shut_nothing_down(tmp_path):
    """On such a heap each allocation is slow, and the main loop may be silent for only 500 ms."""
    machine = padded_demo(tmp_path, 128, 48)
    data = fullest_data(machine) | {"credits": 99}  # so that none of those that wait come in
    wired = powered_on(
        machine, board_files(machine_files(machine), "pico2") | saved_files(data), False, "pico2", PROBES
    )
    chip = wired.chip
    wired.boot(8e6)
    break_up_the_heap(chip)
    with plugged_in(chip), Board(PORT) as board:
        assert board.backup() == data
        board.restore(data)
        open_the_audits(wired)
        state = board.state()
    assert (state["lines"][0].split()[0], state["shutdown"]) == ("AUDITS", None)


@slow
def test_every_topic_of_the_menu_works_on_a_picos_broken_up_heap():
    machine = load_machine("classic")
    files = board_files(machine_files(machine), "pico") | saved_files(fullest_data(machine))
    wired = powered_on(machine, files, False, "pico", PROBES)
    chip = wired.chip
    wired.boot(8e6)
    break_up_the_heap(chip)
    for closed in (True, False):
        wired.set_contact(machine.game.service_button, closed)
        chip.run_for(300_000)
    left, seen = 1, set()
    while left:
        left, line = PROBES.ask(chip, "press_a_key")
        seen.add(line)
    assert {"Coins", "replay_1", "LONGER", "YES", "DONE"} <= seen
    with plugged_in(chip), Board(PORT) as board:
        state, data = board.state(), board.backup()
    assert (state["faults"], state["shutdown"]) == ([], None)
    assert ("started" in data["audits"], data["settings"]["replay_1"]) == (False, 950_000_000_000)
