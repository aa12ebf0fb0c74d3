"""`classic` with prices, and with rules whose names would do harm as HTML or in a spreadsheet."""

from dataclasses import replace
from pathlib import Path

from backbox_host.machine.keys.pricing import Price, Pricing, Slot
from backbox_host.machine.reader import load_machine

FORMULA, MARKUP = '=1+1,"x"', "<b>jets</b>"
_MORE_RULES = f"""

_usual_setup = setup


def setup(game):
    _usual_setup(game)
    game.setting({MARKUP!r}, 5, 2, 20)
    game.audit({FORMULA!r})
    game.audit({MARKUP!r})
"""


def priced_classic(folder):
    machine, rules = load_machine("classic"), folder / "route.py"
    rules.write_text(Path(machine.game.rules).read_text() + _MORE_RULES)
    slots = Slot(switch="right_coin", value=0.25), Slot(switch="left_coin", value=1)
    pricing = Pricing(slots=slots, prices=(Price(price=0.5), Price(price=2, credits=5)))
    return replace(machine, game=replace(machine.game, rules=str(rules), pricing=pricing))
