"""The committed boards are those that the Python describes, and the files to order them agree."""

import csv
import json
import math
import re
import zipfile
from fnmatch import fnmatchcase

import pytest

from backbox_host.electronics.pcb import limits
from backbox_host.electronics.pcb.boards import boards
from backbox_host.electronics.pcb.design import NEVER_BUILT
from backbox_host.electronics.pcb.order_list import UNCONFIRMED, order_lists
from support.kicad_files import FOLDER, footprints, outer_pour_corners, pours, silkscreen

MAKE_AGAIN = "Make it again: see docs/hardware/boards.md"
FOR_28_COILS = ("main", "supply", "driver", "driver", "driver")
DOCS = FOLDER.parents[1] / "docs" / "hardware"


@pytest.fixture(params=list(boards()))
def board(request):
    return boards()[request.param]


def text_of(board, name):
    return (FOLDER / board.name / name).read_text("utf-8")


def rows_of(board, name):
    return list(csv.DictReader(text_of(board, name).removeprefix("\ufeff").splitlines()))


def area_cm2(name):
    return boards()[name].width * boards()[name].height / 100


def joints(name):
    return sum(each.leads for each in footprints(name).values())


def test_the_committed_parts_are_current(board):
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
    for name, text in order_lists(board).items():
        assert text_of(board, name) == text, MAKE_AGAIN


def test_the_committed_pours_and_printing_are_current(board):
    def rounded(net, layer, corners):
        return net, layer, [round(each * 1e4) for corner in corners for each in corner]

    kept = [rounded(*pour) for pour in pours(board.name)]
    assert [pour for pour in board.pours if rounded(*pour) not in kept] == [], MAKE_AGAIN
    printed = sorted(text for text, *_ in silkscreen(board.name))
    assert printed == sorted(text.words for text in board.texts if text.words), MAKE_AGAIN
    assert NEVER_BUILT in printed


def test_kicad_found_no_error_with_the_wider_gap_beside_coil_voltage(board):
    report = text_of(board, "drc.txt")
    assert "; error" not in report
    assert "Found 0 unconnected pads" in report
    assert "Found 0 Footprint errors" in report
    assert "ERC messages: 0 " in text_of(board, "erc.txt")
    settings = json.loads(text_of(board, f"{board.name}.kicad_pro"))["net_settings"]
    gaps = {each["name"]: each["clearance"] for each in settings["classes"]}
    assert gaps["Default"] == limits.GAP
    wider = {each["pattern"]: gaps[each["netclass"]] for each in settings["netclass_patterns"]}
    assert wider == dict.fromkeys(board.high_nets, limits.HIGH_GAP), MAKE_AGAIN


def test_the_copper_between_all_heavy_pins_carries_their_fuses_overload(board):
    heavy = {}
    for part in board.parts:
        for net, amps in zip(part.nets, part.amps, strict=False):
            if amps:
                heavy.setdefault(net, {}).setdefault(part.reference, amps)
    for net, parts in heavy.items():
        rows = [row for row in rows_of(board, "necks.csv") if row["Net"] == net]
        assert len(rows) == len(parts) - 1, MAKE_AGAIN
        assert len({row["To"] for row in rows}) <= 1
        for row in rows:
            assert parts[row["To"]] == max(parts.values())
            assert float(row["Has at least mm"]) >= limits.copper_width(parts[row["From"]]), row


def test_no_washer_can_rest_on_a_pour(board):
    holes = [part.place[:2] for part in board.parts if part.kind.prefix == "H"]
    assert min(math.dist(hole, point) for point in outer_pour_corners(board.name) for hole in holes) > 4.1


def test_each_part_has_its_symbols_pins_as_pads(board):
    for reference, each in footprints(board.name).items():
        assert each.nets.keys() == each.pins.keys(), reference
        for number, pin in each.pins.items():
            if pin.name in ("GND", "VCC", "V+"):
                assert each.nets[number].endswith("GND" if pin.name == "GND" else ("3V3", "5V")), reference


def test_the_gerbers_are_of_this_board(board):
    with zipfile.ZipFile(FOLDER / board.name / "gerbers.zip") as archive:
        files = {name.partition("-")[2].partition(".")[0]: archive.read(name).decode() for name in archive.namelist()}
    assert files.keys() >= {"F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_Paste", "Edge_Cuts", "PTH"}
    assert ("In1_Cu" in files) == ("In2_Cu" in files) == bool(board.planes)
    flashed, state = {}, {}
    for key, value, x, y in re.findall(r"%TO\.([PN]),(.*)\*%|X(\d+)Y-(\d+)D03", files["F_Cu"]):
        state[key] = value
        if x and "P" in state:
            flashed.setdefault(tuple(state["P"].split(",")[:2]), []).append((state["N"], int(x) / 1e6, int(y) / 1e6))
    for reference, each in footprints(board.name).items():
        for pad, net in each.nets.items():
            assert not net or pytest.approx((net, *each.pads[pad]), abs=0.001) in flashed[reference, str(pad)]


