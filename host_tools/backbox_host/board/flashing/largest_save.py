"""The most that a machine's saved data can come to."""

from functools import reduce
from typing import Any

from backbox.core.bounce import BOUNCE_LIMIT, REMEMBERED, with_movement
from backbox.game.audit_list import definitions
from backbox.game.game import Game
from backbox.game.saved import MOST_AUDIT_LETTERS, MOST_AUDITS, blank
from backbox.reflex.header import SCAN_US
from backbox_host.machine.model import MachineFile

_COUNT = 999_999_999
_WEAR = reduce(with_movement, [BOUNCE_LIMIT] * REMEMBERED, 0)  # a sound contact's, with as many digits as any


def largest_save(machine: MachineFile, game: Game, rules_words: set[str]) -> dict[str, Any]:
    """Every switch has been hit, every coil tuned and every setting changed. Rules that audit have filled the room."""
    rows = definitions(game.audits.slots, game.audits.outlanes)
    found = {name: how for name, shown, how, _ in rows if shown != "money" or game.settings.price_step}
    audits = [name for name, how in found.items() if how in ("life", "count")]
    money = ["waiting_credits", "free_credits", *["money", "money_in_a_row"] * bool(game.settings.price_step)]
    if "audit" in rules_words:
        count = MOST_AUDITS - len(audits)
        letters = (MOST_AUDIT_LETTERS - sum(map(len, audits))) // count
        audits += [f"{number:0{letters}}" for number in range(count)]
    scans = {name: round(1000 * coil.pulse_ms) // SCAN_US for name, coil in machine.coils.items()}
    return blank() | {
        "serial": _COUNT,
        "credits": 98,
        **dict.fromkeys(money, _COUNT),
        "seed": _COUNT,
        "high_scores": [["AAA", 1000 * _COUNT] for _ in range(4)],
        "last_scores": [1000 * _COUNT] * 4,
        "audits": dict.fromkeys(audits, _COUNT),
        "hits": dict.fromkeys(machine.switches, _COUNT),
        "usage": {name: [_COUNT] * 3 for name in machine.switches},
        "wear": dict.fromkeys(machine.switches, _WEAR),
        "settings": {name: most for name, _, most, _ in game.settings.rows},
        "cleared": {name: _COUNT for name, how in found.items() if how == "life"},
        "pulse_us": {name: (usual - 1) * SCAN_US for name, usual in scans.items() if usual > 1},
    }
