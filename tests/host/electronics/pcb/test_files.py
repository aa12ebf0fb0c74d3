"""The committed boards are those that the Python describes, and the files to order them agree."""

import csv
import math
import re
import zipfile
from fnmatch import fnmatchcase

import pytest

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import NEVER_BUILT
from backbox_host.electronics.pcb.order_list import order_list
from support.kicad_files import FOLDER, footprints, silkscreen, tracks

MAKE_AGAIN = "Make it again: see docs/hardware/boards.md"


@pytest.fixture(params=list(boards()))
def board(request):
    return boards()[request.param]


def test_the_committed_board_is_current(board):
    kept = {
        reference: (each.value, each.library_name, each.symbol, [each.nets[pad] for pad in sorted(each.nets)])
        for reference, each in footprints(board.name).items()
    }
    for part in board.parts:
        wanted = (part.name or part.kind.value, part.kind.footprint, part.kind.symbol, list(part.nets))
        assert kept.pop(part.reference) == wanted, MAKE_AGAIN
        x, y, angle = footprints(board.name)[part.reference].place
        assert (x, y, angle % 360) == pytest.approx(part.place), MAKE_AGAIN
    assert kept == {}
    assert sorted(text for text, *_ in silkscreen(board.name)) == sorted(
        text.words for text in board.texts if text.words
    )
    assert (FOLDER / board.name / "parts.csv").read_text("utf-8") == order_list(board)
    assert NEVER_BUILT in [text for text, *_ in silkscreen(board.name)]


def test_each_part_has_its_symbols_pins_as_pads(board):
    for reference, each in footprints(board.name).items():
        assert each.nets.keys() == each.pins.keys(), reference
        for number, pin in each.pins.items():
            if pin.name in ("GND", "VCC", "V+"):
                assert each.nets[number] in (("GND", "AGND") if pin.name == "GND" else ("3V3", "5V")), reference


def test_the_gerbers_and_the_placement_are_of_this_board(board):
    with zipfile.ZipFile(FOLDER / board.name / "gerbers.zip") as archive:
        files = {name.partition("-")[2]: archive.read(name).decode() for name in archive.namelist()}
    assert files.keys() >= {"F_Cu.gtl", "B_Cu.gbl", "F_Mask.gts", "B_Mask.gbs", "Edge_Cuts.gm1", "PTH.drl"}
    flashed, state = {}, {}
    for key, value, x, y in re.findall(r"%TO\.([PN]),(.*)\*%|X(\d+)Y-(\d+)D03", files["F_Cu.gtl"]):
        state[key] = value
        if x and "P" in state:
            flashed[tuple(state.pop("P").split(",")[:2])] = state["N"], int(x) / 1e6, int(y) / 1e6
    with (FOLDER / board.name / "placement.csv").open(encoding="utf-8") as file:
        placed = {row["Ref"]: (float(row["PosX"]), -float(row["PosY"])) for row in csv.DictReader(file)}
    for reference, each in footprints(board.name).items():
        for pad, net in each.nets.items():
            assert not net or flashed[reference, str(pad)] == pytest.approx((net, *each.pads[pad]), abs=0.001)
        assert placed.pop(reference, each.place[:2]) == pytest.approx(each.place[:2])
    assert placed == {}


def test_coil_voltage_is_only_on_plugs_that_fit_no_switch(board):
    for part in board.parts:
        if part.kind.prefix == "J":
            assert bool(board.high_nets & set(part.nets)) == ("JST_VH" in part.kind.footprint) == any(part.amps), part


def test_two_plugs_of_one_size_that_carry_coil_voltage_do_the_same_job():
    jobs = {}
    for part in (part for board in boards().values() for part in board.parts if "JST_VH" in part.kind.footprint):
        jobs.setdefault(len(part.nets), set()).add(tuple(re.sub(r"\d+", "", mark) for mark in part.marks))
    assert {len(marks) for marks in jobs.values()} == {1}


def test_each_pin_on_the_chains_is_printed_beside_its_connector():
    for name, first, size, last in (("driver", 0, 8, 48), ("input", 32, 32, 128), ("main", 0, 32, 32)):
        for part in boards()[name].parts:
            for pad, mark in enumerate(part.marks, 1):
                if mark.startswith(("input", "output")):
                    x, y = footprints(name)[part.reference].pads[pad]
                    near = [text for text, *at in silkscreen(name) if abs(at[0] - x) < 0.1 and abs(at[1] - y) < 17]
                    wanted = range(first + int(mark.split()[1]), last, size)
                    assert sorted(int(text.removeprefix("chain:")) for text in near if text[-1].isdigit()) == list(
                        wanted
                    )


def test_track_widths_follow_the_formula():
    """At 15 K on 1 oz copper, it gives 6.3 A a section of 161.5 square mils."""
    assert [limits.track_width(amps) for amps in (0.1, 2, 4, 6.3)] == [0.25, 0.7, 1.6, 3.0]


def touches(point, start, end):
    point, start, end = (complex(*each) for each in (point, start, end))
    along = min(1, max(0, ((point - start) / (end - start)).real)) if end != start else 0
    return abs(start + along * (end - start) - point) < 0.25


def is_joined(pads, pieces):
    reached, ends = [(pads[0], pads[0])], {pads[0]}
    while more := [
        piece
        for piece in pieces
        if any(touches(end, *piece) for end in ends) or any(touches(end, *old) for end in piece for old in reached)
    ]:
        reached, pieces = reached + more, [piece for piece in pieces if piece not in more]
        ends = {end for piece in more for end in piece}
    return all(any(touches(pad, *piece) for piece in reached) for pad in pads)


@pytest.mark.parametrize("name", ["main", "supply", "driver"])
def test_tracks_are_wide_enough_for_their_fuse_from_pad_to_pad(name):
    carried = [
        (net, amps, footprints(name)[part.reference].pads[pad])
        for part in boards()[name].parts
        for pad, (net, amps) in enumerate(zip(part.nets, part.amps, strict=False), 1)
    ]
    for net, amps in {(net, amps) for net, amps, _ in carried if amps}:
        pads = [at for each, most, at in carried if each == net and most >= amps]
        wide = [
            (start, end)
            for each, width, start, end in tracks(name)
            if each == net and width >= limits.NARROWEST_NECK
            if width >= limits.track_width(amps) or math.dist(start, end) <= limits.LONGEST_NECK
        ]
        assert is_joined(pads, wide), (net, amps)
        assert not is_joined(pads, [])


def test_each_part_that_is_ordered_is_on_the_page_of_ratings(board):
    starts = re.findall(r"`(\S+?)`", (FOLDER.parents[1] / "docs/hardware/parts.md").read_text("utf-8"))
    for row in list(csv.reader(order_list(board).splitlines()))[1:]:
        assert any(fnmatchcase(row[-1], f"{start}*") for start in starts), row
