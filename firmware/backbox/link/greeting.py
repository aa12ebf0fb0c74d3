"""What a host asks for once, as it connects: `hello`, and the machine file."""

from backbox.loading import load
from backbox.reflex import raw_log
from backbox.reflex.header import NOW
from backbox.viper import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.machine import Machine
    from backbox.link.frames import Message

MACHINE_FILE = const("machine.json")
_CHUNK = const(512)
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


def _is_at_rest(machine: "Machine") -> bool:
    """Whether it is as it would be just after power-on with the same switches, so that a replay can follow it."""
    game, balls = machine.game, machine.balls
    if machine.switches.muted or (game and (game.play.ball or game.menu or game.searched_for)):
        return False
    return not balls or not (
        balls.on_playfield
        or balls.paused
        or balls.searcher.round
        or any(device.ejecting or device.counter.timer.running for device in balls.devices)
    )


def hello(machine: "Machine") -> "Message":
    game, m = machine.game, machine.reflex.memory
    # In this order, an edge that comes in between is given twice rather than never.
    answer: Message = {"now": m[NOW], "serial": raw_log.serial(m), "levels": raw_log.levels(m)}
    answer["at_rest"] = _is_at_rest(machine)
    if game:
        answer["in_game"] = bool(game.play.ball or game.menu)
        answer["saved"] = {key: game.saved.data[key] for key in _FOR_A_REPLAY if key in game.saved.data}
    elif machine.coils.pulse_scans != machine.coils.stated_scans:
        answer["saved"] = {}
        load("backbox.game.tuning").note(machine, answer["saved"])
    return answer


def machine_file_part(at: int) -> str:
    with open(MACHINE_FILE, "rb") as file:
        file.seek(at)
        return str(file.read(_CHUNK), "utf-8")
