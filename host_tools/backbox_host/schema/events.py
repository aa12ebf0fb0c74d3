"""The events of each section's devices, as the firmware's own kinds declare them."""

import importlib
import pkgutil

from backbox import kinds
from backbox.devices.ball_device import BallDevice
from backbox.devices.device import Device
from backbox.game.event_names import OF_A_SWITCH, OF_AN_AWARD


def _events_of(section: str) -> tuple[str, ...]:
    classes = [
        row for row in vars(importlib.import_module(f"backbox.kinds.{section}")).values() if isinstance(row, type)
    ]
    return tuple(dict.fromkeys(event for row in classes if issubclass(row, Device) for event in row.EVENTS))


BY_SECTION = {"switches": OF_A_SWITCH, "ball_devices": BallDevice.EVENTS, "awards": OF_AN_AWARD}
BY_SECTION |= {module.name: _events_of(module.name) for module in pkgutil.iter_modules(kinds.__path__)}
