"""Clears a fault, or a record of wear, for an operator. Each returns why it cannot, or "" once it has."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from backbox.game.machine import Machine
    from backbox.parts import Parts


def clear(machine: "Machine", code: str, device: str) -> str:
    return clear_wear(machine, device) if code == "worn_contact" else clear_fault(machine, code, device)


def clear_fault(parts: "Parts", code: str, device: str) -> str:
    """One that would not be raised again while it lasts is cleared only when it is over."""
    switches, reflex = parts.switches, parts.reflex
    if code == "stuck_closed" and device in switches.names and switches.active[switches.names.index(device)]:
        return "it is still active"
    if code == "shorted_line" and reflex.has_shorted_line():
        return "a line is still shorted"
    if code in ("shutdown", "shorted_driver"):
        return "only switching off and on ends a shutdown"
    if (code in ("sensor_stuck", "sensor_noisy") and parts.sensing.is_off) or code == "cutoff_failed":
        return "only switching off and on tests it again"
    if code in ("shorted_coil", "wrong_winding") and device in [parts.coils.names[at] for at in parts.coils.held_back]:
        return "the coil is held back until the machine is switched off and on"
    reflex.forget_missed_strokes()
    parts.bus.faults = [fault for fault in parts.bus.faults if (fault.code, fault.device) != (code, device)]
    parts.bus.post("machine", "fault_cleared")
    return ""


def clear_wear(machine: "Machine", switch: str) -> str:
    """Forgets a switch's record, for an operator who has cleaned or replaced it."""
    if not machine.saver.wear or switch not in machine.switches.names:
        return "there is no such record"
    machine.saver.wear.records[machine.switches.names.index(switch)] = 0
    if not machine.is_under_mpf():  # a save blocks the coils
        machine.saver.soon()
    return ""
