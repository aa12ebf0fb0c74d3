"""The Python for `device.SECTION.NAME.ATTRIBUTE`, where the device is one of the machine file's own."""

from backbox_host.machine.mpf_import.config import words
from backbox_host.machine.mpf_import.job import Job
from backbox_host.mpf.modes.texts import literal


def hardware_value(job: Job, section: str, name: str, member: str) -> str | None:
    """Each is a whole number, or true or false."""
    draft = job.draft
    match section, member:
        case "switches", "state":
            return f"game.is_active({literal(draft.need(section, name))})"
        case "ball_devices", "balls" | "available_balls":
            return f"balls_in(game, {literal(draft.need(section, name))})"
        case "playfields", "balls" | "available_balls":
            return "game.parts.balls.on_playfield" if member == "balls" else "game.balls_in_play"
        case "diverters", "active":
            return f"game.device({literal(draft.need(section, name))}).is_on"
        case "drop_targets", "complete":
            return _is_down(job, name)
        case "drop_target_banks", "complete" | "down" | "up":
            downs = [_is_down(job, target) for target in _names(job, section, name, "drop_targets")]
            count = f"sum([{', '.join(downs)}])"
            return {"complete": f"all([{', '.join(downs)}])", "down": count, "up": f"{len(downs)} - {count}"}[member]
    return None


def _is_down(job: Job, target: str) -> str:
    switch = job.draft.need("switches", "".join(_names(job, "drop_targets", target, "switch")))
    return f"game.is_active({literal(switch)})"


def _names(job: Job, section: str, name: str, key: str) -> list[str]:
    value: object = job.source.config.sections
    for step in (section, name, key):
        value = value.get(step) if isinstance(value, dict) else None
    return words(value)