def test_the_assembler_gets_every_surface_part_and_the_builder_the_rest(board):
    bill, placed, by_hand = (
        sorted(name for row in rows_of(board, file) for name in row["Designator"].split(",") if name)
        for file in ("bom.csv", "placement.csv", "by-hand.csv")
    )
    bought = {part.reference: footprints(board.name)[part.reference] for part in board.parts if part.kind.number}
    assert bill == placed == sorted(reference for reference, each in bought.items() if not each.leads)
    assert by_hand == sorted(reference for reference, each in bought.items() if each.leads)
    assert {name.rstrip("0123456789") for name in by_hand} <= {"J", "F", "C", "A"}
    for row in rows_of(board, "placement.csv"):
        assert (float(row["Mid X"]), -float(row["Mid Y"])) == pytest.approx(bought[row["Designator"]].place[:2])


def test_the_assemblers_files_have_its_columns_and_plain_text(board):
    assert text_of(board, "bom.csv").startswith("Comment,Designator,Footprint,LCSC Part #,")
    assert text_of(board, "placement.csv").startswith("Designator,Mid X,Mid Y,Layer,Rotation\n")
    assert text_of(board, "bom.csv").isascii()


def test_a_stock_number_says_where_it_was_found_and_any_other_line_is_unconfirmed(board):
    rows = rows_of(board, "bom.csv")
    for row in rows:
        assert bool(re.fullmatch(r"C\d+", row["LCSC Part #"])) == (
            row["Stock number found in"] not in ("", UNCONFIRMED)
        )
    numbers = [row["LCSC Part #"] for row in rows if row["LCSC Part #"]]
    assert len(numbers) == len(set(numbers))


def test_a_chip_is_turned_to_the_assemblers_angle_and_a_capacitor_is_not():
    board = boards()["input"]
    angles = {row["Designator"]: int(row["Rotation"]) for row in rows_of(board, "placement.csv")}
    turns = {part.reference: (angles.get(part.reference, 0) - part.place.angle) % 360 for part in board.parts}
    assert (turns["U1"], turns["RN1"], turns["C1"]) == (270, 90, 0)


def test_the_boards_for_28_coils_are_small_and_leave_little_to_solder():
    area, count = sum(map(area_cm2, FOR_28_COILS)), sum(map(joints, FOR_28_COILS))
    assert area < 450
    assert count < 400
    assert f"{area:.0f} cm² and {count} joints" in (DOCS / "boards.md").read_text("utf-8")


def test_the_manual_has_each_boards_size_and_joints(board):
    row = f"/{board.name}) | {board.width:g} by {board.height:g} | {2 + len(board.planes)} | {joints(board.name)} |"
    assert row in (DOCS / "boards.md").read_text("utf-8")


def test_coil_voltage_is_only_on_plugs_that_fit_no_switch(board):
    for part in board.parts:
        if part.kind.prefix == "J":
            is_for_coils = bool(board.high_nets & set(part.nets)) or part.name == "FLIPPER RETURN"
            assert is_for_coils == ("JST_VH" in part.kind.footprint), part.name


def test_two_plugs_of_one_size_that_carry_coil_voltage_do_the_same_job():
    jobs = {}
    for board in boards().values():
        for part in (part for part in board.parts if part.kind.prefix == "J" and board.high_nets & set(part.nets)):
            jobs.setdefault(len(part.nets), set()).add(tuple(re.sub(r"\d+", "", mark) for mark in part.marks))
    assert {len(marks) for marks in jobs.values()} == {1}


def test_a_flippers_plug_in_the_return_of_the_same_size_gets_no_feed():
    flipper, back = boards()["main"].named("LEFT FLIPPER"), boards()["supply"].named("FLIPPER RETURN")
    assert back.nets[flipper.marks.index("48V")] == ""


def test_each_pin_on_the_chains_is_printed_beside_its_connector():
    for name, first, size, last in (("driver", 0, 8, 8), ("input", 32, 32, 128), ("main", 0, 32, 32)):
        for part in boards()[name].parts:
            for pad, mark in enumerate(part.marks, 1):
                if mark.startswith(("input", "output")):
                    x, y = footprints(name)[part.reference].pads[pad]
                    near = [text for text, *at in silkscreen(name) if abs(at[0] - x) < 0.1 and abs(at[1] - y) < 17]
                    wanted = range(first + int(mark.split()[1]), last, size)
                    assert sorted(int(text) for text in near if text.isdigit()) == list(wanted)


def test_each_part_is_on_the_page_of_ratings(board):
    starts = re.findall(r"`(\S+?)`", (DOCS / "parts.md").read_text("utf-8"))
    numbers = {each.number for part in board.parts for each in (part.kind, *part.kind.extras) if each.number}
    assert sorted(number for number in numbers if not any(fnmatchcase(number, f"{start}*") for start in starts)) == []
