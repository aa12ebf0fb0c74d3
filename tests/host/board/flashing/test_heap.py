"""`check` and `flash` know the heap before a board does. tests/chip/test_heap.py holds the estimate to the chips."""

import json
import re

import pytest

from backbox_host.board.flashing import board_files, heap
from backbox_host.board.flashing.late_code import late_modules, libraries_of, words_of
from backbox_host.board.flashing.modules import read_firmware, with_imports
from backbox_host.board.flashing.sources import loaded_modules
from backbox_host.board.link.health import NOT_KEPT
from backbox_host.cli import main
from backbox_host.machine.compiler import machine_files
from backbox_host.machine.reader import load_machine
from support.hand_played import game_file
from support.heap_machines import padded_demo


def checked(machine, capsys, status=0):
    assert main(["check", machine, "--json"]) == status
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("name", ["bench", "demo", "classic", "reels", "modern"])
def test_every_bundled_machine_but_modern_fits_a_pico_and_the_figures_agree(name, capsys):
    result = checked(name, capsys)
    assert (result["fits"], result["warnings"]) == ({"pico": name != "modern", "pico2": True}, [])
    for chip, fits in result["fits"].items():
        assert (result["heap_spare_kb"][chip] >= 0, result["heap_free_kb"][chip] >= 0) == (fits, fits)


def test_check_says_one_thing_of_each_chip(capsys):
    spare_kb = checked("modern", capsys)["heap_spare_kb"]
    assert main(["check", "modern"]) == 0
    assert capsys.readouterr().out.splitlines()[1:3] == [
        f"It fits a Pico 2, with about {spare_kb['pico2']} kB of memory to spare at worst.",
        f"It does not fit a Pico: at worst it needs about {-spare_kb['pico']} kB more memory than that has.",
    ]


def test_a_machine_that_would_start_but_not_last_is_refused_for_a_pico_only(tmp_path, capsys, monkeypatch):
    estimate = heap.estimate_heaps(machine := padded_demo(tmp_path))["pico"]
    monkeypatch.setitem(heap.HEAP_BYTES, "pico", estimate.uses.total() + estimate.start_up_bytes)
    estimate = heap.estimate_heaps(machine)["pico"]
    assert (estimate.starts, estimate.spare_bytes < 0) == (True, True)
    flash = ["flash", "--machine", str(tmp_path / "machine.toml"), "--to-dir", str(out := tmp_path / "out")]
    assert (main([*flash, "--chip", "pico"]), out.exists()) == (1, False)
    assert "Use a Pico 2" in capsys.readouterr().err
    assert (main(flash), out.exists()) == (0, True)


def test_a_machine_that_fits_no_chip_fails_check_and_no_board_is_stopped_for_it(monkeypatch, capsys):
    monkeypatch.setitem(heap.HEAP_BYTES, "pico2", 250_000)
    assert checked("modern", capsys, status=1)["fits"] == {"pico": False, "pico2": False}
    monkeypatch.setattr("backbox_host.cli.flash.flash_boards", lambda *_: pytest.fail("it went to the board"))
    assert main(["flash", "--machine", "modern"]) == 1
    assert "Make it smaller. Its largest parts: " in capsys.readouterr().err


def test_rules_that_audit_are_given_room_for_every_audit(tmp_path):
    plain = heap.estimate_heaps(machine := padded_demo(tmp_path))["pico"]
    with (tmp_path / "demo_rules.py").open("a") as rules:
        rules.write("    game.on('game.tilt', lambda: game.audit('shoves'))\n")
    assert heap.estimate_heaps(machine)["pico"].spare_bytes < plain.spare_bytes - 8000


