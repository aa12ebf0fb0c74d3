"""MPF's `credits`."""

import pytest

from backbox_host import Cabinet
from backbox_host.mpf.importer import import_machine

CONFIG = """\
#config_version=6
switches:
  start: {number: 1, tags: start}
  outhole: {number: 2}
  target: {number: 3, tags: playfield_active}
  quarter: {number: 4}
  dollar: {number: 5}
  coin_return: {number: 6}
  gift: {number: 7}
coils:
  serve: {number: 1, default_pulse_ms: 20}
ball_devices:
  home: {ball_switches: outhole, eject_coil: serve, tags: "trough, home, drain"}
modes:
  - credits
credits:
  free_play: false
  switches:
    - {switch: quarter, type: money, value: 0.25}
    - {switch: dollar, type: money, value: 1}
"""
TIERS = "  pricing_tiers:\n    - {price: 0.5, credits: 1}\n    - {price: 2, credits: 5}\n"


def imported(tmp_path, more):
    (tmp_path / "config.yaml").write_text(CONFIG + more, encoding="utf-8")
    return import_machine(tmp_path)


def after(result, *switches):
    cabinet = Cabinet(result.machine, active=["outhole"])
    for switch in switches:
        cabinet.hit(switch)
    return cabinet


def test_a_quarter_is_not_a_game(tmp_path):
    assert after(imported(tmp_path, TIERS), "quarter", "start").ball == 0


@pytest.mark.parametrize(("tiers", "dollars", "credits"), [(TIERS, 1, 2), (TIERS, 2, 5), ("", 2, 2)])
def test_dollars(tmp_path, tiers, dollars, credits):
    assert f"CREDITS {credits}" in after(imported(tmp_path, tiers), *["dollar"] * dollars).display


def test_the_limit_the_service_switch_and_the_currency(tmp_path):
    keys = '  max_credits: 3\n  service_credits_switch: gift\n  price_tier_template: "{credits} FOR {price}\u20ac"\n'
    result = imported(tmp_path, TIERS + keys)
    assert [after(result, *hits).credits for hits in (["gift"], ["dollar"] * 2, ["coin_return"] * 4)] == [1, 3, 0]
    assert after(result)._machine.game.till.money(1205) == "EUR 12.05"


@pytest.mark.parametrize(
    ("more", "note"),
    [
        ("  credit_expiration_time: 2h\n", "never expire"),
        ("  events:\n    - {event: special, credits: 1}\n", "the events special"),
        ("  service_credits_switch: gift, coin_return\n", "coin_return, since a game has one"),
        ("  service_credits_switch: start\n", "has another job"),
        ("    - {switch: gone}\n", "gone is missing"),
        ("    - {switch: gift, type: token}\n", "gift takes token"),
        (TIERS + "    - {price: 3, credits: 2}\n", "the tier of 2 for 3"),
        ("  pricing_tiers:\n    - {price: 1, credits: 3}\n", "each coin gives one credit"),
    ],
)
def test_what_is_not_carried_is_noted(tmp_path, more, note):
    assert any(note in each.text for each in imported(tmp_path, more).notes)
