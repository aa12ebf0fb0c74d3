"""What each coil of a machine is used for."""

from backbox_host.machine.kinds.device import CoilUse, Duty
from backbox_host.machine.model import MachineFile


def coil_uses(machine: MachineFile) -> list[CoilUse]:
    uses = [use for _, name, device in machine.every_device("coil_uses") for use in device.coil_uses(name)]
    for name, light in machine.lights.items():
        if light.coil in machine.coils and not (light.gi or machine.coils[light.coil].continuous):
            uses.append(CoilUse(light.coil, Duty.PULSE, f"flasher '{name}'"))
    if machine.game and machine.game.knocker:
        uses.append(CoilUse(machine.game.knocker, Duty.PULSE, "the knocker"))
    return uses


def coils_for(uses: list[CoilUse], *duties: Duty) -> dict[str, str]:
    """The title of each coil that has one of the duties."""
    return {use.coil: use.title for use in uses if use.duty in duties}


def never_continuous(uses: list[CoilUse]) -> dict[str, str]:
    """The coils on which `continuous` is refused."""
    return coils_for(uses, Duty.PULSE) | coils_for(uses, Duty.FLIP)


def duties_of(machine: MachineFile, coil: str, uses: list[CoilUse] | None = None) -> set[Duty]:
    """To ask of many coils, give the machine's `coil_uses`."""
    return {use.duty for use in (coil_uses(machine) if uses is None else uses) if use.coil == coil}


def motor_coils(machine: MachineFile) -> set[str]:
    """They run for as long as they are on, so they have no pulse to tune or to measure."""
    return set(coils_for(coil_uses(machine), Duty.RUN))