@pytest.mark.parametrize(
    ("rule", "modules"),
    [
        ("hold = 1  # a wait", set()),
        ("game.hold('gate', 100)", {"game.rule_holds", "coils.holds"}),
        ("async def go(): pass", {"game.sequences"}),
        ("getattr(game, 'wait')(5)", {"game.sequences"}),
        ("mode.page(lines)", {"game.layer_pages"}),
        ("game.mode('a', seconds=5, lasts='game')", set()),
        ("def go(): print(1)", {"board.printing"}),
        ("def print(): pass\ndef go(): print()", set()),
        ("game.mode('a', blocks=True)", {"game.priorities"}),
        ("game.mode(name(1), 5, 2)", {"game.priorities"}),
    ],
)
def test_code_that_a_rule_may_load_is_counted_only_for_such_rules(rule, modules):
    started = ["backbox.game.game", "backbox.board.main_loop"]
    late, usual = late_modules(started, words_of([rule.encode()])), late_modules(started, set())
    assert {name.removeprefix("backbox.") for name in late - usual} == modules
    assert {"backbox.link.responder", "backbox.game.service_menu", "backbox.game.initials"} <= usual


def test_the_search_for_late_code_reaches_all_of_the_firmware():
    """A module that this misses is loaded in some new way, which late_code.py must learn."""
    sources = dict(read_firmware())
    at_boot = re.compile(rb"@boot_only\n(?:.+\n)+|def (?:build|__init__|_run)\(.*\n(?:.+\n|\n(?= {8}))+")
    named = {module for module in sources if re.search(r"\.(kinds|drivers)\.", module)}
    for source in sources.values():
        for text in at_boot.findall(re.sub(rb"(import .*\n)\n(?= )", rb"\1", source)):
            for package, name in re.findall(rb'(backbox[.\w]*)(?: import (\w+)|")', text):
                named |= {package.decode(), f"{package.decode()}.{name.decode()}"}
    words = {word for source in sources.values() for word in re.findall(r"\w+", source.decode())}
    named |= {"backbox.board.misfit", "backbox.board.carrier"}  # which the checks at the start load
    found = with_imports(sources, {"backbox.board.boot", *named}) | late_modules(named, words)
    found |= {"backbox.board.code_in_flash", "backbox.board.names_in_flash"}  # which stubs and main.py import
    found |= {"backbox.roles"}  # which only the type checker reads
    found |= libraries_of([f"from {module} import x".encode() for module in sources])  # which rules import
    assert {module for module in sources.keys() - found if not module.endswith("__init__")} == set()


@pytest.mark.parametrize("chip", ["pico", "pico2"])
def test_late_names_are_among_those_in_the_flash(chip):
    files = board_files(machine_files(load_machine("bench")), chip)
    assert {b"do_backup", b"set_walking"} <= set(files["code.bin"].split(b"\0"))


def test_only_a_machine_with_flippers_carries_their_reflex():
    for name in ("demo", "classic", "demo"):  # in one process, so that none inherits the code of the one before
        needed = machine_files(load_machine(name))["modules.txt"].decode().split()
        loaded = loaded_modules(needed, "pico2", late_modules(needed, set()))
        assert ("backbox.reflex.flippers" in loaded) == (name == "demo")


def test_a_group_of_lights_hides_nothing_from_the_estimate():
    plain, grouped = (
        heap.estimate_heaps(game_file(extra=extra))["pico2"].uses["devices and handlers"]
        for extra in ("", '[light_groups]\nall = { lights = ["lamp"] }')
    )
    assert grouped > 0.9 * plain


@pytest.mark.parametrize("keeps_wear", [True, False])
def test_what_only_just_fits_a_pico_2_loses_its_looks_and_then_its_wear(keeps_wear, monkeypatch, tmp_path, capsys):
    spare = heap.estimate_heaps(load_machine("modern"), looks=keeps_wear)["pico2"].spare_bytes
    monkeypatch.setitem(heap.HEAP_BYTES, "pico2", heap.HEAP_BYTES["pico2"] - spare - 1)
    result = checked("modern", capsys)
    assert [result[key]["pico2"] for key in ("fits", "kicks_later", "keeps_wear")] == [True, True, keeps_wear]
    assert main(["flash", "--machine", "modern", "--to-dir", str(tmp_path)]) == 0
    said, table = capsys.readouterr().out, (tmp_path / "machine.tab").read_bytes()
    assert ("ms later" in said, b"no_looks" in table) == (True, True)
    assert (NOT_KEPT not in said, b"no_wear" not in table) == (keeps_wear, keeps_wear)
