"""A coil that the heat account cannot cover is warned of, and one that cannot work is refused."""

import json

import pytest

from backbox_host.cli import main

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
        ("hold_duty = 1", "", "", "576 W at 48 V. Measure the winding and set ohms"),
        ("hold_duty = 0.5", "", "supply_volts = 24", "72 W at 24 V"),
        ("hold_duty = 1, volts = 12", "", "", "36 W at 12 V"),
        ("hold_duty = 0.1", FLIPPER, "", "58 W"),
        ("cool_duty = 0.25", "", "", "144 W"),
        ("hold_duty = 1, ohms = 4, continuous = true", "", "", "more than it can shed"),
        ("hold_duty = 1, ohms = 400, continuous = true", "", "", None),
        ("hold_duty = 1, ohms = 4", "", "", None),
        ("hold_duty = 1, continuous = true", "", "", None),
        ("hold_duty = 1", HOLD_WINDING, "", None),
        ("cool_duty = 0.25", KICKER, "", None),
        ("pulse_ms = 20", "", "", None),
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
    ("keys", "more", "suggested"),
    [
        ("hold_duty = 0.1", "", True),
        ("hold_duty = 0.1", FLIPPER, False),
        ("cool_duty = 0.25", '[drop_targets]\nd = { switches = ["s"], coil = "c" }', False),
    ],
)
def test_continuous_is_suggested_only_where_check_takes_it(write, capsys, keys, more, suggested):
    assert main(["check", write(keys, more)]) == 0
    warning = capsys.readouterr().err
    assert ("set ohms" in warning, "continuous = true" in warning) == (True, suggested)
    assert main(["check", write(f"{keys}, continuous = true", more)]) == (0 if suggested else 2)


def test_flash_warns_too(write, tmp_path, capsys):
    assert main(["flash", "--machine", write("hold_duty = 1"), "--to-dir", str(tmp_path / "out")]) == 0
    assert "576 W" in capsys.readouterr().err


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
