"""Banks of drop targets, and the switches that tilt at once, to and from MPF."""

from pathlib import Path

import pytest

from backbox_host import Cabinet
from backbox_host.mpf.importer import import_machine

CASES = Path(__file__).parents[2] / "cases" / "games"
TWO_COILS, PAIRS = "bank-with-two-reset-coils", "import-targets-share-a-coil"


def imported(tmp_path, case, *replacements):
    text = (CASES / f"{case}.yaml").read_text()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "config.yaml").write_text(text)
    return import_machine(tmp_path / "config.yaml")


def in_play(machine, down=()):
    cabinet = Cabinet(machine, active=["outhole", *down])
    cabinet.hit("start")
    cabinet.advance(100)
    cabinet.release("outhole")
    cabinet.advance(3000)
    cabinet.hit("target")
    assert cabinet.ball == 1
    return cabinet


def test_both_coils_lift_a_long_bank_for_the_first_ball(tmp_path):
    cabinet = in_play(imported(tmp_path, TWO_COILS).machine, ["s_a", "s_d"])
    assert cabinet.on_times("lift_left")
    assert cabinet.on_times("lift_right")


@pytest.mark.parametrize("in_a_bank", [True, False])
def test_a_fallen_target_stays_down_while_its_neighbour_stands(tmp_path, in_a_bank):
    changes = [] if in_a_bank else [("drop_target_banks:", "unknown:")]
    machine = imported(tmp_path, PAIRS, *changes).machine
    assert len(machine.drop_targets) == (1 if in_a_bank else 4)
    cabinet = in_play(machine)
    cabinet.press("s_a")
    cabinet.advance(1000)
    assert cabinet.on_times("lift_left") == []


@pytest.mark.parametrize(
    ("keys", "reset_on"),
    [
        ("", ["game.ball_started"]),
        ("reset_events:", []),
        ("reset_events: None", []),
        ("reset_events: my_event", []),
        ("reset_events: machine_reset_phase_3, ball_will_end", ["game.ball_ended", "game.started"]),
        ("reset_events: target_active, drop_target_bank_row_down", ["target.hit", "complete"]),
        ("reset_on_complete: 2s", ["game.ball_started", "complete"]),
    ],
)
def test_a_bank_is_reset_when_mpf_reset_it(tmp_path, keys, reset_on):
    result = imported(tmp_path, TWO_COILS, ("reset_events: ball_starting", keys))
    bank = result.machine.drop_targets["row"]
    assert (list(bank.reset_on), bank.memory) == (reset_on, False)
    assert bank.reset_delay_ms == (2000 if "2s" in keys else 600)
    assert ('game.device("row").reset() in place of my_event' in str(result.notes)) == ("my_event" in keys)
    exported = type(bank).to_mpf(result.machine)["drop_target_banks"]["row"]
    keys = "\n    ".join(f"{key}: {exported[key]}" for key in ("reset_events", "reset_on_complete") if exported[key])
    again = imported(tmp_path, TWO_COILS, ("reset_events: ball_starting", keys)).machine.drop_targets["row"]
    assert (set(again.reset_on), exported["reset_coils"]) == (set(reset_on), "lift_left, lift_right")


@pytest.mark.parametrize(("tag", "settings"), [("tilt", ""), ("roll", "tilt: {tilt_switch_tag: roll}\n")])
def test_a_switch_that_tilts_at_once_is_told_from_a_bob(tmp_path, tag, settings):
    switches = f"  s_x: {{number: 8, tags: {tag}}}\n  s_y: {{number: 9, tags: tilt_warning}}\n{settings}coils:\n"
    machine = imported(tmp_path, TWO_COILS, ("\ncoils:\n", "\n" + switches)).machine
    assert machine.game.instant_tilt_switches == ("s_x",)
    assert machine.switches["s_x"].kind == machine.switches["s_y"].kind == "tilt"
