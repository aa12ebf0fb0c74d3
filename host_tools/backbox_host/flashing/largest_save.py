"""The most that a machine's saved data can come to."""

from typing import Any

from backbox.game.audits import AUDITED
from backbox.game.game import Game
from backbox.game.saved import MOST_AUDIT_LETTERS, MOST_AUDITS, blank
from backbox.reflex.header import SCAN_US
from backbox_host.machines.model import MachineFile
from backbox_host.machines.pricing import coin_switches

_COUNT = 999_999_999
_OTHER_AUDITS = ("coins", "match", "replay")


def largest_save(machine: MachineFile, game: Game, rules_words: set[str]) -> dict[str, Any]:
    """Every switch has been hit, every coil tuned and every setting changed. Rules that audit have filled the room."""
    audits = [*AUDITED, *_OTHER_AUDITS]
    slots = [f"_{number}" for number, _ in enumerate(coin_switches(machine), 1)]
    audits += ["paid_games", "free_games", "service_credits", *(f"coins{slot}" for slot in slots)]
    money = ["waiting_credits", "free_credits"]
    if machine.game and machine.game.pricing:
        audits += [f"earnings{slot}" for slot in ("", *slots)]
        money += ["money", "money_in_a_row"]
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
        "settings": {name: game.settings[name] for name, _, _ in game.settings.rows},
        "pulse_us": {name: (usual - 1) * SCAN_US for name, usual in scans.items() if usual > 1},
    }
