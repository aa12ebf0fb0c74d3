"""What is on each coil output that is no ordinary coil on the main supply."""

from backbox_host.machine.fuses import own_volts
from backbox_host.machine.kinds.reels import Reels
from backbox_host.machine.kinds.relays import Relay
from backbox_host.machine.model import MachineFile

_RELAYS = {"flippers": "flipper relay", "coins": "coin lockout"}


def coil_jobs(machine: MachineFile) -> dict[str, str]:
    jobs = {relay.coil: _RELAYS[relay.follows] for relay in machine.devices(Relay).values()}
    for light in machine.lights.values():
        if light.coil:
            held = "general illumination" if light.gi else "held light"
            jobs[light.coil] = held if machine.coils[light.coil].continuous else "flasher"
    for row in machine.devices(Reels).values():
        jobs |= {coil: f"player {row.player}, {value}s reel" for coil, value in zip(row.coils, row.values, strict=True)}
        jobs |= dict.fromkeys(row.named_by("chimes"), "chime")
    for coil in machine.coils:
        if volts := own_volts(machine, coil):
            jobs[coil] = ", ".join(filter(None, (jobs.get(coil), f"{volts:g} V")))
    return jobs
