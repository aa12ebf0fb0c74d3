"""Every machine's names stay in the flash. Large rules, and the firmware with them, run from that of a Pico 2."""

import pytest

from backbox_host.board.flashing import board_files, in_flash
from backbox_host.board.flashing.board_paths import CODE
from backbox_host.board.flashing.mpy_file import MpyFile
from backbox_host.emulator.remote import Remote
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.reader import load_machine
from support.hand_played import game_file
from support.on_chip import powered_on

pytestmark = pytest.mark.chip

TOO_LONG_FOR_A_BLOCK = "".join(f"    total += {1000 + n}\n" for n in range(1200))
RULES = f"""
def long_sum(total=0):
{TOO_LONG_FOR_A_BLOCK}    return lambda: total

def countdown(start):
    yield from (each * each for each in range(start))

class Words:
    ALL = ("append", "a text that is no name, \\u00e9", "{"x" * 300}", "nul\\0inside", b"bytes", 1 << 40, 2.5)

def setup(game):
    game.on("a.hit", lambda: game.score(long_sum()() + sum(countdown(5))))
    game.on("b.hit", lambda: 1 // 0)
"""
PROBES = Remote("""
def result(machine):
    texts = __import__("rules").Words.ALL
    found = [getattr([], texts[0]) is not None, {texts[1]: 1}.get("a text that is no name, " + chr(233)), repr(texts)]
    return machine.game.play.scores(), [[fault.code, fault.device] for fault in machine.bus.faults], found
def details(machine):
    return [[fault.code, fault.detail] for fault in machine.bus.faults]
""")


def machine_and_files(folder, rules=RULES):
    (folder / "rules.py").write_text(rules)
    machine = game_file(extra='rules = "rules.py"\nfree_play = true', path=folder / "m.toml")
    return machine, board_files(machine_files(machine), "pico2")


def test_every_sort_of_code_and_constant_works_and_an_error_has_its_line(tmp_path):
    machine, files = machine_and_files(tmp_path)
    kept = sorted(len(code.content) for code in MpyFile(files["rules.mpy"]).top.with_all_inside())
    assert (kept[-1] > in_flash.MOST_BYTES, kept[-4] <= 3) == (True, True)  # long_sum, the table and the stub's own
    wired = powered_on(machine, files, remote=PROBES)
    for switch in ("t1", "t2", "t3"):
        wired.set_contact(switch, True)
    wired.boot()
    for switch in ("start", "a", "b"):
        for closed in (True, False):
            wired.set_contact(switch, closed)
            wired.chip.run_for(30_000)
    scores, faults, (is_a_method, looked_up, texts) = PROBES.ask(wired.chip, "result")
    assert scores == [sum(range(1000, 2200)) + 30 + 1000]  # and the two lanes
    assert (faults, is_a_method, looked_up) == ([["rule_error", f"rules.py:{RULES.count(chr(10))}"]], True, 1)
    exec(RULES, on_the_host := {})
    assert eval(texts) == on_the_host["Words"].ALL


@pytest.mark.parametrize("fault", ["a changed byte", "cut short"])
def test_a_bad_file_of_code_leaves_the_coils_off_and_says_so(fault, tmp_path):
    machine, files = machine_and_files(tmp_path)
    good = files[CODE]
    files[CODE] = {
        "a changed byte": good[:50_000] + bytes([good[50_000] ^ 1]) + good[50_001:],
        "cut short": good[:-1000],
    }[fault]
    assert_does_not_start(powered_on(machine, files))


@pytest.mark.parametrize("fault", ["missing", "empty", "a changed name"])
def test_so_does_a_bad_file_of_names(fault, chip_name):
    machine = load_machine("bench")
    files = board_files(machine_files(machine), chip_name)
    good = files.pop(CODE)
    if fault != "missing":
        files[CODE] = b"" if fault == "empty" else good.replace(b"\0pulse\0", b"\0pulsf\0")
    assert_does_not_start(powered_on(machine, files, chip=chip_name))


def assert_does_not_start(wired):
    usb = wired.chip.usb
    wired.chip.run_until(lambda: ">>>" in usb.text or wired.heartbeat_us, 4e6, "an end to the boot")
    assert "code.bin is damaged" in usb.text
    assert not wired.heartbeat_us


def test_rules_are_not_run_from_the_code_of_another_build(tmp_path):
    machine, files = machine_and_files(tmp_path)
    files[CODE] = machine_and_files(tmp_path, RULES.replace("range(start)", "range(1, start)"))[1][CODE]
    wired = powered_on(machine, files, remote=PROBES)
    wired.boot()
    [(code, detail)] = PROBES.ask(wired.chip, "details")
    assert (code, "code.bin is damaged" in detail) == ("rule_error", True)


LOOK_UP = """
from backbox.loading import load
load("backbox.board.names_in_flash").add_names()
def is_a_name(text):
    return id(text) & 3 != 0
found = sum(is_a_name(line[:-1]) for line in open("texts"))
built_in = [getattr([], "app" + "end") is not None, getattr(__import__("sys"), "mod" + "ules") is not None]
print("result", found, is_a_name("n" + "x0"), built_in)
"""


def test_each_name_of_several_pools_is_found_and_micropythons_own_stay_the_same(chip_name):
    machine = load_machine("bench")
    names = [f"n{number}" for number in range(in_flash.MOST_BYTES + 500)] + ["append", "appen", "modules", "zip", "!"]
    files = in_flash.moved_to_flash(board_files(machine_files(machine), chip_name), names, with_code=False)
    files |= {"main.py": LOOK_UP.encode(), "texts": "".join(f"{name}\n" for name in names).encode()}
    chip = powered_on(machine, files, chip=chip_name).chip
    chip.run_until(lambda: ">>>" in chip.usb.text, 9e6, "end")
    assert f"result {len(names)} False [True, True]" in chip.usb.text
