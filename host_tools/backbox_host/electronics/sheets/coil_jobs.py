"""What is on each coil output that is no ordinary coil on the main supply."""

from backbox_host.machine.devices import coil_labels
from backbox_host.machine.fuses import own_volts
from backbox_host.machine.model import MachineFile


def coil_jobs(machine: MachineFile) -> dict[str, str]:
    jobs = {}
    for light in machine.lights.values():
        if light.coil:
            held = "general illumination" if light.gi else "held light"
            jobs[light.coil] = held if machine.coils[light.coil].continuous else "flasher"
    jobs |= coil_labels(machine)
    for coil in machine.coils:
        if volts := own_volts(machine, coil):
            jobs[coil] = ", ".join(filter(None, (jobs.get(coil), f"{volts:g} V")))
    return jobs
