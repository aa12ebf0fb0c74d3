"""What may not work as its builder means is warned of, and what cannot work is refused."""

import json

import pytest

from backbox_host.cli import main
from backbox_host.common import bundle

MACHINE = """{top}
[switches]
s = {{ input = "gpio:2" }}
[coils]
c = {{ output = "gpio:3", {keys} }}
{more}
"""
KICKER = '[kickers]\nk = { switch = "s", coil = "c" }'
FLIPPER = '[flippers]\nf = { button = "s", coil = "c" }'
HOLD_WINDING = 'p = { output = "gpio:4" }\n[flippers]\nf = { button = "s", coil = "p", hold_coil = "c" }'


@pytest.fixture
def write(tmp_path):
    def write(keys, more="", top=""):
        (tmp_path / "m.toml").write_text(MACHINE.format(keys=keys, more=more, top=top))
        return str(tmp_path / "m.toml")

    return write


@pytest.mark.parametrize(
    ("keys", "more", "top", "said"),
    [
        ("hold_duty = 1", "", "", None),
        ("hold_duty = 0.1", FLIPPER, "", None),
        ("cool_duty = 0.25", "", "", None),
        ("hold_duty = 1, ohms = 4, continuous = true", "", "", "more than it can shed"),
        ("hold_duty = 1, ohms = 400, continuous = true", "", "", None),
        ("hold_duty = 1, ohms = 4", "", "", None),
        ("hold_duty = 1, continuous = true", "", "", None),
        ("hold_duty = 1", HOLD_WINDING, "", None),
        ("cool_duty = 0.25", KICKER, "", None),
        ("pulse_ms = 20", "", "", None),
        ("hold_duty = 1, max_hold_s = 30", "", "", "overheated after about 11 s, short of its max_hold_s"),
        ("hold_duty = 1, max_hold_s = 10", "", "", None),
        ("hold_duty = 1, max_hold_s = 30, continuous = true", "", "", None),
        ("pulse_ms = 255", "", "", "overheated. Measure it and set its ohms, or add continuous = true"),
        ("pulse_ms = 100", KICKER, "", "overheated. Measure it and set its ohms."),
        ("pulse_ms = 255, ohms = 30", "", "", None),
    ],
)
def test_check_warns_and_passes(write, capsys, keys, more, top, said):
    assert main(["check", write(keys, more, top), "--json"]) == 0
    out, err = capsys.readouterr()
    warnings = json.loads(out)["warnings"]
    assert [said in warning and "m.toml:5:" in warning and warning in err for warning in warnings] == [True] * bool(
        said
    )


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ('[servos]\nv = { output = "gpio:12", positions = { a = 0 }, rest = "a" }', "a coil's driver on GPIO 12"),
        ("[board]\nheartbeat = 10", "a coil's driver on GPIO 10"),
        ('[switches.t]\ninput = "gpio:11"', "a coil's driver on GPIO 11"),
        ('d = { output = "gpio:20" }', "GPIO 20 enables the driver boards"),
        ('d = { output = "gpio:22" }\n[board]\nheartbeat = 9', "GPIO 22 is the heartbeat"),
        ('d = { output = "chain:0" }\n[board]\nout_latch = 9', "set out_latch = 19"),
        ('[servos]\nv = { output = "gpio:13", positions = { a = 0 }, rest = "a" }', None),
        ('[switches.t]\ninput = "gpio:10"\n[switches.u]\ninput = "gpio:20"', None),
        ('d = { output = "gpio:17" }', None),
    ],
)
def test_check_warns_of_what_could_hold_a_coil_on_on_the_main_board(write, capsys, more, said):
    assert main(["check", write("pulse_ms = 10", more), "--json"]) == 0
    warnings = json.loads(capsys.readouterr().out)["warnings"]
    assert [said in warning and "will not start" in warning for warning in warnings] == [True] * bool(said)


def test_flash_warns_too(write, tmp_path, capsys):
    machine = write("pulse_ms = 10", "[board]\nheartbeat = 11")
    assert main(["flash", "--machine", machine, "--to-dir", str(tmp_path / "out")]) == 0
    assert "m.toml:7: board.heartbeat: the main board has a coil's driver on GPIO 11" in capsys.readouterr().err


@pytest.mark.parametrize("machine", ["bench", "demo"])
def test_the_bundled_machines_have_no_warning(machine, capsys):
    assert (main(["check", machine, "--json"]), json.loads(capsys.readouterr().out)["warnings"]) == (0, [])


@pytest.mark.parametrize(
    ("keys", "more", "said"),
    [
        ("continuous = true", KICKER, "is rated to stay on"),
        ("continuous = true, hold_duty = 0.1", FLIPPER, "is rated to stay on"),
        ("hold_duty = 1, max_hold_s = 31", "", "Use 30 or less"),
        ("max_hold_s = 3", "", "cannot be held"),
        ("ohms = 0.5, winding_g = 5, pulse_ms = 100", "", "would overheat in 51 ms"),
    ],
)
def test_check_refuses(write, capsys, keys, more, said):
    assert (main(["check", write(keys, more)]), said in capsys.readouterr().err) == (2, True)


@pytest.mark.parametrize(("wire", "warnings"), [("WHT/BRN", 1), ("brown-white", 0), ("", 0)])
def test_a_coil_may_not_share_a_switchs_wire_colour(tmp_path, capsys, wire, warnings):
    text = MACHINE.format(keys=f'wire = "{wire}"', more="", top="").replace('2" }', '2", wire = "white-brown" }')
    (tmp_path / "m.toml").write_text(text)
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    assert capsys.readouterr().err.count("coils.c.wire: the switch 's' has this colour too") == warnings


def test_a_table_that_leaves_a_large_trough_with_one_ball_is_warned_of(tmp_path, capsys):
    text = (bundle.MACHINES / "demo.toml").read_text().replace('rules = "demo_rules.py"\n', "")
    forgotten = text.replace("\nballs = 3\n", "\n")
    meant = forgotten.replace("[game]\n", "[game]\nballs = 1\n")
    for each, count in ((text, 0), (forgotten, 1), (meant, 0)):
        (path := tmp_path / "m.toml").write_text(each)
        assert main(["check", str(path), "--json"]) == 0
        assert sum("play with 1 ball" in said for said in json.loads(capsys.readouterr().out)["warnings"]) == count
