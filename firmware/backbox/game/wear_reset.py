"""Forgets a switch's record of wear, for an operator who has cleaned or replaced it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.machine import Machine


def clear(machine: "Machine", switch: str) -> str:
    """Returns why it was not cleared, or nothing."""
    if not machine.saver.wear or switch not in machine.switches.names:
        return "there is no such record"
    machine.saver.wear.records[machine.switches.names.index(switch)] = 0
    if not machine.is_under_mpf():  # a save blocks the coils
        machine.saver.soon()
    return ""
