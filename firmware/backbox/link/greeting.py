"""The answer to `hello`, which a host asks once as it connects."""

from backbox.loading import load
from backbox.reflex import raw_log
from backbox.reflex.header import NOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.machine import Machine
    from backbox.link.frames import Message

_FOR_A_REPLAY = (
    "credits",
    "coins",
    "waiting_credits",
    "money",
    "money_in_a_row",
    "settings",
    "high_scores",
    "seed",
    "pulse_us",
)


def hello(machine: "Machine") -> "Message":
    game, m = machine.game, machine.reflex.memory
    # In this order, an edge that comes in between is given twice rather than never.
    answer: Message = {"now": m[NOW], "serial": raw_log.serial(m), "levels": raw_log.levels(m)}
    answer["at_rest"] = machine.is_at_rest()
    answer["restores_in_parts"] = answer["operator"] = True
    if game:
        answer["in_game"] = bool(game.play.ball or game.menu)
        answer["saved"] = {key: game.saved.data[key] for key in _FOR_A_REPLAY if key in game.saved.data}
    elif machine.coils.pulse_scans != machine.coils.stated_scans:
        answer["saved"] = {}
        load("backbox.game.tuning").note(machine, answer["saved"])
    return answer
