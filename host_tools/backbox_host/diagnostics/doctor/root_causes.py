"""Folds each finding into the one that explains it, so that an operator gets one for each repair."""

from collections.abc import Collection, Iterable

from backbox_host.diagnostics.doctor.finding import Finding
from backbox_host.machine.model import MachineFile

# A cause comes before its effects. Any other code comes last.
_ORDER = (
    "shorted_line",
    "supply_or_cable",
    "matrix_ghost",
    "open_line",
    "coil_noise",
    "stuck_closed",
    "chatter",
    "shorted_driver",
    "worn_contact",
    "wide_gap",
    "dead",
    "knocked_down",
    "eos_missing",
    "slow_flipper",
    "spinner_drag",
    "eject_failed",
    "reset_failed",
)
_BALL_TROUBLE = ("eject_failed", "ball_missing", "too_many_balls", "no_ball")
_FLIPPER_TROUBLE = ("eos_missing", "slow_flipper", "knocked_down", "shorted_driver")
_MANY_COILS = ("shorted_driver", "blown_fuse", "supply_sag")

_Parts = set[str | None]  # the names in one mechanism


def fold(machine: MachineFile, findings: Iterable[Finding], doubtful: Collection[str]) -> list[Finding]:
    """Among equals the first is kept. A `doubtful` switch may be idle only because a fault has changed the play."""

    def rank(finding: Finding) -> float:
        if finding.is_measured:
            return -1
        if finding.code == "dead" and finding.device in doubtful:
            return len(_ORDER) - 2.5
        return _ORDER.index(finding.code) if finding.code in _ORDER else len(_ORDER)

    causes: list[Finding] = []
    for finding in sorted(findings, key=rank):
        cause = next((cause for cause in causes if _explains(machine, cause, finding, doubtful)), None)
        effect = f"{finding.code.replace('_', ' ')} ({finding.device})"
        if cause is None or finding.is_measured:
            causes.append(finding)
        elif (finding.code, finding.device) != (cause.code, cause.device) and effect not in cause.effects:
            cause.effects.append(effect)
    return sorted(causes, key=lambda finding: finding.time_us)


def _explains(machine: MachineFile, cause: Finding, effect: Finding, doubtful: Collection[str]) -> bool:
    blamed = {cause.device, *cause.switches}
    if not blamed.isdisjoint({effect.device, *effect.switches}):
        return True
    movers: list[_Parts] = [{name, row.button, row.eos, row.coil} for name, row in machine.flippers.items()]
    movers += [{row.switch, row.coil} for row in machine.kickers.values()]
    holders: list[_Parts] = [
        {name, *row.switches, row.jam_switch, row.coil} for name, row in machine.ball_devices.items()
    ]
    banks: list[_Parts] = [{name, *row.switches, *row.reset_coils} for name, row in machine.drop_targets.items()]

    def is_in(mechanisms: list[_Parts], with_effect: bool = False) -> bool:
        return any(parts & blamed and (not with_effect or effect.device in parts) for parts in mechanisms)

    is_wide = bool(cause.switches) or cause.code in _MANY_COILS
    if effect.code in _FLIPPER_TROUBLE:
        return is_in(movers, with_effect=True) or (is_wide and cause.is_measured)
    if any(row.button in blamed and row.eos == effect.device for row in machine.flippers.values()):
        return True
    if effect.code == "dead" and effect.device in doubtful:
        return is_wide or is_in(movers)
    if effect.code in ("dead", "stuck_closed"):  # one bad switch in a trough makes the firmware doubt its neighbours
        return is_in(holders, with_effect=True) or (effect.code == "dead" and is_in(movers, with_effect=True))
    if effect.code == "pulse_dropped":  # since the coils are off from then on
        return cause.code == "shorted_driver"
    if effect.code == "events_lost":
        return is_wide or cause.code in ("chatter", "coil_noise")
    if effect.code in ("overheated", "reset_failed"):
        return is_wide or is_in(movers + holders + banks, with_effect=True)
    return effect.code in _BALL_TROUBLE and (is_wide or is_in(holders))
